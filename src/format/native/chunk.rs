//! The chunks that a map file of version 1 keeps its cells and items in.
//!
//! Version 2 reads them too, but writes a chunk only to keep the unknown keys that it had.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::cells::{CellReader, SavedCell};
use super::rows::FARTHEST_CELL;
use crate::format::progress;
use crate::model::id::Id;
use crate::model::items::collection::{MapItem, MapItems};
use crate::model::items::item::Items;
use crate::model::items::{self, item_kinds};
use crate::model::map::Map;
use crate::model::map::cell::Cell;
use crate::model::map::grid::{Chunk, Grid, GridCell, SharedChunk};
use crate::model::map::ground::Ground;
use crate::model::space::{CHUNK_SIDE, ChunkPos};
use crate::model::unknown::Unknown;

macro_rules! define_chunk_record {
    ([$($module:ident::$type:ident in $key:ident,)*]) => {
        /// A chunk holds 32x32 cells of every layer, and the items that stand there.
        #[derive(Default, Deserialize, JsonSchema)]
        #[schemars(rename = "Chunk")]
        pub struct ChunkRecord {
            /// This is the chunk's first column, divided by 32.
            pub x: i32,
            /// This is the chunk's first row, divided by 32.
            pub y: i32,
            /// Each tile layer that has cells in the chunk is listed here.
            #[serde(default)]
            pub tiles: Vec<LayerRecord>,
            /// The ground holds each cell's elevation, collision and navigation.
            #[serde(default)]
            pub ground: Rows<Ground>,
            $(#[serde(default)]
            $key: Vec<items::$module::$type>,)*
            #[serde(flatten)]
            pub unknown: Unknown,
        }

        impl ChunkRecord {
/// Moves the chunk's items into a map. An id that the map already has is an error.
            pub fn move_items_into(&mut self, items: &mut MapItems) -> Result<(), String> {
                $(add_items(&mut items.$key, std::mem::take(&mut self.$key))?;)*
                Ok(())
            }

            }
    };
}
item_kinds!(define_chunk_record! {});

/// This entry holds one layer's cells in a chunk.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "ChunkLayer")]
pub struct LayerRecord {
    /// The cells belong to the layer that has this id.
    pub layer: Id,
    pub rows: Rows<Cell>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// Adds the cells, items and unknown keys of some chunks to a map.
pub fn load_chunks(map: &mut Map, chunks: Vec<ChunkRecord>) -> Result<(), String> {
    let mut seen = BTreeSet::new();
    for mut chunk in chunks {
        let (x, y) = (chunk.x, chunk.y);
        let position = ChunkPos::new(x, y);
        if x.unsigned_abs().max(y.unsigned_abs()) > FARTHEST_CELL / CHUNK_SIDE as u32 {
            return Err(format!("chunk {x}, {y} is too far from the origin"));
        }
        if !seen.insert((position, None)) {
            return Err(format!("chunk {x}, {y} is listed twice. Join the two"));
        }
        chunk.move_items_into(&mut map.items)?;
        for LayerRecord { layer, rows, unknown } in chunk.tiles {
            if !seen.insert((position, Some(layer))) {
                return Err(format!("chunk {x}, {y} lists layer {layer} twice. Join the two"));
            }
            rows.add_to(map.tiles.entry(layer).or_default(), position)?;
            if !unknown.is_empty() {
                map.chunk_keys.insert((position, Some(layer)), unknown);
            }
        }
        chunk.ground.add_to(&mut map.ground, position)?;
        if !chunk.unknown.is_empty() {
            map.chunk_keys.insert((position, None), chunk.unknown);
        }
    }
    Ok(())
}

/// An empty chunk for each position that has unknown keys.
pub fn chunks_with_unknown_keys(map: &Map) -> Vec<Value> {
    let mut chunks = BTreeMap::<ChunkPos, Value>::new();
    for ((position, layer), unknown) in &map.chunk_keys {
        let chunk =
            chunks.entry(*position).or_insert_with(|| json!({"x": position.x, "y": position.y, "tiles": []}));
        let mut record = layer.map(|layer| json!({"layer": layer, "rows": []}));
        for (key, value) in &unknown.0 {
            record.as_mut().unwrap_or(&mut *chunk)[key] = value.clone();
        }
        chunk["tiles"].as_array_mut().into_iter().zip(record).for_each(|(tiles, record)| tiles.push(record));
    }
    chunks.into_values().collect()
}

/// Adds items to those of a map. An id that the map already has is an error.
pub fn add_items<T: MapItem>(items: &mut Items<T>, more: Vec<T>) -> Result<(), String> {
    match more.into_iter().find_map(|item| items.insert(item.id(), item)) {
        Some(duplicate) => {
            Err(format!("two {}s have the id {}; give one of them another", T::NOUN, duplicate.id()))
        }
        None => Ok(()),
    }
}

const SIDE: usize = CHUNK_SIDE as usize;

/// Up to 32 rows of up to 32 cells. Rows and cells that are left out are empty.
#[derive(Default)]
pub struct Rows<T: GridCell>(pub SharedChunk<T>);

impl<T: SavedCell> Rows<T> {
    fn add_to(self, grid: &mut Grid<T>, position: ChunkPos) -> Result<(), String> {
        match self.0.and_then(|chunk| grid.replace_chunk(position, Some(chunk))) {
            Some(_) => Err(format!(
                "chunk {}, {} has cells in both chunks and rows. Join the two",
                position.x, position.y
            )),
            None => Ok(()),
        }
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
