//! The lowest and the highest ground of a map, kept up at a cost that follows the edit and not the map.

use std::collections::{BTreeSet, HashMap};

use crate::model::map::grid::Grid;
use crate::model::map::ground::Ground;
use crate::model::space::ChunkPos;

/// The range of one map's elevations.
#[derive(Default)]
pub struct Heights {
    /// The chunks to look at again. With none, all of them.
    stale: Option<BTreeSet<ChunkPos>>,
    /// Each chunk's lowest and highest, and all of those in order.
    ends: HashMap<ChunkPos, [i32; 2]>,
    sorted: BTreeSet<(i32, ChunkPos)>,
}

impl Heights {
    pub fn forget(&mut self, chunk: ChunkPos) {
        self.stale.as_mut().map(|stale| stale.insert(chunk));
    }

    /// The range holds 0.
    pub fn of(&mut self, ground: &Grid<Ground>) -> [f32; 2] {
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
