//! Paints the stamp, and captures a new one.

use egui_material_icons::icons;

use crate::edit::cells::shapes;
use crate::edit::commands::library;
use crate::edit::commands::paint::{self, Stroke};
use crate::edit::history::workspace::GestureSource;
use crate::edit::notice::Feedback;
use crate::edit::session::EditSession;
use crate::edit::toolbox::options::CommandGroup;
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::preview::Preview;
use crate::edit::toolbox::preview::stamp_ghosts;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::Target;
use crate::edit::toolbox::tool::Tool;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::model::space::{CellPos, CellRect};

pub const TOOLS: &[ToolKind] = &[STAMP];

pub const STAMP: ToolKind = &ToolSpec {
    keys: &["B"],
    target: Target::TileLayer,
    uses_stamp: true,
    ..ToolSpec::new("Stamp", icons::ICON_BRUSH, (ToolGroup::Tiles, 1), || Box::<StampTool>::default())
};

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
    /// The cell that was painted last, which is where a line starts or a circle has its centre.
    last: Option<CellPos>,
    /// The seed for random mode. It changes after each stroke, so that the ghost shows what will be painted.
    seed: u64,
}

/// The rectangles where the stamp is painted along a path. Copies in a stroke lie edge to edge, so that dragging a
/// tree paints a row of whole trees that do not overlap.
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
    /// The starting cell and the path of the stroke that a click on `cell` would paint.
    fn click(&self, pointer: Pointer, cell: CellPos) -> (CellPos, Vec<CellPos>) {
        match self.last.filter(|_| pointer.shift) {
            Some(last) if pointer.command => (last, shapes::circle(last, cell)),
            Some(last) => (last, shapes::line(last, cell)),
            None => (cell, vec![cell]),
        }
    }

    fn paint(&self, session: &mut EditSession, start: CellPos, path: Vec<CellPos>) -> Feedback {
        let mut cells = places(session, start, path).into_iter().flat_map(|place| place.cells()).collect();
        let notice = paint::keep_paintable(session, session.layer_grid(), &mut cells);
        let stroke = Stroke {
            origin: session.brushes.stamp.around(start).first(),
            seed: self.seed,
            ..Stroke::default()
        };
        session.workspace.edit_in_gesture(GestureSource::Tool, "Paint tiles", |transaction| {
            paint::paint_stamp(transaction, session.layer, &session.brushes, &cells, stroke)
        })?;
        Ok(notice)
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

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let cell = session.layer_grid().cell(pointer.point);
        if pointer.secondary {
            self.state = State::Capturing { anchor: cell };
            return Ok(None);
        }
        session.check_paintable()?;
        let (start, path) = self.click(pointer, cell);
        self.state = State::Painting { start };
        self.last = Some(cell);
        self.paint(session, start, path)
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let cell = session.layer_grid().cell(pointer.point);
        let State::Painting { start } = self.state else { return Ok(None) };
        match self.last.replace(cell) {
            Some(last) if last != cell => self.paint(session, start, shapes::line(last, cell)),
            _ => Ok(None),
        }
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        self.seed = fastrand::u64(..);
        if let State::Capturing { anchor } = std::mem::take(&mut self.state) {
            let cells = CellRect::spanning(anchor, session.layer_grid().cell(pointer.point));
            library::capture_stamp(session, cells, pointer.shift);
        }
        Ok(None)
    }

    fn abort(&mut self) {
        *self = Self::default();
    }

    fn options(&mut self, bar: &mut dyn OptionsBar, _: &mut EditSession) {
        bar.commands(CommandGroup::Turn);
        bar.commands(CommandGroup::Stamp);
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
            ghosts: stamp_ghosts(session, session.brushes.stamp.around(start).first(), cells, self.seed),
            outlines,
            ..Preview::empty(grid)
        })
    }
}
