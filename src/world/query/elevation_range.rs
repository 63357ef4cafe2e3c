//! The lowest and the highest ground of a map. Updating costs in proportion to the edit, not to the map.

use std::collections::{BTreeSet, HashMap};

use crate::model::map::grid::Grid;
use crate::model::map::ground::Ground;
use crate::model::space::ChunkPos;

/// The range of one map's elevations.
#[derive(Default)]
pub struct ElevationRange {
    /// The chunks to measure again. `None` means all of them.
    stale: Option<BTreeSet<ChunkPos>>,
    /// Each chunk's lowest and highest elevation. `sorted` holds the same values in order.
    ends: HashMap<ChunkPos, [i32; 2]>,
    sorted: BTreeSet<(i32, ChunkPos)>,
}

impl ElevationRange {
    pub fn invalidate(&mut self, chunk: ChunkPos) {
        self.stale.as_mut().map(|stale| stale.insert(chunk));
    }

    /// The lowest and the highest elevation. The range always includes 0.
    pub fn range(&mut self, ground: &Grid<Ground>) -> [f32; 2] {
        let stale = self.stale.replace(BTreeSet::new());
        for position in stale.unwrap_or_else(|| ground.chunks().map(|(position, _)| position).collect()) {
            let cells = ground.chunk(position).into_iter().flat_map(|chunk| &chunk.cells);
            let ends =
                cells.fold([0; 2], |[low, high], cell| [cell.elevation.min(low), cell.elevation.max(high)]);
            for end in self.ends.insert(position, ends).into_iter().flatten() {
                self.sorted.remove(&(end, position));
            }
            self.sorted.extend(ends.map(|end| (end, position)));
        }
        [self.sorted.first(), self.sorted.last()].map(|end| end.map_or(0.0, |(height, _)| *height as f32))
    }
}
