//! Merges a map: its settings, its layers, its cells and its items.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map as Keys, Value, json};

use super::conflict::{Conflict, Side};
use super::json::{self, changed};
use super::{cells, layers};
use crate::format::numbers::as_json;
use crate::model::items::collection::{MapItem, for_each_item_type};
use crate::model::items::item::Items;
use crate::model::limits;
use crate::model::map::{Bounds, Map};
use crate::model::space::{CellPos, CellRect};

pub fn merge(
    base: Option<Map>,
    mut ours: Map,
    mut theirs: Map,
    conflicts: &mut Vec<Conflict>,
) -> Result<Map, String> {
    let has_base = base.is_some();
    let mut base = base.unwrap_or_default();
    let doubtful_layers = if has_base {
        align([&mut base, &mut ours, &mut theirs])?;
        merge_bounds([&mut base, &mut ours, &mut theirs].map(|map| &mut map.settings.bounds), conflicts);
        [
            layers::restore_changed(&base, &mut theirs, &ours),
            layers::restore_changed(&base, &mut ours, &theirs),
        ]
    } else {
        // Two maps that only share a file name must not be blended without a word.
        let [in_ours, in_theirs] = [&ours, &theirs].map(layers::ids);
        [&in_ours - &in_theirs, &in_theirs - &in_ours].map(Vec::from_iter)
    };
    for (ids, keeper) in doubtful_layers.into_iter().zip([Side::Ours, Side::Theirs]) {
        conflicts.extend(ids.into_iter().map(|id| layers::existence_conflict(id, keeper)));
    }

    let maps = [&base, &ours, &theirs];
    let mut settings = maps.map(|map| layers::to_flat_json(&map.settings));
    if !has_base {
        settings[0] = Value::Null;
    }
    let settings = layers::from_flat_json(json::merge_objects(settings.each_ref(), &[], conflicts))?;
    let mut merged = Map { settings, ..Map::default() };
    for id in keys_of(maps.map(|map| &map.tiles)) {
        let cells = cells::merge(maps.map(|map| map.cells(id)), Some(id), |_| None, conflicts);
        merged.tiles.extend((!cells.is_empty()).then_some((id, cells)));
    }
    merged.ground = cells::merge(maps.map(|map| &map.ground), None, cells::merge_ground, conflicts);
    for_each_item_type!(T => *T::all_mut(&mut merged.items) = merge_items(maps.map(|map| T::all(&map.items)), conflicts)?);
    for place in keys_of(maps.map(|map| &map.chunk_keys)) {
        let versions = maps.map(|map| map.chunk_keys.get(&place));
        merged.chunk_keys.extend(changed(versions).unwrap_or(versions[1]).map(|keys| (place, keys.clone())));
    }
    merged.check_limits().map(|()| merged)
}

fn keys_of<K: Copy + Ord, V>(maps: [&BTreeMap<K, V>; 3]) -> BTreeSet<K> {
    maps.into_iter().flat_map(BTreeMap::keys).copied().collect()
}

/// Moves the three versions so that their cells line up again after a resize has moved the contents of either side.
fn align(maps: [&mut Map; 3]) -> Result<(), String> {
    let shifts = maps.each_ref().map(|map| map.settings.shift);
    let shift: [i32; 3] = std::array::from_fn(|axis| {
        let versions = shifts.map(|shift| shift[axis]);
        changed(versions).unwrap_or(versions[1].max(versions[2]))
    });
    for map in maps {
        let step = [0, 1].map(|axis| shift[axis].saturating_sub(map.settings.shift[axis]));
        if step.iter().any(|cells| cells.unsigned_abs() > limits::CELL_COORDINATE as u32) {
            return Err("the versions' shifts are too far apart".into());
        }
        map.shift_contents(step);
        let bounds = &mut map.settings.bounds.cells;
        (bounds.x, bounds.y) = (bounds.x + step[0], bounds.y + step[1]);
        map.settings.shift = shift;
    }
    Ok(())
}

/// Merges the four edges of a map apart, and gives the result to all three versions. An edge that both sides moved goes
/// to the outer place, so that nothing is cut off.
fn merge_bounds(versions: [&mut Bounds; 3], conflicts: &mut Vec<Conflict>) {
    let rects = versions.each_ref().map(|bounds| bounds.cells);
    let mut is_conflict = false;
    let mut edge = |place: fn(CellRect) -> i32, outer: fn(i32, i32) -> i32| {
        let places = rects.map(place);
        is_conflict |= changed(places).is_none();
        changed(places).unwrap_or(outer(places[1], places[2]))
    };
    let first = CellPos::new(edge(|cells| cells.x, i32::min), edge(|cells| cells.y, i32::min));
    let last = CellPos::new(edge(|cells| cells.last().x, i32::max), edge(|cells| cells.last().y, i32::max));
    if is_conflict {
        let [ours, theirs] =
            [rects[1], rects[2]].map(|cells| json::into::<Keys<_, _>>(json!(cells)).unwrap_or_default());
        conflicts.push(Conflict::Values { path: vec!["bounds".into()], ours, theirs });
    }
    versions.into_iter().for_each(|bounds| bounds.cells = CellRect::spanning(first, last));
}

fn merge_items<T: MapItem>(
    versions: [&Items<T>; 3],
    conflicts: &mut Vec<Conflict>,
) -> Result<Items<T>, String> {
    let mut merged = Items::new();
    for id in keys_of(versions) {
        let items = versions.map(|items| items.get(&id));
        let item = match changed(items) {
            Some(item) => item.cloned(),
            None => {
                let path = [T::KEY.into(), json!({"id": id})];
                json::merge_entry(items.map(|item| as_json(&item)).each_ref(), &path, conflicts)
                    .map(json::into)
                    .transpose()?
            }
        };
        merged.extend(item.map(|item| (id, item)));
    }
    Ok(merged)
}
