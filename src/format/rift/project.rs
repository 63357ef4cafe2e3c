//! Reads `rift.project.json`, which lists the tilesets and the character sheets.

use std::collections::BTreeMap;
use std::path::PathBuf;

use image::imageops;
use serde::Deserialize;

use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::storage::file::{FileContents, beside};

/// The file that makes a folder a Rift project.
pub const PROJECT_FILE: &str = "rift.project.json";

/// The size of a character sheet: 3 by 4 frames of 32 px. Rift reads the sheet from the bottom left of its
/// image.
pub const SHEET_SIZE: (u32, u32) = (96, 128);
pub const CHARACTERS: [&str; 5] = ["BW1_MALE", "BW1_FEMALE", "BW2_MALE", "BW2_FEMALE", "CC_FEMALE"];

/// Identifies a character's sheet: the player's by character type, or an NPC's by type name.
pub enum CharacterSheet<'a> {
    Player(i32),
    Npc(&'a str),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RiftProject {
    #[serde(skip)]
    pub path: PathBuf,
    format_version: Option<f64>,
    default_map: Option<String>,
    pub tilesets: Vec<String>,
    npc_sprites: Vec<String>,
    player_characters: BTreeMap<String, BTreeMap<String, String>>,
}

impl RiftProject {
    pub fn read(file: &FileContents) -> FileResult<Self> {
        match file.json()? {
            Self { format_version: Some(version), .. } if version != 1.0 => {
                Err(file.error(format!("has formatVersion {version}; only Rift's version 1 is known")))
            }
            project => Ok(Self { path: file.path.clone(), ..project }),
        }
    }

    pub fn default_map(&self) -> PathBuf {
        beside(&self.path, self.default_map.as_deref().unwrap_or("rift.save.json"))
    }

    /// Copies a character's sheet into the project, and returns its name there.
    pub fn sheet(&self, import: &mut Import, sheet: CharacterSheet) -> Option<String> {
        let path = match sheet {
            CharacterSheet::Player(kind) => {
                let wanted = usize::try_from(kind)
                    .ok()
                    .and_then(|kind| self.player_characters.get(*CHARACTERS.get(kind)?));
                beside(&self.path, wanted.or(self.player_characters.values().next())?.get("Walking")?)
            }
            CharacterSheet::Npc(kind) => {
                let mut listed = self.npc_sprites.iter().map(|name| beside(&self.path, name));
                listed
                    .find(|path| path.file_stem().is_some_and(|stem| stem == kind))
                    .unwrap_or_else(|| beside(&self.path, &format!("assets/non-player/{kind}.png")))
            }
        };
        let image = FileContents::read(&path).and_then(FileContents::into_image);
        let pixels = image
            .map_err(|error| {
                import.report(Diagnostic::warning(
                    &path,
                    format!("{}. The built-in walker stands in for it", error.message),
                ))
            })
            .ok()?
            .pixels;
        if pixels.dimensions() == SHEET_SIZE {
            return Some(import.add_image(&path));
        }
        let frames = imageops::crop_imm(
            &pixels,
            0,
            pixels.height().saturating_sub(SHEET_SIZE.1),
            SHEET_SIZE.0,
            SHEET_SIZE.1,
        )
        .to_image();
        Some(import.add_pixels(&path, frames))
    }
}
