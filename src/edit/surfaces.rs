//! Edits of normal and emissive images.

use std::path::Path;

use super::desk::Desk;
use crate::format::diagnostic::Outcome;
use crate::format::file::Contents;
use crate::model::cell::{TileRef, TilesetId};
use crate::model::tileset::Surfaces;

/// A tileset, or one of its tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceOwner {
    pub tileset: TilesetId,
    pub tile: Option<TileRef>,
}

impl SurfaceOwner {
    pub fn change(self, desk: &mut Desk, label: &str, change: impl FnOnce(&mut Surfaces)) {
        desk.change_tileset(label, self.tileset, |tileset| match self.tile {
            Some(at) => tileset.tiles.update(at.column, at.row, |tile| change(&mut tile.surfaces)),
            None => change(&mut tileset.surfaces),
        });
    }

    /// Gives it a copy of an image file as its emissive image, or else its normal one.
    pub fn import(self, desk: &mut Desk, emissive: bool, path: &Path) -> Outcome<()> {
        let name = desk.workspace.add_image(path, Contents::read(path)?.into_image()?);
        self.change(desk, "Set image", |surfaces| *surfaces.image_mut(emissive) = Some(name));
        Ok(())
    }
}
