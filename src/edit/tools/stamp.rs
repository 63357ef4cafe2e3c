//! Paints the stamp, and captures a new one.

use super::{Pointer, Preview, Tool, ghosts};
use crate::edit::session::EditSession;
use crate::edit::{selection, shapes, stamp};
use crate::model::space::{CellPos, CellRect};

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Idle,
    Painting {
        start: CellPos,
    },
    Capturing {
        anchor: CellPos,
    },
}

/// Paints the stamp, and captures a new one.
#[derive(Default)]
pub struct StampTool {
    state: State,
    /// Where it last painted, and so where a line starts or a circle has its centre.
    last: Option<CellPos>,
    /// For random mode. It changes after each stroke, so that the ghost shows what will be painted.
    seed: u64,
}

/// Where the stamp goes along a path. Copies in a stroke lie edge to edge, so that dragging a tree plants a
/// row of trees, not a smear.
fn places(session: &EditSession, start: CellPos, path: Vec<CellPos>) -> Vec<CellRect> {
    let first =
        if session.brushes.random { CellRect::single(start) } else { session.brushes.stamp.around(start) };
    let snap = |at: i32, corner: i32, side: u32| corner + (at - corner).div_euclid(side as i32) * side as i32;
    let mut places: Vec<CellRect> = path
        .into_iter()
        .map(|cell| CellRect {
            x: snap(cell.x, first.x, first.width),
            y: snap(cell.y, first.y, first.height),
            ..first
        })
        .collect();
    places.dedup();
    places
}

impl StampTool {
    /// Where a click would start a stroke, and the cells that it would paint along.
    fn click(&self, pointer: Pointer, cell: CellPos) -> (CellPos, Vec<CellPos>) {
        match self.last.filter(|_| pointer.shift) {
            Some(last) if pointer.command => (last, shapes::circle(last, cell)),
            Some(last) => (last, shapes::line(last, cell)),
            None => (cell, vec![cell]),
        }
    }

    fn paint(&self, session: &mut EditSession, start: CellPos, path: Vec<CellPos>) {
        let (grid, places) = (session.layer_grid(), places(session, start, path));
        let cells: Vec<CellPos> = places
            .iter()
            .flat_map(|place| place.cells())
            .filter(|cell| session.allows(grid, *cell))
            .collect();
        session.warn_if_outside_region(cells.is_empty());
        stamp::paint(session, "Paint tiles", session.brushes.stamp.around(start).first(), &cells, self.seed);
    }
}

impl Tool for StampTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        match self.state {
            State::Idle => {
                "Drag to paint · Shift+click: line · Right-drag: capture · X, Y: flip · Z: turn · D: random"
            }
            State::Painting { .. } => "Esc: cancel",
            State::Capturing { .. } => {
                "Release to take these cells as the stamp · Shift: all layers · Esc: cancel"
            }
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        let cell = session.layer_grid().cell(pointer.point);
        if pointer.secondary {
            self.state = State::Capturing { anchor: cell };
        } else if session.can_paint() {
            let (start, path) = self.click(pointer, cell);
            self.paint(session, start, path);
            (self.state, self.last) = (State::Painting { start }, Some(cell));
        }
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) {
        let cell = session.layer_grid().cell(pointer.point);
        if let (State::Painting { start }, Some(last)) = (self.state, self.last)
            && last != cell
        {
            self.paint(session, start, shapes::line(last, cell));
            self.last = Some(cell);
        }
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) {
        self.seed = fastrand::u64(..);
        if let State::Capturing { anchor } = std::mem::take(&mut self.state) {
            selection::capture(
                session,
                CellRect::spanning(anchor, session.layer_grid().cell(pointer.point)),
                pointer.shift,
            );
        }
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let grid = session.layer_grid();
        let cell = grid.cell(pointer.point);
        let (start, path) = match self.state {
            State::Capturing { anchor } => {
                return Some(Preview::outline(grid, CellRect::spanning(anchor, cell)));
            }
            State::Painting { start } => (start, vec![cell]),
            State::Idle => self.click(pointer, cell),
        };
        let outlines = places(session, start, path);
        let cells =
            outlines.iter().filter(|_| matches!(self.state, State::Idle)).flat_map(|place| place.cells());
        Some(Preview {
            ghosts: ghosts(session, session.brushes.stamp.around(start).first(), cells, self.seed),
            outlines,
            ..Preview::empty(grid)
        })
    }
}
