//! Writes the cells of a tile layer.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::Write;
use std::rc::Rc;

use base64::Engine;
use serde_json::{Value, json};

use super::json::merge;
use super::objects::ObjectWriter;
use crate::format::lazy_json::LazyJson;
use crate::model::id::Id;
use crate::model::space::CellRect;

/// Layers with more cells than this are compressed, unless the export asks for plain data.
const MAX_UNCOMPRESSED_CELLS: u64 = 128 * 128;
const CHUNK: i32 = 16;

/// The cells of one layer, and how they are written.
pub struct CellWriter {
    pub source: Rc<ObjectWriter>,
    pub layer: Id,
    pub is_infinite: bool,
    pub may_compress: bool,
}

impl CellWriter {
    /// The layer's plain keys, and the key that has its cells.
    pub fn write(self) -> (Value, (&'static str, LazyJson)) {
        let bounds = self.source.map.settings.cells();
        let is_compressed = self.may_compress && bounds.area() > MAX_UNCOMPRESSED_CELLS;
        let keys =
            if is_compressed { json!({"encoding": "base64", "compression": "zlib"}) } else { json!({}) };
        if !self.is_infinite {
            let data = if is_compressed {
                self.compressed(bounds).into()
            } else {
                LazyJson::Numbers(Box::new(move || self.rows(bounds)))
            };
            return (merge(keys, json!({"width": bounds.width, "height": bounds.height})), ("data", data));
        }
        let cells = self
            .source
            .map
            .cells(self.layer)
            .cells()
            .filter(|(at, cell)| bounds.contains(*at) && cell.tile().is_some());
        let mut corners = BTreeSet::new();
        corners.extend(cells.map(|(at, _)| at.offset(-at.x.rem_euclid(CHUNK), -at.y.rem_euclid(CHUNK))));
        let chunks: Vec<CellRect> =
            corners.into_iter().map(|at| CellRect::new(at.x, at.y, CHUNK as u32, CHUNK as u32)).collect();
        // Phaser makes room for just this rectangle, so it covers every chunk.
        let all = chunks.iter().copied().reduce(CellRect::union).unwrap_or(CellRect::new(
            0,
            0,
            CHUNK as u32,
            CHUNK as u32,
        ));
        let list = LazyJson::LazyList(Box::new(move |sink| {
            let data = |cells| if is_compressed { self.compressed(cells) } else { self.ids(cells).collect() };
            _ = chunks.iter().map(|cells| merge(json!(cells), json!({"data": data(*cells)}))).all(sink);
        }));
        (
            merge(keys, json!({"startx": all.x, "starty": all.y, "width": all.width, "height": all.height})),
            ("chunks", list),
        )
    }

    fn ids(&self, cells: CellRect) -> impl Iterator<Item = u32> {
        let ObjectWriter { map, gids, .. } = &*self.source;
        let (grid, bounds) = (map.cells(self.layer), map.settings.cells());
        cells.cells().map(move |at| if bounds.contains(at) { gids.for_cell(grid.get(at)) } else { 0 })
    }

    /// The ids with commas between, and each row on a line of its own.
    fn rows(&self, cells: CellRect) -> String {
        let mut text = String::new();
        for (index, id) in self.ids(cells).enumerate() {
            _ = write!(text, "{}{id},", if index.is_multiple_of(cells.width as usize) { "\n" } else { "" });
        }
        text.pop();
        text + "\n"
    }

    fn compressed(&self, cells: CellRect) -> Value {
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        let mut buffered = std::io::BufWriter::new(&mut encoder);
        let written = self
            .ids(cells)
            .try_for_each(|id| buffered.write_all(&id.to_le_bytes()))
            .and_then(|()| buffered.flush());
        drop(buffered);
        let compressed = written.and_then(|()| encoder.finish()).expect("memory can be written to");
        base64::prelude::BASE64_STANDARD.encode(compressed).into()
    }
}
