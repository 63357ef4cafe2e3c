//! The rows of a map file, each written as `[layer, x, y, [cells]]` on a line of its own.
//!
//! A row says where it belongs, so no way of merging lines can move it. A chunk's rows are written from north to
//! south with the layers interleaved. The unchanged rows of a filled layer then lie between two designers' edits,
//! and git merges those edits without a conflict.

use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::cells::{CellReader, SavedCell};
use crate::format::progress;
use crate::model::id::Id;
use crate::model::limits;
use crate::model::map::Map;
use crate::model::map::cell::Cell;
use crate::model::map::grid::{Chunk, Grid};
use crate::model::map::ground::Ground;
use crate::model::space::{CHUNK_SIDE, CellPos, ChunkPos};

/// No cell of a file may be farther than this from the origin.
pub const FARTHEST_CELL: u32 = 4 * limits::CELL_COORDINATE as u32;
/// The name that a row of the ground has in place of a layer's id.
const GROUND: &str = "ground";

/// The cells of every layer and of the ground at one position.
#[derive(Default)]
pub struct ChunkStack<'a> {
    tiles: Vec<(Id, &'a Chunk<Cell>)>,
    ground: Option<&'a Chunk<Ground>>,
}

impl<'a> ChunkStack<'a> {
    /// A map's stacks, in the order that they are written.
    pub fn all(map: &'a Map) -> Vec<(ChunkPos, Self)> {
        let mut stacks = BTreeMap::<ChunkPos, Self>::new();
        for (layer, cells) in &map.tiles {
            cells.chunks().for_each(|(at, chunk)| stacks.entry(at).or_default().tiles.push((*layer, chunk)));
        }
        map.ground.chunks().for_each(|(at, chunk)| stacks.entry(at).or_default().ground = Some(chunk));
        stacks.into_iter().collect()
    }

    /// Writes each row that has any cells, after `separator`.
    pub fn write(&self, position: ChunkPos, separator: &str, out: &mut Vec<u8>) -> io::Result<()> {
        for row in 0..CHUNK_SIDE as usize {
            for (layer, chunk) in &self.tiles {
                write_row(separator, layer, (position, chunk), row, out)?;
            }
            if let Some(chunk) = self.ground {
                write_row(separator, &GROUND, (position, chunk), row, out)?;
            }
        }
        Ok(())
    }
}

/// Writes one row of a chunk, without the empty cells at its ends.
fn write_row<T: SavedCell>(
    separator: &str,
    layer: &impl Serialize,
    (position, chunk): (ChunkPos, &Chunk<T>),
    row: usize,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let mut filled = chunk.row(row).map(|(index, ..)| index);
    let Some(first) = filled.next() else { return Ok(()) };
    let CellPos { x, y } = position.cell(first);
    out.extend_from_slice(separator.as_bytes());
    serde_json::to_writer(&mut *out, &(layer, x, y))?;
    // The cells join that list.
    out.pop();
    out.extend_from_slice(b",[");
    for index in first..=filled.next_back().unwrap_or(first) {
        let rare = if chunk.rare.is_empty() { None } else { chunk.rare.get(&index) };
        chunk.cells[index].write(rare, out)?;
        out.push(b',');
    }
    out.pop();
    out.write_all(b"]]")
}

/// The chunks of one grid, while rows are being read into them.
type Chunks<T> = BTreeMap<ChunkPos, Arc<Chunk<T>>>;

/// Fills a cell of a chunk. Returns `None` if it has been filled already.
#[inline]
fn put<T: SavedCell>(chunk: &mut Chunk<T>, at: CellPos, cell: T, rare: Option<T::Rare>) -> Option<()> {
    let index = at.index_in_chunk();
    if chunk.cells[index] != T::default() || chunk.rare.contains_key(&index) {
        return None;
    }
    chunk.cells[index] = cell;
    rare.into_iter().for_each(|rare| chunk.set_rare(index, rare));
    Some(())
}

