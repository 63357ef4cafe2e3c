//! Puts down what was pasted, or a prefab, as often as the designer clicks.

use super::{MOST_GHOSTS, Pointer, Preview, Tool};
use crate::edit::clip::Clip;
use crate::edit::session::EditSession;
use crate::edit::{maps, selection};
use crate::model::space::{CellRect, WorldRect};

/// Puts down the clip in hand.
#[derive(Default)]
pub struct PlaceTool;

/// How far a clip goes to have its middle under the cursor.
fn step(session: &EditSession, clip: &Clip, pointer: Pointer) -> (i32, i32) {
    let (cell, own) = (session.map_grid().cell(pointer.point), clip.map.settings.cells());
    (cell.x - own.x - own.width as i32 / 2, cell.y - own.y - own.height as i32 / 2)
}

impl Tool for PlaceTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        "Click to place it · X, Y: flip · Z: turn · Esc: done"
    }

    fn press(&mut self, _: &mut EditSession, _: Pointer) {}

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) {
        if let Some(clip) = session.brushes.clip.as_deref().filter(|_| !pointer.secondary) {
            let (east, south) = step(session, clip, pointer);
            selection::put(session, "Place", &clip.clone().shifted(east, south));
        }
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let (clip, grid) = (session.brushes.clip.as_deref()?, session.map_grid());
        let ((east, south), own) = (step(session, clip, pointer), clip.map.settings.cells());
        let layers = clip.map.settings.layers.iter().filter(|layer| layer.grid.is_none());
        let ghosts = layers
            .flat_map(|layer| clip.map.cells(layer.id).contents())
            .map(|(at, cell, rare)| (at.offset(east, south), cell, rare.and_then(|rare| rare.angle)));
        let shift = glam::IVec2::new(east, south).as_vec2() * grid.size;
        Some(Preview {
            ghosts: ghosts.take(MOST_GHOSTS).collect(),
            paths: maps::item_points(&clip.map)
                .take(MOST_GHOSTS)
                .map(|point| super::closed(WorldRect::around(point + shift, 2.0).corners()))
                .collect(),
            ..Preview::outline(grid, CellRect { x: own.x + east, y: own.y + south, ..own })
        })
    }
}
