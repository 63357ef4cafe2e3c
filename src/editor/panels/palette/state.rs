//! What the Tileset panel remembers.

use crate::model::art::tileset::Body;
use crate::model::map::cell::TileRef;
use crate::model::map::cell::TilesetId;
use crate::model::project::Project;
use crate::model::space::CellPos;
use crate::model::space::CellRect;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Tiles,
    Bodies,
    Terrain,
}

/// What the palette shows.
#[derive(Default)]
pub struct State {
    pub tileset: Option<TilesetId>,
    pub(super) mode: Mode,
    /// A drag paints terrain marks, instead of framing tiles.
    pub(super) paints_marks: bool,
    /// The tiles that were framed for a terrain, and whether their borders show the one in hand.
    pub(super) offered: Option<CellRect>,
    pub(super) has_border: bool,
    /// In steps from the zoom that fits the panel.
    pub(super) zoom: i32,
    pub(super) anchor: Option<CellPos>,
    /// Bodies that the designer has yet to accept.
    pub(super) suggestions: Vec<Body>,
    /// The stamp's first tile when last seen. Capturing another from the map brings that into view.
    pub(super) followed: Option<TileRef>,
}

impl State {
    pub fn show_tileset(&mut self, id: TilesetId) {
        if self.tileset.replace(id) != Some(id) {
            (self.suggestions, self.offered) = Default::default();
        }
    }

    pub fn show_bodies(&mut self) {
        self.mode = Mode::Bodies;
    }

    pub fn show_terrain(&mut self) {
        self.mode = Mode::Terrain;
    }

    pub fn step_tileset(&mut self, project: &Project, step: isize) {
        let ids: Vec<TilesetId> = project.tilesets.keys().copied().collect();
        if let Some(index) = ids.iter().position(|id| Some(*id) == self.tileset) {
            self.show_tileset(ids[(index as isize + step).rem_euclid(ids.len() as isize) as usize]);
        }
    }
}
