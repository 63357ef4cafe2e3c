//! A sparse grid of copy-on-write chunks, which makes snapshots and undo cheap.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::space::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};

/// The number of cells in a chunk.
pub const CHUNK_CELLS: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// The value that a grid stores for every cell. The default value means an empty cell.
pub trait GridCell: Copy + Default + PartialEq {
    /// The data that few cells have. A chunk stores this data separately, so that the common cell stays
    /// small.
    type Rare: Clone + Default + PartialEq + std::fmt::Debug;
}

/// A block of 32x32 cells, stored row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk<T: GridCell> {
    pub cells: [T; CHUNK_CELLS],
    /// The rare data of cells, by index in `cells`. This map never holds a default value.
    pub rare: BTreeMap<usize, T::Rare>,
}

impl<T: GridCell> Default for Chunk<T> {
    fn default() -> Self {
        Self { cells: [T::default(); CHUNK_CELLS], rare: BTreeMap::new() }
    }
}

impl<T: GridCell> Chunk<T> {
    /// The cells of one row that hold anything, each with its index in the chunk and its rare data.
    pub fn row(&self, row: usize) -> impl DoubleEndedIterator<Item = (usize, T, Option<&T::Rare>)> {
        let side = CHUNK_SIDE as usize;
        let all =
            (row * side..(row + 1) * side).map(|index| (index, self.cells[index], self.rare.get(&index)));
        all.filter(|(_, cell, rare)| *cell != T::default() || rare.is_some())
    }

    pub fn is_empty(&self) -> bool {
        self.rare.is_empty() && self.cells.iter().all(|cell| *cell == T::default())
    }

    /// Every cell that is not empty or has rare data, given that the chunk is at `position`.
    pub fn contents(&self, position: ChunkPos) -> impl Iterator<Item = (CellPos, T, Option<&T::Rare>)> {
        let all = self
            .cells
            .iter()
            .enumerate()
            .map(move |(index, cell)| (position.cell(index), *cell, self.rare.get(&index)));
        all.filter(|(_, cell, rare)| *cell != T::default() || rare.is_some())
    }

    pub fn set_rare(&mut self, index: usize, rare: T::Rare) {
        if rare == T::Rare::default() {
            self.rare.remove(&index);
        } else {
            self.rare.insert(index, rare);
        }
    }
}

/// A chunk as the grid holds it. An empty chunk is `None`.
pub type SharedChunk<T> = Option<Arc<Chunk<T>>>;

/// An unbounded grid. A grid never holds an empty chunk, so grids with equal content compare equal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid<T: GridCell> {
    chunks: BTreeMap<ChunkPos, Arc<Chunk<T>>>,
}

impl<T: GridCell> Grid<T> {
    pub const EMPTY: Self = Self { chunks: BTreeMap::new() };

