//! A map as a TMJ, with a TSJ for each tileset. Its tile layers must all have the map's grid.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use base64::Engine;
use serde_json::{Value, json};

use super::tilesets::flags_of;
use super::write_tileset::{Images, Numbers};
use super::{extras, write_tileset};
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::item::in_order;
use crate::model::items::object::{Object, Shape};
use crate::model::map::cell::Cell;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::map::{Map, MapSettings};
use crate::model::project::Project;
use crate::model::property::{Property, PropertyKind};
use crate::model::space::{CellPos, CellRect};
use crate::model::unknown::Unknown;

/// Layers with more cells than this are compressed.
const MOST_PLAIN_CELLS: u64 = 128 * 128;
const CHUNK: i32 = 16;

pub fn hex(color: Rgb) -> String {
    let [red, green, blue] = color.0.map(|channel| (channel * 255.0).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Tiled's ids have 31 bits. Those that fit are kept.
fn numbered(ids: Vec<Id>) -> BTreeMap<Id, u64> {
    let kept: BTreeSet<u64> = ids.iter().map(|id| id.0).filter(|id| (1..1 << 30).contains(id)).collect();
    let mut fresh = kept.last().copied().unwrap_or(0) + 1..;
    ids.into_iter()
        .map(|id| (id, if kept.contains(&id.0) { id.0 } else { fresh.next().unwrap_or_default() }))
        .collect()
}

/// Adds keys to an object, but for those that are null or an empty list.
pub fn joined(mut json: Value, more: Value) -> Value {
    if let (Some(json), Value::Object(more)) = (json.as_object_mut(), more) {
        json.extend(more.into_iter().filter(|(_, value)| !value.is_null() && *value != json!([])));
    }
    json
}

/// What an import kept of Tiled's own keys.
pub fn carried(unknown: &Unknown) -> Value {
    unknown.0.get("tiled").filter(|keys| keys.is_object()).cloned().unwrap_or(json!({}))
}

/// A later one takes the place of an earlier one with its name. `objects` has the ids that references get.
pub fn properties<'a>(
    all: impl IntoIterator<Item = &'a Property>,
    objects: &BTreeMap<Id, u64>,
) -> Vec<Value> {
    let typed = |kind: PropertyKind, value: &Value| {
        let value = if value.is_null() { &kind.blank() } else { value };
        match kind {
            PropertyKind::Reference => {
                json!({"type": "object", "value": value.as_u64().and_then(|id| objects.get(&Id(id))).unwrap_or(&0)})
            }
            PropertyKind::Text | PropertyKind::Enum => json!({"type": "string", "value": value}),
            PropertyKind::Record => json!({"type": "class", "value": value}),
            _ => json!({"type": kind, "value": value}),
        }
    };
    let by_name: BTreeMap<&str, &Property> =
        all.into_iter().map(|property| (property.name.as_str(), property)).collect();
    by_name.into_values().map(|property| {
let mut json = typed(property.kind, &property.value);
for item in json["value"].as_array_mut().into_iter().flatten().filter(|item| item.get("type").is_none() || item.get("value").is_none()) { *item = typed(property.item, item); }
joined(json, json!({"name": property.name, "propertytype": Some(&property.class).filter(|class| !class.is_empty())}))
}).collect()
}

/// An object's place and shape.
pub fn outline(object: &Object, id: u64) -> Value {
    let points: Vec<_> = object.points.iter().map(|[x, y]| json!({"x": x, "y": y})).collect();
    let shape = match object.shape {
        _ if object.sprite.is_some() => json!({}),
        Shape::Point => json!({"point": true}),
        Shape::Rectangle => json!({}),
        Shape::Ellipse => json!({"ellipse": true}),
        Shape::Polygon => json!({"polygon": points}),
        Shape::Polyline => json!({"polyline": points}),
    };
    let place = json!({"id": id, "name": object.name, "type": object.kind, "x": object.x, "y": object.y, "width": object.size[0], "height": object.size[1], "rotation": object.rotation, "visible": !object.hidden});
    joined(joined(carried(&object.unknown), place), shape)
}

struct Writer<'a> {
    project: &'a Project,
    map: &'a Map,
    images: Images<'a>,
    numbers: Numbers,
    layers: BTreeMap<Id, u64>,
    objects: BTreeMap<Id, u64>,
    is_infinite: bool,
}

pub fn write(project: &Project, map: &Map, bundle: &mut Bundle) -> Result<(), String> {
    let (settings, cells) = (&map.settings, map.settings.cells());
    bundle.main = bundle.reserve("", &settings.name, ".tmj");
    let mut images = Images::new(project, bundle);
    let (numbers, tilesets) = write_tileset::all(project, map, &mut images)?;
    let layers = numbered(settings.all_layers().iter().map(|nested| nested.layer.id).collect());
    let objects = numbered(in_order(&map.items.objects).iter().map(|object| object.id).collect());
    let [mut next_layer, mut next_object] =
        [&layers, &objects].map(|ids| ids.values().max().unwrap_or(&0) + 1);
    let mut writer = Writer {
        project,
        map,
        images,
        numbers,
        layers,
        objects,
        is_infinite: settings.bounds.infinite || cells.first() != CellPos::default(),
    };
    let mut layers: Vec<Value> =
        progress::each("Writing layers", &settings.layers).map(|layer| writer.layer(layer)).collect();
    let (items, hidden) =
        extras::stow_items(map, |id| Id(writer.layers.get(&id).copied().unwrap_or_default()));
    if !items.is_empty() {
        let items: Vec<_> =
            items.iter().zip(next_object..).map(|(item, id)| writer.object(item, id)).collect();
        (next_object, next_layer) = (next_object + items.len() as u64, next_layer + 1);
        layers.push(joined(writer.layer(&hidden), json!({"id": next_layer - 1, "objects": items})));
    }
    let stowed = extras::stowed(settings, &MapSettings::default(), |key| {
        matches!(key, "start" | "indoors") || (key == "bounds" && writer.is_infinite)
    });
    let json = json!({
    "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": settings.render_order, "infinite": writer.is_infinite,
    "width": cells.width, "height": cells.height, "tilewidth": settings.tile_width, "tileheight": settings.tile_height,
    "nextlayerid": next_layer, "nextobjectid": next_object, "properties": properties(settings.properties.iter().chain(&stowed), &writer.objects),
    });
    let mut json = joined(carried(&settings.unknown), json);
    (json["layers"], json["tilesets"]) = (layers.into(), tilesets.into());
    bundle.put_json(&bundle.main.clone(), json);
    Ok(())
}

