//! `rift.project.json`: the tilesets that give tile ids their meaning, and the character sheets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::{RgbaImage, imageops};
use serde::Deserialize;
use serde_json::json;

use super::values::carried;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::storage::file::{FileContents, beside};
use crate::model::art::image::placeholder;
use crate::model::art::tileset::Tileset;
use crate::model::limits;
use crate::model::map::MapSettings;
use crate::model::map::cell::{TileRef, TilesetId};

/// The file that makes a folder a Rift project.
pub const PROJECT_FILE: &str = "rift.project.json";

/// A character sheet is 3 by 4 frames of 32 px, at the bottom left of its image.
pub const SHEET: (u32, u32) = (96, 128);
pub const CHARACTERS: [&str; 5] = ["BW1_MALE", "BW1_FEMALE", "BW2_MALE", "BW2_FEMALE", "CC_FEMALE"];
const PLACEHOLDER_COLUMNS: u32 = 8;
const PLACEHOLDER_SHEET_HEIGHT: u32 = 4096;

/// Whose sheet is wanted.
pub enum Sheet<'a> {
    Player(i32),
    Npc(&'a str),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RiftProject {
    #[serde(skip)]
    path: PathBuf,
    format_version: Option<f64>,
    default_map: Option<String>,
    tilesets: Vec<String>,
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

    /// Copies in a character's sheet, and gives its name.
    pub fn sheet(&self, import: &mut Import, sheet: Sheet) -> Option<String> {
        let path = match sheet {
            Sheet::Player(kind) => {
                let wanted = usize::try_from(kind)
                    .ok()
                    .and_then(|kind| self.player_characters.get(*CHARACTERS.get(kind)?));
                beside(&self.path, wanted.or(self.player_characters.values().next())?.get("Walking")?)
            }
            Sheet::Npc(kind) => {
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
        if pixels.dimensions() == SHEET {
            return Some(import.add_image(&path));
        }
        let frames =
            imageops::crop_imm(&pixels, 0, pixels.height().saturating_sub(SHEET.1), SHEET.0, SHEET.1)
                .to_image();
        Some(import.add_pixels(&path, frames))
    }
}

/// Rift's tilesets, stacked top to bottom and numbered as one grid.
pub struct Atlas {
    columns: u32,
    /// Each tileset, by the first row of the stack that it holds.
    tilesets: BTreeMap<u32, TilesetId>,
}

impl Atlas {
    pub fn import(
        import: &mut Import,
        map: &Path,
        project: Option<&RiftProject>,
        settings: &MapSettings,
        highest_id: i32,
    ) -> FileResult<Self> {
        let (width, height) = (settings.tile_width, settings.tile_height);
        let sheets = match project.map(read_sheets) {
            Some(Ok(sheets)) => keep_sheets(import, map, sheets, height)?,
            missing => {
                let why = missing.and_then(Result::err).unwrap_or_else(|| {
                    Diagnostic::warning(
                        map,
                        format!("no {PROJECT_FILE} is in its folder or above, so its tilesets are unknown"),
                    )
                });
                import.report(why.with_consequence("Placeholder tiles are drawn, and the tile ids are kept"));
                let rows = (highest_id.max(0) as u32 / PLACEHOLDER_COLUMNS + 1)
                    .max(PLACEHOLDER_COLUMNS)
                    .min(PLACEHOLDER_SHEET_HEIGHT / height);
                vec![import.add_pixels(Path::new("placeholders"), placeholder_sheet(rows, width, height))]
            }
        };
        let size_of = |import: &Import, name: &String| {
            import.project.images.get(name).map_or([0; 2], |image| image.size())
        };
        let columns = (sheets.iter().map(|name| size_of(import, name)[0]).max().unwrap_or(0) / width).max(1);
        let (mut tilesets, mut row) = (BTreeMap::new(), 0);
        for image in sheets {
            let (name, rows) = (
                Path::new(&image).file_stem().unwrap_or_default().to_string_lossy().into(),
                size_of(import, &image)[1] / height,
            );
            let tileset = Tileset {
                name,
                image: Some(image),
                tile_width: width,
                tile_height: height,
                turn_about_centre: true,
                ..Tileset::default()
            };
            tilesets.insert(row, import.add_tileset(tileset)?);
            row += rows;
        }
        import.project.settings.unknown = carried(json!({"atlasColumns": columns}));
        Ok(Self { columns, tilesets })
    }

    /// The tile with an id, unless the id is negative or absurdly far past the atlas.
    pub fn tile(&self, id: i32) -> Option<TileRef> {
        let id = u32::try_from(id).ok()?;
        let (first_row, tileset) = self.tilesets.range(..=id / self.columns).next_back()?;
        Some(TileRef::new(
            *tileset,
            (id % self.columns).try_into().ok()?,
            (id / self.columns - first_row).try_into().ok()?,
        ))
    }
}

/// One missing image would shift the ids of all that follow, so it is all of them or none.
fn read_sheets(project: &RiftProject) -> FileResult<Vec<(PathBuf, RgbaImage)>> {
    if project.tilesets.is_empty() {
        return Err(Diagnostic::warning(&project.path, "lists no tilesets"));
    }
    let paths = project.tilesets.iter().map(|name| beside(&project.path, name));
    paths.map(|path| Ok((path.clone(), FileContents::read(&path)?.into_image()?.pixels))).collect()
}

/// Rift stacks images without rounding to whole tiles. Where that makes tiles straddle two images, the
/// stack itself becomes the one tileset.
fn keep_sheets(
    import: &mut Import,
    map: &Path,
    sheets: Vec<(PathBuf, RgbaImage)>,
    tile_height: u32,
) -> FileResult<Vec<String>> {
    if sheets.iter().rev().skip(1).all(|(_, pixels)| pixels.height() % tile_height == 0) {
        return Ok(sheets.iter().map(|(path, _)| import.add_image(path)).collect());
    }
    let height: u32 = sheets.iter().map(|(_, pixels)| pixels.height()).sum();
    if height > limits::IMAGE_SIDE {
        return Err(Diagnostic::error(
            map,
            format!(
                "its tilesets do not end on whole tiles, and stacked they are past the limit of {} px",
                limits::IMAGE_SIDE
            ),
        ));
    }
    let mut stack =
        RgbaImage::new(sheets.iter().map(|(_, pixels)| pixels.width()).max().unwrap_or(1), height);
    let mut top = 0;
    for (_, pixels) in &sheets {
        imageops::replace(&mut stack, pixels, 0, top);
        top += i64::from(pixels.height());
    }
    Ok(vec![import.add_pixels(Path::new("atlas"), stack)])
}

fn placeholder_sheet(rows: u32, width: u32, height: u32) -> RgbaImage {
    let tiles: Vec<_> = (0..rows * PLACEHOLDER_COLUMNS)
        .map(|id| {
            placeholder(TileRef::new(1, (id % PLACEHOLDER_COLUMNS) as u16, (id / PLACEHOLDER_COLUMNS) as u16))
        })
        .collect();
    RgbaImage::from_fn(PLACEHOLDER_COLUMNS * width, rows * height, |x, y| {
        let tile = &tiles[(y / height * PLACEHOLDER_COLUMNS + x / width) as usize];
        tile.texel(x % width * tile.size[0] / width, y % height * tile.size[1] / height).into()
    })
}
