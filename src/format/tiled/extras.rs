//! What Tiled has no place for. It travels as properties whose names start with `lamplight:`, and as the objects
//! of a hidden layer, and is put back on import.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::format::diagnostic::Diagnostic;
use crate::format::import::Import;
use crate::model::cell::{Cell, ElevationRole, RareCell, Stance};
use crate::model::grid::{Grid, GridCell};
use crate::model::item::{Id, Item, in_order};
use crate::model::layer::{self, Layer, LayerKind};
use crate::model::light::Light;
use crate::model::map::Map;
use crate::model::object::{Object, Shape};
use crate::model::property::{Property, PropertyKind};
use crate::model::space::{CellRect, WorldRect};
use crate::model::structure::Structure;
use crate::model::tileset::Tileset;
use crate::model::zone::Zone;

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
    let [own, usual] = [thing, usual].map(|thing| {
        serde_json::to_string(thing).and_then(|text| serde_json::from_str::<Value>(&text)).unwrap_or_default()
    });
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

/// The hidden layer's objects, and the layer. `layer_id` gives the id that a layer is written with.
pub fn stow_items(map: &Map, layer_id: impl Fn(Id) -> Id) -> (Vec<Object>, Layer) {
    let size = map.settings.tile_size();
    let placed = |kind: &str, area: WorldRect, properties| Object {
        kind: format!("{PREFIX}{kind}"),
        x: area.min.x,
        y: area.min.y,
        size: area.size().into(),
        shape: if area.min == area.max { Shape::Point } else { Shape::Rectangle },
        properties,
        ..Object::default()
    };
    let is_not_place = |key: &str| !matches!(key, "x" | "y" | "width");
    let mut objects = Vec::new();
    objects.extend(in_order(&map.lights).into_iter().map(|light| {
        placed(
            "light",
            WorldRect::around(light.position(), 0.0),
            stowed(light, &Light { radius: 0.0, ..Light::default() }, is_not_place),
        )
    }));
    objects.extend(in_order(&map.zones).into_iter().map(|zone| {
        placed(
            "zone",
            zone.area(),
            stowed(zone, &Zone { particle: String::new(), ..Zone::default() }, |key| {
                is_not_place(key) && key != "height"
            }),
        )
    }));
    objects.extend(in_order(&map.structures).into_iter().map(|own| {
        placed(
            "structure",
            WorldRect::around(own.position(), 0.0),
            stowed(own, &Structure::default(), |_| true),
        )
    }));
    objects.extend(runs(&map.ground, |ground, _| Some(ground)).into_iter().map(|(cells, ground)| {
        placed("ground", cells.in_world(size), stowed(&ground, &Default::default(), |_| true))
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
            placed(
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
    let (x, y, [width, height], own) = (object.x, object.y, object.size, &object.properties);
    let cells =
        object.bounds().grown(-0.5).cells(map.settings.tile_size()).intersection(map.settings.cells());
    let free = |id: Id, is_taken: bool| if is_taken { Id((1 << 32) + object.id.0) } else { id };
    match object.kind.strip_prefix(PREFIX) {
        Some("light") => {
            let light = restored(&Light::default(), own)?.unwrap_or_default();
            let id = free(light.id, map.lights.contains_key(&light.id));
            map.lights.insert(id, Light { id, x, y, ..light });
        }
        Some("zone") => {
            let zone = restored(&Zone::default(), own)?.unwrap_or_default();
            let id = free(zone.id, map.zones.contains_key(&zone.id));
            map.zones.insert(id, Zone { id, x, y, width, height, ..zone });
        }
        Some("structure") => map
            .structures
            .extend(restored(&Structure::default(), own)?.map(|structure| (structure.id, structure))),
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
        _ => return Ok(false),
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
    for (id, mut object) in std::mem::take(&mut map.objects) {
        if !restore_item(map, &object).map_err(|failure| failures.push(failure)).unwrap_or(false) {
            mend(&mut object, |own| &own.properties, &mut failures);
            map.objects.insert(id, Object { id, ..object });
        }
    }
    map.settings.layers.retain(|layer| {
        layer.name != LAYER
            || layer.kind != LayerKind::Objects
            || map.objects.values().any(|object| object.layer == layer.id)
    });
    let mut tilesets: Vec<(_, Tileset)> = std::mem::take(&mut import.project.tilesets).into_iter().collect();
    for (_, tileset) in &mut tilesets {
        mend(tileset, |own| &own.properties, &mut failures);
        for (column, row) in tileset.tiles.iter().map(|tile| (tile.column, tile.row)).collect::<Vec<_>>() {
            tileset.tiles.update(column, row, |tile| mend(tile, |own| &own.properties, &mut failures));
        }
        images.extend(tileset.surface_paths_mut());
    }
    images.extend(map.objects.values_mut().filter_map(|object| object.actor.as_mut()?.sheet.as_mut()));
    images.into_iter().for_each(|name| *name = import.add_image(&crate::format::file::beside(file, name)));
    import.project.tilesets = tilesets.into_iter().collect();
    failures.into_iter().for_each(|failure| import.report(Diagnostic::warning(file, failure)));
}
