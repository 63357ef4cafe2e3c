//! Keeps a placed copy of a prefab in step with that prefab, and finds where the copy differs from it.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::clip::Clip;
use crate::format::numbers::as_json;
use crate::model::id::Id;
use crate::model::items::collection::{ItemKind, MapItem, for_each_item_type, with_item_type};
use crate::model::items::instance::Instance;
use crate::model::items::item::{Item, Placed, next_order};
use crate::model::map::Map;
use crate::model::map::grid::{Grid, GridCell};
use crate::model::space::{CellPos, CellRect};
use crate::model::transform::GridTransform;

/// The key of an instance's links to the map's layers.
const LAYERS: &str = "layers";
/// Moving a copy about rounds its positions by less than this, in pixels.
const ROUNDING: f64 = 0.01;

/// One way in which a copy differs from its prefab.
#[derive(Clone, Debug, PartialEq)]
pub enum Override {
    /// This many of its cells.
    Cells(usize),
    /// One key of one of the map's items.
    Value(ItemKind, Id, String),
    /// The item that had this id in the map has been deleted.
    Deleted(ItemKind, Id),
}

/// An instance that links all of a piece of a map to the prefab in the file `prefab`, which has the same ids.
pub fn of_piece(piece: &Map, prefab: &str) -> Instance {
    let area = piece.settings.area();
    let layers = piece.settings.all_layers().into_iter().map(|nested| [nested.layer.id; 2]);
    let mut links = std::collections::BTreeMap::from([(LAYERS.to_owned(), layers.collect::<Vec<_>>())]);
    for_each_item_type!(T => links.insert(T::KEY.into(), T::all(&piece.items).keys().map(|id| [*id; 2]).collect()));
    links.retain(|key, links| !links.is_empty() && key != Instance::KEY);
    let (x, y, (width, height)) = (area.min.x, area.min.y, area.size().into());
    Instance { id: Id::random(), prefab: prefab.into(), x, y, width, height, links, ..Instance::default() }
}

/// A clip of a prefab, whose pasted copies stay linked to it.
pub fn linked_clip(prefab: &Map, name: &str) -> Clip {
    let mut clip = Clip::whole(prefab);
    let instance = of_piece(&clip.map, name);
    clip.map.items.instances = [(instance.id, instance)].into();
    clip
}

/// Like [`linked_clip`], with the middle of the prefab's bottom row in a cell.
pub fn clip_at(prefab: &Map, name: &str, foot: CellPos) -> Clip {
    let own = prefab.settings.cells();
    linked_clip(prefab, name).shifted(foot.x - own.x - own.width as i32 / 2, foot.y - own.last().y)
}

/// A prefab, turned and moved to where an instance has it. `frame` is the part of the prefab that the instance covers.
fn placed(prefab: &Map, frame: CellRect, instance: &Instance) -> Map {
    let (mut map, mut frame, size) = (prefab.clone(), frame, prefab.settings.tile_size());
    let target = instance.cells(size);
    for turn in instance.turns.iter().map(Some).chain([None]) {
        let transform = match turn {
            Some(turn) => GridTransform::turn(*turn, frame, size),
            None => GridTransform::shift(target.x - frame.x, target.y - frame.y, size),
        };
        map.transform(&transform);
        (frame, map.settings.bounds.cells) = (transform.cells(frame), transform.cells(map.settings.cells()));
    }
    map
}

fn links_of(instance: &Instance, key: &str) -> HashMap<Id, Id> {
    instance.links.get(key).into_iter().flatten().map(|[own, copy]| (*own, *copy)).collect()
}

/// Gives placed content the ids that its copies have in the map. What has no copy is left out.
fn with_map_ids(mut content: Map, instance: &Instance) -> Map {
    let (layers, structures) = (links_of(instance, LAYERS), links_of(instance, ItemKind::Structure.key()));
    let tiles = std::mem::take(&mut content.tiles).into_iter().filter_map(|(id, mut cells)| {
        let members = Vec::from_iter(cells.rare_cells().filter_map(|(at, rare)| Some((at, rare.structure?))));
        cells.write(|draft| {
            members.into_iter().for_each(|(at, id)| {
                draft.update_rare(at, |rare| rare.structure = structures.get(&id).copied())
            })
        });
        Some((*layers.get(&id)?, cells))
    });
    content.tiles = tiles.collect();
    for_each_item_type!(T => {
        let (ids, items) = (links_of(instance, T::KEY), T::all_mut(&mut content.items));
        *items = std::mem::take(items).into_values().filter_map(|mut item| {
            item.set_identity(*ids.get(&item.id())?, 0);
            item.layer().and_then(|layer| layers.get(&layer)).into_iter().for_each(|layer| item.set_layer(*layer));
            item.remap_references(&ids);
            Some((item.id(), item))
        }).collect();
    });
    content
}

