//! Exports a map to Rift, with a project file and an atlas.
//!
//! The map must have been prepared: no cell may inherit a value, and every tile must have the map's cell
//! size.

use std::collections::BTreeMap;

use serde_json::{Map as Keys, Value, json};

use super::project::PROJECT_FILE;
use super::values::{insert_unless_empty, preserved};
use super::write_atlas::ExportAtlas;
use super::write_items;
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::model::id::Id;
use crate::model::items::item::in_order;
use crate::model::map::cell::{Cell, RareCell, Stance};
use crate::model::map::grid::{Grid, GridCell};
use crate::model::map::layer::{Layer, LayerKind, LayerRole};
use crate::model::map::{Map, MapAnimation};
use crate::model::project::Project;
use crate::model::space::CellRect;

/// Writes Rift's lists of cells, which index the cells within these bounds row by row.
#[derive(Clone, Copy)]
struct CellListWriter(CellRect);

impl CellListWriter {
    fn entries<T: GridCell, V>(
        self,
        grid: &Grid<T>,
        value: impl Fn(T, Option<&T::Rare>) -> Option<V>,
    ) -> BTreeMap<u64, V> {
        let inside = grid.contents().filter(|(at, ..)| self.0.contains(*at));
        inside
            .filter_map(|(at, cell, rare)| {
                Some((
                    (at.y - self.0.y) as u64 * u64::from(self.0.width) + (at.x - self.0.x) as u64,
                    value(cell, rare)?,
                ))
            })
            .collect()
    }

    fn set<T: GridCell>(self, grid: &Grid<T>, is_on: impl Fn(T) -> bool) -> Value {
        self.entries(grid, |cell, _| is_on(cell).then_some(())).into_keys().collect()
    }

    /// An object from cell index to value. Values that equal `default` are left out.
    fn sparse<T: GridCell, V: PartialEq + Into<Value>>(
        self,
        grid: &Grid<T>,
        default: V,
        value: impl Fn(T, Option<&T::Rare>) -> Option<V>,
    ) -> Value {
        self.entries(grid, |cell, rare| value(cell, rare).filter(|value| *value != default))
            .into_iter()
            .map(|(index, value)| (index.to_string(), value.into()))
            .collect::<Keys<_, _>>()
            .into()
    }
}

/// The index of an id in a list. An id that is not listed gives the index that it was imported from if that
/// lies past the list, and otherwise -1.
fn index_of(ids: &[Id], id: Id) -> i64 {
    ids.iter()
        .position(|entry| *entry == id)
        .map(|index| index as i64)
        .or(i32::try_from(id.0).ok().map(|id| i64::from(id) - 1).filter(|index| *index >= ids.len() as i64))
        .unwrap_or(-1)
}

/// The tile layers in the order of Rift's list, each with its render order.
///
/// The imported order is kept if it still fits. Otherwise ground layers come first, padded to two, because
/// Rift treats the first two layers as ground.
fn ordered_layers(map: &Map, bundle: &mut Bundle) -> Vec<(Layer, i64)> {
    let layers = map
        .settings
        .all_layers()
        .into_iter()
        .map(|nested| nested.layer)
        .filter(|layer| layer.kind == LayerKind::Tiles);
    let number = |layer: &Layer, key| preserved(&layer.unknown, key)?.as_i64();
    let mut layers: Vec<(Layer, i64)> =
        layers.map(|layer| (layer.clone(), number(layer, "renderOrder").unwrap_or(i64::MIN))).collect();
    let is_as_read = layers.iter().all(|(layer, _)| {
        number(layer, "position").is_some_and(|index| {
            layer.role == LayerRole::Foreground || (layer.role == LayerRole::Ground) == (index < 2)
        })
    });
    if is_as_read && layers.is_sorted_by_key(|(_, order)| *order) {
        layers.sort_by_key(|(layer, _)| number(layer, "position"));
        return layers;
    }
    layers.iter_mut().zip(0..).for_each(|((_, order), index)| *order = 10 * index);
    layers.sort_by_key(|(layer, _)| layer.role != LayerRole::Ground);
    let grounds = layers.iter().filter(|(layer, _)| layer.role == LayerRole::Ground).count();
    layers.splice(
        grounds..grounds,
        (grounds..2).map(|index| {
            (Layer { id: Id(u64::MAX), name: "Ground".into(), ..Layer::default() }, index as i64 - 10)
        }),
    );
    if grounds > 2 {
        bundle.note(
            "Rift has two ground layers, so on a deck's cells it draws the others over a walker beneath",
        );
    }
    layers
}

