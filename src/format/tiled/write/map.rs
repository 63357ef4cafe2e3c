//! Exports a map as a TMJ file, with a TSJ file for each tileset. All tile layers must use the map's grid.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use base64::Engine;
use serde_json::{Value, json};

use super::images::ImageCopier;
use super::json::{hex, merge, preserved_keys, properties};
use super::objects::ObjectWriter;
use super::tileset::write_tilesets;
use crate::format::lazy_json::LazyJson;
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::format::tiled::extra_properties::encode_fields;
use crate::format::tiled::marker_objects::marker_layer;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::item::in_order;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::map::{Map, MapSettings};
use crate::model::project::Project;
use crate::model::property::{Property, PropertyKind};
use crate::model::space::{CellPos, CellRect};
use std::rc::Rc;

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
    objects: &'a Rc<ObjectWriter>,
    images: ImageCopier<'a>,
    is_infinite: bool,
}

/// Adds the map, its tilesets and their images to `bundle`.
pub fn write(project: &Project, map: Map, bundle: &mut Bundle) -> Result<(), String> {
    bundle.main = bundle.reserve("", &map.settings.name, ".tmj");
    let mut images = ImageCopier::new(project, bundle);
    let (gids, tilesets) = write_tilesets(project, &map, &mut images)?;
    let sheets = map.items.objects.values().filter_map(|object| object.actor.as_ref()?.sheet.as_ref());
    let objects = &Rc::new(ObjectWriter {
        gids,
        layer_ids: assign_ids(map.settings.all_layers().iter().map(|nested| nested.layer.id).collect()),
        object_ids: assign_ids(in_order(&map.items.objects).iter().map(|object| object.id).collect()),
        types: project.settings.object_types.clone(),
        sheets: sheets.map(|sheet| (sheet.clone(), images.copy(sheet))).collect(),
        map,
    });
    let settings = &objects.map.settings;
    let cells = settings.cells();
    let [mut next_layer, mut next_object] =
        [&objects.layer_ids, &objects.object_ids].map(|ids| ids.values().max().unwrap_or(&0) + 1);
    let mut writer = MapWriter {
        objects,
        images,
        is_infinite: settings.bounds.infinite || cells.first() != CellPos::default(),
    };
    let mut layers = writer.layers(&settings.layers);
    let marker_count = objects.markers().count() as u64;
    if marker_count > 0 {
        let hidden = merge(writer.layer_keys(&marker_layer()), json!({"id": next_layer}));
        layers.push(LazyJson::object(hidden, [("objects", objects.clone().marker_list(next_object))]));
        next_object += marker_count;
        next_layer += 1;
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
        "properties": properties(settings.properties.iter().chain(&extras), &objects.object_ids),
    });
    let lists = [("layers", LazyJson::List(layers)), ("tilesets", Value::from(tilesets).into())];
    bundle.put_json(
        &bundle.main.clone(),
        LazyJson::object(merge(preserved_keys(&settings.unknown), json), lists),
    );
    Ok(())
}

impl MapWriter<'_> {
    fn layers(&mut self, layers: &[Layer]) -> Vec<LazyJson> {
        let write = |layer: &Layer| {
            let members = match layer.kind {
                LayerKind::Group => Some(("layers", LazyJson::List(self.layers(&layer.layers)))),
                LayerKind::Objects => Some(("objects", self.objects.clone().objects_on(layer.id))),
                LayerKind::Tiles | LayerKind::Image => None,
            };
            LazyJson::object(self.layer_keys(layer), members)
        };
        progress::each("Writing layers", layers).map(write).collect()
    }

    /// A layer's JSON, without its objects or inner layers.
    fn layer_keys(&mut self, layer: &Layer) -> Value {
        let mut content = match layer.kind {
            LayerKind::Group => json!({"type": "group"}),
            LayerKind::Tiles => self.cells(layer.id),
            LayerKind::Objects => json!({"type": "objectgroup"}),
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
            "id": self.objects.layer_ids.get(&layer.id),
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
            "properties": properties(layer.properties.iter().chain([&role]), &self.objects.object_ids),
        });
        merge(merge(content, preserved_keys(&layer.unknown)), settings)
    }

    fn cells(&mut self, layer: Id) -> Value {
        let grid = self.objects.map.cells(layer);
        let bounds = self.objects.map.settings.cells();
        let is_compressed = bounds.area() > MAX_UNCOMPRESSED_CELLS;
        let data = |cells: CellRect| {
            let mut ids = cells
                .cells()
                .map(|at| if bounds.contains(at) { self.objects.gids.for_cell(grid.get(at)) } else { 0 });
            if !is_compressed {
                return Value::from(ids.collect::<Vec<_>>());
            }
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            let mut buffered = std::io::BufWriter::new(&mut encoder);
            let written =
                ids.try_for_each(|id| buffered.write_all(&id.to_le_bytes())).and_then(|()| buffered.flush());
            drop(buffered);
            let compressed = written.and_then(|()| encoder.finish()).expect("memory can be written to");
            base64::prelude::BASE64_STANDARD.encode(compressed).into()
        };
        let mut json = json!({"type": "tilelayer", "width": bounds.width, "height": bounds.height});
        if self.is_infinite {
            let mut corners = BTreeSet::new();
            for (at, _) in grid.cells().filter(|(at, _)| bounds.contains(*at)) {
                corners.insert(at.offset(-at.x.rem_euclid(CHUNK), -at.y.rem_euclid(CHUNK)));
            }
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
}
