//! Exports tilesets as files of their own or as parts of the map, and numbers their tiles.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::images::ImageCopier;
use super::json::{hex, merge, object_json, preserved_keys, versions};
use super::options::WriteOptions;
use super::properties::PropertyWriter;
use super::wang;
use crate::format::collision::fills_cell;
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
    options: WriteOptions,
    images: &mut ImageCopier,
) -> Result<(GidTable, Vec<Value>), String> {
    let mut extents = used_extents(map);
    let mut gids = GidTable::default();
    let mut list = Vec::new();
    let mut titles = BTreeSet::new();
    let mut first = 1_u32;
    for (id, tileset) in &project.tilesets {
        let used = extents.remove(id).unwrap_or_default();
        let grid @ [columns, rows] = grid_of(tileset, used, images);
        note_losses(tileset, grid, used, images);
        let mut json = tileset_json(project, (*id, tileset), grid, options, images);
        if options.embeds_tilesets {
            // Engines find an embedded tileset by its name.
            let numbered = (2..).map(|copy| format!("{} {copy}", tileset.name));
            json["name"] = [tileset.name.clone()]
                .into_iter()
                .chain(numbered)
                .find(|title| titles.insert(title.clone()))
                .into();
        } else {
            // Another map's tile ids stay valid for as long as the tileset has the same columns and rows.
            let source = format!("{id} {:?} {columns}x{rows}", tileset.image);
            // bevy_ecs_tiled finds the file by searching the map's text, and so cannot take `&amp;`.
            let title = if options.is_xml { tileset.name.replace('&', "and") } else { tileset.name.clone() };
            let name = images.bundle.reserve_shared("", &title, options.tileset_suffix(), source);
            json["type"] = "tileset".into();
            options.put(images.bundle, &name, merge(json, versions()).into());
            json = json!({"source": name});
        }
        gids.0.insert(*id, (first, columns));
        list.push(merge(json, json!({"firstgid": first})));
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

/// A tileset's columns and rows. If its image is missing they are those that its Tiled file declared, and failing that
/// as many as its tiles reach.
fn grid_of(tileset: &Tileset, used: [u32; 2], images: &ImageCopier) -> [u32; 2] {
    let declared = |key: &str| {
        preserved_keys(&tileset.unknown)[key].as_u64().and_then(|count| u32::try_from(count).ok())
    };
    let tiles = tileset.tiles.iter().map(|tile| [tile.column, tile.row].map(|index| u32::from(index) + 1));
    let reached = tiles.fold(used, |most, tile| [most[0].max(tile[0]), most[1].max(tile[1])]);
    match (
        tileset.image.as_ref().and_then(|name| images.size_of(name)),
        declared("columns").filter(|columns| *columns > 0),
    ) {
        (Some(size), _) => tileset.grid_in(size),
        (None, Some(columns)) => {
            [columns, declared("tilecount").unwrap_or(0).div_ceil(columns).max(reached[1])]
        }
        (None, None) => reached,
    }
}

fn note_losses(tileset: &Tileset, [columns, rows]: [u32; 2], used: [u32; 2], images: &mut ImageCopier) {
    let is_missing = tileset.image.as_ref().is_some_and(|name| images.size_of(name).is_none());
    for (applies, loss) in [
        (used[0] > columns, "tiles right of its image have no id in Tiled, and are left out"),
        (used[1] > rows, "the map uses tiles below its image, which some engines refuse"),
        (tileset.offset.iter().any(|px| px.fract() != 0.0), "its offset is rounded to whole pixels"),
        (
            is_missing && preserved_keys(&tileset.unknown)["columns"].is_null(),
            "the width of its missing image is not known, so export again once the image is back",
        ),
    ] {
        if applies {
            images.bundle.note(format!("tileset \"{}\": {loss}", tileset.name));
        }
    }
}

/// The JSON of one tileset. The images that it names are added to the export.
fn tileset_json(
    project: &Project,
    (id, tileset): (TilesetId, &Tileset),
    [columns, rows]: [u32; 2],
    options: WriteOptions,
    images: &mut ImageCopier,
) -> Value {
    let properties = &PropertyWriter { lists_members: options.is_xml, ..PropertyWriter::default() };
    let mut tileset = tileset.clone();
    tileset.surface_paths_mut().for_each(|name| *name = images.copy(name));
    let tiles: Vec<Value> = tileset
        .tiles
        .iter()
        .filter(|tile| u32::from(tile.column) < columns)
        .map(|tile| tile_json(project, (id, &tileset), tile, columns, properties, images))
        .filter(|tile| tile.as_object().is_some_and(|keys| keys.len() > 1))
        .collect();
    let extras = encode_fields(&tileset, &Tileset::default(), |key| {
        matches!(key, "bodies" | "cliffs" | "surfaces") || (key == "terrainSets" && !fits_wang_sets(&tileset))
    });
    let is_sheet = tileset.image.is_some();
    let size = tileset
        .image
        .as_ref()
        .map(|name| image_size(&tileset, [columns, rows], images.size_of(name), options));
    let largest = |key: &str, own: u32| {
        tiles.iter().filter_map(|tile| tile[key].as_u64()).max().filter(|_| !is_sheet).unwrap_or(own.into())
    };
    let [offset_x, offset_y] = tileset.offset.map(|px| px.round() as i32);
    let json = json!({
        "name": tileset.name,
        "tilewidth": largest("imagewidth", tileset.tile_width),
        "tileheight": largest("imageheight", tileset.tile_height),
        "margin": tileset.margin,
        "spacing": tileset.spacing,
        "columns": if is_sheet { columns } else { 0 },
        "tilecount": if is_sheet { columns.saturating_mul(rows) } else { tiles.len() as u32 },
        "image": tileset.image.as_ref().map(|name| images.copy_changed(name, tileset.color_key, size)),
        "imagewidth": size.map(|size| size[0]),
        "imageheight": size.map(|size| size[1]),
        "transparentcolor": tileset.color_key.map(|key| hex(Rgb::from_bytes(key))),
        "tileoffset": (tileset.offset != [0.0; 2]).then(|| json!({"x": offset_x, "y": offset_y})),
        "wangsets": wang::write(&tileset, properties, |tile| local_id(tile.column, tile.row, columns)),
        "tiles": tiles,
        "properties": properties.write(tileset.properties.iter().chain(&extras)),
    });
    // Phaser needs a collection's list of tiles even when it is empty.
    let required = if is_sheet { json!({}) } else { json!({"tiles": []}) };
    merge(merge(required, preserved_keys(&tileset.unknown)), json)
}

/// The size that a sheet is exported at. Phaser counts the columns wrongly unless the sheet is whole tiles with the
/// margin on both sides, so an embedded tileset's sheet is fitted to that.
fn image_size(
    tileset: &Tileset,
    grid: [u32; 2],
    actual: Option<[u32; 2]>,
    options: WriteOptions,
) -> [u32; 2] {
    let fitted = [(grid[0], tileset.tile_width), (grid[1], tileset.tile_height)].map(|(count, side)| {
        count
            .saturating_mul(side + tileset.spacing)
            .saturating_add(2 * tileset.margin)
            .saturating_sub(tileset.spacing)
            .max(1)
    });
    let is_fitted = options.embeds_tilesets && !options.is_xml && tileset.grid_in(fitted) == grid;
    actual.filter(|_| !is_fitted).unwrap_or(fitted)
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
    properties: &PropertyWriter,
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
        None => images.copy_changed(name, tileset.color_key, None),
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
        "objectgroup": (!tile.shapes.is_empty()).then(|| shapes_json(&tile.shapes, properties)),
        "properties": properties.write(tile.properties.iter().chain(&extras)),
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
        matches!(
            key,
            "stance"
                | "elevationRole"
                | "steps"
                | "material"
                | "blades"
                | "shapesBlock"
                | "light"
                | "surfaces"
                | "castsNoShadow"
        ) || (key == "terrains" && !fits_wang_ids)
    });
    let inferred = json!({"collision": fills_cell(tile, size)});
    extras.extend(encode_fields(&json!({"collision": tile.collision}), &inferred, |_| true));
    extras
}

/// A tile's collision shapes as an object group.
fn shapes_json(shapes: &[Object], properties: &PropertyWriter) -> Value {
    let shape_json = |(shape, id): (&Object, u64)| {
        merge(object_json(shape, id), json!({"properties": properties.write(&shape.properties)}))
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
