//! Puts the stamp's tile in the place of another, all over the map.

use super::{Pointer, Preview, Tool};
use crate::edit::selection;
use crate::edit::session::EditSession;
use crate::model::space::CellRect;

/// Replaces the tile that is clicked.
pub struct ReplaceTool;

impl Tool for ReplaceTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        "Click a tile to replace it with the stamp's, on every unlocked layer · Right-click: capture"
    }

    fn press(&mut self, _: &mut EditSession, _: Pointer) {}

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) {
        let cell = session.layer_grid().cell(pointer.point);
        let tiles =
            session.map().cells(session.layer).get(cell).tile().zip(session.brushes.stamp.tiles().next());
        match tiles {
            _ if pointer.secondary => selection::capture(session, CellRect::single(cell), false),
            Some((old, new)) => {
                session.news = Some(format!("Replaced {} tiles", selection::replace(session, old, new)))
            }
            None if session.brushes.stamp.is_blank() => {
                session.refusal = Some("Take the new tile as the stamp first".into())
            }
            None => {
                session.refusal = Some(
                    "The active layer has no tile there. Ctrl+right-click goes to the one that has".into(),
                )
            }
        }
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let (grid, cell) = (session.layer_grid(), session.layer_grid().cell(pointer.point));
        Some(Preview {
            ghosts: super::ghosts(session, cell, [cell], 0),
            ..Preview::outline(grid, CellRect::single(cell))
        })
    }
}
