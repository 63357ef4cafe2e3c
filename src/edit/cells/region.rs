//! A sparse set of a map's cells, used for the selection.

use std::collections::BTreeMap;

use crate::model::space::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};

/// A bit for each cell of a chunk, with a word for each row.
type Bits = [u32; CHUNK_SIDE as usize];

/// How a new set of cells is combined with the selected cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    Replace,
    Add,
    Subtract,
    Intersect,
}

/// A set of cells, stored as a bit mask for each chunk. Empty chunks are never stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region(BTreeMap<ChunkPos, Bits>);

impl From<CellRect> for Region {
    fn from(cells: CellRect) -> Self {
        let (first, last) = (cells.first().chunk(), cells.last().chunk());
        let chunks = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ChunkPos::new(x, y)));
        let bits = |chunk: ChunkPos| {
            let (part, corner) = (cells.intersection(chunk.cells()), chunk.cells().first());
            let row = (((1_u64 << part.width) - 1) << (part.x - corner.x)) as u32;
            std::array::from_fn(|y| {
                if part.contains(CellPos::new(part.x, corner.y + y as i32)) { row } else { 0 }
            })
        };
        Self(chunks.filter(|_| !cells.is_empty()).map(|chunk| (chunk, bits(chunk))).collect())
    }
}

impl FromIterator<CellPos> for Region {
    fn from_iter<I: IntoIterator<Item = CellPos>>(cells: I) -> Self {
        let mut region = Self::default();
        for cell in cells {
            region.0.entry(cell.chunk()).or_default()[cell.y.rem_euclid(CHUNK_SIDE) as usize] |=
                1 << cell.x.rem_euclid(CHUNK_SIDE);
        }
        region
    }
}

impl Region {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The bit mask of the chunk row that contains `cell`.
    fn row(&self, cell: CellPos) -> u32 {
        self.0.get(&cell.chunk()).map_or(0, |bits| bits[cell.y.rem_euclid(CHUNK_SIDE) as usize])
    }

    pub fn contains(&self, cell: CellPos) -> bool {
        self.row(cell) >> cell.x.rem_euclid(CHUNK_SIDE) & 1 == 1
    }

    /// The first cell and the bit mask of each chunk row that is not empty.
    fn rows(&self) -> impl Iterator<Item = (CellPos, u32)> {
        self.0.iter().flat_map(|(chunk, bits)| {
            (0..)
                .zip(bits)
                .filter(|(_, row)| **row != 0)
                .map(|(y, row)| (chunk.cells().first().offset(0, y), *row))
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = CellPos> {
        self.rows().flat_map(|(start, row)| ones(row).map(move |x| start.offset(x, 0)))
    }

    pub fn count(&self) -> u64 {
        self.rows().map(|(_, row)| u64::from(row.count_ones())).sum()
    }

    pub fn bounds(&self) -> CellRect {
        let spans = self.rows().map(|(start, row)| {
            CellRect::spanning(
                start.offset(row.trailing_zeros() as i32, 0),
                start.offset(row.ilog2() as i32, 0),
            )
        });
        spans.fold(CellRect::default(), CellRect::union)
    }

    pub fn combine(&mut self, how: Combine, other: Self) {
        let mut merge = |chunk: ChunkPos, join: fn(u32, u32) -> u32| {
            let (own, theirs) =
                (self.0.entry(chunk).or_default(), other.0.get(&chunk).copied().unwrap_or_default());
            own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own = join(*own, theirs));
        };
        match how {
            Combine::Replace => return *self = other,
            Combine::Add => other.0.keys().for_each(|chunk| merge(*chunk, |own, theirs| own | theirs)),
            Combine::Subtract => other.0.keys().for_each(|chunk| merge(*chunk, |own, theirs| own & !theirs)),
            Combine::Intersect => other.0.keys().for_each(|chunk| merge(*chunk, |own, theirs| own & theirs)),
        }
        self.0.retain(|chunk, bits| {
            *bits != Bits::default() && (how != Combine::Intersect || other.0.contains_key(chunk))
        });
    }

    /// The edges of the region's outline, in the chunk rows that overlap `near`. Each edge is a cell of the region
    /// and the outward direction, as east and south steps.
    pub fn edges(&self, near: CellRect) -> impl Iterator<Item = (CellPos, (i32, i32))> {
        let rows = self.rows().filter(move |(start, _)| {
            !CellRect::new(start.x, start.y, CHUNK_SIDE as u32, 1).intersection(near).is_empty()
        });
        rows.flat_map(|(start, row)| {
            let west = row << 1 | self.row(start.offset(-1, 0)) >> (CHUNK_SIDE - 1);
            let east = row >> 1 | self.row(start.offset(CHUNK_SIDE, 0)) << (CHUNK_SIDE - 1);
            let sides = [
                (self.row(start.offset(0, -1)), (0, -1)),
                (self.row(start.offset(0, 1)), (0, 1)),
                (west, (-1, 0)),
                (east, (1, 0)),
            ];
            sides
                .into_iter()
                .flat_map(move |(beside, way)| ones(row & !beside).map(move |x| (start.offset(x, 0), way)))
        })
    }
}

/// The indices of the set bits, lowest first.
fn ones(bits: u32) -> impl Iterator<Item = i32> {
    std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)))
        .take_while(|bits| *bits != 0)
        .map(|bits| bits.trailing_zeros() as i32)
}
