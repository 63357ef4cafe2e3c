//! A reusable tool that applies one [`Paint`] freehand, as a line, a rectangle or an ellipse, or as a flood fill.

use std::collections::HashSet;

use super::options::OptionsBar;
use super::preview::MOST_GHOSTS;
use super::preview::Preview;
use super::preview::stamp_ghosts;
use super::tool::Pointer;
use super::tool::Tool;
use crate::edit::cells::shapes;
use crate::edit::cells::shapes::drag_rect;
use crate::edit::cells::work_grid::WorkGrid;
use crate::edit::commands::library;
use crate::edit::commands::paint::Paint;
use crate::edit::commands::paint::Stroke;
use crate::edit::notice::Feedback;
use crate::edit::session::EditSession;
use crate::edit::session::brushes::Form;
use crate::model::space::{CellPos, CellRect};

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// A freehand stroke paints each cell once, so that raising the ground twice takes two strokes.
    Freehand {
        stroke: Stroke,
        last: CellPos,
        painted: HashSet<CellPos>,
    },
    Shaping {
        stroke: Stroke,
        form: Form,
    },
    Capturing {
        anchor: CellPos,
    },
}

/// A tool that applies one kind of [`Paint`] over an area.
pub struct AreaTool {
    paint: Paint,
    options: fn(&mut dyn OptionsBar, &mut EditSession),
    state: State,
    /// The cell that was painted last, which is where a Shift+click line starts.
    last: Option<CellPos>,
}

impl AreaTool {
    pub fn new(paint: Paint, options: fn(&mut dyn OptionsBar, &mut EditSession)) -> Self {
        Self { paint, options, state: State::Idle, last: None }
    }

    fn grid(&self, session: &EditSession, pointer: Pointer) -> WorkGrid {
        let whole_tiles = match self.state {
            State::Freehand { stroke, .. } | State::Shaping { stroke, .. } => stroke.whole_tiles,
            _ => self.paint == Paint::Terrain && pointer.command,
        };
        if whole_tiles { session.layer_grid() } else { self.paint.grid(session) }
    }

    fn form(&self, session: &EditSession, pointer: Pointer) -> Form {
        match self.paint {
            Paint::Tiles => Form::Flood,
            Paint::Shape => session.brushes.shape,
            Paint::Erase if pointer.secondary && !session.brushes.right_erases => Form::Rectangle,
            Paint::Erase => Form::Freehand,
            _ => session.brushes.form,
        }
    }

    /// The box that is being dragged out, and the cells of the shape in it.
    fn shape(
        &self,
        session: &EditSession,
        form: Form,
        anchor: CellPos,
        pointer: Pointer,
    ) -> (CellRect, impl Iterator<Item = CellPos> + use<>) {
        let (grid, is_hollow) =
            (self.grid(session, pointer), self.paint == Paint::Shape && session.brushes.hollow);
        let cell = grid.cell(pointer.point);
        let frame = drag_rect(anchor, cell, pointer.shift && self.paint != Paint::Erase, pointer.alt);
        let is_in = move |at: CellPos| {
            if form == Form::Ellipse { shapes::is_in_ellipse(frame, at) } else { frame.contains(at) }
        };
        let (line, filled) = if form == Form::Line {
            (shapes::line(anchor, cell), CellRect::default())
        } else {
            (Vec::new(), frame.intersection(grid.bounds))
        };
        (
            frame,
            line.into_iter().chain(
                filled
                    .cells()
                    .filter(move |at| is_in(*at) && !(is_hollow && at.neighbours().into_iter().all(is_in))),
            ),
        )
    }

    /// The square that the freehand brush covers.
    fn footprint(&self, session: &EditSession, centre: CellPos) -> CellRect {
        let size = self.paint.size(&session.brushes);
        CellRect::new(centre.x - size as i32 / 2, centre.y - size as i32 / 2, size, size)
    }
}

