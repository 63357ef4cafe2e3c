//! The rows of cells in a chunk. They are parsed directly into the chunk, and written one to a line.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::sync::Arc;
use std::{fmt, io};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::format::progress;
use crate::model::map::grid::{Chunk, GridCell, SharedChunk};
use crate::model::space::CHUNK_SIDE;

const SIDE: usize = CHUNK_SIDE as usize;

/// Up to 32 rows of up to 32 cells. Rows and cells that are left out are empty.
#[derive(Default)]
pub struct Rows<T: GridCell>(pub SharedChunk<T>);

/// A cell together with its rare data, if it has any.
pub type FullCell<T> = (T, Option<Box<<T as GridCell>::Rare>>);

/// A kind of cell that can be read from JSON and written to it.
pub trait SavedCell: GridCell {
    const NAME: &str;

    fn read<'de, D: Deserializer<'de>>(json: D) -> Result<FullCell<Self>, D::Error>;
    fn write(self, rare: Option<&Self::Rare>, out: &mut Vec<u8>) -> serde_json::Result<()>;
    fn schema(generator: &mut SchemaGenerator) -> Schema;
}

impl<T: SavedCell> Rows<T> {
    /// Writes all 32 rows, each after `line_start`, without the empty cells at their ends.
    pub fn write(&self, line_start: &str, out: &mut Vec<u8>) -> io::Result<()> {
        let Some(chunk) = &self.0 else { return Ok(()) };
        for first in (0..SIDE * SIDE).step_by(SIDE) {
            if first > 0 {
                out.push(b',');
            }
            out.extend_from_slice(line_start.as_bytes());
            out.push(b'[');
            let is_filled =
                |index: &usize| chunk.cells[*index] != T::default() || chunk.rare.contains_key(index);
            let end = (first..first + SIDE).rfind(is_filled).map_or(first, |last| last + 1);
            for index in first..end {
                let rare = if chunk.rare.is_empty() { None } else { chunk.rare.get(&index) };
                chunk.cells[index].write(rare, out)?;
                out.push(b',');
            }
            out.pop_if(|last| *last == b',');
            out.push(b']');
        }
        Ok(())
    }
}

impl<T: SavedCell> JsonSchema for Rows<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}Rows", T::NAME).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Rows are listed from north to south, and their cells from west to east. Rows and \
                cells that are left out are empty.",
            "type": "array",
            "maxItems": SIDE,
            "items": {"type": "array", "maxItems": SIDE, "items": T::schema(generator)},
        })
    }
}

impl<'de, T: SavedCell> Deserialize<'de> for Rows<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_seq(Self(None))
    }
}

impl<'de, T: SavedCell> Visitor<'de> for Rows<T> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Self, A::Error> {
        let mut chunk = Chunk::default();
        let mut row = 0;
        while rows.next_element_seed(RowReader { chunk: &mut chunk, row })?.is_some() {
            row += 1;
        }
        progress::advance(1).map_err(A::Error::custom)?;
        Ok(Self((!chunk.is_empty()).then(|| Arc::new(chunk))))
    }
}

struct RowReader<'a, T: GridCell> {
    chunk: &'a mut Chunk<T>,
    row: usize,
}

impl<'de, T: SavedCell> DeserializeSeed<'de> for RowReader<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de, T: SavedCell> Visitor<'de> for RowReader<'_, T> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a row of cells")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<(), A::Error> {
        let mut column = 0;
        while let Some((cell, rare)) = cells.next_element_seed(CellReader::<T>(PhantomData))? {
            if column >= SIDE || self.row >= SIDE {
                return Err(A::Error::custom(format!("a chunk has at most {SIDE} rows of {SIDE} cells")));
            }
            let index = self.row * SIDE + column;
            self.chunk.cells[index] = cell;
            if let Some(rare) = rare {
                self.chunk.set_rare(index, *rare);
            }
            column += 1;
        }
        Ok(())
    }
}

struct CellReader<T>(PhantomData<T>);

impl<'de, T: SavedCell> DeserializeSeed<'de> for CellReader<T> {
    type Value = FullCell<T>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        T::read(json)
    }
}
