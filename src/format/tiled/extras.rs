//! What Tiled has no place for. It travels as properties whose names start with `lamplight:`, and as the objects
//! of a hidden layer, and is put back on import.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::format::diagnostic::Diagnostic;
use crate::format::import::Import;
use crate::model::art::tileset::Tileset;
use crate::model::id::Id;
use crate::model::items::collection::{ItemKind, MapItem, for_each_item_type, with_item_type};
use crate::model::items::item::{Owner, Placed, in_order};
use crate::model::items::object::{Object, Shape};
use crate::model::map::Map;
use crate::model::map::cell::{Cell, ElevationRole, RareCell, Stance};
use crate::model::map::grid::{Grid, GridCell};
use crate::model::map::layer::{self, Layer, LayerKind};
use crate::model::property::{Property, PropertyKind};
use crate::model::space::{CellRect, WorldRect};

const PREFIX: &str = "lamplight:";
/// It ends the name of a property whose text is JSON.
const AS_JSON: &str = ".json";
const LAYER: &str = "Lamplight";

/// What the cells of a rectangle say of themselves.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Cells {
    layer: Id,
    stance: Option<Stance>,
    y_sort_plus: Option<bool>,
    y_sort_minus: bool,
    elevation_role: Option<ElevationRole>,
    structure: Option<Id>,
    value: Option<i32>,
}

/// Those keys of a thing that are `wanted`, and not as they are in `usual`.
pub fn stowed<T: Serialize>(thing: &T, usual: &T, wanted: impl Fn(&str) -> bool) -> Vec<Property> {
    differing_keys(&as_json(thing), &as_json(usual), wanted)
}

/// Going through text keeps an `f32` such as 0.1 short.
fn as_json(thing: &impl Serialize) -> Value {
    serde_json::to_string(thing).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

fn differing_keys(own: &Value, usual: &Value, wanted: impl Fn(&str) -> bool) -> Vec<Property> {
    let keys =
        own.as_object().into_iter().flatten().filter(|(key, value)| wanted(key) && usual[key] != **value);
    keys.map(|(key, value)| {
        let (suffix, kind, value) = match value {
            Value::Bool(_) => ("", PropertyKind::Bool, value.clone()),
            Value::String(_) => ("", PropertyKind::Text, value.clone()),
            Value::Number(number) if number.is_f64() => ("", PropertyKind::Float, value.clone()),
            Value::Number(number) if number.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok()) => {
                ("", PropertyKind::Int, value.clone())
            }
            _ => (AS_JSON, PropertyKind::Text, value.to_string().into()),
        };
        Property { value, ..Property::new(&format!("{PREFIX}{key}{suffix}"), kind) }
    })
    .collect()
}

/// A thing with the keys that some properties carry, which are taken out. If they make no sense, all stays.
fn restored<T: Serialize + DeserializeOwned>(
    thing: &T,
    properties: &[Property],
) -> Result<Option<T>, String> {
    let own: Vec<_> = properties
        .iter()
        .filter_map(|property| Some((property.name.strip_prefix(PREFIX)?, &property.value)))
        .collect();
    if own.is_empty() {
        return Ok(None);
    }
    let attempt = || {
        let mut json = serde_json::to_value(thing)?;
        for (key, value) in own {
            match key.strip_suffix(AS_JSON) {
                Some(key) => json[key] = serde_json::from_str(value.as_str().unwrap_or_default())?,
                None => json[key] = value.clone(),
            }
        }
        if let Some(list) = json.get_mut("properties").and_then(Value::as_array_mut) {
            list.retain(|property| !property["name"].as_str().is_some_and(|name| name.starts_with(PREFIX)));
        }
        // Only the reader of text refuses a number that is too large for its field.
        serde_json::from_str(&json.to_string())
    };
    attempt().map(Some).map_err(|error| {
        format!("some \"{PREFIX}\" properties make no sense, and are left as properties: {error}")
    })
}

