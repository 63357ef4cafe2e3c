//! Exports a map as a TMJ file, with a TSJ file for each tileset. All tile layers must use the map's grid.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use base64::Engine;
use serde_json::{Value, json};

use super::images::ImageCopier;
use super::json::{hex, merge, object_json, preserved_keys, properties};
use super::tileset::{GidTable, write_tilesets};
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::format::tiled::extra_properties::encode_fields;
use crate::format::tiled::gid::flags_of;
use crate::format::tiled::marker_objects::marker_layer;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::item::in_order;
use crate::model::items::object::Object;
use crate::model::map::cell::{Cell, Orientation};
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::map::{Map, MapSettings};
use crate::model::project::Project;
use crate::model::property::{Property, PropertyKind};
use crate::model::space::{CellPos, CellRect};

/// Layers with more cells than this are compressed.
const MAX_UNCOMPRESSED_CELLS: u64 = 128 * 128;
const CHUNK: i32 = 16;

/// The id that each layer or object gets in Tiled, whose ids have 31 bits. Ids that fit are kept, and the
/// others get new ones.
fn assign_ids(ids: Vec<Id>) -> BTreeMap<Id, u64> {
    let kept: BTreeSet<u64> = ids.iter().map(|id| id.0).filter(|id| (1..1 << 30).contains(id)).collect();
    let mut fresh = kept.last().copied().unwrap_or(0) + 1..;
    ids.into_iter()
        .map(|id| (id, if kept.contains(&id.0) { id.0 } else { fresh.next().unwrap_or_default() }))
        .collect()
}

struct MapWriter<'a> {
    project: &'a Project,
    map: &'a Map,
    images: ImageCopier<'a>,
    gids: GidTable,
    layers: BTreeMap<Id, u64>,
    objects: BTreeMap<Id, u64>,
    is_infinite: bool,
}

/// Adds the map, its tilesets and their images to `bundle`.
pub fn write(project: &Project, map: &Map, bundle: &mut Bundle) -> Result<(), String> {
    let settings = &map.settings;
    let cells = map.settings.cells();
    bundle.main = bundle.reserve("", &settings.name, ".tmj");
    let mut images = ImageCopier::new(project, bundle);
    let (gids, tilesets) = write_tilesets(project, map, &mut images)?;
    let layers = assign_ids(settings.all_layers().iter().map(|nested| nested.layer.id).collect());
    let objects = assign_ids(in_order(&map.items.objects).iter().map(|object| object.id).collect());
    let [mut next_layer, mut next_object] =
        [&layers, &objects].map(|ids| ids.values().max().unwrap_or(&0) + 1);
    let mut writer = MapWriter {
        project,
        map,
        images,
        gids,
        layers,
        objects,
        is_infinite: settings.bounds.infinite || cells.first() != CellPos::default(),
    };
    let mut layers: Vec<Value> =
        progress::each("Writing layers", &settings.layers).map(|layer| writer.layer(layer)).collect();
    let (items, hidden) = marker_layer(map, |id| Id(writer.layers.get(&id).copied().unwrap_or_default()));
    if !items.is_empty() {
        let items: Vec<_> =
            items.iter().zip(next_object..).map(|(item, id)| writer.object(item, id)).collect();
        next_object += items.len() as u64;
        next_layer += 1;
        layers.push(merge(writer.layer(&hidden), json!({"id": next_layer - 1, "objects": items})));
    }
    let extras = encode_fields(settings, &MapSettings::default(), |key| {
        matches!(key, "start" | "indoors") || (key == "bounds" && writer.is_infinite)
    });
    let json = json!({
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": settings.render_order,
        "infinite": writer.is_infinite,
        "width": cells.width,
        "height": cells.height,
        "tilewidth": settings.tile_width,
        "tileheight": settings.tile_height,
        "nextlayerid": next_layer,
        "nextobjectid": next_object,
        "properties": properties(settings.properties.iter().chain(&extras), &writer.objects),
    });
    let mut json = merge(preserved_keys(&settings.unknown), json);
    (json["layers"], json["tilesets"]) = (layers.into(), tilesets.into());
    bundle.put_json(&bundle.main.clone(), json);
    Ok(())
}