impl Tool for AreaTool {
    fn hint(&self, session: &EditSession) -> &'static str {
        match (&self.state, self.paint, session.brushes.form) {
            (State::Idle, Paint::Tiles, _) => {
                "Click to fill with the stamp · Shift: fill the selection · D: random · Right-drag: capture"
            }
            (State::Idle, Paint::Shape, _) => {
                "Drag out a shape of the stamp · D: random · Right-drag: capture"
            }
            (State::Idle, Paint::Scatter, _) => {
                "Drag to strew the stamp's things · Ctrl+click tiles in the tileset to gather several · Ctrl: erase"
            }
            (State::Idle, Paint::Erase, _) => "Drag to erase · Right-drag: rectangle · Shift: all layers",
            (State::Idle, Paint::Terrain, Form::Freehand) => {
                "Drag to paint · Shift+click: line · Ctrl: whole tiles · Alt: also opposite · Right-click: pick up"
            }
            (State::Idle, Paint::Terrain, _) => "Ctrl: whole tiles · Right-click: pick up",
            (State::Idle, _, Form::Freehand) => {
                "Drag to paint · Shift+click: line · Ctrl: clear · Right-click: pick up"
            }
            (State::Idle, _, Form::Flood) => {
                "Click to flood cells that are alike · Ctrl: clear · Right-click: pick up"
            }
            (State::Idle, ..) => "Drag out the shape · Ctrl: clear · Right-click: pick up",
            (State::Shaping { .. }, paint, _) if paint != Paint::Erase => {
                "Shift: square · Alt: from the centre · Esc: cancel"
            }
            (State::Capturing { .. }, ..) => "Shift: all layers · Esc: cancel",
            _ => "Esc: cancel",
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let cell = self.grid(session, pointer).cell(pointer.point);
        let is_terrain = self.paint == Paint::Terrain;
        let stroke = Stroke {
            origin: cell,
            clears: pointer.secondary
                || if is_terrain { session.brushes.erases_terrain } else { pointer.command },
            whole_tiles: is_terrain && pointer.command,
            opposite: is_terrain && pointer.alt,
            all_layers: pointer.shift && self.paint == Paint::Erase,
            seed: fastrand::u64(..),
        };
        if pointer.secondary && self.paint != Paint::Erase && !session.brushes.right_erases {
            match self.paint {
                paint if paint.uses_stamp() => self.state = State::Capturing { anchor: cell },
                paint => paint.pick_up(session, pointer.point),
            }
            return Ok(None);
        }
        if self.paint.is_on_layer() {
            session.check_paintable()?;
        }
        match self.form(session, pointer) {
            Form::Flood if pointer.shift && !session.region.is_empty() => {
                let grid = self.paint.grid(session);
                let cells = session.region.bounds().in_world(session.map_grid().size).cells(grid.size);
                self.paint.apply(session, cells.cells(), stroke)
            }
            Form::Flood => self.paint.apply(session, self.paint.flood(session, cell), stroke),
            Form::Freehand => {
                let last = self.last.filter(|_| pointer.shift && self.paint != Paint::Erase).unwrap_or(cell);
                self.state = State::Freehand { stroke, last, painted: HashSet::new() };
                self.drag(session, pointer)
            }
            form => {
                self.state = State::Shaping { stroke, form };
                Ok(None)
            }
        }
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let (cell, footprint) =
            (self.grid(session, pointer).cell(pointer.point), self.footprint(session, CellPos::default()));
        let State::Freehand { stroke, last, painted } = &mut self.state else { return Ok(None) };
        let steps: Vec<CellPos> = footprint
            .cells()
            .filter(|step| footprint.width < 4 || shapes::is_in_ellipse(footprint, *step))
            .collect();
        let path = shapes::line(std::mem::replace(last, cell), cell);
        self.last = Some(cell);
        let covered = path.iter().flat_map(|at| steps.iter().map(|step| at.offset(step.x, step.y)));
        self.paint.apply(session, covered.filter(|at| painted.insert(*at)), *stroke)
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        match std::mem::take(&mut self.state) {
            State::Shaping { stroke, form } => {
                let (frame, cells) = self.shape(session, form, stroke.origin, pointer);
                self.paint.apply(session, cells, Stroke { origin: frame.first(), ..stroke })
            }
            State::Capturing { anchor } => {
                let cells = CellRect::spanning(anchor, self.paint.grid(session).cell(pointer.point));
                library::capture_stamp(session, cells, pointer.shift);
                Ok(None)
            }
            State::Idle | State::Freehand { .. } => Ok(None),
        }
    }

    fn abort(&mut self) {
        *self = Self::new(self.paint, self.options);
    }

    fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        (self.options)(bar, session);
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let grid = self.grid(session, pointer);
        let cell = grid.cell(pointer.point);
        let shows_stamp = matches!(self.paint, Paint::Tiles | Paint::Shape);
        Some(match self.state {
            State::Shaping { stroke, form } => {
                let ((frame, cells), mut preview) =
                    (self.shape(session, form, stroke.origin, pointer), Preview::empty(grid));
                match form {
                    _ if shows_stamp => {
                        preview.ghosts = stamp_ghosts(session, frame.first(), cells, stroke.seed)
                    }
                    Form::Rectangle => {}
                    _ => preview.outlines = cells.take(MOST_GHOSTS).map(CellRect::single).collect(),
                }
                let framed = Preview::outline(grid, frame);
                preview.outlines.extend(framed.outlines.into_iter().filter(|_| form != Form::Line));
                Preview { caption: framed.caption, ..preview }
            }
            State::Capturing { anchor } => Preview::outline(grid, CellRect::spanning(anchor, cell)),
            State::Idle if shows_stamp => Preview {
                ghosts: stamp_ghosts(session, cell, [cell], 0),
                ..Preview::outline(grid, CellRect::single(cell))
            },
            _ if self.form(session, pointer) == Form::Freehand => {
                Preview { outlines: vec![self.footprint(session, cell)], ..Preview::empty(grid) }
            }
            _ => Preview::outline(grid, CellRect::single(cell)),
        })
    }
}
