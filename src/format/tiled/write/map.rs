//! Exports a map and its layers. All tile layers must use the map's grid.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::{Value, json};

use super::cells::CellWriter;
use super::images::ImageCopier;
use super::json::{hex, merge, pair, preserved_keys, versions};
use super::objects::ObjectWriter;
use super::options::WriteOptions;
use super::properties::PropertyWriter;
use super::tileset::write_tilesets;
use crate::format::lazy_json::LazyJson;
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::format::tiled::extra_properties::{differing_keys, encode_fields};
use crate::format::tiled::marker_objects::marker_layer;
use crate::format::tiled::text::color_json;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::collection::MapItems;
use crate::model::items::item::in_order;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::map::{Map, MapSettings};
use crate::model::project::Project;
use crate::model::property::{Property, PropertyKind};
use crate::model::space::CellPos;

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
    options: WriteOptions,
}

/// Copies the map's models under the names that they have in the project, so that an import finds them again.
fn copy_models(project: &Project, map: &mut Map, bundle: &mut Bundle) {
    for (name, bytes) in
        BTreeSet::from_iter(map.model_paths_mut()).into_iter().flat_map(|name| project.asset_files(name))
    {
        bundle.reserve_exactly(&name, name.clone());
        bundle.put(&name, bytes.to_vec());
    }
}

/// Adds the map, its tilesets, their images and its models to `bundle`.
pub fn write(
    project: &Project,
    mut map: Map,
    options: WriteOptions,
    bundle: &mut Bundle,
) -> Result<(), String> {
    let main = bundle.main_file(&map.settings.name, options.map_suffix());
    let object_ids = assign_ids(in_order(&map.items.objects).iter().map(|object| object.id).collect());
    let MapItems { lights, zones, .. } = &mut map.items;
    let carriers = lights
        .values_mut()
        .map(|light| &mut light.carrier)
        .chain(zones.values_mut().map(|zone| &mut zone.carrier));
    for carrier in carriers.flatten() {
        carrier.object = object_ids.get(&carrier.object).map_or(carrier.object, |id| Id(*id));
    }
    copy_models(project, &mut map, bundle);
    let mut images = ImageCopier::new(project, bundle);
    let (gids, tilesets) = write_tilesets(project, &map, options, &mut images)?;
    let sheets = map.items.objects.values().filter_map(|object| object.actor.as_ref()?.sheet.as_ref());
    let sprites = map.items.objects.values().filter_map(|object| object.sprite.as_ref());
    let objects = &Rc::new(ObjectWriter {
        gids,
        layer_ids: assign_ids(map.settings.all_layers().iter().map(|nested| nested.layer.id).collect()),
        properties: PropertyWriter { object_ids, lists_members: options.is_xml },
        art_sizes: sprites
            .filter_map(|sprite| Some((sprite.tile, project.cutout(sprite.tile)?.size)))
            .collect(),
        types: project.settings.object_types.clone(),
        sheets: sheets.map(|sheet| (sheet.clone(), images.copy(sheet))).collect(),
        map,
    });
    let settings = &objects.map.settings;
    let cells = settings.cells();
    let [mut next_layer, mut next_object] =
        [&objects.layer_ids, &objects.properties.object_ids].map(|ids| ids.values().max().unwrap_or(&0) + 1);
    let mut writer = MapWriter {
        objects,
        images,
        options,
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
        matches!(key, "start" | "indoors" | "edge" | "cameras" | "followCamera" | "lightGroups")
            || (key == "bounds" && writer.is_infinite)
    });
    let json = json!({
        "type": "map",
        "compressionlevel": -1,
        "orientation": "orthogonal",
        "renderorder": settings.render_order,
        "infinite": writer.is_infinite,
        "width": cells.width,
        "height": cells.height,
        "tilewidth": settings.tile_width,
        "tileheight": settings.tile_height,
        "nextlayerid": next_layer,
        "nextobjectid": next_object,
        "properties": objects.properties.write(settings.properties.iter().chain(&extras)),
    });
    let lists = [("layers", LazyJson::List(layers)), ("tilesets", Value::from(tilesets).into())];
    let origin = pair(["parallaxoriginx", "parallaxoriginy"], settings.parallax_origin, 0.0);
    let json = [versions(), origin, json].into_iter().fold(preserved_keys(&settings.unknown), merge);
    options.put(bundle, &main, LazyJson::object(json, lists));
    Ok(())
}

