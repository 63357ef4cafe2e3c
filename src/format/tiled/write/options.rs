//! The forms that an export for Tiled can take.

use super::xml;
use crate::format::lazy_json::LazyJson;
use crate::format::storage::bundle::Bundle;

#[derive(Clone, Copy, Debug, Default)]
pub struct WriteOptions {
    /// Whether the files are TMX and TSX, instead of JSON.
    pub is_xml: bool,
    /// Whether the map's file holds its tilesets, and has no compressed layers.
    pub embeds_tilesets: bool,
}

impl WriteOptions {
    pub fn map_suffix(self) -> &'static str {
        if self.is_xml { ".tmx" } else { ".tmj" }
    }

    pub(super) fn tileset_suffix(self) -> &'static str {
        if self.is_xml { ".tsx" } else { ".tsj" }
    }

    /// Adds the file of a map or a tileset to a bundle.
    pub(super) fn put(self, bundle: &mut Bundle, name: &str, json: LazyJson) {
        if self.is_xml {
            bundle.put_with(name, move |out| xml::write(&json, out))
        } else {
            bundle.put_json(name, json)
        }
    }
}
