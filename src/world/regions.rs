//! Elevation regions: groups of adjacent cells that are not at height 0.
//!
//! Each chunk labels its own cells, and labels are joined across chunk borders. An edit relabels only
//! the chunks that it touched.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::model::grid::{CHUNK_CELLS, Chunk, Grid};
use crate::model::ground::Ground;
use crate::model::space::{CHUNK_SIDE, CellPos, ChunkPos};

/// A region's number. Regions count from 0, in row-major order of their first cell.
pub type RegionId = u32;

/// The groups within one chunk.
struct Labels {
    /// For each cell, its group's place in `first_cells`.
    cells: Box<[Option<u16>; CHUNK_CELLS]>,
    first_cells: Vec<CellPos>,
}

impl Labels {
    fn of(position: ChunkPos, chunk: &Chunk<Ground>) -> Self {
        let mut labels = Self { cells: Box::new([None; CHUNK_CELLS]), first_cells: Vec::new() };
        for first in position.cells().cells() {
            let label = labels.first_cells.len() as u16;
            let mut pending = Vec::new();
            let mut next = Some(first);
            while let Some(cell) = next {
                let index = cell.index_in_chunk();
                if chunk.cells[index].elevation != 0 && labels.cells[index].is_none() {
                    labels.cells[index] = Some(label);
                    pending.extend(cell.neighbours().into_iter().filter(|beside| beside.chunk() == position));
                }
                next = pending.pop();
            }
            if labels.cells[first.index_in_chunk()] == Some(label) {
                labels.first_cells.push(first);
            }
        }
        labels
    }
}

/// The regions of one map.
#[derive(Default)]
pub struct Regions {
    chunks: BTreeMap<ChunkPos, Labels>,
    /// Each group's region, by the group's first cell. Absent until asked for after a change.
    joined: Option<HashMap<CellPos, RegionId>>,
}

impl Regions {
    /// Forgets a chunk whose ground has changed.
    pub fn forget(&mut self, chunk: ChunkPos) {
        self.chunks.remove(&chunk);
        self.joined = None;
    }

    /// The region that holds a cell.
    pub fn at(&mut self, ground: &Grid<Ground>, cell: CellPos) -> Option<RegionId> {
        if ground.get(cell).elevation == 0 {
            return None;
        }
        if self.joined.is_none() {
            for (position, chunk) in ground.chunks() {
                self.chunks.entry(position).or_insert_with(|| Labels::of(position, chunk));
            }
            self.joined = Some(self.join());
        }
        self.joined.as_ref()?.get(&self.group_at(cell)?).copied()
    }

    /// The first cell of the group that holds a cell.
    fn group_at(&self, cell: CellPos) -> Option<CellPos> {
        let labels = self.chunks.get(&cell.chunk())?;
        Some(labels.first_cells[usize::from(labels.cells[cell.index_in_chunk()]?)])
    }

    fn join(&self) -> HashMap<CellPos, RegionId> {
        let mut touching: BTreeMap<CellPos, BTreeSet<CellPos>> = BTreeMap::new();
        for (position, labels) in &self.chunks {
            for first in &labels.first_cells {
                touching.entry(*first).or_default();
            }
            let last = position.cells().last();
            let east = (0..CHUNK_SIDE).map(|step| (last.offset(0, -step), last.offset(1, -step)));
            let south = (0..CHUNK_SIDE).map(|step| (last.offset(-step, 0), last.offset(-step, 1)));
            for (own, other) in east
                .chain(south)
                .filter_map(|(own, other)| Some((self.group_at(own)?, self.group_at(other)?)))
            {
                touching.entry(own).or_default().insert(other);
                touching.entry(other).or_default().insert(own);
            }
        }
        let (mut regions, mut count) = (HashMap::new(), 0);
        for first in touching.keys() {
            if regions.contains_key(first) {
                continue;
            }
            let mut pending = vec![*first];
            while let Some(group) = pending.pop() {
                if regions.insert(group, count).is_none() {
                    pending.extend(&touching[&group]);
                }
            }
            count += 1;
        }
        regions
    }
}
