//! The eraser, the bucket and the attribute brushes: one paint, in a freehand, rectangle or flood form.

use std::collections::HashSet;

use super::{Pointer, Preview, Tool, stamp};
use crate::edit::desk::Desk;
use crate::edit::paint::{Form, Paint, Stroke};
use crate::edit::shapes;
use crate::model::space::{CellPos, CellRect};

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// Each cell is painted once, so that raising the ground twice takes two strokes.
    Freehand {
        stroke: Stroke,
        last: CellPos,
        painted: HashSet<CellPos>,
    },
    Rectangle {
        stroke: Stroke,
    },
    Capturing {
        anchor: CellPos,
    },
}

/// Paints one thing over an area.
pub struct AreaTool {
    paint: Paint,
    state: State,
    /// Where it last painted, and so where a line starts.
    last: Option<CellPos>,
}

impl AreaTool {
    pub fn new(paint: Paint) -> Self {
        Self { paint, state: State::Idle, last: None }
    }

    fn form(&self, desk: &Desk, pointer: Pointer) -> Form {
        match self.paint {
            Paint::Tiles => Form::Flood,
            Paint::Erase if pointer.secondary && !desk.brushes.right_erases => Form::Rectangle,
            Paint::Erase => Form::Freehand,
            _ => desk.brushes.form,
        }
    }

    fn rectangle(&self, anchor: CellPos, cell: CellPos, pointer: Pointer) -> CellRect {
        if !pointer.shift || self.paint == Paint::Erase {
            return CellRect::spanning(anchor, cell);
        }
        let (east, south) = (cell.x - anchor.x, cell.y - anchor.y);
        let side = east.abs().max(south.abs());
        CellRect::spanning(
            anchor,
            anchor.offset(if east < 0 { -side } else { side }, if south < 0 { -side } else { side }),
        )
    }
}

impl Tool for AreaTool {
    fn hint(&self, desk: &Desk) -> &'static str {
        match (&self.state, self.paint, desk.brushes.form) {
            (State::Idle, Paint::Tiles, _) => "Click to fill with the stamp · Right-drag: capture",
            (State::Idle, Paint::Erase, _) => "Drag to erase · Right-drag: rectangle · Shift: all layers",
            (State::Idle, _, Form::Freehand) => {
                "Drag to paint · Shift+click: line · Ctrl: clear · Right-click: pick up"
            }
            (State::Idle, _, Form::Rectangle) => "Drag out a rectangle · Ctrl: clear · Right-click: pick up",
            (State::Idle, _, Form::Flood) => {
                "Click to flood cells that are alike · Ctrl: clear · Right-click: pick up"
            }
            (State::Rectangle { .. }, paint, _) if paint != Paint::Erase => "Shift: square · Esc: cancel",
            _ => "Esc: cancel",
        }
    }

    fn press(&mut self, desk: &mut Desk, pointer: Pointer) {
        let cell = self.paint.grid(desk).cell(pointer.point);
        let stroke =
            Stroke { origin: cell, clears: pointer.command || pointer.secondary, all_layers: pointer.shift };
        if pointer.secondary && self.paint != Paint::Erase && !desk.brushes.right_erases {
            match self.paint {
                Paint::Tiles => self.state = State::Capturing { anchor: cell },
                paint => paint.pick_up(desk, cell),
            }
        } else if !self.paint.is_on_layer() || desk.can_paint() {
            match self.form(desk, pointer) {
                Form::Flood => self.paint.apply(desk, &self.paint.flood(desk, cell), stroke),
                Form::Rectangle => self.state = State::Rectangle { stroke },
                Form::Freehand => {
                    let last =
                        self.last.filter(|_| pointer.shift && self.paint != Paint::Erase).unwrap_or(cell);
                    self.state = State::Freehand { stroke, last, painted: HashSet::new() };
                    self.drag(desk, pointer);
                }
            }
        }
    }

    fn drag(&mut self, desk: &mut Desk, pointer: Pointer) {
        let State::Freehand { stroke, last, painted } = &mut self.state else { return };
        let grid = self.paint.grid(desk);
        let cell = grid.cell(pointer.point);
        let mut cells = shapes::line(std::mem::replace(last, cell), cell);
        cells.retain(|cell| grid.bounds.contains(*cell) && painted.insert(*cell));
        self.paint.apply(desk, &cells, *stroke);
        self.last = Some(cell);
    }

    fn release(&mut self, desk: &mut Desk, pointer: Pointer) {
        let grid = self.paint.grid(desk);
        let cell = grid.cell(pointer.point);
        match std::mem::take(&mut self.state) {
            State::Rectangle { stroke } => {
                let cells: Vec<CellPos> =
                    self.rectangle(stroke.origin, cell, pointer).intersection(grid.bounds).cells().collect();
                self.paint.apply(desk, &cells, stroke);
            }
            State::Capturing { anchor } => stamp::capture(desk, CellRect::spanning(anchor, cell)),
            State::Idle | State::Freehand { .. } => {}
        }
    }

    fn preview(&self, desk: &Desk, pointer: Pointer) -> Option<Preview> {
        let grid = self.paint.grid(desk);
        let cell = grid.cell(pointer.point);
        let cells = match self.state {
            State::Rectangle { stroke } => self.rectangle(stroke.origin, cell, pointer),
            State::Capturing { anchor } => CellRect::spanning(anchor, cell),
            State::Idle | State::Freehand { .. } => CellRect::single(cell),
        };
        Some(Preview {
            ghost: self.paint == Paint::Tiles && matches!(self.state, State::Idle),
            ..Preview::outline(grid, cells)
        })
    }
}
