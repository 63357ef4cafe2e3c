//! Writes a map's objects and its marker objects, one at a time.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Value, json};

use super::json::{merge, object_json};
use super::properties::PropertyWriter;
use super::tileset::GidTable;
use crate::format::lazy_json::LazyJson;
use crate::format::tiled::extra_properties::{SPRITE_KEYS, encode_fields};
use crate::format::tiled::marker_objects::markers;
use crate::model::id::Id;
use crate::model::items::item::in_order;
use crate::model::items::object::{Object, ObjectSprite};
use crate::model::items::object_type::ObjectType;
use crate::model::map::Map;
use crate::model::map::cell::TileRef;
use crate::model::map::cell::{Cell, Orientation};

/// A map, with all that is needed to write its objects after the rest of the export has been put together.
pub struct ObjectWriter {
    pub map: Map,
    pub gids: GidTable,
    /// Tiled's id for each layer.
    pub layer_ids: BTreeMap<Id, u64>,
    pub properties: PropertyWriter,
    /// The size of each sprite's art.
    pub art_sizes: BTreeMap<TileRef, [u32; 2]>,
    pub types: Vec<ObjectType>,
    /// The export's name for each character's sheet.
    pub sheets: BTreeMap<String, String>,
}

impl ObjectWriter {
    pub fn objects_on(self: Rc<Self>, layer: Id) -> LazyJson {
        LazyJson::LazyList(Box::new(move |sink| {
            let objects =
                in_order(&self.map.items.objects).into_iter().filter(|object| object.layer == layer);
            _ = objects.map(|object| self.object(object, self.properties.object_ids[&object.id])).all(sink);
        }))
    }

    pub fn markers(&self) -> impl Iterator<Item = Object> {
        markers(&self.map, &self.layer_ids)
    }

    /// The marker objects, numbered from `first_id`.
    pub fn marker_list(self: Rc<Self>, first_id: u64) -> LazyJson {
        LazyJson::LazyList(Box::new(move |sink| {
            _ = self.markers().zip(first_id..).map(|(marker, id)| self.object(&marker, id)).all(sink);
        }))
    }

    fn object(&self, object: &Object, id: u64) -> Value {
        let mut object = object.clone();
        let sheets = object.actor.iter_mut().flat_map(|actor| &mut actor.sheet);
        sheets.for_each(|sheet| *sheet = self.sheets[sheet].clone());
        let has_extras = object.actor.is_some() || object.casts_no_shadow;
        let mut extras = match has_extras {
            true => {
                encode_fields(&object, &Object::default(), |key| matches!(key, "actor" | "castsNoShadow"))
            }
            false => Vec::new(),
        };
        if let Some(sprite) = &object.sprite {
            extras.extend(encode_fields(sprite, &ObjectSprite::default(), |key| SPRITE_KEYS.contains(&key)));
            // Engines scale a tile object by its size, so it is never left at 0.
            object.size = object
                .sprite_size(
                    glam::UVec2::from(self.art_sizes.get(&sprite.tile).copied().unwrap_or_default())
                        .as_vec2(),
                )
                .into();
        }
        let fields = self.types.iter().filter(|kind| kind.name == object.kind).flat_map(|kind| &kind.fields);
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
                "gid": cell.map(|cell| self.gids.for_cell(cell)),
                "properties": self.properties.write(fields.chain(&object.properties).chain(&extras)),
            }),
        )
    }
}
