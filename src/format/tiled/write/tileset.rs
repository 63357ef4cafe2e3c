//! Exports tilesets as TSJ files, and numbers their tiles.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::images::ImageCopier;
use super::json::{hex, merge, object_json, preserved_keys, properties};
use super::wang;
use crate::format::tiled::collision::is_blocked;
use crate::format::tiled::extra_properties::encode_fields;
use crate::format::tiled::gid::flags_of;
use crate::format::tiled::wang_id::with_inferred_centre;
use crate::model::art::tileset::{Frame, Tile, Tileset};
use crate::model::color::Rgb;
use crate::model::items::object::Object;
use crate::model::map::Map;
use crate::model::map::cell::Cell;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::project::Project;
use crate::model::property::Property;

/// The first global tile id and the number of columns of each exported tileset.
#[derive(Default)]
pub struct GidTable(BTreeMap<TilesetId, (u32, u32)>);

impl GidTable {
    /// A cell's global id with its flags, or 0 for none.
    pub fn for_cell(&self, cell: Cell) -> u32 {
        cell.tile().and_then(|tile| self.global(tile)).map_or(0, |id| id | flags_of(cell.orientation()))
    }

    /// A tile's global id. A tile that lies to the right of its tileset's image has none.
    fn global(&self, tile: TileRef) -> Option<u32> {
        let (first, columns) = self.0.get(&tile.tileset)?;
        (u32::from(tile.column) < *columns)
            .then(|| first + u32::from(tile.row) * columns + u32::from(tile.column))
    }
}

/// Writes every tileset, and returns their numbering and the entries of the map's `tilesets` list.
pub fn write_tilesets(
    project: &Project,
    map: &Map,
    images: &mut ImageCopier,
) -> Result<(GidTable, Vec<Value>), String> {
    let mut extents = used_extents(map);
    let mut gids = GidTable::default();
    let mut list = Vec::new();
    let mut first = 1_u32;
    for (id, tileset) in &project.tilesets {
        let used = extents.remove(id).unwrap_or_default();
        let [columns, rows] = match tileset.image.as_ref().map(|name| project.images.get(name)) {
            Some(Some(image)) => tileset.grid_in(image.size()),
            _ => tileset.tiles.iter().fold(used, |most, tile| {
                [most[0].max(u32::from(tile.column) + 1), most[1].max(u32::from(tile.row) + 1)]
            }),
        };
        if used[0] > columns {
            images.bundle.note(format!(
                "tiles right of the image of tileset \"{}\" have no id in Tiled, and are left out",
                tileset.name
            ));
        }
        // Another map's tile ids stay valid for as long as the tileset has the same columns and rows.
        let source = format!("{id} {:?} {columns}x{rows}", tileset.image);
        let name = images.bundle.reserve_shared("", &tileset.name, ".tsj", source);
        let json = tileset_json(project, (*id, tileset), [columns, rows], images);
        images.bundle.put_json(&name, json);
        gids.0.insert(*id, (first, columns));
        list.push(json!({"firstgid": first, "source": name}));
        first = columns
            .checked_mul(rows.max(used[1]))
            .and_then(|count| first.checked_add(count.max(1)))
            .filter(|next| *next < 1 << 28)
            .ok_or("the tilesets have more tiles than Tiled's ids can count")?;
    }
    extents
        .keys()
        .for_each(|id| images.bundle.note(format!("tileset {id} is missing, and its tiles are left out")));
    Ok((gids, list))
}

/// The content of one TSJ file. The images that it names are added to the export.
fn tileset_json(
    project: &Project,
    (id, tileset): (TilesetId, &Tileset),
    [columns, rows]: [u32; 2],
    images: &mut ImageCopier,
) -> Value {
    let mut tileset = tileset.clone();
    tileset.surface_paths_mut().for_each(|name| *name = images.copy(name));
    let tiles: Vec<Value> = tileset
        .tiles
        .iter()
        .filter(|tile| u32::from(tile.column) < columns)
        .map(|tile| tile_json(project, (id, &tileset), tile, columns, images))
        .filter(|tile| tile.as_object().is_some_and(|keys| keys.len() > 1))
        .collect();
    let extras = encode_fields(&tileset, &Tileset::default(), |key| {
        matches!(key, "bodies" | "cliffs" | "surfaces") || (key == "terrainSets" && !fits_wang_sets(&tileset))
    });
    let is_sheet = tileset.image.is_some();
    let size = tileset.image.as_ref().and_then(|name| project.images.get(name)).map(|image| image.size());
    let [offset_x, offset_y] = tileset.offset.map(|px| px.round() as i32);
    let json = json!({
        "type": "tileset",
        "version": "1.8",
        "name": tileset.name,
        "tilewidth": tileset.tile_width,
        "tileheight": tileset.tile_height,
        "margin": tileset.margin,
        "spacing": tileset.spacing,
        "columns": if is_sheet { columns } else { 0 },
        "tilecount": if is_sheet { columns.saturating_mul(rows) } else { tiles.len() as u32 },
        "image": tileset.image.as_ref().map(|name| images.copy(name)),
        "imagewidth": size.map(|size| size[0]),
        "imageheight": size.map(|size| size[1]),
        "transparentcolor": tileset.color_key.map(|key| hex(Rgb::from_bytes(key))),
        "tileoffset": (tileset.offset != [0.0; 2]).then(|| json!({"x": offset_x, "y": offset_y})),
        "wangsets": wang::write(&tileset, |tile| local_id(tile.column, tile.row, columns)),
        "tiles": tiles,
        "properties": properties(tileset.properties.iter().chain(&extras), &BTreeMap::new()),
    });
    merge(preserved_keys(&tileset.unknown), json)
}

