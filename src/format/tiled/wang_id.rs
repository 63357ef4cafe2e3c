//! How Tiled's Wang ids correspond to a tile's terrain marks.

use crate::model::art::terrain::{Marks, TerrainKind};

/// The index in [`Marks`] of each part of a Wang id. The parts run clockwise from the top.
pub const MARK_INDICES: [usize; 8] = [1, 2, 5, 8, 7, 6, 3, 0];

/// Fills in the centre mark, which Wang ids do not have, with the highest terrain around it.
pub fn with_inferred_centre(mut marks: Marks, kind: TerrainKind) -> Marks {
    marks[4] = 0;
    marks[4] = marks.into_iter().max().filter(|_| kind.uses(4)).unwrap_or(0);
    marks
}