fn mend<T: Serialize + DeserializeOwned>(
    thing: &mut T,
    properties: fn(&T) -> &[Property],
    failures: &mut Vec<String>,
) {
    match restored(thing, properties(thing)) {
        Ok(new) => new.into_iter().for_each(|new| *thing = new),
        Err(failure) => failures.push(failure),
    }
}

/// Rectangles of cells that have the same value, row by row.
fn runs<T: GridCell, V: PartialEq>(
    grid: &Grid<T>,
    value: impl Fn(T, Option<&T::Rare>) -> Option<V>,
) -> Vec<(CellRect, V)> {
    let mut runs: Vec<(CellRect, V)> = Vec::new();
    for (at, own) in grid.contents().filter_map(|(at, cell, rare)| Some((at, value(cell, rare)?))) {
        match runs.last_mut().filter(|(cells, last)| cells.last().offset(1, 0) == at && *last == own) {
            Some((cells, _)) => cells.width += 1,
            None => runs.push((CellRect::single(at), own)),
        }
    }
    runs
}

/// An object of the hidden layer, whose type says what it stands for.
fn marker_object(kind: &str, area: WorldRect, properties: Vec<Property>) -> Object {
    Object {
        kind: format!("{PREFIX}{kind}"),
        x: area.min.x,
        y: area.min.y,
        size: area.size().into(),
        shape: if area.min == area.max { Shape::Point } else { Shape::Rectangle },
        properties,
        ..Object::default()
    }
}

/// The hidden layer's objects for one kind of item. Items on object layers are Tiled objects already.
fn item_objects<T: MapItem>(map: &Map) -> impl Iterator<Item = Object> {
    let mut defaults = as_json(&T::default());
    defaults.as_object_mut().map(|keys| keys.remove(T::MAIN_KEY));
    let items = in_order(T::all(&map.items)).into_iter().filter(|_| T::OWNER != Owner::Layer);
    items.map(move |item| {
        let placement: &[&str] =
            if item.extent().is_some() { &["x", "y", "width", "height"] } else { &["x", "y"] };
        let area = item.extent().unwrap_or(WorldRect::around(item.position(), 0.0));
        marker_object(
            T::NOUN,
            area,
            differing_keys(&as_json(item), &defaults, |key| !placement.contains(&key)),
        )
    })
}

/// Adds the item that an object of the hidden layer stands for.
fn restore_map_item<T: MapItem>(map: &mut Map, object: &Object) -> Result<(), String> {
    let items = T::all_mut(&mut map.items);
    let restored = restored(&T::default(), &object.properties)?;
    if T::OWNER == Owner::Cells {
        // Cells refer to this item by its id, and they decide where it is.
        items.extend(restored.map(|item| (item.id(), item)));
        return Ok(());
    }
    let mut item = restored.unwrap_or_default();
    // An object that was duplicated in Tiled repeats the id of the original.
    let id = if items.contains_key(&item.id()) { Id((1 << 32) + object.id.0) } else { item.id() };
    item.set_identity(id, item.order());
    item.set_position(object.position());
    item.set_size(object.size.into());
    items.insert(id, item);
    Ok(())
}

/// The hidden layer's objects, and the layer. `layer_id` gives the id that a layer is written with.
pub fn stow_items(map: &Map, layer_id: impl Fn(Id) -> Id) -> (Vec<Object>, Layer) {
    let size = map.settings.tile_size();
    let mut objects = Vec::new();
    for_each_item_type!(T => objects.extend(item_objects::<T>(map)));
    objects.extend(runs(&map.ground, |ground, _| Some(ground)).into_iter().map(|(cells, ground)| {
        marker_object("ground", cells.in_world(size), stowed(&ground, &Default::default(), |_| true))
    }));
    for (id, grid) in &map.tiles {
        let said = |cell: Cell, rare: Option<&RareCell>| {
            Some(Cells {
                layer: Id(0),
                stance: cell.stance(),
                y_sort_plus: cell.y_sort_plus(),
                y_sort_minus: cell.y_sort_minus(),
                elevation_role: cell.role(),
                structure: rare.and_then(|rare| rare.structure),
                value: rare.and_then(|rare| rare.value),
            })
            .filter(|own| *own != Cells::default())
        };
        objects.extend(runs(grid, said).into_iter().map(|(cells, own)| {
            marker_object(
                "cells",
                cells.in_world(size),
                stowed(&Cells { layer: layer_id(*id), ..own }, &Cells::default(), |_| true),
            )
        }));
    }
    (objects, Layer { name: LAYER.into(), kind: LayerKind::Objects, visible: false, ..Layer::default() })
}

