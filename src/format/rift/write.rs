//! Exports a map to Rift, with a project file and an atlas.
//!
//! The map must have been prepared: no cell may inherit a value, and every tile must have the map's cell
//! size.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::rc::Rc;

use serde_json::{Value, json};

use super::project::PROJECT_FILE;
use super::values::preserved;
use super::write_atlas::ExportAtlas;
use super::write_items;
use crate::format::lazy_json::LazyJson;
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::format::storage::file::FileContents;
use crate::model::id::Id;
use crate::model::items::item::in_order;
use crate::model::map::cell::{Cell, RareCell, Stance};
use crate::model::map::grid::{Grid, GridCell};
use crate::model::map::layer::{Layer, LayerKind, LayerRole};
use crate::model::map::{Map, MapAnimation};
use crate::model::project::Project;
use crate::model::space::CellPos;
use crate::model::space::CellRect;

/// Makes Rift's lists of cells, which index the cells within these bounds row by row.
#[derive(Clone, Copy)]
struct CellListWriter(CellRect);

impl CellListWriter {
    fn index(self, at: CellPos) -> u64 {
        (at.y - self.0.y) as u64 * u64::from(self.0.width) + (at.x - self.0.x) as u64
    }

    /// A list of the indices of some cells.
    fn set<T: GridCell + 'static>(self, grid: &Grid<T>, is_on: fn(T) -> bool) -> LazyJson {
        let grid = grid.clone();
        LazyJson::LazyList(Box::new(move |sink| {
            grid.rows_in(self.0)
                .filter(|(_, cell, _)| is_on(*cell))
                .all(|(at, ..)| sink(self.index(at).into()));
        }))
    }

    /// An object from cell index to value. Values that equal `default` are left out.
    fn sparse<T: GridCell + 'static, V: PartialEq + Into<Value> + 'static>(
        self,
        grid: &Grid<T>,
        default: V,
        value: impl Fn(T, Option<&T::Rare>) -> Option<V> + 'static,
    ) -> LazyJson {
        let grid = grid.clone();
        LazyJson::LazyObject(Box::new(move |sink| {
            let values = grid.rows_in(self.0).filter_map(|(at, cell, rare)| Some((at, value(cell, rare)?)));
            values
                .filter(|(_, value)| *value != default)
                .all(|(at, value)| sink((self.index(at), value.into())));
        }))
    }
}

/// The index of each id in one of Rift's lists.
#[derive(Clone)]
struct Indices(Rc<HashMap<Id, i64>>);

impl Indices {
    fn new(ids: impl Iterator<Item = Id>) -> Self {
        Self(Rc::new(ids.zip(0..).collect()))
    }