impl MapWriter<'_> {
    fn layers(&mut self, layers: &[Layer]) -> Vec<LazyJson> {
        let write = |layer: &Layer| {
            let (keys, content) = match layer.kind {
                LayerKind::Group => (Value::Null, ("layers", LazyJson::List(self.layers(&layer.layers)))),
                LayerKind::Objects => (Value::Null, ("objects", self.objects.clone().objects_on(layer.id))),
                LayerKind::Tiles => {
                    let may_compress = !self.options.embeds_tilesets;
                    CellWriter {
                        source: self.objects.clone(),
                        layer: layer.id,
                        is_infinite: self.is_infinite,
                        may_compress,
                    }
                    .write()
                }
                LayerKind::Image => return self.layer_keys(layer).into(),
            };
            LazyJson::object(merge(self.layer_keys(layer), keys), [content])
        };
        progress::each("Writing layers", layers).map(write).collect()
    }

    /// A layer's JSON, without its cells, objects or inner layers.
    fn layer_keys(&mut self, layer: &Layer) -> Value {
        let mut content = match layer.kind {
            LayerKind::Group => json!({"type": "group"}),
            LayerKind::Tiles => json!({"type": "tilelayer"}),
            LayerKind::Objects => json!({"type": "objectgroup", "draworder": "topdown"}),
            LayerKind::Image => json!({"type": "imagelayer", "image": ""}),
        };
        if let Some(image) = &layer.image {
            let size = self.images.size_of(&image.path);
            content = merge(
                content,
                json!({
                    "image": self.images.copy_changed(&image.path, image.color_key, None),
                    "imagewidth": size.map_or(0, |size| size[0]),
                    "imageheight": size.map_or(0, |size| size[1]),
                    "repeatx": image.repeat_x.then_some(true),
                    "repeaty": image.repeat_y.then_some(true),
                    "transparentcolor": image.color_key.map(|key| hex(Rgb::from_bytes(key))),
                }),
            );
        }
        let role =
            Property { value: json!(layer.role), ..Property::new("lamplight:role", PropertyKind::Text) };
        // Tiled has no lit look, so it hides such a layer.
        let lit_only =
            differing_keys(&json!({"litOnly": true, "visible": layer.visible}), &json!({}), |_| {
                layer.lit_only
            });
        let no_shadow =
            differing_keys(&json!({"castsNoShadow": true}), &json!({}), |_| layer.casts_no_shadow);
        let settings = json!({
            "id": self.objects.layer_ids.get(&layer.id),
            "name": layer.name,
            "x": 0,
            "y": 0,
            "visible": layer.visible && !layer.lit_only,
            "locked": layer.locked.then_some(true),
            "opacity": layer.opacity,
            "tintcolor": (layer.tint != Rgb::WHITE).then(|| hex(layer.tint)),
            "properties": self.objects.properties.write(layer.properties.iter().chain([&role]).chain(&lit_only).chain(&no_shadow)),
        });
        let pairs = [
            pair(["offsetx", "offsety"], layer.offset, 0.0),
            pair(["parallaxx", "parallaxy"], layer.parallax, 1.0),
        ];
        let outline = layer.outline.map_or(json!({}), |color| json!({"color": color_json(color)}));
        [preserved_keys(&layer.unknown), outline, settings].into_iter().chain(pairs).fold(content, merge)
    }
}
