//! Merges settings as JSON: objects key by key, and lists entry by entry where their entries can be identified.

use std::collections::{HashMap, HashSet};

use serde::de::DeserializeOwned;
use serde_json::{Map as Keys, Value};

use super::conflict::Conflict;
use super::order;

/// The base's, our and their version of a value. Null stands for a value that is absent.
pub type Versions<'a> = [&'a Value; 3];

/// Keys that make sense only together, so that one side's `x` is never paired with the other's `y`.
const COUPLED_KEYS: [[&str; 2]; 5] =
    [["x", "y"], ["width", "height"], ["column", "row"], ["leftAnchor", "rightAnchor"], ["type", "value"]];

/// The keys that identify an entry of the list with this key. A list that has none merges as a single value.
fn identity(list: &str) -> &'static [&'static str] {
    match list {
        "layers" | "animations" | "tilesets" | "terrainSets" | "shapes" | "bodies" | "ruleSets" | "rules" => {
            &["id"]
        }
        "tiles" | "cliffs" => &["column", "row"],
        "properties" | "fields" | "objectTypes" | "schedules" | "weathers" | "particles" | "lightPresets"
        | "lightGroups" | "cameras" | "enums" => &["name"],
        "characters" => &["image"],
        "sky" | "grades" => &["hour"],
        "streams" | "ambientStreams" => &["particle"],
        "terrains" => &["set"],
        "automapping" => &["file"],
        "places" => &["map"],
        "images" => &["file", "name"],
        "exports" => &["map", "format", "folder"],
        _ => &[],
    }
}

pub fn into<T: DeserializeOwned>(json: Value) -> Result<T, String> {
    serde_json::from_str(&json.to_string()).map_err(|error| format!("the result would not load: {error}"))
}

/// The version of the side that made a change, unless both made different ones.
pub fn changed<T: PartialEq>([base, ours, theirs]: [T; 3]) -> Option<T> {
    if ours == base { Some(theirs) } else { (theirs == base || theirs == ours).then_some(ours) }
}

fn extended(path: &[Value], step: impl Into<Value>) -> Vec<Value> {
    path.iter().cloned().chain([step.into()]).collect()
}

/// An object with only those of `keys` that it has.
fn only(object: &Value, keys: &[&str]) -> Keys<String, Value> {
    keys.iter().filter_map(|key| Some(((*key).to_owned(), object.get(key)?.clone()))).collect()
}

pub fn merge_objects(versions: Versions, path: &[Value], conflicts: &mut Vec<Conflict>) -> Value {
    let [_, ours, theirs] = versions;
    let mut merged = Keys::new();
    let mut done = HashSet::new();
    for key in [ours, theirs].into_iter().filter_map(Value::as_object).flat_map(Keys::keys) {
        let is_coupled = |pair: &&[&str; 2]| {
            pair.contains(&key.as_str())
                && versions.iter().any(|object| pair.iter().all(|own| object.get(own).is_some()))
        };
        let keys = COUPLED_KEYS.iter().find(is_coupled).map_or(vec![key.as_str()], |pair| pair.to_vec());
        if !done.insert(keys[0]) {
            continue;
        }
        if let Some(values) = changed(versions.map(|object| only(object, &keys))) {
            merged.extend(values);
        } else if let Some(value) = (keys.len() == 1)
            .then(|| merge_inside(key, versions.map(|object| &object[key]), path, conflicts))
            .flatten()
        {
            merged.insert(key.clone(), value);
        } else {
            let [ours, theirs] = [ours, theirs].map(|object| only(object, &keys));
            merged.extend(ours.clone());
            conflicts.push(Conflict::Values { path: path.into(), ours, theirs });
        }
    }
    merged.into()
}

/// Merges the parts of a value that both sides changed, if it has parts.
fn merge_inside(
    key: &str,
    versions: Versions,
    path: &[Value],
    conflicts: &mut Vec<Conflict>,
) -> Option<Value> {
    let path = extended(path, key);
    if versions[1].is_object() && versions[2].is_object() {
        return Some(merge_objects(versions, &path, conflicts));
    }
    // An empty list is often left out.
    let [base, ours, theirs] =
        versions.map(|list| if list.is_null() { Some(&[][..]) } else { list.as_array().map(Vec::as_slice) });
    merge_lists(key, [base?, ours?, theirs?], &path, conflicts).map(Value::Array)
}

