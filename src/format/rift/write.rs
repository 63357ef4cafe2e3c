//! A map as Rift's, with its project file and its atlas. Every cell must say all that it is, and every tile
//! must have the map's size.

use std::collections::BTreeMap;

use image::{RgbaImage, imageops};
use serde_json::{Map as Keys, Value, json};

use super::project::PROJECT_FILE;
use super::write_items;
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::model::art::image::Cutout;
use crate::model::id::Id;
use crate::model::items::item::in_order;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, RareCell, Stance, TileRef, TilesetId};
use crate::model::map::grid::{Grid, GridCell};
use crate::model::map::layer::{Layer, LayerKind, LayerRole};
use crate::model::project::Project;
use crate::model::space::CellRect;
use crate::model::unknown::Unknown;

/// A value that the import carried.
pub fn kept<'a>(unknown: &'a Unknown, key: &str) -> Option<&'a Value> {
    unknown.0.get("rift")?.get(key)
}

/// The columns of the atlas that a project was imported with.
pub fn atlas_columns(project: &Project) -> Option<u32> {
    kept(&project.settings.unknown, "atlasColumns")?
        .as_u64()?
        .try_into()
        .ok()
        .filter(|columns| (1..=16384).contains(columns))
}

/// The tilesets, stacked.
struct Stack {
    columns: u32,
    first_rows: BTreeMap<TilesetId, u32>,
    files: Vec<String>,
}

impl Stack {
    fn of(project: &Project, map: &Map, bundle: &mut Bundle) -> Self {
        let (width, height) = (map.settings.tile_width, map.settings.tile_height);
        let sheets: Vec<_> = project
            .tilesets
            .iter()
            .filter_map(|(id, tileset)| {
                Some((
                    *id,
                    &tileset.name,
                    Cutout::whole(project.images.get(tileset.image.as_ref()?)?, tileset.color_key),
                ))
            })
            .collect();
        let widest = sheets.iter().map(|(.., sheet)| sheet.size[0] / width).max().unwrap_or(0);
        let (mut stack, mut row) = (
            Self {
                columns: widest.max(atlas_columns(project).unwrap_or(1)),
                first_rows: BTreeMap::new(),
                files: Vec::new(),
            },
            0,
        );
        for (id, name, sheet) in sheets.iter().filter(|(.., sheet)| sheet.size[1] >= height) {
            // Each ends on a whole tile, and all have four channels.
            let mut pixels = RgbaImage::new(
                if widest < stack.columns { stack.columns * width } else { sheet.size[0] },
                sheet.size[1] / height * height,
            );
            imageops::replace(&mut pixels, &sheet.pixels(), 0, 0);
            stack.first_rows.insert(*id, row);
            row += pixels.height() / height;
            stack.files.push(bundle.add_picture("tilesets", name, pixels));
        }
        if stack.files.is_empty() {
            stack.files.push(bundle.add_picture("tilesets", "blank", RgbaImage::new(width, height)));
        }
        stack
    }

    fn id(&self, tile: TileRef) -> i64 {
        let row = self.first_rows.get(&tile.tileset).filter(|_| u32::from(tile.column) < self.columns);
        row.map_or(-1, |row| {
            (i64::from(*row) + i64::from(tile.row)) * i64::from(self.columns) + i64::from(tile.column)
        })
    }
}

/// Rift's lists of cells.
#[derive(Clone, Copy)]
struct Lists(CellRect);

impl Lists {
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

    /// Values that are `usual` are left out.
    fn sparse<T: GridCell, V: PartialEq + Into<Value>>(
        self,
        grid: &Grid<T>,
        usual: V,
        value: impl Fn(T, Option<&T::Rare>) -> Option<V>,
    ) -> Value {
        self.entries(grid, |cell, rare| value(cell, rare).filter(|value| *value != usual))
            .into_iter()
            .map(|(index, value)| (index.to_string(), value.into()))
            .collect::<Keys<_, _>>()
            .into()
    }
}

/// The place of an id in a list. One that names nothing keeps the number that it was read as.
fn place_of(ids: &[Id], id: Id) -> i64 {
    ids.iter()
        .position(|own| *own == id)
        .map(|place| place as i64)
        .or(i32::try_from(id.0).ok().map(|id| i64::from(id) - 1).filter(|place| *place >= ids.len() as i64))
        .unwrap_or(-1)
}

