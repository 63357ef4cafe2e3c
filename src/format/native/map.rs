//! Reads and writes a map file, which has the map's settings, then its items, then its rows of cells.
//!
//! The layout lets git merge two versions line by line, and get either the right map or a conflict. Each item and
//! each row is one line that is complete in itself, at a place in the file that no edit changes.

use super::rows::Rows;
use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;

use super::contents::{LAYER_TREE, MapContents};
use super::header::DocumentType;
use super::rows::ChunkStack;
use super::{chunk, top_level};
use crate::format::diagnostic::FileResult;
use crate::format::kind::FileKind;
use crate::format::storage::file::{FileContents, Fingerprint};
use crate::model::items::collection::ItemKind;
use crate::model::items::collection::{MapItem, for_each_item_type};
use crate::model::map::Map;
use crate::model::map::layer::Layer;

/// A file of this size is read on two threads.
const LARGE_FILE_BYTES: usize = 1 << 22;
/// The number of chunks that a thread serialises at a time.
const BATCH_CHUNKS: usize = 8;

pub fn read_map(file: &FileContents) -> FileResult<Map> {
    let FileKind::Native(_, version) = FileKind::detect(file)? else {
        return Err(file.error("is not a Lamplight map"));
    };
    // Progress is counted in rows, or in version 1 in blocks of rows.
    let marks: &[&str] = if version == 1 { &["\"rows\":", "\"ground\":"] } else { &["]],\n", "]],\r"] };
    file.begin_reading(|| {
        file.text().map_or(0, |text| marks.iter().map(|mark| text.matches(mark).count()).sum())
    });
    let halves = (version > 1 && file.bytes.len() >= LARGE_FILE_BYTES && cfg!(not(target_arch = "wasm32")))
        .then(|| read_in_halves(file, version));
    let map = halves.flatten().map_or_else(|| read_whole(file, version).map(|(map, _)| map), Ok)?;
    check(&map).map(|()| map).map_err(|cause| file.error(cause))
}

/// Also returns whether the file ends with its rows.
fn read_whole(file: &FileContents, version: u32) -> FileResult<(Map, bool)> {
    let mut contents = MapContents::new(version);
    let settings = top_level::read(file, &mut contents)?;
    let ends_with_rows = contents.ends_with_rows;
    Ok((Map { settings, ..contents.finish().map_err(|cause| file.error(cause))? }, ends_with_rows))
}

/// Cuts a file between two rows near its middle, and reads the halves on two threads. Returns `None` if the cut was not between rows,
/// or if the file has a fault, whose line only a reading of the whole can name.
pub(super) fn read_in_halves(file: &FileContents, version: u32) -> Option<Map> {
    let (bytes, middle) = (&file.bytes, file.bytes.len() / 2);
    let cut = middle + bytes[middle..].windows(3).position(|own| own == b"]],")? + 2;
    let later = || {
        serde_json::from_slice::<Rows>(
            &[b"[", bytes[cut + 1..].trim_ascii_end().strip_suffix(b"}")?].concat(),
        )
        .ok()
    };
    std::thread::scope(|threads| {
        let later = threads.spawn(later);
        let first = FileContents { path: file.path.clone(), bytes: [&bytes[..cut], b"]}"].concat().into() };
        let (mut map, _) = read_whole(&first, version).ok().filter(|(_, ends_with_rows)| *ends_with_rows)?;
        later.join().ok()??.join(&mut map)?;
        Some(map)
    })
}

fn check(map: &Map) -> Result<(), String> {
    let mut layers = BTreeSet::new();
    match map.settings.all_layers().iter().map(|nested| nested.layer).find(|layer| !layers.insert(layer.id)) {
        Some(layer) => Err(format!("two layers have the id {}; give \"{}\" another", layer.id, layer.name)),
        None => map.check_limits(),
    }
}

pub fn write_map(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    top_level::write_open(DocumentType::Map, &map.settings, out)?;
    // Two branches that move one layer to different places would otherwise merge into a file that has it twice.
    let checksum = Fingerprint::from_bytes(tree_text(&map.settings.layers).as_bytes()).0;
    write!(out, ",\n  \"{LAYER_TREE}\": \"{checksum:08x}\"")?;
    let line = line_start(map.settings.shift[2]);
    // A map that has no mood zones, triggers, props or volumes has no keys for them.
    let is_written = |kind: ItemKind| {
        !matches!(kind, ItemKind::Mood | ItemKind::Trigger | ItemKind::Prop | ItemKind::Volume)
            || map.items.count(kind) > 0
    };
    for_each_item_type!(T => if is_written(T::KIND) { write_list(T::KEY, T::all(&map.items).values(), &line, out)? });
    if !map.chunk_keys.is_empty() {
        write_list("chunks", chunk::chunks_with_unknown_keys(map).iter(), &line, out)?;
    }
    write!(out, ",{line}\"rows\": [")?;
    write_rows(map, &format!(",{line}  "), out)?;
    write!(out, "{line}]\n}}\n")
}

/// The line break and the indentation of the lists, which is different for each `count` of the edits that
/// [forbid a line merge](crate::model::map::MapSettings::forbid_line_merge). It spells the count in spaces and tabs.
fn line_start(count: i32) -> String {
    let digits = format!("{:b}", u64::from(count.cast_unsigned()) + 1);
    format!("\n  {}", digits[1..].replace('0', " ").replace('1', "\t"))
}

/// The ids and the nesting of some layers.
fn tree_text(layers: &[Layer]) -> String {
    layers.iter().map(|layer| format!("{}({})", layer.id, tree_text(&layer.layers))).collect()
}

/// Writes a list with one entry on each line. An empty list has two lines too, which keep its neighbours apart.
fn write_list(
    key: &str,
    entries: impl Iterator<Item = impl Serialize>,
    line: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, ",{line}\"{key}\": [")?;
    for (index, entry) in entries.enumerate() {
        write!(out, "{}{line}  ", if index == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut *out, &entry)?;
    }
    write!(out, "{line}]")
}

/// Writes the rows in order, and serialises them on two threads. `separator` starts with a comma.
fn write_rows(map: &Map, separator: &str, out: &mut dyn Write) -> io::Result<()> {
    let stacks = ChunkStack::all(map);
    let batches = stacks.chunks(BATCH_CHUNKS).enumerate().map(|(number, batch)| {
        move || -> io::Result<Vec<u8>> {
            let mut text = Vec::new();
            batch.iter().try_for_each(|(position, stack)| stack.write(*position, separator, &mut text))?;
            text.drain(..usize::from(number == 0));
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
