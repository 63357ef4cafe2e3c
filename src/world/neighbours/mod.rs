//! The maps round a map in its world, joined to it, so that they are drawn, lit and walked on as one.
//!
//! `border` cuts out the neighbours' parts, and `joined` keeps a map and those parts together while either is edited. The
//! folder uses `model` and `cache`.

mod border;
pub mod joined;

use glam::IVec2;

use crate::model::map::Map;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// A loaded map that touches another, and whose cells line up with that map's.
pub struct Neighbour<'a> {
    pub name: &'a str,
    pub map: &'a Map,
    /// The cell of the other map's grid at which this map has its origin.
    pub origin: CellPos,
}

impl Neighbour<'_> {
    /// The neighbour's bounds, in the other map's cells.
    pub fn cells(&self) -> CellRect {
        let own = self.map.settings.cells();
        CellRect { x: own.x + self.origin.x, y: own.y + self.origin.y, ..own }
    }
}

/// The neighbours of a loaded map.
pub fn of<'a>(project: &'a Project, name: &str) -> Vec<Neighbour<'a>> {
    let Some((place, own)) = project.settings.place_of(name).zip(project.maps.get(name)) else {
        return Vec::new();
    };
    let size = own.settings.tile_size().as_ivec2();
    let neighbours = project.settings.places_round(name).filter_map(|other| {
        let map = project.maps.get(&other.map)?;
        let step = other.origin(&map.settings).saturating_sub(place.origin(&own.settings));
        let lines_up = map.settings.tile_size() == own.settings.tile_size() && step % size == IVec2::ZERO;
        lines_up.then(|| Neighbour {
            name: &other.map,
            map,
            origin: CellPos::new(step.x / size.x, step.y / size.y),
        })
    });
    neighbours.collect()
}
