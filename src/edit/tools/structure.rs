//! Makes a structure from a selection of cells, and picks and reshapes one.

use super::{Pointer, Preview, Tool};
use crate::edit::session::{EditSession, Selection};
use crate::edit::structures;
use crate::model::space::{CellPos, CellRect};

/// Makes a structure from a selection of cells, and picks and reshapes one.
#[derive(Default)]
pub struct StructureTool {
    anchor: Option<CellPos>,
}

/// Selects the topmost structure with a tile at the cursor, and its layer.
fn select(session: &mut EditSession, pointer: Pointer) {
    let map = session.map();
    let found = map.settings.all_layers().into_iter().rev().find_map(|nested| {
        let cell = (pointer.point + -nested.offset).cell(map.settings.grid_of(nested.layer));
        Some((nested.layer.id, map.cells(nested.layer.id).rare(cell)?.structure?))
    });
    session.selection = found.map(|(_, structure)| Selection::Structure(structure));
    session.layer = found.map_or(session.layer, |(layer, _)| layer);
}

impl Tool for StructureTool {
    fn hint(&self, session: &EditSession) -> &'static str {
        match (self.anchor, &session.selection) {
            (None, Some(Selection::Structure(_))) => {
                "Shift+drag: add cells · Ctrl+drag: take cells out · Del: delete · Drag: make another"
            }
            (None, _) => "Drag over tiles to stand them up as one structure · Click one to select it",
            (Some(_), _) => "Its lowest row is its foot · Esc: cancel",
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        self.anchor = (!pointer.secondary).then(|| session.layer_grid().cell(pointer.point));
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) {
        let Some(anchor) = self.anchor.take() else { return };
        let cells = CellRect::spanning(anchor, session.layer_grid().cell(pointer.point));
        match session.selection {
            Some(Selection::Structure(id)) if pointer.shift || pointer.command => {
                if session.can_paint() {
                    structures::set_members(session, "Reshape structure", id, cells, pointer.shift);
                }
            }
            _ if cells.area() == 1 => select(session, pointer),
            _ => {
                if session.can_paint() {
                    structures::create(session, cells);
                }
            }
        }
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let grid = session.layer_grid();
        let cell = grid.cell(pointer.point);
        Some(Preview::outline(grid, CellRect::spanning(self.anchor.unwrap_or(cell), cell)))
    }
}