/// What an instance would hold if it overrode nothing.
fn content_of(prefab: &Map, instance: &Instance) -> Map {
    with_map_ids(placed(prefab, prefab.settings.cells(), instance), instance)
}

fn is_near(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(x), Value::Number(y)) if x.is_f64() || y.is_f64() => {
            x.as_f64().zip(y.as_f64()).is_some_and(|(x, y)| (x - y).abs() < ROUNDING)
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_near(a, b))
        }
        _ => a == b,
    }
}

/// The keys in which two items differ, apart from their order. Only positions may differ by rounding.
fn differing_keys<T: Item>(a: &T, b: &T) -> BTreeSet<String> {
    let [a, b] = [a, b].map(as_json);
    let keys = [&a, &b].into_iter().filter_map(Value::as_object).flat_map(|keys| keys.keys());
    let is_same = |key: &str| match key {
        "order" => true,
        "x" | "y" | "leftAnchor" | "rightAnchor" => is_near(&a[key], &b[key]),
        _ => a[key] == b[key],
    };
    keys.filter(|key| !is_same(key)).cloned().collect()
}

/// Gives an item another's values for some keys.
fn take_keys<T: Item>(item: &mut T, from: &T, keys: impl IntoIterator<Item = String>) {
    let (mut json, from) = (as_json(item), as_json(from));
    let Some(own) = json.as_object_mut() else { return };
    for key in keys {
        match from.get(&key) {
            Some(value) => own.insert(key, value.clone()),
            None => own.remove(&key),
        };
    }
    serde_json::from_value(json).into_iter().for_each(|new| *item = new);
}

/// Brings the cells that are still as `old` has them up to `new`. With `forces`, so are the others.
fn update_cells<T: GridCell>(grid: &mut Grid<T>, [old, new]: [&Grid<T>; 2], bounds: CellRect, forces: bool) {
    let before = grid.clone();
    let content = |grid: &Grid<T>, at| (grid.get(at), grid.rare(at).cloned());
    grid.write(|draft| {
        for (at, ..) in old.contents().chain(new.contents()).filter(|(at, ..)| bounds.contains(*at)) {
            let was = content(old, at);
            if forces || was == (T::default(), None) || content(&before, at) == was {
                draft.copy(at, new.get(at), new.rare(at));
            }
        }
    });
}

fn update_all_cells(map: &mut Map, [old, new]: [&Map; 2], forces: bool) {
    for id in BTreeSet::from_iter(old.tiles.keys().chain(new.tiles.keys())) {
        if let Some(bounds) = map.settings.layer(*id).map(|nested| map.settings.cells_of(nested.layer)) {
            update_cells(map.tiles.entry(*id).or_default(), [old.cells(*id), new.cells(*id)], bounds, forces);
        }
    }
    update_cells(&mut map.ground, [&old.ground, &new.ground], map.settings.cells(), forces);
}

fn update_items<T: MapItem>(map: &mut Map, [old, new]: [&Map; 2]) {
    let (old, new) = (T::all(&old.items), T::all(&new.items));
    let items = T::all_mut(&mut map.items);
    for (id, was) in old {
        let Some(own) = items.get_mut(id) else { continue };
        let overridden = differing_keys(own, was);
        match new.get(id) {
            Some(is) => take_keys(own, is, &differing_keys(was, is) - &overridden),
            None if overridden.is_empty() => drop(items.remove(id)),
            // What the designer has worked on stays, as an item of the map's own.
            None => {}
        }
    }
    new.values().filter(|item| !old.contains_key(&item.id())).for_each(|item| add(map, item));
}

fn add<T: MapItem>(map: &mut Map, item: &T) {
    if item.layer().is_none_or(|layer| map.settings.layer(layer).is_some()) {
        let (mut copy, items) = (item.clone(), T::all_mut(&mut map.items));
        copy.set_identity(item.id(), next_order(items));
        items.insert(item.id(), copy);
    }
}

