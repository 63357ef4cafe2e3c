//! One chunk as a map file holds it.
//!
//! A chunk's first and last lines never change, so git merges edits made in different chunks.

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::Deserialize;

use super::rows::Rows;
use crate::model::id::Id;
use crate::model::items::collection::{AnyItem, MapItem, MapItems};
use crate::model::items::item::Items;
use crate::model::items::{self, item_kinds};
use crate::model::map::cell::Cell;
use crate::model::map::ground::Ground;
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
            pub fn push_item(&mut self, item: AnyItem) {
                match item {
                    $(AnyItem::$type(item) => self.$key.push(*item),)*
                }
            }

            /// Moves the chunk's items into a map. An id that the map already has is an error.
            pub fn move_items_into(&mut self, items: &mut MapItems) -> Result<(), String> {
                $(add_items(&mut items.$key, std::mem::take(&mut self.$key))?;)*
                Ok(())
            }

            fn write_items(&self, out: &mut Vec<u8>) -> io::Result<()> {
                $(write_item_list(&self.$key, out)?;)*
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

impl ChunkRecord {
    /// The record of a layer, which is added if it is missing. Records stay sorted by id.
    pub fn layer(&mut self, layer: Id) -> &mut LayerRecord {
        let index = self.tiles.binary_search_by_key(&layer, |record| record.layer).unwrap_or_else(|index| {
            self.tiles.insert(index, LayerRecord { layer, ..LayerRecord::default() });
            index
        });
        &mut self.tiles[index]
    }

    pub fn write(&self, out: &mut Vec<u8>) -> io::Result<()> {
        write!(out, "    {{\"x\": {}, \"y\": {}", self.x, self.y)?;
        write_unknown(&self.unknown, out)?;
        // `tiles` is always written, so that the line above always ends in a comma.
        out.extend(b",\n      \"tiles\": [");
        for (index, record) in self.tiles.iter().enumerate() {
            write!(out, "{}\n        {{\"layer\": {}", comma(index), record.layer)?;
            write_unknown(&record.unknown, out)?;
            out.extend(b", \"rows\": [");
            record.rows.write("\n          ", out)?;
            out.extend(b"\n        ]}");
        }
        out.extend(b"\n      ]");
        if self.ground.0.is_some() {
            out.extend(b",\n      \"ground\": [");
            self.ground.write("\n        ", out)?;
            out.extend(b"\n      ]");
        }
        self.write_items(out)?;
        out.extend(b"\n    }");
        Ok(())
    }
}

fn comma(index: usize) -> &'static str {
    if index == 0 { "" } else { "," }
}

fn write_unknown(unknown: &Unknown, out: &mut Vec<u8>) -> io::Result<()> {
    unknown.0.iter().try_for_each(|(key, value)| write!(out, ", {}: {value}", serde_json::to_string(key)?))
}

fn write_item_list<T: MapItem>(items: &[T], out: &mut Vec<u8>) -> io::Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    write!(out, ",\n      \"{}\": [", T::KEY)?;
    for (index, item) in items.iter().enumerate() {
        write!(out, "{}\n        ", comma(index))?;
        serde_json::to_writer(&mut *out, item)?;
    }
    out.write_all(b"\n      ]")
}

fn add_items<T: MapItem>(items: &mut Items<T>, more: Vec<T>) -> Result<(), String> {
    match more.into_iter().find_map(|item| items.insert(item.id(), item)) {
        Some(duplicate) => {
            Err(format!("two {}s have the id {}; give one of them another", T::NOUN, duplicate.id()))
        }
        None => Ok(()),
    }
}
