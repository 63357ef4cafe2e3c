//! Commands that save prefabs and stamps, and that recall or capture a stamp.

use super::selection;
use crate::edit::cells::stamp::Stamp;
use crate::edit::error::EditResult;
use crate::edit::operations::maps::{self, Library, prefabs};
use crate::edit::session::EditSession;
use crate::format::storage::project_storage;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::layer::LayerRole;
use crate::model::space::CellRect;

/// The longest side, in cells, that is read from a saved stamp.
const LARGEST_STAMP: u32 = 1024;

/// Saves the selection, with everything in it, as a prefab. Without its ground layers, a prefab can be
/// placed on any ground. The selection becomes its first linked copy.
pub fn save_prefab(session: &mut EditSession, title: &str, with_ground: bool) -> EditResult {
    let mut clip = selection::clip(session)?;
    let Map { settings, tiles, .. } = &mut clip.map;
    if !with_ground && settings.layers.iter().any(|layer| layer.role != LayerRole::Ground) {
        settings.layers.retain(|layer| layer.role != LayerRole::Ground || tiles.remove(&layer.id).is_none());
    }
    let corner = clip.region.bounds().first();
    let is_in_prefab = project_storage::is_in_library(session.map_name());
    let prefab = clip.clone().shifted(-corner.x, -corner.y).map;
    session.edit("Save prefab", |transaction| {
        let name = maps::save_in_library(transaction, Library::Prefabs, title, prefab)?;
        if is_in_prefab { Ok(()) } else { prefabs::link(transaction, &clip.map, &name) }
    })
}

/// Saves the current stamp. As in Tiled, Undo skips this step.
pub fn save_stamp(session: &mut EditSession, title: &str) -> EditResult {
    let map = session.brushes.stamp.to_map(session.map());
    session.workspace.edit_in_background("Save stamp", |transaction| {
        maps::save_in_library(transaction, Library::Stamps, title, map).map(drop)
    })
}

/// Makes a saved stamp the current one, and returns whether there is one with that title.
pub fn recall_stamp(session: &mut EditSession, title: &str) -> bool {
    let Some((_, map)) = Library::Stamps.find(session.workspace.project(), title) else { return false };
    let cells = map.settings.cells().intersection(CellRect::new(0, 0, LARGEST_STAMP, LARGEST_STAMP));
    session.brushes.stamp = Stamp::capture_all(map, Id::default(), cells);
    true
}

/// Captures a rectangle of the map as the stamp, from the active layer or from every visible layer on its grid.
pub fn capture_stamp(session: &mut EditSession, cells: CellRect, all_layers: bool) {
    let cells = cells.intersection(session.layer_grid().bounds);
    if cells.is_empty() {
        return;
    }
    session.brushes.stamp = if all_layers {
        Stamp::capture_all(session.map(), session.layer, cells)
    } else {
        Stamp::capture(session.map().cells(session.layer), cells)
    };
}