/// Adds the map, its project file, its atlas and its character sheets to `bundle`.
pub fn write(project: &Project, map: &Map, bundle: &mut Bundle) {
    let settings = &map.settings;
    let lists = CellListWriter(map.settings.cells());
    bundle.put(PROJECT_FILE, Vec::new());
    bundle.main = bundle.reserve("", &settings.name, ".json");
    let atlas = ExportAtlas::write(project, map, bundle);
    let structures: Vec<Id> = in_order(&map.items.structures).iter().map(|entry| entry.id).collect();
    let animations: Vec<Id> = settings.animations.iter().map(|entry| entry.id).collect();
    let layers = ordered_layers(map, bundle);
    let convert_layer = |(layer, order): &(Layer, i64)| layer_json(layer, *order, map, &atlas, &structures);
    let animation_map = |(layer, _): &(Layer, i64)| {
        lists.sparse(map.cells(layer.id), -1, |_, rare| Some(index_of(&animations, rare?.animation?)))
    };
    let animated_tiles: Value =
        settings.animations.iter().map(|entry| animation_json(entry, &atlas)).collect();
    let mut json = json!({
        "width": lists.0.width,
        "height": lists.0.height,
        "tileWidth": settings.tile_width,
        "tileHeight": settings.tile_height,
        "dynamicLayers": progress::each("Writing layers", &layers).map(convert_layer).collect::<Value>(),
        "animatedTiles": animated_tiles,
        "layerAnimationMaps": layers.iter().map(animation_map).collect::<Value>(),
        "collision": lists.set(&map.ground, |ground| ground.collision == Some(true)),
        "navigation": lists.set(&map.ground, |ground| ground.navigation),
        "elevation": lists.sparse(&map.ground, 0, |ground, _| Some(ground.elevation)),
        "cornerCutBlocked": lists.sparse(&map.ground, 0, |ground, _| Some(ground.corners)),
    });
    progress::begin("Writing the map", || 0);
    let mut project_file = json!({
        "formatVersion": 1,
        "defaultMap": bundle.main,
        "tileWidth": settings.tile_width,
        "tileHeight": settings.tile_height,
        "tilesets": atlas.files,
    });
    write_items::add(project, map, [&mut json, &mut project_file], bundle);
    bundle.put_json(PROJECT_FILE, project_file);
    bundle.put_json(&bundle.main.clone(), json);
}

/// One entry of `dynamicLayers`. `structures` has the structures' ids in the order that they are written.
fn layer_json(layer: &Layer, render_order: i64, map: &Map, atlas: &ExportAtlas, structures: &[Id]) -> Value {
    let lists = CellListWriter(map.settings.cells());
    let cells = map.cells(layer.id);
    let tile_id = |cell: Cell, rare: Option<&RareCell>| {
        cell.tile().map(|tile| atlas.id(tile)).or_else(|| preserved(&rare?.unknown, "tile")?.as_i64())
    };
    let degrees = |cell: Cell, rare: Option<&RareCell>| {
        let quarter_turns = f32::from(cell.orientation().turns) * 90.0;
        Some(f64::from(rare.and_then(|rare| rare.angle).unwrap_or(quarter_turns)))
    };
    let mut json = json!({
        "name": layer.name,
        "renderOrder": render_order,
        "isBackground": layer.role != LayerRole::Foreground,
        "tiles": lists.sparse(cells, -1, tile_id),
        "rotation": lists.sparse(cells, 0.0, degrees),
        "flipX": lists.set(cells, |cell| cell.orientation().flip_x),
        "flipY": lists.set(cells, |cell| cell.orientation().flip_y),
        "ySortPlus": lists.set(cells, |cell| cell.y_sort_plus() == Some(true)),
        "ySortMinus": lists.set(cells, Cell::y_sort_minus),
        "stance": lists.sparse(cells, 0, |cell, _| Some(cell.stance()? as u8)),
        "noProjection": lists.set(cells, |cell| cell.stance() == Some(Stance::Structure)),
    });
    insert_unless_empty(
        &mut json,
        "elevationRole",
        lists.sparse(cells, 0, |cell, _| Some(cell.role()? as u8)),
    );
    let structure_ids = lists.sparse(cells, -1, |_, rare| Some(index_of(structures, rare?.structure?)));
    insert_unless_empty(&mut json, "structureId", structure_ids);
    json
}

/// One entry of `animatedTiles`. Frame ids that the import preserved are written as they were read.
fn animation_json(animation: &MapAnimation, atlas: &ExportAtlas) -> Value {
    let frames = preserved(&animation.unknown, "frames")
        .cloned()
        .unwrap_or_else(|| animation.frames.iter().map(|tile| atlas.id(*tile)).collect());
    json!({"frameDuration": f64::from(animation.seconds), "frames": frames})
}
