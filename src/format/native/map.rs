//! Reads and writes a map file, which has the map's settings and then its chunks.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use super::chunk::{ChunkRecord, LayerRecord};
use super::header::DocumentType;
use super::rows::Rows;
use super::top_level;
use crate::format::diagnostic::FileResult;
use crate::format::storage::file::FileContents;
use crate::model::items::collection::{MapItem, for_each_item_type};
use crate::model::limits;
use crate::model::map::Map;
use crate::model::space::{CHUNK_SIDE, ChunkPos};

/// The number of chunks that a thread serialises at a time.
const BATCH_CHUNKS: usize = 8;

pub fn read_map(file: &FileContents) -> FileResult<Map> {
    // Progress is counted in blocks of rows, and each block reports when it has been read.
    file.begin_reading(|| {
        file.text()
            .map_or(0, |text| ["\"rows\":", "\"ground\":"].map(|key| text.matches(key).count()).iter().sum())
    });
    let mut chunks: Vec<ChunkRecord> = Vec::new();
    let mut map = Map { settings: top_level::read(file, Some(&mut chunks))?, ..Map::default() };
    load_chunks(&mut map, chunks).map_err(|cause| file.error(cause))?;
    Ok(map)
}

fn load_chunks(map: &mut Map, chunks: Vec<ChunkRecord>) -> Result<(), String> {
    let mut layers = BTreeSet::new();
    if let Some(duplicate) = map.settings.all_layers().iter().find(|nested| !layers.insert(nested.layer.id)) {
        return Err(format!(
            "two layers have the id {}; give \"{}\" another",
            duplicate.layer.id, duplicate.layer.name
        ));
    }
    let mut seen = BTreeSet::new();
    for mut chunk in chunks {
        let (x, y) = (chunk.x, chunk.y);
        let position = ChunkPos::new(x, y);
        if x.unsigned_abs().max(y.unsigned_abs()) > (4 * limits::CELL_COORDINATE / CHUNK_SIDE) as u32 {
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
            map.tiles.entry(layer).or_default().replace_chunk(position, rows.0);
            if !unknown.is_empty() {
                map.chunk_keys.insert((position, Some(layer)), unknown);
            }
        }
        map.ground.replace_chunk(position, chunk.ground.0);
        if !chunk.unknown.is_empty() {
            map.chunk_keys.insert((position, None), chunk.unknown);
        }
    }
    map.tiles.retain(|_, cells| !cells.is_empty());
    map.check_limits()
}

pub fn write_map(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    top_level::write_open(DocumentType::Map, &map.settings, out)?;
    out.write_all(b",\n  \"chunks\": [")?;
    let records: Vec<ChunkRecord> = chunk_records(map).into_values().collect();
    write_chunks(&records, out)?;
    out.write_all(b"\n  ]\n}\n")
}

/// Writes the chunks in order, and serialises them on two threads.
fn write_chunks(records: &[ChunkRecord], out: &mut dyn Write) -> io::Result<()> {
    let batches = records.chunks(BATCH_CHUNKS).enumerate().map(|(number, batch)| {
        move || -> io::Result<Vec<u8>> {
            let mut text = Vec::new();
            for (index, chunk) in batch.iter().enumerate() {
                text.extend(if (number, index) == (0, 0) { &b"\n"[..] } else { b",\n" });
                chunk.write(&mut text)?;
            }
            Ok(text)
        }
    });
    std::thread::scope(|threads| -> io::Result<()> {
        // A second thread serialises the odd batches while this thread does the even ones.
        let (send, receive) = std::sync::mpsc::sync_channel(1);
        let odd = batches.clone().skip(1).step_by(2);
        threads.spawn(move || odd.map(|text| text()).try_for_each(|text| send.send(text)));
        for text in batches.step_by(2) {
            out.write_all(&text()?)?;
            receive.recv().map_or(Ok(()), |text| out.write_all(&text?))?;
        }
        Ok(())
    })
}

/// Groups all of a map's cells and items by the chunk that holds them.
fn chunk_records(map: &Map) -> BTreeMap<ChunkPos, ChunkRecord> {
    let mut records = BTreeMap::<ChunkPos, ChunkRecord>::new();
    for (layer, cells) in &map.tiles {
        for (position, chunk) in cells.chunks() {
            records.entry(position).or_default().layer(*layer).rows = Rows(Some(chunk.clone()));
        }
    }
    for (position, chunk) in map.ground.chunks() {
        records.entry(position).or_default().ground = Rows(Some(chunk.clone()));
    }
    for ((position, layer), unknown) in &map.chunk_keys {
        let record = records.entry(*position).or_default();
        match layer {
            Some(layer) => record.layer(*layer).unknown = unknown.clone(),
            None => record.unknown = unknown.clone(),
        }
    }
    for_each_item_type!(T => add_item_records::<T>(map, &mut records));
    for (position, record) in &mut records {
        (record.x, record.y) = (position.x, position.y);
    }
    records
}

fn add_item_records<T: MapItem>(map: &Map, records: &mut BTreeMap<ChunkPos, ChunkRecord>) {
    for item in T::all(&map.items).values() {
        let position = item.position().cell(map.settings.tile_size()).chunk();
        records.entry(position).or_default().push_item(item.clone().into());
    }
}