    /// The cells inside a rectangle that hold anything, with their rare data, in whole rows from the north.
    pub fn rows_in(&self, area: CellRect) -> impl Iterator<Item = (CellPos, T, Option<&T::Rare>)> {
        let bands = (area.first().chunk().y..=area.last().chunk().y).map(move |y| {
            let band = CellRect { y: y * CHUNK_SIDE, height: CHUNK_SIDE as u32, ..area };
            self.chunks_in(band).collect::<Vec<_>>()
        });
        let rows = bands.flat_map(|chunks| {
            (0..CHUNK_SIDE as usize)
                .flat_map(move |row| chunks.clone().into_iter().map(move |chunk| (chunk, row)))
        });
        rows.flat_map(move |((position, chunk), row)| {
            let cells = chunk.row(row).map(move |(index, cell, rare)| (position.cell(index), cell, rare));
            cells.filter(move |(at, ..)| area.contains(*at))
        })
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub fn get(&self, cell: CellPos) -> T {
        self.chunks.get(&cell.chunk()).map_or_else(T::default, |chunk| chunk.cells[cell.index_in_chunk()])
    }

    pub fn rare(&self, cell: CellPos) -> Option<&T::Rare> {
        self.chunks.get(&cell.chunk())?.rare.get(&cell.index_in_chunk())
    }

    pub fn chunk(&self, position: ChunkPos) -> Option<&Arc<Chunk<T>>> {
        self.chunks.get(&position)
    }

    pub fn chunks(&self) -> impl Iterator<Item = (ChunkPos, &Arc<Chunk<T>>)> {
        self.chunks.iter().map(|(position, chunk)| (*position, chunk))
    }

    /// The chunks that hold any of `cells`, row by row.
    pub fn chunks_in(&self, cells: CellRect) -> impl Iterator<Item = (ChunkPos, &Arc<Chunk<T>>)> {
        let (first, last) = (cells.first().chunk(), cells.last().chunk());
        let north = self.chunks.keys().next().map_or(i32::MAX, |chunk| chunk.y);
        let south = self.chunks.keys().next_back().map_or(i32::MIN, |chunk| chunk.y);
        (first.y.max(north)..=last.y.min(south))
            .filter(move |_| !cells.is_empty())
            .flat_map(move |y| self.chunks.range(ChunkPos::new(first.x, y)..=ChunkPos::new(last.x, y)))
            .map(|(position, chunk)| (*position, chunk))
    }

    /// Every cell that is not empty, chunk by chunk.
    pub fn cells(&self) -> impl Iterator<Item = (CellPos, T)> {
        self.chunks().flat_map(|(position, chunk)| {
            let filled = chunk.cells.iter().enumerate().filter(|(_, cell)| **cell != T::default());
            filled.map(move |(index, cell)| (position.cell(index), *cell))
        })
    }

    /// Every cell that is not empty or has rare data, together with that data.
    pub fn contents(&self) -> impl Iterator<Item = (CellPos, T, Option<&T::Rare>)> {
        self.chunks().flat_map(|(position, chunk)| chunk.contents(position))
    }

    /// The chunks that turn this grid into `new`: each chunk that the two do not share, and `None` where only
    /// this grid has one.
    pub fn differences(&self, new: &Self) -> Vec<(ChunkPos, SharedChunk<T>)> {
        let changed = new
            .chunks()
            .filter(|(position, chunk)| !self.chunk(*position).is_some_and(|old| Arc::ptr_eq(old, chunk)));
        let removed = self.chunks.keys().filter(|position| new.chunk(**position).is_none());
        changed
            .map(|(position, chunk)| (position, Some(chunk.clone())))
            .chain(removed.map(|position| (*position, None)))
            .collect()
    }

    /// Bounds on the cells in which `other` differs from this grid's chunk at `position`.
    pub fn changed_bounds(&self, position: ChunkPos, other: &SharedChunk<T>) -> CellRect {
        let Some((current, other)) = self.chunk(position).zip(other.as_ref()) else {
            return position.cells();
        };
        let rows = current
            .cells
            .chunks(CHUNK_SIDE as usize)
            .zip(other.cells.chunks(CHUNK_SIDE as usize))
            .enumerate();
        let ends = rows.flat_map(|(row, (current, other))| {
            let differs = |column: &usize| current[*column] != other[*column];
            let first = (0..current.len()).find(differs);
            first
                .into_iter()
                .chain(first.and_then(|_| (0..current.len()).rfind(differs)))
                .map(move |column| row * current.len() + column)
        });
        let rare = current
            .rare
            .keys()
            .chain(other.rare.keys())
            .filter(|index| current.rare.get(index) != other.rare.get(index));
        ends.chain(rare.copied())
            .map(|index| CellRect::single(position.cell(index)))
            .fold(CellRect::default(), CellRect::union)
    }

    pub fn reader(&self) -> Reader<'_, T> {
        // No cell is in that chunk, so the first read looks its own up.
        Reader { grid: self, last: (ChunkPos::new(i32::MIN, i32::MIN), None).into() }
    }

    /// Every cell that has rare data.
    pub fn rare_cells(&self) -> impl Iterator<Item = (CellPos, &T::Rare)> {
        self.chunks().flat_map(|(position, chunk)| {
            chunk.rare.iter().map(move |(index, rare)| (position.cell(*index), rare))
        })
    }

    /// Puts a chunk at a position, and returns the chunk that was there.
    pub fn replace_chunk(&mut self, position: ChunkPos, chunk: SharedChunk<T>) -> SharedChunk<T> {
        match chunk.filter(|chunk| !chunk.is_empty()) {
            Some(chunk) => self.chunks.insert(position, chunk),
            None => self.chunks.remove(&position),
        }
    }

    /// Stores the chunks of a finished [`Draft`].
    pub fn apply(&mut self, chunks: DraftChunks<T>) {
        for (position, chunk) in chunks {
            self.replace_chunk(position, Some(chunk));
        }
    }

    /// Changes the grid through a [`Draft`].
    pub fn write<R>(&mut self, change: impl FnOnce(&mut Draft<T>) -> R) -> R {
        let mut draft = Draft::new(self);
        let result = change(&mut draft);
        let chunks = draft.finish();
        self.apply(chunks);
        result
    }
}

