//! Reads the keys of a map file that hold its cells and items, in any format version.

use serde::de::{Error, IgnoredAny, MapAccess};

use super::chunk::{self, ChunkRecord};
use super::rows::Rows;
use super::top_level::Contents;
use crate::model::items::collection::{ItemKind, MapItem, with_item_type};
use crate::model::map::Map;

/// The key of the layer tree's checksum, which is written for git's sake and never read.
pub const LAYER_TREE: &str = "layerTree";

/// A map's cells and items, while its file is being read.
pub struct MapContents {
    version: u32,
    map: Map,
    chunks: Vec<ChunkRecord>,
    /// Whether the last key so far was that of the rows.
    pub ends_with_rows: bool,
}

impl MapContents {
    pub fn new(version: u32) -> Self {
        Self { version, map: Map::default(), chunks: Vec::new(), ends_with_rows: false }
    }

    /// The map, with default settings.
    pub fn finish(mut self) -> Result<Map, String> {
        chunk::load_chunks(&mut self.map, self.chunks)?;
        self.map.tiles.retain(|_, cells| !cells.is_empty());
        Ok(self.map)
    }
}

impl Contents for MapContents {
    fn take<'de, A: MapAccess<'de>>(
        &mut self,
        key: String,
        json: &mut A,
    ) -> Result<Option<String>, A::Error> {
        let kind = ItemKind::ALL.iter().find(|kind| kind.key() == key);
        let is_new_in_version_2 = kind.is_some() || ["rows", "shift", LAYER_TREE].contains(&key.as_str());
        self.ends_with_rows = key == "rows";
        match (key.as_str(), kind) {
            // In version 1 these keys meant nothing to Lamplight, so they are someone else's.
            _ if self.version == 1 && is_new_in_version_2 => return Ok(Some(format!("version1:{key}"))),
            ("chunks", _) => self.chunks = json.next_value()?,
            ("rows", _) => json.next_value::<Rows>()?.move_into(&mut self.map),
            (LAYER_TREE, _) => _ = json.next_value::<IgnoredAny>()?,
            (_, Some(kind)) => {
                let items = &mut self.map.items;
                with_item_type!(kind, T => chunk::add_items(T::all_mut(items), json.next_value()?))
                    .map_err(A::Error::custom)?
            }
            _ => return Ok(Some(key)),
        }
        Ok(None)
    }

    fn clear(&mut self) {
        *self = Self::new(self.version);
    }
}
