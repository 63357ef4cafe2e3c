//! Imports LDtk's entities as objects, and its fields as properties.

use glam::Vec2;
use serde_json::{Value, json};

use super::art::{TilesetImport, add_property};
use super::document::{Definitions, Entity, EntityDefinition, Field, Level};
use crate::format::import::Import;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::object::{Object, ObjectSprite, Shape};
use crate::model::items::object_type::ObjectType;
use crate::model::map::Map;
use crate::model::property::{Property, PropertyKind};

fn shape_of(definition: Option<&EntityDefinition>) -> Shape {
    if definition.is_some_and(|definition| definition.render_mode == "Ellipse") {
        Shape::Ellipse
    } else {
        Shape::Rectangle
    }
}

pub fn object_types(defs: &Definitions) -> Vec<ObjectType> {
    let convert = |source: &EntityDefinition| {
        let [red, green, blue, _] = Property::parse_color(&source.color).unwrap_or([255; 4]);
        let fields = source.field_defs.iter().map(|field| {
            let mut property = property(defs, field, "");
            let default_value = &field.default_value["params"][0];
            property.value = match (property.kind, default_value) {
                (PropertyKind::List, _) | (_, Value::Null) => property.kind.blank(),
                (PropertyKind::Color, _) => {
                    format!("#{:06x}", default_value.as_u64().unwrap_or_default()).into()
                }
                // A tile's default is text such as "0,16,32,16", where its value is a record.
                (PropertyKind::Record, Value::String(text)) if field.kind == "Tile" => {
                    let numbers = text.split(',').map(|number| number.trim().parse::<i64>().ok().into());
                    let keys = ["x", "y", "w", "h"]
                        .into_iter()
                        .zip(numbers)
                        .chain([("tilesetUid", field.tileset.into())]);
                    Value::from_iter(keys.collect::<std::collections::BTreeMap<&str, Value>>())
                }
                _ => default_value.clone(),
            };
            property
        });
        ObjectType {
            name: source.identifier.clone(),
            color: Rgb::from_bytes([red, green, blue]),
            shape: shape_of(Some(source)),
            fields: fields.collect(),
            ..ObjectType::default()
        }
    };
    defs.entities.iter().map(convert).collect()
}

/// Converts a field. A reference to an entity outside `level` is kept as LDtk's own record.
fn property(defs: &Definitions, field: &Field, level: &str) -> Property {
    let inner = field.kind.strip_prefix("Array<").map(|inner| inner.trim_end_matches('>'));
    let (name, class) =
        inner.unwrap_or(&field.kind).split_once('.').unwrap_or((inner.unwrap_or(&field.kind), ""));
    let mut value = field.value.clone();
    value.sort_all_objects();
    let values = match &mut value {
        Value::Array(items) => items.as_mut_slice(),
        one => std::slice::from_mut(one),
    };
    let kind = match name {
        "Int" => PropertyKind::Int,
        "Float" => PropertyKind::Float,
        "Bool" => PropertyKind::Bool,
        "Color" => PropertyKind::Color,
        "FilePath" => PropertyKind::File,
        "String" | "Multilines" => PropertyKind::Text,
        "LocalEnum" | "ExternEnum" => PropertyKind::Enum,
        "EntityRef" if values.iter().all(|value| value.is_null() || value["levelIid"] == level) => {
            values.iter_mut().for_each(|value| {
                *value = value["entityIid"].as_str().map_or(0, |iid| Id::from_text(iid).0).into()
            });
            PropertyKind::Reference
        }
        _ => PropertyKind::Record,
    };
    let enums =
        defs.enums.iter().chain(&defs.external_enums).filter(|definition| definition.identifier == class);
    let (kind, item) =
        if inner.is_some() { (PropertyKind::List, kind) } else { (kind, PropertyKind::default()) };
    Property {
        item,
        class: class.into(),
        options: enums.flat_map(|definition| &definition.values).map(|value| value.id.clone()).collect(),
        value,
        ..Property::new(&field.name, kind)
    }
}

pub fn properties(defs: &Definitions, fields: &[Field], level: &str) -> Vec<Property> {
    fields.iter().map(|field| property(defs, field, level)).collect()
}

pub fn add(
    import: &mut Import,
    art: &mut TilesetImport,
    defs: &Definitions,
    (level, entity): (&Level, &Entity),
    layer: Id,
    map: &mut Map,
) {
    let definition = defs.entities.iter().find(|definition| definition.identifier == entity.kind);
    let unlisted = EntityDefinition::default();
    let settings = definition.unwrap_or(&unlisted);
    let sprite = art.sprite(import, settings, entity);
    let entity_size = Vec2::new(entity.width, entity.height);
    let size = sprite.map_or(entity_size, |(_, size)| size);
    let corner = Vec2::from(entity.px) - size * Vec2::from(entity.pivot)
        + Vec2::Y * size * f32::from(sprite.is_some());
    let mut properties = properties(defs, &entity.field_instances, &level.iid);
    // Before LDtk 1.0, only the definition had the tags.
    let tags = if entity.tags.is_empty() { &settings.tags } else { &entity.tags };
    if !tags.is_empty() {
        add_property(
            &mut properties,
            Property { value: tags.clone().into(), ..Property::new("tags", PropertyKind::List) },
        );
    }
    let opacity = settings.tile_opacity.unwrap_or(1.0).clamp(0.0, 1.0);
    let count = map.items.objects.len();
    let id = Some(Id::from_text(&entity.iid))
        .filter(|id| !map.items.objects.contains_key(id))
        .unwrap_or(Id(count as u64));
    let mut object = Object {
        id,
        order: count as i64,
        layer,
        kind: entity.kind.clone(),
        x: corner.x,
        y: corner.y,
        shape: shape_of(definition),
        size: size.into(),
        sprite: sprite.map(|(tile, _)| ObjectSprite { tile, opacity, ..ObjectSprite::default() }),
        properties,
        ..Object::default()
    };
    let kept = if size == entity_size {
        json!({"iid": entity.iid})
    } else {
        json!({"iid": entity.iid, "size": entity_size.to_array()})
    };
    object.unknown.0.insert("ldtk".into(), kept);
    map.items.objects.insert(id, object);
}
