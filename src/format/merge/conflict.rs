//! A place that both sides of a merge changed in different ways.
//!
//! A merged file lists its conflicts under one key, which the model treats as unknown. The file therefore loads and
//! plays as usual, and saving keeps the list until a designer has chosen a side.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::{Map as Keys, Value};

use crate::model::change::Document;
use crate::model::id::Id;
use crate::model::items::collection::{ItemKind, MapItem, with_item_type};
use crate::model::items::item::Item;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect, WorldRect};
use crate::model::unknown::Unknown;

const KEY: &str = "mergeConflicts";

/// One of the two versions that were merged. In git, ours is the branch that was checked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub fn pick<T>(self, ours: T, theirs: T) -> T {
        if self == Self::Ours { ours } else { theirs }
    }
}

/// The way from a file's outermost object to a value. A step is a key, or an object with the keys that identify an
/// entry of a list.
pub type Path = Vec<Value>;

/// Equal cells side by side: the first one's column and row, their count, and the cell as a map file writes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run(pub i32, pub i32, pub u16, pub Value);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Conflict {
    /// Some keys of an object. The file has our values.
    Values { path: Path, ours: Keys<String, Value>, theirs: Keys<String, Value> },
    /// An entry of a list that one side deleted and the other changed, or that both added. The file has an entry.
    Entry { path: Path, ours: Option<Value>, theirs: Option<Value> },
    /// The order of a list's entries. The file has our order.
    Order { path: Path, ours: Vec<Value>, theirs: Vec<Value> },
    /// Neighbouring cells of a layer, or without one, of the ground. The map has our cells.
    Cells { layer: Option<Id>, theirs: Vec<Run> },
}

impl Conflict {
    pub fn path(&self) -> &[Value] {
        match self {
            Self::Values { path, .. } | Self::Entry { path, .. } | Self::Order { path, .. } => path,
            Self::Cells { .. } => &[],
        }
    }

    fn id_in(&self, list: &str) -> Option<Id> {
        let [key, entry, ..] = self.path() else { return None };
        entry["id"].as_u64().filter(|_| key == list).map(Id)
    }

    /// The item of a map that the conflict is in.
    pub fn item(&self) -> Option<(ItemKind, Id)> {
        ItemKind::ALL.iter().find_map(|kind| Some((*kind, self.id_in(kind.key())?)))
    }

    /// The layer of a map whose settings or existence the conflict is about.
    pub fn layer(&self) -> Option<Id> {
        self.id_in("layers")
    }

    /// The cells that are in conflict.
    pub fn cells(&self) -> impl Iterator<Item = CellRect> {
        let runs = if let Self::Cells { theirs, .. } = self { theirs.as_slice() } else { &[] };
        runs.iter().map(|Run(x, y, count, _)| CellRect::new(*x, *y, (*count).into(), 1))
    }

    /// The area of a map that the conflict is in, if it has a place.
    pub fn area(&self, map: &Map) -> Option<WorldRect> {
        if let Self::Cells { layer, .. } = self {
            let nested = layer.and_then(|id| map.settings.layer(id));
            let size = nested.map_or(map.settings.tile_size(), |nested| map.settings.grid_of(nested.layer));
            let offset = nested.map(|nested| nested.offset).unwrap_or_default();
            return Some(self.cells().reduce(CellRect::union)?.in_world(size).moved(offset));
        }
        let (kind, id) = self.item()?;
        let half_cell = map.settings.tile_size().y / 2.0;
        with_item_type!(kind, T => T::all(&map.items).get(&id).map(|item| {
            item.extent().unwrap_or(WorldRect::around(item.centre(), half_cell))
        }))
    }

    /// The map's cell in the middle of the conflict.
    pub fn cell(&self, map: &Map) -> Option<CellPos> {
        Some(self.area(map)?.centre().cell(map.settings.tile_size()))
    }