/// All the cells that a file's rows hold.
#[derive(Default)]
pub struct Rows {
    tiles: BTreeMap<Id, Chunks<Cell>>,
    ground: Chunks<Ground>,
}

impl Rows {
    /// Adds these rows to a map that has earlier ones. Returns `None` if the two give one cell.
    pub fn join(mut self, map: &mut Map) -> Option<()> {
        fn take_over<T: SavedCell>(chunks: &mut Chunks<T>, earlier: &Grid<T>) -> Option<()> {
            for (position, chunk) in chunks {
                for (at, cell, rare) in
                    earlier.chunk(*position).into_iter().flat_map(|own| own.contents(*position))
                {
                    put(Arc::make_mut(chunk), at, cell, rare.cloned())?;
                }
            }
            Some(())
        }
        self.tiles.iter_mut().try_for_each(|(layer, chunks)| take_over(chunks, map.cells(*layer)))?;
        take_over(&mut self.ground, &map.ground)?;
        self.move_into(map);
        map.tiles.retain(|_, cells| !cells.is_empty());
        Some(())
    }

    pub fn move_into(self, map: &mut Map) {
        for (layer, chunks) in self.tiles {
            map.tiles.entry(layer).or_insert(Grid::EMPTY).apply(chunks);
        }
        map.ground.apply(self.ground);
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Rows {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        while rows.next_element_seed(RowReader(&mut self))?.is_some() {
            progress::advance(1).map_err(A::Error::custom)?;
        }
        Ok(self)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a row starts with a layer's id or \"ground\"")]
enum RowOwner {
    Layer(Id),
    Named(String),
}

struct RowReader<'a>(&'a mut Rows);

impl<'de> DeserializeSeed<'de> for RowReader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for RowReader<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a row: [layer, x, y, cells]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        let too_short = || A::Error::custom("a row is [layer, x, y, cells]");
        let owner = parts.next_element()?.ok_or_else(too_short)?;
        let x = parts.next_element()?.ok_or_else(too_short)?;
        let y = parts.next_element()?.ok_or_else(too_short)?;
        let first = CellPos::new(x, y);
        let cells = match owner {
            RowOwner::Layer(id) => {
                parts.next_element_seed(CellsReader(self.0.tiles.entry(id).or_default(), first))
            }
            RowOwner::Named(name) if name == GROUND => {
                parts.next_element_seed(CellsReader(&mut self.0.ground, first))
            }
            RowOwner::Named(name) => {
                Err(A::Error::custom(format!("\"{name}\" is not a layer's id or \"{GROUND}\"")))
            }
        };
        cells?.ok_or_else(too_short)
    }
}

/// Reads a list of cells into a grid, eastward from a position.
struct CellsReader<'a, T: SavedCell>(&'a mut Chunks<T>, CellPos);

impl<'de, T: SavedCell> DeserializeSeed<'de> for CellsReader<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de, T: SavedCell> Visitor<'de> for CellsReader<'_, T> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of cells")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<(), A::Error> {
        let Self(chunks, mut at) = self;
        let mut next = cells.next_element_seed(CellReader::<T>(PhantomData))?;
        while next.is_some() {
            if at.x.unsigned_abs().max(at.y.unsigned_abs()) > FARTHEST_CELL {
                return Err(A::Error::custom(format!("cell {}, {} is too far from the origin", at.x, at.y)));
            }
            let position = at.chunk();
            let chunk = Arc::make_mut(chunks.entry(position).or_default());
            while let Some((cell, rare)) = next.take_if(|_| at.chunk() == position) {
                if (cell != T::default() || rare.is_some())
                    && put(chunk, at, cell, rare.map(|rare| *rare)).is_none()
                {
                    return Err(A::Error::custom(format!(
                        "cell {}, {} is in two rows. Keep one of them",
                        at.x, at.y
                    )));
                }
                at.x += 1;
                next = cells.next_element_seed(CellReader::<T>(PhantomData))?;
            }
        }
        Ok(())
    }
}
