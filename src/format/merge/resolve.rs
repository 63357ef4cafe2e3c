//! Gives a document one side's version of a conflict.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::conflict::{Conflict, Run, Side};
use super::{cells, json, layers};
use crate::format::native::cells::SavedCell;
use crate::format::numbers::as_json;
use crate::model::items::collection::{MapItem, with_item_type};
use crate::model::map::Map;
use crate::model::map::grid::Grid;

/// Resolves a conflict of a tileset, an atmosphere or a project.
pub fn in_settings<T: Serialize + DeserializeOwned>(
    settings: &mut T,
    conflict: &Conflict,
    side: Side,
) -> Result<(), String> {
    let mut json = as_json(settings);
    in_json(&mut json, conflict, side);
    json::into(json).map(|new| *settings = new)
}

/// Resolves a conflict of a map. A conflict over whether a layer exists is left to the caller, who can delete it.
pub fn in_map(map: &mut Map, conflict: &Conflict, side: Side) -> Result<(), String> {
    match (conflict, conflict.item()) {
        (Conflict::Cells { .. }, _) if side == Side::Ours => {}
        (Conflict::Cells { layer: None, theirs }, _) => put_cells(&mut map.ground, theirs),
        (Conflict::Cells { layer: Some(id), theirs }, _) => {
            if map.settings.layer(*id).is_some() {
                put_cells(map.tiles.entry(*id).or_default(), theirs)
            }
        }
        (_, Some((kind, id))) => with_item_type!(kind, T => {
            let items = T::all_mut(&mut map.items);
            let mut json = json!({T::KEY: Vec::from_iter(items.remove(&id).as_ref().map(as_json))});
            in_json(&mut json, conflict, side);
            items.extend(json::into::<Vec<T>>(json[T::KEY].take())?.pop().map(|item| (id, item)));
        }),
        (_, None) => {
            let mut json = layers::to_flat_json(&map.settings);
            in_json(&mut json, conflict, side);
            map.settings = layers::from_flat_json(json)?;
        }
    }
    Ok(())
}

fn put_cells<T: SavedCell>(grid: &mut Grid<T>, runs: &[Run]) {
    grid.write(|draft| cells::theirs::<T>(runs).for_each(|(at, cell, rare)| draft.put(at, cell, rare)));
}

fn is_named(entry: &Value, name: &Value) -> bool {
    name.as_object().is_some_and(|keys| keys.iter().all(|(key, value)| entry[key] == *value))
}

fn follow<'a>(json: &'a mut Value, path: &[Value]) -> Option<&'a mut Value> {
    path.iter().try_fold(json, |json, step| match step {
        Value::String(key) => json.get_mut(key),
        name => json.as_array_mut()?.iter_mut().find(|entry| is_named(entry, name)),
    })
}

/// Changes nothing if what the conflict is about has been deleted since the merge.
fn in_json(json: &mut Value, conflict: &Conflict, side: Side) -> Option<()> {
    match conflict {
        Conflict::Values { path, ours, theirs } => {
            let object = follow(json, path)?.as_object_mut()?;
            object.retain(|key, _| !ours.contains_key(key) && !theirs.contains_key(key));
            object.extend(side.pick(ours, theirs).clone());
        }
        Conflict::Entry { path, ours, theirs } => {
            let (name, list) = path.split_last()?;
            let list = follow(json, list)?.as_array_mut()?;
            let index = list.iter().position(|entry| is_named(entry, name))?;
            match side.pick(ours, theirs) {
                None => drop(list.remove(index)),
                // The file already has the version of the side that kept the entry, or else ours.
                Some(entry) if side == Side::Theirs && ours.is_some() => list[index] = entry.clone(),
                Some(_) => {}
            }
        }
        Conflict::Order { path, ours, theirs } => {
            let names = side.pick(ours, theirs);
            let list = follow(json, path)?.as_array_mut()?;
            // An entry that this side lacks stays after the entry that it follows now.
            let mut last = 0;
            let mut ranked: Vec<_> = list
                .drain(..)
                .map(|entry| {
                    last = names.iter().position(|name| is_named(&entry, name)).unwrap_or(last);
                    (last, entry)
                })
                .collect();
            ranked.sort_by_key(|(rank, _)| *rank);
            list.extend(ranked.into_iter().map(|(_, entry)| entry));
        }
        Conflict::Cells { .. } => {}
    }
    Some(())
}