/// Changes an instance from a copy of the prefab `old` into a copy of `new`, and keeps what it overrides.
pub fn follow(map: &mut Map, id: Id, old: &Map, new: &Map) {
    let Some(mut instance) = map.items.instances.get(&id).cloned() else { return };
    let [east, south] = [0, 1].map(|axis| new.settings.shift[axis].wrapping_sub(old.settings.shift[axis]));
    let frame = GridTransform::shift(east, south, old.settings.tile_size()).cells(old.settings.cells());
    let (before, mut after) = (content_of(old, &instance), Clip::whole(&placed(new, frame, &instance)));
    let area = after.map.settings.area();
    (instance.x, instance.y, (instance.width, instance.height)) =
        (area.min.x, area.min.y, area.size().into());
    for_each_item_type!(T => {
        let (known, links) = (T::all(&after.map.items), links_of(&instance, T::KEY));
        let is_new = |id: &&Id| T::KIND != ItemKind::Instance && (links.contains_key(id) || !T::all(&old.items).contains_key(id));
        let links = known.keys().filter(is_new).map(|id| [*id, links.get(id).copied().unwrap_or_else(Id::random)]);
        instance.links.insert(T::KEY.into(), links.collect());
    });
    let known = links_of(&instance, LAYERS);
    after.map.settings.layers.retain(|layer| !known.contains_key(&layer.id));
    let added = after.match_layers(&mut map.settings, None);
    let layers = instance.links.entry(LAYERS.into()).or_default();
    layers.extend(added.into_iter().map(<[Id; 2]>::from));
    layers.sort();
    instance.links.retain(|_, links| !links.is_empty());
    apply(map, [&before, &with_map_ids(after.map, &instance)]);
    map.items.instances.insert(id, instance);
}

fn apply(map: &mut Map, versions: [&Map; 2]) {
    update_all_cells(map, versions, false);
    for_each_item_type!(T => update_items::<T>(map, versions));
}

/// Takes an instance off a map, with whatever it does not override.
pub fn erase(map: &mut Map, id: Id, prefab: &Map) {
    if let Some(instance) = map.items.instances.remove(&id) {
        apply(map, [&content_of(prefab, &instance), &Map::default()]);
    }
}

pub fn overrides(map: &Map, instance: &Instance, prefab: &Map) -> Vec<Override> {
    fn count<T: GridCell>(wanted: &Grid<T>, own: &Grid<T>) -> usize {
        wanted.contents().filter(|(at, cell, rare)| (own.get(*at), own.rare(*at)) != (*cell, *rare)).count()
    }
    let content = content_of(prefab, instance);
    let tiles: usize = content.tiles.iter().map(|(id, cells)| count(cells, map.cells(*id))).sum();
    let cells = tiles + count(&content.ground, &map.ground);
    let mut found = Vec::from_iter((cells > 0).then_some(Override::Cells(cells)));
    for_each_item_type!(T => for (id, wanted) in T::all(&content.items) {
        match T::all(&map.items).get(id) {
            Some(own) => found.extend(differing_keys(own, wanted).into_iter().map(|key| Override::Value(T::KIND, *id, key))),
            None => found.push(Override::Deleted(T::KIND, *id)),
        }
    });
    found
}

/// Gives an instance the prefab's version of one thing that it overrides.
pub fn revert(map: &mut Map, instance: &Instance, prefab: &Map, which: &Override) {
    let content = content_of(prefab, instance);
    match which {
        Override::Cells(_) => update_all_cells(map, [&content; 2], true),
        Override::Value(kind, id, key) => with_item_type!(*kind, T => {
            let pair = T::all_mut(&mut map.items).get_mut(id).zip(T::all(&content.items).get(id));
            pair.into_iter().for_each(|(own, wanted)| take_keys(own, wanted, [key.clone()]));
        }),
        Override::Deleted(kind, id) => with_item_type!(*kind, T => {
            T::all(&content.items).get(id).into_iter().for_each(|item| add(map, item));
        }),
    }
}

/// The instance that an item of a map is part of.
pub fn owner_of(map: &Map, kind: ItemKind, id: Id) -> Option<&Instance> {
    let has = |instance: &&Instance| {
        instance.links.get(kind.key()).is_some_and(|links| links.iter().any(|[_, copy]| *copy == id))
    };
    map.items.instances.values().find(has)
}
