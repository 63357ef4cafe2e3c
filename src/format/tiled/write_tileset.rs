//! The TSJ files of an export, with their images and their linear ids.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::write::{carried, hex, joined, outline, properties};
use super::{extras, tilesets, wang};
use crate::format::storage::bundle::Bundle;
use crate::format::storage::project_storage;
use crate::model::art::tileset::{Tile, Tileset};
use crate::model::color::Rgb;
use crate::model::map::Map;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::project::Project;

/// The images that have been copied, by their names in the project.
pub struct Images<'a> {
    project: &'a Project,
    bundle: &'a mut Bundle,
    names: BTreeMap<String, String>,
}

impl<'a> Images<'a> {
    pub fn new(project: &'a Project, bundle: &'a mut Bundle) -> Self {
        Self { project, bundle, names: BTreeMap::new() }
    }

    /// It gives the copy's name. Tiled reads PNG on every system, so that is what it gets.
    pub fn copy(&mut self, name: &str) -> String {
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        self.names
            .entry(name.into())
            .or_insert_with(|| match self.project.images.get(name) {
                Some(image) if image.file.starts_with(b"\x89PNG") => {
                    let copy = self.bundle.reserve("images", &stem, ".png");
                    self.bundle.put(&copy, image.file.clone());
                    copy
                }
                Some(image) => self.bundle.add_picture("images", &stem, image.pixels.clone()),
                None => {
                    self.bundle.note(format!("{name} is missing, and so is missing from the export too"));
                    project_storage::fresh_image_name(Path::new(name), &[])
                }
            })
            .clone()
    }
}

/// Each tileset's first id and its columns.
#[derive(Default)]
pub struct Numbers(BTreeMap<TilesetId, (u32, u32)>);

impl Numbers {
    /// A tile right of its image has none.
    pub fn global(&self, tile: TileRef) -> Option<u32> {
        let (first, columns) = self.0.get(&tile.tileset)?;
        (u32::from(tile.column) < *columns)
            .then(|| first + u32::from(tile.row) * columns + u32::from(tile.column))
    }
}

/// Writes every tileset, and gives the map's list of them.
pub fn all(project: &Project, map: &Map, images: &mut Images) -> Result<(Numbers, Vec<Value>), String> {
    let cells = map.tiles.values().flat_map(|cells| cells.cells()).filter_map(|(_, cell)| cell.tile());
    let mut farthest = BTreeMap::<TilesetId, [u32; 2]>::new();
    for tile in
        cells.chain(map.items.objects.values().filter_map(|object| Some(object.sprite.as_ref()?.tile)))
    {
        let own = farthest.entry(tile.tileset).or_default();
        *own = [own[0].max(u32::from(tile.column) + 1), own[1].max(u32::from(tile.row) + 1)];
    }
    let (mut numbers, mut list, mut first) = (Numbers::default(), Vec::new(), 1_u32);
    for (id, tileset) in &project.tilesets {
        let used = farthest.remove(id).unwrap_or_default();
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
        let (name, json) = (
            images.bundle.reserve("", &tileset.name, ".tsj"),
            write(project, (*id, tileset), [columns, rows], images),
        );
        images.bundle.put_json(&name, json);
        numbers.0.insert(*id, (first, columns));
        list.push(json!({"firstgid": first, "source": name}));
        first = columns
            .checked_mul(rows.max(used[1]))
            .and_then(|count| first.checked_add(count.max(1)))
            .filter(|next| *next < 1 << 28)
            .ok_or("the tilesets have more tiles than Tiled's ids can count")?;
    }
    farthest
        .keys()
        .for_each(|id| images.bundle.note(format!("tileset {id} is missing, and its tiles are left out")));
    Ok((numbers, list))
}

