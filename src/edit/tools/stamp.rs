//! Paints the stamp, and captures a new one.

use super::{Pointer, Preview, Tool};
use crate::edit::desk::Desk;
use crate::edit::shapes;
use crate::edit::stamp::Stamp;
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
    /// Where it last painted, and so where a line starts.
    last: Option<CellPos>,
}

/// Takes a rectangle of the active layer as the stamp.
pub fn capture(desk: &mut Desk, cells: CellRect) {
    let cells = cells.intersection(desk.layer_grid().bounds);
    if !cells.is_empty() {
        desk.brushes.stamp = Stamp::capture(desk.map().cells(desk.layer), cells);
    }
}

/// Where the stamp goes on the way from one cell to another. Copies in a stroke lie edge to edge,
/// so that dragging a tree plants a row of trees, not a smear.
fn places(stamp: &Stamp, start: CellPos, from: CellPos, to: CellPos) -> Vec<CellRect> {
    let first = stamp.around(start);
    let snap = |at: i32, corner: i32, side: u32| corner + (at - corner).div_euclid(side as i32) * side as i32;
    let mut places: Vec<CellRect> = shapes::line(from, to)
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
    fn line_start(&self, pointer: Pointer, cell: CellPos) -> CellPos {
        self.last.filter(|_| pointer.shift).unwrap_or(cell)
    }

    fn paint(&mut self, desk: &mut Desk, start: CellPos, from: CellPos, to: CellPos) {
        let (stamp, bounds) = (desk.brushes.stamp.clone(), desk.layer_grid().bounds);
        desk.change_tiles("Paint tiles", desk.layer, |draft| {
            for place in places(&stamp, start, from, to) {
                stamp.paint(draft, place.first(), place.intersection(bounds).cells());
            }
        });
        self.last = Some(to);
    }
}

impl Tool for StampTool {
    fn hint(&self, _: &Desk) -> &'static str {
        match self.state {
            State::Idle => "Drag to paint · Shift+click: line · Right-drag: capture · X, Y: flip · Z: turn",
            State::Painting { .. } => "Esc: cancel",
            State::Capturing { .. } => "Release to take these cells as the stamp · Esc: cancel",
        }
    }

    fn press(&mut self, desk: &mut Desk, pointer: Pointer) {
        let cell = desk.layer_grid().cell(pointer.point);
        if pointer.secondary {
            self.state = State::Capturing { anchor: cell };
        } else if desk.can_paint() {
            let start = self.line_start(pointer, cell);
            self.state = State::Painting { start };
            self.paint(desk, start, start, cell);
        }
    }

    fn drag(&mut self, desk: &mut Desk, pointer: Pointer) {
        let cell = desk.layer_grid().cell(pointer.point);
        if let (State::Painting { start }, Some(last)) = (self.state, self.last)
            && last != cell
        {
            self.paint(desk, start, last, cell);
        }
    }

    fn release(&mut self, desk: &mut Desk, pointer: Pointer) {
        if let State::Capturing { anchor } = std::mem::take(&mut self.state) {
            capture(desk, CellRect::spanning(anchor, desk.layer_grid().cell(pointer.point)));
        }
    }

    fn preview(&self, desk: &Desk, pointer: Pointer) -> Option<Preview> {
        let grid = desk.layer_grid();
        let cell = grid.cell(pointer.point);
        let (start, from) = match self.state {
            State::Capturing { anchor } => {
                return Some(Preview::outline(grid, CellRect::spanning(anchor, cell)));
            }
            State::Painting { start } => (start, cell),
            State::Idle => (self.line_start(pointer, cell), self.line_start(pointer, cell)),
        };
        let ghost = matches!(self.state, State::Idle);
        Some(Preview { grid, outlines: places(&desk.brushes.stamp, start, from, cell), ghost, caption: None })
    }
}