/// Reads a grid's cells and caches the last chunk, so that reading nearby cells in turn is fast.
pub struct Reader<'a, T: GridCell> {
    grid: &'a Grid<T>,
    last: std::cell::Cell<(ChunkPos, Option<&'a Arc<Chunk<T>>>)>,
}

impl<T: GridCell> Reader<'_, T> {
    pub fn get(&self, cell: CellPos) -> T {
        if self.last.get().0 != cell.chunk() {
            self.last.set((cell.chunk(), self.grid.chunk(cell.chunk())));
        }
        self.last.get().1.map_or_else(T::default, |chunk| chunk.cells[cell.index_in_chunk()])
    }
}

/// The chunks that a [`Draft`] wrote.
pub type DraftChunks<T> = BTreeMap<ChunkPos, Arc<Chunk<T>>>;

/// Pending changes to a grid. A draft copies only the chunks that it writes, and leaves the grid untouched.
pub struct Draft<'a, T: GridCell> {
    base: &'a Grid<T>,
    /// The index in `copies` of each chunk that has been written. `last` caches the most recent entry.
    written: BTreeMap<ChunkPos, usize>,
    last: Option<(ChunkPos, usize)>,
    copies: Vec<Box<Chunk<T>>>,
}

impl<'a, T: GridCell> Draft<'a, T> {
    pub fn new(base: &'a Grid<T>) -> Self {
        Self { base, written: BTreeMap::new(), last: None, copies: Vec::new() }
    }

    pub fn get(&self, cell: CellPos) -> T {
        match self.written.get(&cell.chunk()) {
            Some(index) => self.copies[*index].cells[cell.index_in_chunk()],
            None => self.base.get(cell),
        }
    }

    pub fn rare(&self, cell: CellPos) -> T::Rare {
        let rare = match self.written.get(&cell.chunk()) {
            Some(index) => self.copies[*index].rare.get(&cell.index_in_chunk()),
            None => self.base.rare(cell),
        };
        rare.cloned().unwrap_or_default()
    }

    pub fn set(&mut self, cell: CellPos, value: T) {
        self.chunk_mut(cell.chunk()).cells[cell.index_in_chunk()] = value;
    }

    /// Replaces a cell and its rare data.
    pub fn put(&mut self, cell: CellPos, value: T, rare: T::Rare) {
        let chunk = self.chunk_mut(cell.chunk());
        chunk.cells[cell.index_in_chunk()] = value;
        chunk.set_rare(cell.index_in_chunk(), rare);
    }

    /// Like [`Self::put`], but borrows the rare data, which is faster for a cell that has none.
    pub fn copy(&mut self, cell: CellPos, value: T, rare: Option<&T::Rare>) {
        let chunk = self.chunk_mut(cell.chunk());
        chunk.cells[cell.index_in_chunk()] = value;
        if rare.is_some() || !chunk.rare.is_empty() {
            chunk.set_rare(cell.index_in_chunk(), rare.cloned().unwrap_or_default());
        }
    }

    pub fn update(&mut self, cell: CellPos, change: impl FnOnce(&mut T)) {
        change(&mut self.chunk_mut(cell.chunk()).cells[cell.index_in_chunk()]);
    }

    pub fn set_rare(&mut self, cell: CellPos, rare: T::Rare) {
        self.chunk_mut(cell.chunk()).set_rare(cell.index_in_chunk(), rare);
    }

    pub fn update_rare(&mut self, cell: CellPos, change: impl FnOnce(&mut T::Rare)) {
        let mut rare = self.rare(cell);
        change(&mut rare);
        self.set_rare(cell, rare);
    }

    pub fn finish(self) -> DraftChunks<T> {
        let mut positions: Vec<_> = self.written.into_iter().collect();
        positions.sort_by_key(|(_, index)| *index);
        positions
            .into_iter()
            .zip(self.copies)
            .map(|((position, _), chunk)| (position, Arc::from(chunk)))
            .collect()
    }

    fn chunk_mut(&mut self, position: ChunkPos) -> &mut Chunk<T> {
        let index = match self.last {
            Some((last, index)) if last == position => index,
            _ => *self.written.entry(position).or_insert_with(|| {
                let original = self.base.chunk(position);
                self.copies.push(original.map_or_else(Box::default, |chunk| Box::new(Chunk::clone(chunk))));
                self.copies.len() - 1
            }),
        };
        self.last = Some((position, index));
        &mut self.copies[index]
    }
}