    /// What is in conflict, in words. `map` supplies the names of its layers and items.
    pub fn subject(&self, map: Option<&Map>) -> String {
        let layer_name = |id: Id| {
            let layer = map.and_then(|map| map.settings.layer(id));
            layer.map_or(format!("layer {id}"), |nested| format!("layer \"{}\"", nested.layer.name))
        };
        if let Self::Cells { layer, .. } = self {
            let count: u64 = self.cells().map(CellRect::area).sum();
            let owner = layer.map_or("the ground".into(), layer_name);
            return format!("{count} {} of {owner}", if count == 1 { "cell" } else { "cells" });
        }
        let item_name = |(kind, id): (ItemKind, Id)| {
            let label =
                with_item_type!(kind, T => map.and_then(|map| T::all(&map.items).get(&id)).map(Item::label));
            label
                .filter(|label| !label.is_empty())
                .map_or(kind.noun().into(), |label| format!("{} \"{label}\"", kind.noun()))
        };
        let owner = self.item().map(item_name).or(self.layer().map(layer_name));
        let steps = self.path().iter().skip(if owner.is_some() { 2 } else { 0 }).map(plain_text);
        let mut words: Vec<String> = owner.into_iter().chain(steps).collect();
        match self {
            Self::Values { ours, theirs, .. } => {
                let keys = ours.keys().chain(theirs.keys().filter(|key| !ours.contains_key(*key)));
                words.push(keys.map(String::as_str).collect::<Vec<_>>().join(", "));
            }
            Self::Order { .. } => words.push("order".into()),
            _ => {}
        }
        words.join(" › ")
    }

    /// Where the conflict is and what it is about, for a terminal.
    pub fn describe(&self, map: Option<&Map>) -> String {
        match map.and_then(|map| self.cell(map)) {
            Some(cell) => format!("cell {}, {}: {}", cell.x, cell.y, self.subject(map)),
            None => self.subject(map),
        }
    }

    /// One side's version, in words.
    pub fn version(&self, side: Side) -> String {
        match self {
            Self::Values { ours, theirs, .. } if side.pick(ours, theirs).is_empty() => "not set".into(),
            Self::Values { ours, theirs, .. } => plain_text(&side.pick(ours, theirs).clone().into()),
            Self::Entry { ours: Some(ours), theirs: Some(theirs), .. } => plain_text(side.pick(ours, theirs)),
            Self::Entry { ours, theirs, .. } => {
                side.pick(ours, theirs).as_ref().map_or("absent", |_| "kept").into()
            }
            Self::Order { .. } => side.pick("our order", "their order").into(),
            Self::Cells { .. } => side.pick("our cells", "their cells").into(),
        }
    }
}

/// A value without JSON's quotes, and an object without its keys.
fn plain_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Object(keys) => keys.values().map(plain_text).collect::<Vec<_>>().join(", "),
        _ => value.to_string(),
    }
}

/// The unknown keys of a document's outermost object, if the document is loaded.
fn unknown_of<'a>(project: &'a Project, document: &Document) -> Option<&'a Unknown> {
    Some(match document {
        Document::Map(name) => &project.maps.get(name)?.settings.unknown,
        Document::Tileset(id) => &project.tilesets.get(id)?.unknown,
        Document::Atmosphere(name) => &project.atmospheres.get(name)?.unknown,
        Document::Project => &project.settings.unknown,
    })
}

/// The conflicts of a document.
pub fn list(project: &Project, document: &Document) -> Vec<Conflict> {
    unknown_of(project, document).and_then(parse).unwrap_or_default()
}

fn parse(unknown: &Unknown) -> Option<Vec<Conflict>> {
    Vec::deserialize(unknown.0.get(KEY)?).ok()
}

/// Removes the list of conflicts from a file's unknown keys, and returns it.
pub fn take(unknown: &mut Unknown) -> Vec<Conflict> {
    parse(unknown).inspect(|_| drop(unknown.0.remove(KEY))).unwrap_or_default()
}

pub fn store(unknown: &mut Unknown, conflicts: &[Conflict]) {
    if !conflicts.is_empty() {
        let mut json = serde_json::json!(conflicts);
        json.sort_all_objects();
        unknown.0.insert(KEY.into(), json);
    }
}

/// The conflicts of earlier merges that neither side has resolved.
pub(super) fn still_open(base: &[Conflict], ours: Vec<Conflict>, theirs: Vec<Conflict>) -> Vec<Conflict> {
    let text = |conflict: &Conflict| serde_json::json!(conflict).to_string();
    let [in_base, in_ours, in_theirs] =
        [base, &ours, &theirs].map(|list| list.iter().map(text).collect::<HashSet<_>>());
    let ours = ours.into_iter().filter(|own| !in_base.contains(&text(own)) || in_theirs.contains(&text(own)));
    ours.chain(
        theirs.into_iter().filter(|own| !in_base.contains(&text(own)) && !in_ours.contains(&text(own))),
    )
    .collect()
}