/// Makes an object what it stands for, and says whether it stood for anything.
fn restore_item(map: &mut Map, object: &Object) -> Result<bool, String> {
    let own = &object.properties;
    let cells =
        object.bounds().grown(-0.5).cells(map.settings.tile_size()).intersection(map.settings.cells());
    match object.kind.strip_prefix(PREFIX) {
        Some("ground") => {
            let ground = restored(&Default::default(), own)?.unwrap_or_default();
            map.ground.write(|draft| cells.cells().for_each(|at| draft.set(at, ground)));
        }
        Some("cells") => {
            let said = restored(&Cells::default(), own)?
                .filter(|said| {
                    map.settings.layer(said.layer).is_some_and(|nested| nested.layer.kind == LayerKind::Tiles)
                })
                .ok_or("an object of cells names no tile layer")?;
            map.tiles.entry(said.layer).or_default().write(|draft| {
                for at in cells.cells() {
                    let cell = draft
                        .get(at)
                        .with_stance(said.stance)
                        .with_y_sort_plus(said.y_sort_plus)
                        .with_y_sort_minus(said.y_sort_minus)
                        .with_role(said.elevation_role);
                    draft.put(
                        at,
                        cell,
                        RareCell { structure: said.structure, value: said.value, ..RareCell::default() },
                    );
                }
            });
        }
        noun => {
            let mut kinds = ItemKind::ALL.iter().filter(|kind| kind.owner() != Owner::Layer);
            let Some(kind) = kinds.find(|kind| Some(kind.noun()) == noun) else { return Ok(false) };
            with_item_type!(kind, T => restore_map_item::<T>(map, object))?;
        }
    }
    Ok(true)
}

/// Puts back all that a map and its tilesets carry.
pub fn restore(import: &mut Import, file: &Path, map: &mut Map) {
    let (mut failures, mut images) = (Vec::new(), Vec::<&mut String>::new());
    mend(&mut map.settings, |own| &own.properties, &mut failures);
    layer::for_each_mut(&mut map.settings.layers, &mut |layer| {
        mend(layer, |own| &own.properties, &mut failures)
    });
    for (id, mut object) in std::mem::take(&mut map.items.objects) {
        if !restore_item(map, &object).map_err(|failure| failures.push(failure)).unwrap_or(false) {
            mend(&mut object, |own| &own.properties, &mut failures);
            map.items.objects.insert(id, Object { id, ..object });
        }
    }
    map.settings.layers.retain(|layer| {
        layer.name != LAYER
            || layer.kind != LayerKind::Objects
            || map.items.objects.values().any(|object| object.layer == layer.id)
    });
    let mut tilesets: Vec<(_, Tileset)> = std::mem::take(&mut import.project.tilesets).into_iter().collect();
    for (_, tileset) in &mut tilesets {
        mend(tileset, |own| &own.properties, &mut failures);
        for (column, row) in tileset.tiles.iter().map(|tile| (tile.column, tile.row)).collect::<Vec<_>>() {
            tileset.tiles.update(column, row, |tile| mend(tile, |own| &own.properties, &mut failures));
        }
        images.extend(tileset.surface_paths_mut());
    }
    images.extend(map.items.objects.values_mut().filter_map(|object| object.actor.as_mut()?.sheet.as_mut()));
    images
        .into_iter()
        .for_each(|name| *name = import.add_image(&crate::format::storage::file::beside(file, name)));
    import.project.tilesets = tilesets.into_iter().collect();
    failures.into_iter().for_each(|failure| import.report(Diagnostic::warning(file, failure)));
}