impl Writer<'_> {
    fn layer(&mut self, layer: &Layer) -> Value {
        let mut content = match layer.kind {
            LayerKind::Group => {
                json!({"type": "group", "layers": progress::each("Writing layers", &layer.layers).map(|inner| self.layer(inner)).collect::<Vec<_>>()})
            }
            LayerKind::Tiles => self.cells(layer.id),
            LayerKind::Objects => {
                let own =
                    in_order(&self.map.items.objects).into_iter().filter(|object| object.layer == layer.id);
                json!({"type": "objectgroup", "objects": own.map(|object| self.object(object, self.objects[&object.id])).collect::<Vec<_>>()})
            }
            LayerKind::Image => json!({"type": "imagelayer", "image": ""}),
        };
        if let Some(image) = &layer.image {
            content = joined(
                content,
                json!({"image": self.images.copy(&image.path), "repeatx": image.repeat_x, "repeaty": image.repeat_y, "transparentcolor": image.color_key.map(|key| hex(Rgb::from_bytes(key)))}),
            );
        }
        let role =
            Property { value: json!(layer.role), ..Property::new("lamplight:role", PropertyKind::Text) };
        let settings = json!({
        "id": self.layers.get(&layer.id), "name": layer.name, "x": 0, "y": 0, "visible": layer.visible, "locked": layer.locked.then_some(true), "opacity": layer.opacity,
        "tintcolor": (layer.tint != Rgb::WHITE).then(|| hex(layer.tint)), "offsetx": layer.offset[0], "offsety": layer.offset[1], "parallaxx": layer.parallax[0], "parallaxy": layer.parallax[1],
        "properties": properties(layer.properties.iter().chain([&role]), &self.objects),
        });
        joined(joined(content, carried(&layer.unknown)), settings)
    }

    fn cells(&mut self, layer: Id) -> Value {
        let (grid, bounds) = (self.map.cells(layer), self.map.settings.cells());
        let is_packed = bounds.area() > MOST_PLAIN_CELLS;
        let data = |cells: CellRect| {
            let ids = cells.cells().map(|at| if bounds.contains(at) { self.id_of(grid.get(at)) } else { 0 });
            if !is_packed {
                return Value::from(ids.collect::<Vec<_>>());
            }
            let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            let packed = packer
                .write_all(&ids.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
                .and_then(|()| packer.finish())
                .expect("memory can be written to");
            base64::prelude::BASE64_STANDARD.encode(packed).into()
        };
        let mut json = json!({"type": "tilelayer", "width": bounds.width, "height": bounds.height});
        if self.is_infinite {
            let corners: BTreeSet<CellPos> = grid
                .cells()
                .filter(|(at, _)| bounds.contains(*at))
                .map(|(at, _)| at.offset(-at.x.rem_euclid(CHUNK), -at.y.rem_euclid(CHUNK)))
                .collect();
            let chunks = corners.into_iter().map(|at| json!({"x": at.x, "y": at.y, "width": CHUNK, "height": CHUNK, "data": data(CellRect::new(at.x, at.y, CHUNK as u32, CHUNK as u32))}));
            (json["chunks"], json["startx"], json["starty"]) =
                (chunks.collect(), bounds.x.into(), bounds.y.into());
        } else {
            json["data"] = data(bounds);
        }
        joined(json, if is_packed { json!({"encoding": "base64", "compression": "zlib"}) } else { json!({}) })
    }

    fn id_of(&self, cell: Cell) -> u32 {
        cell.tile()
            .and_then(|tile| self.numbers.global(tile))
            .map_or(0, |id| id | flags_of(cell.orientation()))
    }

    fn object(&mut self, object: &Object, id: u64) -> Value {
        let mut object = object.clone();
        object
            .actor
            .iter_mut()
            .flat_map(|actor| &mut actor.sheet)
            .for_each(|sheet| *sheet = self.images.copy(sheet));
        let stowed = extras::stowed(&object, &Object::default(), |key| key == "actor");
        let fields = self
            .project
            .settings
            .object_types
            .iter()
            .filter(|kind| kind.name == object.kind)
            .flat_map(|kind| &kind.fields);
        let cell = object.sprite.as_ref().map(|own| {
            Cell::new(own.tile).with_orientation(crate::model::map::cell::Orientation {
                flip_x: own.flip_x,
                flip_y: own.flip_y,
                turns: 0,
            })
        });
        joined(
            outline(&object, id),
            json!({"gid": cell.map(|cell| self.id_of(cell)), "properties": properties(fields.chain(&object.properties).chain(&stowed), &self.objects)}),
        )
    }
}
