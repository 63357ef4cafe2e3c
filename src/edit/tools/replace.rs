//! Puts the stamp's tile in the place of another, all over the map.

use super::{Pointer, Preview, Tool};
use crate::edit::desk::Desk;
use crate::edit::selection;
use crate::model::space::CellRect;

/// Replaces the tile that is clicked.
pub struct ReplaceTool;

impl Tool for ReplaceTool {
    fn hint(&self, _: &Desk) -> &'static str {
        "Click a tile to replace it with the stamp's, on every unlocked layer · Right-click: capture"
    }

    fn press(&mut self, _: &mut Desk, _: Pointer) {}

    fn release(&mut self, desk: &mut Desk, pointer: Pointer) {
        let cell = desk.layer_grid().cell(pointer.point);
        let tiles = desk.map().cells(desk.layer).get(cell).tile().zip(desk.brushes.stamp.tiles().next());
        match tiles {
            _ if pointer.secondary => selection::capture(desk, CellRect::single(cell), false),
            Some((old, new)) => {
                desk.news = Some(format!("Replaced {} tiles", selection::replace(desk, old, new)))
            }
            None if desk.brushes.stamp.is_blank() => {
                desk.refusal = Some("Take the new tile as the stamp first".into())
            }
            None => {
                desk.refusal = Some(
                    "The active layer has no tile there. Ctrl+right-click goes to the one that has".into(),
                )
            }
        }
    }

    fn preview(&self, desk: &Desk, pointer: Pointer) -> Option<Preview> {
        let (grid, cell) = (desk.layer_grid(), desk.layer_grid().cell(pointer.point));
        Some(Preview {
            ghosts: super::ghosts(desk, cell, [cell], 0),
            ..Preview::outline(grid, CellRect::single(cell))
        })
    }
}
