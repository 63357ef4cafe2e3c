//! The tools. Each is a small state machine, and one gesture is one step.

pub mod area;
pub mod arrange;
pub mod draw;
pub mod light;
pub mod offset;
pub mod place;
pub mod ramp;
pub mod replace;
pub mod select;
pub mod stamp;
pub mod structure;
pub mod zone;

use super::session::{EditSession, WorkGrid};
use crate::model::map::cell::Cell;
use crate::model::space::{CellPos, CellRect, WorldPoint};

/// The cursor, in terms of the map.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// Where the art under the cursor was painted.
    pub point: WorldPoint,
    /// The point of the ground under the cursor. In the flat view the two are the same.
    pub ground: WorldPoint,
    /// In 3D, the line of sight through the cursor: a scene point on it, and its direction.
    pub sight: Option<[glam::Vec3; 2]>,
    /// How many world px away a handle can be and still be taken hold of.
    pub reach: f32,
    /// The gesture is the right button's.
    pub secondary: bool,
    pub shift: bool,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
}

/// What a tool shows of what it is about to do.
#[derive(Clone, Debug)]
pub struct Preview {
    pub grid: WorkGrid,
    pub outlines: Vec<CellRect>,
    /// Tiles, bottom first, each with any odd angle.
    pub ghosts: Vec<(CellPos, Cell, Option<f32>)>,
    /// Lines on the ground.
    pub paths: Vec<Vec<WorldPoint>>,
    /// A few words by the cursor.
    pub caption: Option<String>,
}

impl Preview {
    pub fn empty(grid: WorkGrid) -> Self {
        Self { grid, outlines: Vec::new(), ghosts: Vec::new(), paths: Vec::new(), caption: None }
    }

    pub fn caption(grid: WorkGrid, words: String) -> Self {
        Self { caption: Some(words), ..Self::empty(grid) }
    }

    pub fn outline(grid: WorkGrid, cells: CellRect) -> Self {
        let caption = (cells.area() > 1).then(|| format!("{} × {}", cells.width, cells.height));
        Self { outlines: vec![cells], caption, ..Self::empty(grid) }
    }
}

/// The most cells that a preview shows one by one.
const MOST_GHOSTS: usize = 20_000;

/// What the stamp in hand would paint on some cells.
fn ghosts(
    session: &EditSession,
    origin: CellPos,
    cells: impl IntoIterator<Item = CellPos>,
    seed: u64,
) -> Vec<(CellPos, Cell, Option<f32>)> {
    let stamp = &session.brushes.stamp;
    let pieces = if session.brushes.random { stamp.pieces(session.project(), false) } else { Vec::new() };
    let shown = |at: CellPos| {
        super::stamp::pick(&pieces, seed, at)
            .unwrap_or(stamp)
            .at(origin, at)
            .map(move |(cell, rare)| (at, *cell, rare.as_ref().and_then(|rare| rare.angle)))
    };
    cells.into_iter().flat_map(shown).take(MOST_GHOSTS).collect()
}

/// An outline that comes back to its first point.
pub fn closed(points: impl Into<Vec<WorldPoint>>) -> Vec<WorldPoint> {
    let mut points = points.into();
    points.extend(points.first().copied());
    points
}

/// The rectangle of a drag, which may be square, and may have its middle where the drag began.
fn spanned(anchor: CellPos, cell: CellPos, is_square: bool, is_centred: bool) -> CellRect {
    let (east, south) = (cell.x - anchor.x, cell.y - anchor.y);
    let squared = |step: i32| {
        if is_square { east.abs().max(south.abs()) * if step < 0 { -1 } else { 1 } } else { step }
    };
    let (east, south) = (squared(east), squared(south));
    CellRect::spanning(
        if is_centred { anchor.offset(-east, -south) } else { anchor },
        anchor.offset(east, south),
    )
}

/// A key that a tool may take in the middle of something that spans several clicks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKey {
    Finish,
    Back,
    Cancel,
}

/// A tool. To abort, its gesture is cancelled and it is replaced by a new one.
pub trait Tool {
    /// What the designer can do now.
    fn hint(&self, session: &EditSession) -> &'static str;
    fn press(&mut self, session: &mut EditSession, pointer: Pointer);
    fn drag(&mut self, _desk: &mut EditSession, _pointer: Pointer) {}
    fn release(&mut self, session: &mut EditSession, pointer: Pointer);
    /// It says whether it took the key.
    fn key(&mut self, _desk: &mut EditSession, _key: ToolKey) -> bool {
        false
    }
    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview>;
}
