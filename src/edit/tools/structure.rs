//! Makes a structure from a selection of cells, and picks and reshapes one.

use super::{Pointer, Preview, Tool};
use crate::edit::desk::{Desk, Selection};
use crate::edit::structures;
use crate::model::space::{CellPos, CellRect};

/// Makes a structure from a selection of cells, and picks and reshapes one.
#[derive(Default)]
pub struct StructureTool {
    anchor: Option<CellPos>,
}

/// Selects the topmost structure with a tile at the cursor, and its layer.
fn select(desk: &mut Desk, pointer: Pointer) {
    let map = desk.map();
    let found = map.settings.all_layers().into_iter().rev().find_map(|nested| {
        let cell = (pointer.point + -nested.offset).cell(map.settings.grid_of(nested.layer));
        Some((nested.layer.id, map.cells(nested.layer.id).rare(cell)?.structure?))
    });
    desk.selection = found.map(|(_, structure)| Selection::Structure(structure));
    desk.layer = found.map_or(desk.layer, |(layer, _)| layer);
}

impl Tool for StructureTool {
    fn hint(&self, desk: &Desk) -> &'static str {
        match (self.anchor, &desk.selection) {
            (None, Some(Selection::Structure(_))) => {
                "Shift+drag: add cells · Ctrl+drag: take cells out · Del: delete · Drag: make another"
            }
            (None, _) => "Drag over tiles to stand them up as one structure · Click one to select it",
            (Some(_), _) => "Its lowest row is its foot · Esc: cancel",
        }
    }

    fn press(&mut self, desk: &mut Desk, pointer: Pointer) {
        self.anchor = (!pointer.secondary).then(|| desk.layer_grid().cell(pointer.point));
    }

    fn release(&mut self, desk: &mut Desk, pointer: Pointer) {
        let Some(anchor) = self.anchor.take() else { return };
        let cells = CellRect::spanning(anchor, desk.layer_grid().cell(pointer.point));
        match desk.selection {
            Some(Selection::Structure(id)) if pointer.shift || pointer.command => {
                if desk.can_paint() {
                    structures::set_members(desk, "Reshape structure", id, cells, pointer.shift);
                }
            }
            _ if cells.area() == 1 => select(desk, pointer),
            _ => {
                if desk.can_paint() {
                    structures::create(desk, cells);
                }
            }
        }
    }

    fn preview(&self, desk: &Desk, pointer: Pointer) -> Option<Preview> {
        let grid = desk.layer_grid();
        let cell = grid.cell(pointer.point);
        Some(Preview::outline(grid, CellRect::spanning(self.anchor.unwrap_or(cell), cell)))
    }
}
