//! One chunk as a map file holds it.
//!
//! A chunk's first and last lines never change, so git merges edits made in different chunks.

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rows::Rows;
use crate::model::cell::Cell;
use crate::model::ground::Ground;
use crate::model::item::Id;
use crate::model::light::Light;
use crate::model::object::Object;
use crate::model::structure::Structure;
use crate::model::unknown::Unknown;
use crate::model::zone::Zone;

/// 32x32 cells of every layer, and the items that stand there.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "Chunk")]
pub struct ChunkRecord {
    /// The first column, divided by 32.
    pub x: i32,
    /// The first row, divided by 32.
    pub y: i32,
    /// The cells of each tile layer that has any here.
    #[serde(default)]
    pub tiles: Vec<LayerRecord>,
    /// Elevation, collision and navigation.
    #[serde(default)]
    pub ground: Rows<Ground>,
    #[serde(default)]
    pub lights: Vec<Light>,
    #[serde(default)]
    pub zones: Vec<Zone>,
    #[serde(default)]
    pub structures: Vec<Structure>,
    #[serde(default)]
    pub objects: Vec<Object>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// One layer's cells in a chunk.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "ChunkLayer")]
pub struct LayerRecord {
    /// The layer's id.
    pub layer: Id,
    pub rows: Rows<Cell>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl ChunkRecord {
    /// The record of a layer, added if need be. Records stay in order of id.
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
        write_items("lights", &self.lights, out)?;
        write_items("zones", &self.zones, out)?;
        write_items("structures", &self.structures, out)?;
        write_items("objects", &self.objects, out)?;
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

fn write_items<T: Serialize>(key: &str, items: &[T], out: &mut Vec<u8>) -> io::Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    write!(out, ",\n      \"{key}\": [")?;
    for (index, item) in items.iter().enumerate() {
        write!(out, "{}\n        ", comma(index))?;
        serde_json::to_writer(&mut *out, item)?;
    }
    out.write_all(b"\n      ]")
}
