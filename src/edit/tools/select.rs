//! Selects cells, and moves what is in them.

use super::{Pointer, Preview, Tool, spanned};
use crate::edit::region::{Combine, Region};
use crate::edit::selection::Floating;
use crate::edit::session::EditSession;
use crate::edit::shapes;
use crate::model::space::{CellPos, CellRect};

/// How cells are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Rectangle,
    /// Those that are joined to one and have its tile.
    Wand,
    /// All that have its tile.
    SameTile,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Framing {
        anchor: CellPos,
        how: Combine,
        held: Pointer,
    },
    Moving {
        anchor: CellPos,
        last: CellPos,
        held: Box<Floating>,
        moved: Option<Region>,
    },
}

/// Selects cells, and moves what is in them.
pub struct SelectTool {
    pick: Pick,
    state: State,
}

impl SelectTool {
    pub fn new(pick: Pick) -> Self {
        Self { pick, state: State::Idle }
    }

    /// Keys that were down before the drag say how to combine, and only those pressed since shape it.
    fn frame(anchor: CellPos, cell: CellPos, held: Pointer, pointer: Pointer) -> CellRect {
        spanned(anchor, cell, pointer.shift && !held.shift, pointer.command && !held.command)
    }
}

impl Tool for SelectTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        match self.state {
            State::Idle => {
                "Shift: add · Ctrl: subtract · Both: intersect · Drag a selection to move it · X, Y: flip · Z: turn"
            }
            State::Framing { .. } => "Shift: square · Ctrl: from the centre · Esc: cancel",
            State::Moving { .. } => "Esc: cancel",
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        let (grid, anchor) = (session.map_grid(), session.map_grid().cell(pointer.point));
        let how = match (pointer.shift, pointer.command) {
            (false, false) => Combine::Replace,
            (true, false) => Combine::Add,
            (false, true) => Combine::Subtract,
            (true, true) => Combine::Intersect,
        };
        session.selection = None;
        if pointer.secondary {
            session.region = Region::default();
        } else if how == Combine::Replace && session.region.contains(anchor) {
            self.state = State::Moving {
                anchor,
                last: anchor,
                held: Floating::of_region(session).into(),
                moved: None,
            };
        } else if self.pick == Pick::Rectangle {
            self.state = State::Framing { anchor, how, held: pointer };
        } else {
            let (layer, own) = (session.map().cells(session.layer), session.layer_grid());
            let tile =
                |at: CellPos| layer.get(own.cell(at.corner(grid.size) + grid.size / 2.0 + own.offset)).tile();
            let cells = match self.pick {
                Pick::Wand => shapes::flood(anchor, grid.bounds, tile).into_iter().collect(),
                _ => grid.bounds.cells().filter(|at| tile(*at) == tile(anchor)).collect(),
            };
            session.region.combine(how, cells);
        }
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) {
        let State::Moving { anchor, last, held, moved } = &mut self.state else { return };
        let (cell, bounds, own) =
            (session.map_grid().cell(pointer.point), session.map_grid().bounds, held.clip.region.bounds());
        // It stops at the map's edge, so that nothing is lost over it.
        let east = (cell.x - anchor.x).min(bounds.last().x - own.last().x).max(bounds.x - own.x);
        let south = (cell.y - anchor.y).min(bounds.last().y - own.last().y).max(bounds.y - own.y);
        if std::mem::replace(last, anchor.offset(east, south)) != *last {
            session.workspace.cancel();
            *moved = held.clone().put_down(session, "Move selection", |clip| clip.shifted(east, south));
        }
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) {
        let (cell, bounds) = (session.map_grid().cell(pointer.point), session.map_grid().bounds);
        match std::mem::take(&mut self.state) {
            State::Framing { anchor, how: Combine::Replace, .. }
                if anchor == cell && !session.region.is_empty() =>
            {
                session.region = Region::default()
            }
            State::Framing { anchor, how, held } => session
                .region
                .combine(how, Self::frame(anchor, cell, held, pointer).intersection(bounds).into()),
            State::Moving { moved: Some(moved), .. } => session.region = moved,
            State::Moving { .. } | State::Idle => {}
        }
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let (grid, cell) = (session.map_grid(), session.map_grid().cell(pointer.point));
        Some(match &self.state {
            State::Idle => Preview::outline(grid, CellRect::single(cell)),
            State::Framing { anchor, held, .. } => {
                Preview::outline(grid, Self::frame(*anchor, cell, *held, pointer))
            }
            State::Moving { anchor, last, held, moved } => Preview {
                outlines: vec![moved.as_ref().unwrap_or(&held.clip.region).bounds()],
                ..Preview::caption(grid, format!("{:+}, {:+}", last.x - anchor.x, last.y - anchor.y))
            },
        })
    }
}