fn write(
    project: &Project,
    (id, tileset): (TilesetId, &Tileset),
    [columns, rows]: [u32; 2],
    images: &mut Images,
) -> Value {
    let mut tileset = tileset.clone();
    tileset.surface_paths_mut().for_each(|name| *name = images.copy(name));
    let id_of = |column: u16, row: u16| u32::from(row) * columns + u32::from(column);
    // Wang sets are numbered as they come, and have no seed.
    let are_sets_plain =
        (1..).zip(&tileset.terrain_sets).all(|(number, set)| set.id == number && set.seed == 0);
    let convert = |tile: &Tile| {
        let (art, kind_of) = (project.cutout(TileRef::new(id, tile.column, tile.row)), |id: u32| {
            tileset.terrain_sets.iter().find(|set| set.id == id).map(|set| set.kind).unwrap_or_default()
        });
        let are_marks_plain = are_sets_plain
            && tile.terrains.iter().all(|own| wang::with_middle(own.marks, kind_of(own.set)) == own.marks);
        let mut stowed = extras::stowed(tile, &Tile::default(), |key| {
            matches!(key, "stance" | "elevationRole" | "material" | "light" | "surfaces")
                || (key == "terrains" && !are_marks_plain)
        });
        let size = art.as_ref().map_or([tileset.tile_width, tileset.tile_height], |art| art.size);
        stowed.extend(extras::stowed(
            &json!({"collision": tile.collision}),
            &json!({"collision": tilesets::is_blocked(&tile.shapes, size)}),
            |_| true,
        ));
        let image = tile.image.as_ref().map(|name| match art.as_ref().filter(|_| tile.crop.is_some()) {
            Some(art) => images.bundle.add_picture(
                "images",
                &format!("{} {}", tileset.name, tile.column),
                art.pixels(),
            ),
            None => images.copy(name),
        });
        let shapes: Vec<_> = tile
            .shapes
            .iter()
            .zip(1..)
            .map(|(shape, id)| {
                joined(
                    outline(shape, id),
                    json!({"properties": properties(&shape.properties, &BTreeMap::new())}),
                )
            })
            .collect();
        let frames = tile.animation.iter().map(|frame| json!({"tileid": id_of(frame.column, frame.row), "duration": (frame.seconds * 1000.0).round() as u32}));
        joined(
            carried(&tile.unknown),
            json!({
            "id": id_of(tile.column, tile.row), "type": Some(&tile.kind).filter(|kind| !kind.is_empty()), "probability": (tile.weight != 1.0).then_some(tile.weight),
            "imagewidth": image.as_ref().map(|_| size[0]), "imageheight": image.as_ref().map(|_| size[1]), "image": image, "animation": frames.collect::<Vec<_>>(),
            "objectgroup": (!shapes.is_empty()).then(|| json!({"type": "objectgroup", "name": "", "draworder": "index", "opacity": 1, "visible": true, "x": 0, "y": 0, "objects": shapes})),
            "properties": properties(tile.properties.iter().chain(&stowed), &BTreeMap::new()),
            }),
        )
    };
    let tiles: Vec<Value> = tileset
        .tiles
        .iter()
        .filter(|tile| u32::from(tile.column) < columns)
        .map(convert)
        .filter(|tile| tile.as_object().is_some_and(|keys| keys.len() > 1))
        .collect();
    let stowed = extras::stowed(&tileset, &Tileset::default(), |key| {
        matches!(key, "bodies" | "cliffs" | "surfaces") || (key == "terrainSets" && !are_sets_plain)
    });
    let size = tileset.image.as_ref().and_then(|name| project.images.get(name)).map(|image| image.size());
    joined(
        carried(&tileset.unknown),
        json!({
        "type": "tileset", "version": "1.8", "name": tileset.name, "tilewidth": tileset.tile_width, "tileheight": tileset.tile_height, "margin": tileset.margin, "spacing": tileset.spacing,
        "columns": if tileset.image.is_some() { columns } else { 0 }, "tilecount": if tileset.image.is_some() { columns.saturating_mul(rows) } else { tiles.len() as u32 },
        "image": tileset.image.as_ref().map(|name| images.copy(name)), "imagewidth": size.map(|size| size[0]), "imageheight": size.map(|size| size[1]),
        "transparentcolor": tileset.color_key.map(|key| hex(Rgb::from_bytes(key))), "tileoffset": (tileset.offset != [0.0; 2]).then(|| json!({"x": tileset.offset[0].round() as i32, "y": tileset.offset[1].round() as i32})),
        "wangsets": wang::write(&tileset, |tile| id_of(tile.column, tile.row)), "tiles": tiles, "properties": properties(tileset.properties.iter().chain(&stowed), &BTreeMap::new()),
        }),
    )
}