    /// An id that is not listed gives the index that it was imported from if that lies past the list, and otherwise -1.
    fn get(&self, id: Id) -> i64 {
        let imported = i32::try_from(id.0)
            .ok()
            .map(|id| i64::from(id) - 1)
            .filter(|index| *index >= self.0.len() as i64);
        self.0.get(&id).copied().or(imported).unwrap_or(-1)
    }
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

/// Adds the map, its project file, its atlas and its character sheets to `bundle`, which is meant for `folder`.
pub fn write(project: &Project, map: &Map, bundle: &mut Bundle, folder: &Path) {
    let settings = &map.settings;
    let lists = CellListWriter(map.settings.cells());
    let atlas = Rc::new(ExportAtlas::write(project, map, bundle));
    bundle.reserve_exactly(
        PROJECT_FILE,
        format!("{:?} {:?} {}", atlas.files, settings.tile_size(), atlas.columns),
    );
    let main = bundle.main_file(&settings.name, ".json");
    let structures = Indices::new(in_order(&map.items.structures).iter().map(|entry| entry.id));
    let animations = Indices::new(settings.animations.iter().map(|entry| entry.id));
    let layers = ordered_layers(map, bundle);
    let convert_layer =
        |(layer, order): &(Layer, i64)| layer_json(layer, *order, map, atlas.clone(), structures.clone());
    let animation_map = |(layer, _): &(Layer, i64)| {
        let animations = animations.clone();
        lists.sparse(map.cells(layer.id), -1, move |_, rare| Some(animations.get(rare?.animation?)))
    };
    let cell_lists = [
        (
            "dynamicLayers",
            LazyJson::List(progress::each("Writing layers", &layers).map(convert_layer).collect()),
        ),
        ("layerAnimationMaps", LazyJson::List(layers.iter().map(animation_map).collect())),
        ("collision", lists.set(&map.ground, |ground| ground.collision == Some(true))),
        ("navigation", lists.set(&map.ground, |ground| ground.navigation)),
        ("elevation", lists.sparse(&map.ground, 0, |ground, _| Some(ground.elevation))),
        ("cornerCutBlocked", lists.sparse(&map.ground, 0, |ground, _| Some(ground.corners))),
    ];
    let mut json = json!({
        "width": lists.0.width,
        "height": lists.0.height,
        "tileWidth": settings.tile_width,
        "tileHeight": settings.tile_height,
        "animatedTiles": settings.animations.iter().map(|entry| animation_json(entry, &atlas)).collect::<Value>(),
    });
    let mut project_file = json!({
        "formatVersion": 1,
        "defaultMap": main,
        "tileWidth": settings.tile_width,
        "tileHeight": settings.tile_height,
        "tilesets": atlas.files,
    });
    write_items::add(project, map, [&mut json, &mut project_file], bundle);
    if bundle.is_shared(PROJECT_FILE)
        && let Ok(earlier) = FileContents::read(&folder.join(PROJECT_FILE)).and_then(|file| file.json())
    {
        keep_other_maps_settings(&mut project_file, &earlier);
    }
    bundle.put_json(PROJECT_FILE, project_file);
    bundle.put_json(&main, LazyJson::object(json, cell_lists));
}

/// Keeps the default map, its player, and the other maps' NPC sheets, from the project file that is in the folder.
fn keep_other_maps_settings(project_file: &mut Value, earlier: &Value) {
    if earlier["defaultMap"] != project_file["defaultMap"] {
        for key in ["defaultMap", "playerCharacters"] {
            project_file[key] = earlier[key].clone();
        }
    }
    let lists = [earlier, &*project_file].into_iter().filter_map(|file| file["npcSprites"].as_array());
    let sheets: BTreeSet<String> =
        lists.flatten().filter_map(|name| name.as_str().map(String::from)).collect();
    project_file["npcSprites"] = sheets.into_iter().collect();
}

/// One entry of `dynamicLayers`.
fn layer_json(
    layer: &Layer,
    render_order: i64,
    map: &Map,
    atlas: Rc<ExportAtlas>,
    structures: Indices,
) -> LazyJson {
    let lists = CellListWriter(map.settings.cells());
    let cells = map.cells(layer.id);
    let tile_id = move |cell: Cell, rare: Option<&RareCell>| {
        cell.tile().map(|tile| atlas.id(tile)).or_else(|| preserved(&rare?.unknown, "tile")?.as_i64())
    };
    let degrees = |cell: Cell, rare: Option<&RareCell>| {
        let quarter_turns = f32::from(cell.orientation().turns) * 90.0;
        Some(f64::from(rare.and_then(|rare| rare.angle).unwrap_or(quarter_turns)))
    };
    let always = [
        ("tiles", lists.sparse(cells, -1, tile_id)),
        ("rotation", lists.sparse(cells, 0.0, degrees)),
        ("flipX", lists.set(cells, |cell| cell.orientation().flip_x)),
        ("flipY", lists.set(cells, |cell| cell.orientation().flip_y)),
        ("ySortPlus", lists.set(cells, |cell| cell.y_sort_plus() == Some(true))),
        ("ySortMinus", lists.set(cells, Cell::y_sort_minus)),
        ("stance", lists.sparse(cells, 0, |cell, _| Some(cell.stance()? as u8))),
        ("noProjection", lists.set(cells, |cell| cell.stance() == Some(Stance::Structure))),
    ];
    let unless_empty = [
        ("elevationRole", lists.sparse(cells, 0, |cell, _| Some(cell.role()? as u8))),
        ("structureId", lists.sparse(cells, -1, move |_, rare| Some(structures.get(rare?.structure?)))),
    ];
    LazyJson::object(
        json!({"name": layer.name, "renderOrder": render_order, "isBackground": layer.role != LayerRole::Foreground}),
        always.into_iter().chain(unless_empty.into_iter().filter(|(_, list)| !list.has_no_keys())),
    )
}

/// One entry of `animatedTiles`. Frame ids that the import preserved are written as they were read.
fn animation_json(animation: &MapAnimation, atlas: &ExportAtlas) -> Value {
    let frames = preserved(&animation.unknown, "frames")
        .cloned()
        .unwrap_or_else(|| animation.frames.iter().map(|tile| atlas.id(*tile)).collect());
    json!({"frameDuration": f64::from(animation.seconds), "frames": frames})
}