fn merge_lists(
    key: &str,
    lists: [&[Value]; 3],
    path: &[Value],
    conflicts: &mut Vec<Conflict>,
) -> Option<Vec<Value>> {
    let keys = identity(key);
    let numbers = number_entries(lists, keys, !matches!(keys, ["id"] | ["set"]) && key != "tiles")?;
    let entries: [HashMap<usize, &Value>; 3] =
        std::array::from_fn(|side| numbers[side].iter().copied().zip(lists[side]).collect());
    let (order, is_order_conflict) = order::merge(numbers.each_ref().map(Vec::as_slice));
    // The tiles of a tileset have no order of their own.
    if is_order_conflict && key != "tiles" {
        let [ours, theirs] =
            [lists[1], lists[2]].map(|list| list.iter().map(|entry| only(entry, keys).into()).collect());
        conflicts.push(Conflict::Order { path: path.into(), ours, theirs });
    }
    let merge = |number: usize| {
        let versions = entries.each_ref().map(|side| side.get(&number).copied());
        // The path names the entry as the merged file has it, which is as ours has it unless only theirs renamed it.
        let names = versions.map(|entry| entry.map(|entry| only(entry, keys)));
        let name = Value::from(changed(names.clone()).flatten().or(names[1].clone()).or(names[2].clone())?);
        // A tile that is not listed has default settings.
        let absent = if key == "tiles" { &name } else { &Value::Null };
        merge_entry(versions.map(|entry| entry.unwrap_or(absent)), &extended(path, name.clone()), conflicts)
            .filter(|entry| entry != absent)
    };
    let mut merged: Vec<Value> = order.into_iter().filter_map(merge).collect();
    if keys == ["hour"] {
        let hour = |entry: &Value| entry["hour"].as_f64().unwrap_or_default();
        merged.sort_by(|a, b| hour(a).total_cmp(&hour(b)));
    }
    Some(merged)
}

/// Merges one entry of a list, and returns it unless it is deleted.
pub fn merge_entry(versions: Versions, path: &[Value], conflicts: &mut Vec<Conflict>) -> Option<Value> {
    let present = |entry: &Value| (!entry.is_null()).then(|| entry.clone());
    if let Some(entry) = changed(versions) {
        return present(entry);
    }
    if versions.iter().all(|entry| entry.is_object()) {
        return Some(merge_objects(versions, path, conflicts));
    }
    let [ours, theirs] = [versions[1], versions[2]].map(present);
    conflicts.push(Conflict::Entry { path: path.into(), ours: ours.clone(), theirs: theirs.clone() });
    ours.or(theirs)
}

/// Gives the entries of three versions of a list numbers, which are equal for versions of one entry. Fails unless
/// `keys` tell the entries apart. With `finds_renames`, an entry keeps its number if only those keys changed.
fn number_entries(lists: [&[Value]; 3], keys: &[&str], finds_renames: bool) -> Option<[Vec<usize>; 3]> {
    let name = |entry: &Value| {
        Some(only(entry, keys)).filter(|own| !own.is_empty()).map(|own| Value::from(own).to_string())
    };
    let rest = |entry: &Value| {
        let mut rest = entry.clone();
        rest.as_object_mut().into_iter().for_each(|rest| rest.retain(|key, _| !keys.contains(&key.as_str())));
        rest.to_string()
    };
    let mut by_name = HashMap::new();
    let mut numbers = [const { Vec::new() }; 3];
    for (side, list) in lists.into_iter().enumerate() {
        let names: Vec<String> = list.iter().map(name).collect::<Option<_>>()?;
        let distinct: HashSet<&String> = names.iter().collect();
        if distinct.len() < names.len() {
            return None;
        }
        let gone = lists[0]
            .iter()
            .zip(0..)
            .filter(|(old, _)| finds_renames && name(old).is_some_and(|old| !distinct.contains(&old)));
        let mut gone: HashMap<String, usize> = gone.map(|(old, number)| (rest(old), number)).collect();
        for (entry, name) in list.iter().zip(&names) {
            let renamed = (!by_name.contains_key(name) && !gone.is_empty())
                .then(|| gone.remove(&rest(entry)))
                .flatten();
            let unused = by_name.len();
            numbers[side].push(renamed.unwrap_or_else(|| *by_name.entry(name.clone()).or_insert(unused)));
        }
    }
    Some(numbers)
}
