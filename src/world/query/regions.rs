//! Elevation regions: groups of adjacent cells that are not at height 0.
//!
//! Each chunk labels its own cells, and labels are joined across chunk borders. Both are done only for the regions
//! that are asked about, and an edit relabels only the chunks that it touched.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::model::map::grid::{CHUNK_CELLS, Chunk, Grid};
use crate::model::map::ground::Ground;
use crate::model::space::{CHUNK_SIDE, CellPos, ChunkPos};

/// A region is identified by its first cell, in row-major order.
pub type RegionId = CellPos;

/// The groups of adjacent raised cells within one chunk.
struct Labels {
    /// For each cell, its group's index in `first_cells`.
    cells: Box<[Option<u16>; CHUNK_CELLS]>,
    first_cells: Vec<CellPos>,
}

impl Labels {
    fn new(position: ChunkPos, chunk: &Chunk<Ground>) -> Self {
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
    chunks: HashMap<ChunkPos, Labels>,
    /// Each group's region, by the group's first cell.
    joined: HashMap<CellPos, RegionId>,
}

impl Regions {
    /// Drops the labels of a chunk whose ground has changed.
    pub fn invalidate(&mut self, chunk: ChunkPos) {
        self.chunks.remove(&chunk);
        self.joined.clear();
    }

    /// The region that holds a cell.
    pub fn at(&mut self, ground: &Grid<Ground>, cell: CellPos) -> Option<RegionId> {
        let start = self.group_at(ground, cell)?;
        if !self.joined.contains_key(&start) {
            let mut groups = BTreeSet::from([start]);
            let mut pending = vec![start];
            while let Some(group) = pending.pop() {
                pending
                    .extend(self.touching(ground, group).into_iter().filter(|other| groups.insert(*other)));
            }
            let first = *groups.first()?;
            self.joined.extend(groups.into_iter().map(|group| (group, first)));
        }
        self.joined.get(&start).copied()
    }

    /// The first cell of the group that holds a cell.
    fn group_at(&mut self, ground: &Grid<Ground>, cell: CellPos) -> Option<CellPos> {
        let chunk =
            ground.chunk(cell.chunk()).filter(|chunk| chunk.cells[cell.index_in_chunk()].elevation != 0)?;
        let labels = self.chunks.entry(cell.chunk()).or_insert_with(|| Labels::new(cell.chunk(), chunk));
        Some(labels.first_cells[usize::from(labels.cells[cell.index_in_chunk()]?)])
    }

    /// The groups of other chunks that a group touches.
    fn touching(&mut self, ground: &Grid<Ground>, group: CellPos) -> Vec<CellPos> {
        let (first, last) = (group.chunk().cells().first(), group.chunk().cells().last());
        let border = (0..CHUNK_SIDE).flat_map(|step| {
            [
                (first.offset(step, 0), (0, -1)),
                (first.offset(0, step), (-1, 0)),
                (last.offset(-step, 0), (0, 1)),
                (last.offset(0, -step), (1, 0)),
            ]
        });
        border
            .filter_map(|(cell, (east, south))| {
                self.group_at(ground, cell).filter(|own| *own == group)?;
                self.group_at(ground, cell.offset(east, south))
            })
            .collect()
    }
}