/// Each layer with its render order, in Rift's list: as they were read, or else with ground layers in the first two
/// places and no others there.
fn listed(map: &Map, bundle: &mut Bundle) -> Vec<(Layer, i64)> {
    let layers = map
        .settings
        .all_layers()
        .into_iter()
        .map(|nested| nested.layer)
        .filter(|layer| layer.kind == LayerKind::Tiles);
    let number = |layer: &Layer, key| kept(&layer.unknown, key)?.as_i64();
    let mut layers: Vec<(Layer, i64)> =
        layers.map(|layer| (layer.clone(), number(layer, "renderOrder").unwrap_or(i64::MIN))).collect();
    let is_as_read = layers.iter().all(|(layer, _)| {
        number(layer, "position").is_some_and(|place| {
            layer.role == LayerRole::Foreground || (layer.role == LayerRole::Ground) == (place < 2)
        })
    });
    if is_as_read && layers.is_sorted_by_key(|(_, order)| *order) {
        layers.sort_by_key(|(layer, _)| number(layer, "position"));
        return layers;
    }
    layers.iter_mut().zip(0..).for_each(|((_, order), place)| *order = 10 * place);
    layers.sort_by_key(|(layer, _)| layer.role != LayerRole::Ground);
    let grounds = layers.iter().filter(|(layer, _)| layer.role == LayerRole::Ground).count();
    layers.splice(
        grounds..grounds,
        (grounds..2).map(|place| {
            (Layer { id: Id(u64::MAX), name: "Ground".into(), ..Layer::default() }, place as i64 - 10)
        }),
    );
    if grounds > 2 {
        bundle.note(
            "Rift has two ground layers, so on a deck's cells it draws the others over a walker beneath",
        );
    }
    layers
}

pub fn write(project: &Project, map: &Map, bundle: &mut Bundle) {
    let (settings, lists) = (&map.settings, Lists(map.settings.cells()));
    bundle.put(PROJECT_FILE, Vec::new());
    bundle.main = bundle.reserve("", &settings.name, ".json");
    let stack = Stack::of(project, map, bundle);
    let structures: Vec<Id> = in_order(&map.items.structures).iter().map(|own| own.id).collect();
    let animations: Vec<Id> = settings.animations.iter().map(|own| own.id).collect();
    let layers = listed(map, bundle);
    let convert = |(layer, order): &(Layer, i64)| {
        let cells = map.cells(layer.id);
        let id = |cell: Cell, rare: Option<&RareCell>| {
            cell.tile().map(|tile| stack.id(tile)).or_else(|| kept(&rare?.unknown, "tile")?.as_i64())
        };
        let mut json = json!({
        "name": layer.name, "renderOrder": order, "isBackground": layer.role != LayerRole::Foreground,
        "tiles": lists.sparse(cells, -1, id),
        "rotation": lists.sparse(cells, 0.0, |cell, rare| Some(f64::from(rare.and_then(|rare| rare.angle).unwrap_or(f32::from(cell.orientation().turns) * 90.0)))),
        "flipX": lists.set(cells, |cell| cell.orientation().flip_x), "flipY": lists.set(cells, |cell| cell.orientation().flip_y),
        "ySortPlus": lists.set(cells, |cell| cell.y_sort_plus() == Some(true)), "ySortMinus": lists.set(cells, Cell::y_sort_minus),
        "stance": lists.sparse(cells, 0, |cell, _| Some(cell.stance()? as u8)), "noProjection": lists.set(cells, |cell| cell.stance() == Some(Stance::Structure)),
        });
        write_items::add_if_any(
            &mut json,
            "elevationRole",
            lists.sparse(cells, 0, |cell, _| Some(cell.role()? as u8)),
        );
        write_items::add_if_any(
            &mut json,
            "structureId",
            lists.sparse(cells, -1, |_, rare| Some(place_of(&structures, rare?.structure?))),
        );
        json
    };
    let frames = settings.animations.iter().map(|own| json!({"frameDuration": f64::from(own.seconds), "frames": kept(&own.unknown, "frames").cloned().unwrap_or_else(|| own.frames.iter().map(|tile| stack.id(*tile)).collect())}));
    let mut json = json!({
    "width": lists.0.width, "height": lists.0.height, "tileWidth": settings.tile_width, "tileHeight": settings.tile_height,
    "dynamicLayers": progress::each("Writing layers", &layers).map(convert).collect::<Value>(), "animatedTiles": frames.collect::<Value>(),
    "layerAnimationMaps": layers.iter().map(|(layer, _)| lists.sparse(map.cells(layer.id), -1, |_, rare| Some(place_of(&animations, rare?.animation?)))).collect::<Value>(),
    "collision": lists.set(&map.ground, |ground| ground.collision == Some(true)), "navigation": lists.set(&map.ground, |ground| ground.navigation),
    "elevation": lists.sparse(&map.ground, 0, |ground, _| Some(ground.elevation)), "cornerCutBlocked": lists.sparse(&map.ground, 0, |ground, _| Some(ground.corners)),
    });
    progress::begin("Writing the map", || 0);
    let mut project_file = json!({"formatVersion": 1, "defaultMap": bundle.main, "tileWidth": settings.tile_width, "tileHeight": settings.tile_height, "tilesets": stack.files});
    write_items::add(project, map, [&mut json, &mut project_file], bundle);
    bundle.put_json(PROJECT_FILE, project_file);
    bundle.put_json(&bundle.main.clone(), json);
}
