//! The Tileset panel's state.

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

/// The tileset, the page and the zoom that the Tileset panel shows, and any marking in progress.
#[derive(Default)]
pub struct State {
    pub tileset: Option<TilesetId>,
    pub(super) mode: Mode,
    /// Whether a drag paints terrain marks, instead of selecting a rectangle of tiles.
    pub(super) paints_marks: bool,
    /// The tiles selected for terrain setup. `has_border` is whether their borders show the current terrain.
    pub(super) offered: Option<CellRect>,
    pub(super) has_border: bool,
    /// The zoom, in steps from the zoom that fits the panel.
    pub(super) zoom: i32,
    pub(super) anchor: Option<CellPos>,
    /// Suggested bodies that the designer has yet to accept.
    pub(super) suggestions: Vec<Body>,
    /// The stamp's first tile when the panel last drew. When that tile changes, as after capturing a
    /// stamp from the map, the panel scrolls to the new tile.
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
        let ids: Vec<TilesetId> = project.listed_tilesets().map(|(id, _)| id).collect();
        if let Some(index) = ids.iter().position(|id| Some(*id) == self.tileset) {
            self.show_tileset(ids[(index as isize + step).rem_euclid(ids.len() as isize) as usize]);
        }
    }
}
