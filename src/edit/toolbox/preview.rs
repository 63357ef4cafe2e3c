//! The preview that a tool draws in the viewport before it edits.

use crate::edit::cells::weighted;
use crate::edit::cells::work_grid::WorkGrid;
use crate::edit::session::EditSession;
use crate::model::map::cell::Cell;
use crate::model::space::CellPos;
use crate::model::space::CellRect;
use crate::model::space::WorldPoint;

/// The outlines, ghost tiles and caption that show what a tool is about to do.
#[derive(Clone, Debug)]
pub struct Preview {
    pub grid: WorkGrid,
    pub outlines: Vec<CellRect>,
    /// Translucent tiles, bottom first, each with its angle if that is not a quarter turn.
    pub ghosts: Vec<(CellPos, Cell, Option<f32>)>,
    /// Lines on the ground.
    pub paths: Vec<Vec<WorldPoint>>,
    /// A short label beside the cursor.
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
pub const MOST_GHOSTS: usize = 20_000;

/// The tiles that the current stamp would paint on some cells.
pub fn stamp_ghosts(
    session: &EditSession,
    origin: CellPos,
    cells: impl IntoIterator<Item = CellPos>,
    seed: u64,
) -> Vec<(CellPos, Cell, Option<f32>)> {
    let stamp = &session.brushes.stamp;
    let pieces = if session.brushes.random { stamp.pieces(session.project(), false) } else { Vec::new() };
    let shown = |at: CellPos| {
        weighted::pick(&pieces, seed, at)
            .unwrap_or(stamp)
            .at(origin, at)
            .map(move |(cell, rare)| (at, *cell, rare.as_ref().and_then(|rare| rare.angle)))
    };
    cells.into_iter().flat_map(shown).take(MOST_GHOSTS).collect()
}

/// Closes a path by repeating its first point at the end.
pub fn closed(points: impl Into<Vec<WorldPoint>>) -> Vec<WorldPoint> {
    let mut points = points.into();
    points.extend(points.first().copied());
    points
}
