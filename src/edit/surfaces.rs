//! Edits of normal and emissive images.

use std::path::Path;

use super::session::EditSession;
use crate::format::diagnostic::FileResult;
use crate::format::storage::file::FileContents;
use crate::model::art::tileset::Surfaces;
use crate::model::map::cell::{TileRef, TilesetId};

/// A tileset, or one of its tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceOwner {
    pub tileset: TilesetId,
    pub tile: Option<TileRef>,
}

impl SurfaceOwner {
    pub fn change(self, session: &mut EditSession, label: &str, change: impl FnOnce(&mut Surfaces)) {
        session.change_tileset(label, self.tileset, |tileset| match self.tile {
            Some(at) => tileset.tiles.update(at.column, at.row, |tile| change(&mut tile.surfaces)),
            None => change(&mut tileset.surfaces),
        });
    }

    /// Gives it a copy of an image file as its emissive image, or else its normal one.
    pub fn import(self, session: &mut EditSession, emissive: bool, path: &Path) -> FileResult<()> {
        let name = session.workspace.add_image(path, FileContents::read(path)?.into_image()?);
        self.change(session, "Set image", |surfaces| *surfaces.image_mut(emissive) = Some(name));
        Ok(())
    }
}