impl MapWriter<'_> {
    fn layer(&mut self, layer: &Layer) -> Value {
        let mut content = match layer.kind {
            LayerKind::Group => {
                let layers: Vec<_> =
                    progress::each("Writing layers", &layer.layers).map(|inner| self.layer(inner)).collect();
                json!({"type": "group", "layers": layers})
            }
            LayerKind::Tiles => self.cells(layer.id),
            LayerKind::Objects => {
                let objects =
                    in_order(&self.map.items.objects).into_iter().filter(|object| object.layer == layer.id);
                let objects: Vec<_> =
                    objects.map(|object| self.object(object, self.objects[&object.id])).collect();
                json!({"type": "objectgroup", "objects": objects})
            }
            LayerKind::Image => json!({"type": "imagelayer", "image": ""}),
        };
        if let Some(image) = &layer.image {
            content = merge(
                content,
                json!({
                    "image": self.images.copy(&image.path),
                    "repeatx": image.repeat_x,
                    "repeaty": image.repeat_y,
                    "transparentcolor": image.color_key.map(|key| hex(Rgb::from_bytes(key))),
                }),
            );
        }
        let role =
            Property { value: json!(layer.role), ..Property::new("lamplight:role", PropertyKind::Text) };
        let settings = json!({
            "id": self.layers.get(&layer.id),
            "name": layer.name,
            "x": 0,
            "y": 0,
            "visible": layer.visible,
            "locked": layer.locked.then_some(true),
            "opacity": layer.opacity,
            "tintcolor": (layer.tint != Rgb::WHITE).then(|| hex(layer.tint)),
            "offsetx": layer.offset[0],
            "offsety": layer.offset[1],
            "parallaxx": layer.parallax[0],
            "parallaxy": layer.parallax[1],
            "properties": properties(layer.properties.iter().chain([&role]), &self.objects),
        });
        merge(merge(content, preserved_keys(&layer.unknown)), settings)
    }

    fn cells(&mut self, layer: Id) -> Value {
        let grid = self.map.cells(layer);
        let bounds = self.map.settings.cells();
        let is_compressed = bounds.area() > MAX_UNCOMPRESSED_CELLS;
        let data = |cells: CellRect| {
            let ids = cells.cells().map(|at| if bounds.contains(at) { self.gid_of(grid.get(at)) } else { 0 });
            if !is_compressed {
                return Value::from(ids.collect::<Vec<_>>());
            }
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            let compressed = encoder
                .write_all(&ids.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
                .and_then(|()| encoder.finish())
                .expect("memory can be written to");
            base64::prelude::BASE64_STANDARD.encode(compressed).into()
        };
        let mut json = json!({"type": "tilelayer", "width": bounds.width, "height": bounds.height});
        if self.is_infinite {
            let corners: BTreeSet<CellPos> = grid
                .cells()
                .filter(|(at, _)| bounds.contains(*at))
                .map(|(at, _)| at.offset(-at.x.rem_euclid(CHUNK), -at.y.rem_euclid(CHUNK)))
                .collect();
            let chunks = corners.into_iter().map(|at| {
                json!({
                    "x": at.x,
                    "y": at.y,
                    "width": CHUNK,
                    "height": CHUNK,
                    "data": data(CellRect::new(at.x, at.y, CHUNK as u32, CHUNK as u32)),
                })
            });
            (json["chunks"], json["startx"], json["starty"]) =
                (chunks.collect(), bounds.x.into(), bounds.y.into());
        } else {
            json["data"] = data(bounds);
        }
        merge(
            json,
            if is_compressed { json!({"encoding": "base64", "compression": "zlib"}) } else { json!({}) },
        )
    }

    fn gid_of(&self, cell: Cell) -> u32 {
        cell.tile().and_then(|tile| self.gids.global(tile)).map_or(0, |id| id | flags_of(cell.orientation()))
    }

    fn object(&mut self, object: &Object, id: u64) -> Value {
        let mut object = object.clone();
        object
            .actor
            .iter_mut()
            .flat_map(|actor| &mut actor.sheet)
            .for_each(|sheet| *sheet = self.images.copy(sheet));
        let extras = encode_fields(&object, &Object::default(), |key| key == "actor");
        let fields = self
            .project
            .settings
            .object_types
            .iter()
            .filter(|kind| kind.name == object.kind)
            .flat_map(|kind| &kind.fields);
        let cell = object.sprite.as_ref().map(|sprite| {
            Cell::new(sprite.tile).with_orientation(Orientation {
                flip_x: sprite.flip_x,
                flip_y: sprite.flip_y,
                turns: 0,
            })
        });
        merge(
            object_json(&object, id),
            json!({
                "gid": cell.map(|cell| self.gid_of(cell)),
                "properties": properties(fields.chain(&object.properties).chain(&extras), &self.objects),
            }),
        )
    }
}