/// Tiled's id of a tile within its tileset.
fn local_id(column: u16, row: u16, columns: u32) -> u32 {
    u32::from(row) * columns + u32::from(column)
}

/// Whether Wang sets can express all of a tileset's terrain sets. Wang sets are numbered in order, and have
/// no seed.
fn fits_wang_sets(tileset: &Tileset) -> bool {
    (1..).zip(&tileset.terrain_sets).all(|(number, set)| set.id == number && set.seed == 0)
}

/// One entry of a tileset's `tiles`. A cropped picture is added to the export as an image of its own.
fn tile_json(
    project: &Project,
    (id, tileset): (TilesetId, &Tileset),
    tile: &Tile,
    columns: u32,
    images: &mut ImageCopier,
) -> Value {
    let art = project.cutout(TileRef::new(id, tile.column, tile.row));
    let size = art.as_ref().map_or([tileset.tile_width, tileset.tile_height], |art| art.size);
    let extras = tile_extras(tileset, tile, size);
    let image = tile.image.as_ref().map(|name| match art.as_ref().filter(|_| tile.crop.is_some()) {
        Some(art) => {
            let text = format!("{} {}", tileset.name, tile.column);
            images.bundle.add_shared_picture("images", &text, &format!("{id} {}", tile.column), art.pixels())
        }
        None => images.copy(name),
    });
    let frame_json = |frame: &Frame| {
        let milliseconds = (frame.seconds * 1000.0).round() as u32;
        json!({"tileid": local_id(frame.column, frame.row, columns), "duration": milliseconds})
    };
    let json = json!({
        "id": local_id(tile.column, tile.row, columns),
        "type": Some(&tile.kind).filter(|kind| !kind.is_empty()),
        "probability": (tile.weight != 1.0).then_some(tile.weight),
        "imagewidth": image.as_ref().map(|_| size[0]),
        "imageheight": image.as_ref().map(|_| size[1]),
        "image": image,
        "animation": tile.animation.iter().map(frame_json).collect::<Vec<_>>(),
        "objectgroup": (!tile.shapes.is_empty()).then(|| shapes_json(&tile.shapes)),
        "properties": properties(tile.properties.iter().chain(&extras), &BTreeMap::new()),
    });
    merge(preserved_keys(&tile.unknown), json)
}

/// The `lamplight:` properties of a tile: the settings that an import could not work out from Tiled's own
/// keys.
fn tile_extras(tileset: &Tileset, tile: &Tile, size: [u32; 2]) -> Vec<Property> {
    let kind_of = |id: u32| {
        tileset.terrain_sets.iter().find(|set| set.id == id).map(|set| set.kind).unwrap_or_default()
    };
    let fits_wang_ids = fits_wang_sets(tileset)
        && tile
            .terrains
            .iter()
            .all(|entry| with_inferred_centre(entry.marks, kind_of(entry.set)) == entry.marks);
    let mut extras = encode_fields(tile, &Tile::default(), |key| {
        matches!(key, "stance" | "elevationRole" | "material" | "light" | "surfaces")
            || (key == "terrains" && !fits_wang_ids)
    });
    let inferred = json!({"collision": is_blocked(&tile.shapes, size)});
    extras.extend(encode_fields(&json!({"collision": tile.collision}), &inferred, |_| true));
    extras
}

/// A tile's collision shapes as an object group.
fn shapes_json(shapes: &[Object]) -> Value {
    let shape_json = |(shape, id): (&Object, u64)| {
        merge(object_json(shape, id), json!({"properties": properties(&shape.properties, &BTreeMap::new())}))
    };
    let objects: Vec<Value> = shapes.iter().zip(1..).map(shape_json).collect();
    json!({
        "type": "objectgroup",
        "name": "",
        "draworder": "index",
        "opacity": 1,
        "visible": true,
        "x": 0,
        "y": 0,
        "objects": objects,
    })
}

/// For each tileset that a map uses, the number of columns and rows that its tiles reach.
fn used_extents(map: &Map) -> BTreeMap<TilesetId, [u32; 2]> {
    let cells = map.tiles.values().flat_map(|cells| cells.cells()).filter_map(|(_, cell)| cell.tile());
    let mut extents = BTreeMap::<TilesetId, [u32; 2]>::new();
    for tile in
        cells.chain(map.items.objects.values().filter_map(|object| Some(object.sprite.as_ref()?.tile)))
    {
        let extent = extents.entry(tile.tileset).or_default();
        *extent = [extent[0].max(u32::from(tile.column) + 1), extent[1].max(u32::from(tile.row) + 1)];
    }
    extents
}
