//! Items, ground and cell overrides, which Tiled has no place for. An export writes each as a marker object
//! on a hidden layer, with a type that starts with `lamplight:`, and an import turns the markers back.

use serde::{Deserialize, Serialize};

use super::extra_properties::{PREFIX, as_json, decode_fields, differing_keys, encode_fields};
use crate::model::id::Id;
use crate::model::items::collection::{ItemKind, MapItem, for_each_item_type, with_item_type};
use crate::model::items::item::{Owner, Placed, in_order};
use crate::model::items::object::{Object, Shape};
use crate::model::map::Map;
use crate::model::map::cell::{Cell, ElevationRole, RareCell, Stance};
use crate::model::map::grid::{Grid, GridCell};
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::property::Property;
use crate::model::space::{CellRect, WorldRect};

/// The name of the hidden layer.
pub const LAYER_NAME: &str = "Lamplight";

/// The overrides that a rectangle of cells on one layer share.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CellOverrides {
    layer: Id,
    stance: Option<Stance>,
    y_sort_plus: Option<bool>,
    y_sort_minus: bool,
    elevation_role: Option<ElevationRole>,
    structure: Option<Id>,
    value: Option<i32>,
}

/// The horizontal runs of neighbouring cells that have the same value.
fn runs<T: GridCell, V: PartialEq>(
    grid: &Grid<T>,
    value: impl Fn(T, Option<&T::Rare>) -> Option<V>,
) -> Vec<(CellRect, V)> {
    let mut runs: Vec<(CellRect, V)> = Vec::new();
    for (at, current) in grid.contents().filter_map(|(at, cell, rare)| Some((at, value(cell, rare)?))) {
        match runs.last_mut().filter(|(cells, last)| cells.last().offset(1, 0) == at && *last == current) {
            Some((cells, _)) => cells.width += 1,
            None => runs.push((CellRect::single(at), current)),
        }
    }
    runs
}

/// An object of the hidden layer. Its type, `kind`, says what the object stands for.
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
    let decoded = decode_fields(&T::default(), &object.properties)?;
    if T::OWNER == Owner::Cells {
        // Cells refer to this item by its id, and they decide where it is.
        items.extend(decoded.map(|item| (item.id(), item)));
        return Ok(());
    }
    let mut item = decoded.unwrap_or_default();
    // An object that was duplicated in Tiled repeats the id of the original.
    let id = if items.contains_key(&item.id()) { Id((1 << 32) + object.id.0) } else { item.id() };
    item.set_identity(id, item.order());
    item.set_position(object.position());
    item.set_size(object.size.into());
    items.insert(id, item);
    Ok(())
}

/// The marker objects of a map, and the hidden layer for them. `layer_id` gives the id that a layer is
/// written with.
pub fn marker_layer(map: &Map, layer_id: impl Fn(Id) -> Id) -> (Vec<Object>, Layer) {
    let size = map.settings.tile_size();
    let mut objects = Vec::new();
    for_each_item_type!(T => objects.extend(item_objects::<T>(map)));
    objects.extend(runs(&map.ground, |ground, _| Some(ground)).into_iter().map(|(cells, ground)| {
        marker_object("ground", cells.in_world(size), encode_fields(&ground, &Default::default(), |_| true))
    }));
    for (id, grid) in &map.tiles {
        let overrides_at = |cell: Cell, rare: Option<&RareCell>| {
            Some(CellOverrides {
                layer: Id(0),
                stance: cell.stance(),
                y_sort_plus: cell.y_sort_plus(),
                y_sort_minus: cell.y_sort_minus(),
                elevation_role: cell.role(),
                structure: rare.and_then(|rare| rare.structure),
                value: rare.and_then(|rare| rare.value),
            })
            .filter(|overrides| *overrides != CellOverrides::default())
        };
        objects.extend(runs(grid, overrides_at).into_iter().map(|(cells, overrides)| {
            marker_object(
                "cells",
                cells.in_world(size),
                encode_fields(
                    &CellOverrides { layer: layer_id(*id), ..overrides },
                    &CellOverrides::default(),
                    |_| true,
                ),
            )
        }));
    }
    (objects, Layer { name: LAYER_NAME.into(), kind: LayerKind::Objects, visible: false, ..Layer::default() })
}

/// Applies a marker object to the map. Returns false if the object is not a marker.
pub fn restore_marker(map: &mut Map, object: &Object) -> Result<bool, String> {
    let cells =
        object.bounds().grown(-0.5).cells(map.settings.tile_size()).intersection(map.settings.cells());
    match object.kind.strip_prefix(PREFIX) {
        Some("ground") => {
            let ground = decode_fields(&Default::default(), &object.properties)?.unwrap_or_default();
            map.ground.write(|draft| cells.cells().for_each(|at| draft.set(at, ground)));
        }
        Some("cells") => {
            let overrides = decode_fields(&CellOverrides::default(), &object.properties)?
                .filter(|overrides| {
                    map.settings
                        .layer(overrides.layer)
                        .is_some_and(|nested| nested.layer.kind == LayerKind::Tiles)
                })
                .ok_or("an object of cells names no tile layer")?;
            map.tiles.entry(overrides.layer).or_default().write(|draft| {
                for at in cells.cells() {
                    let cell = draft
                        .get(at)
                        .with_stance(overrides.stance)
                        .with_y_sort_plus(overrides.y_sort_plus)
                        .with_y_sort_minus(overrides.y_sort_minus)
                        .with_role(overrides.elevation_role);
                    draft.put(
                        at,
                        cell,
                        RareCell {
                            structure: overrides.structure,
                            value: overrides.value,
                            ..RareCell::default()
                        },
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
