//! The pieces of Tiled's JSON that both maps and tilesets have.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::object::{Object, Shape};
use crate::model::property::{Property, PropertyKind};
use crate::model::unknown::Unknown;

pub fn hex(color: Rgb) -> String {
    let [red, green, blue] = color.0.map(|channel| (channel * 255.0).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Adds the keys of `more` to a JSON object, except those whose value is null or an empty list.
pub fn merge(mut json: Value, more: Value) -> Value {
    if let (Some(json), Value::Object(more)) = (json.as_object_mut(), more) {
        json.extend(more.into_iter().filter(|(_, value)| !value.is_null() && *value != json!([])));
    }
    json
}

/// The keys of Tiled's that the import preserved, as a JSON object.
pub fn preserved_keys(unknown: &Unknown) -> Value {
    unknown.0.get("tiled").filter(|keys| keys.is_object()).cloned().unwrap_or(json!({}))
}

/// An object's JSON, without its tile and its properties.
pub fn object_json(object: &Object, id: u64) -> Value {
    let points: Vec<_> = object.points.iter().map(|[x, y]| json!({"x": x, "y": y})).collect();
    let shape = match object.shape {
        _ if object.sprite.is_some() => json!({}),
        Shape::Point => json!({"point": true}),
        Shape::Rectangle => json!({}),
        Shape::Ellipse => json!({"ellipse": true}),
        Shape::Polygon => json!({"polygon": points}),
        Shape::Polyline => json!({"polyline": points}),
    };
    let place = json!({
        "id": id,
        "name": object.name,
        "type": object.kind,
        "x": object.x,
        "y": object.y,
        "width": object.size[0],
        "height": object.size[1],
        "rotation": object.rotation,
        "visible": !object.hidden,
    });
    merge(merge(preserved_keys(&object.unknown), place), shape)
}

/// Properties as Tiled lists them, sorted by name. Of two with the same name, the later is written.
///
/// `object_ids` maps each object's id to its id in Tiled, for properties that refer to objects.
pub fn properties<'a>(
    all: impl IntoIterator<Item = &'a Property>,
    object_ids: &BTreeMap<Id, u64>,
) -> Vec<Value> {
    let by_name: BTreeMap<&str, &Property> =
        all.into_iter().map(|property| (property.name.as_str(), property)).collect();
    by_name.into_values().map(|property| property_json(property, object_ids)).collect()
}

fn property_json(property: &Property, object_ids: &BTreeMap<Id, u64>) -> Value {
    let mut json = typed_value(property.kind, &property.value, object_ids);
    for item in json["value"].as_array_mut().into_iter().flatten() {
        if item.get("type").is_none() || item.get("value").is_none() {
            *item = typed_value(property.item, item, object_ids);
        }
    }
    let class = Some(&property.class).filter(|class| !class.is_empty());
    merge(json, json!({"name": property.name, "propertytype": class}))
}

/// The `type` and `value` keys of a property, or of one item of a list.
fn typed_value(kind: PropertyKind, value: &Value, object_ids: &BTreeMap<Id, u64>) -> Value {
    let value = if value.is_null() { &kind.blank() } else { value };
    match kind {
        PropertyKind::Reference => {
            let id = value.as_u64().and_then(|id| object_ids.get(&Id(id))).unwrap_or(&0);
            json!({"type": "object", "value": id})
        }
        PropertyKind::Text | PropertyKind::Enum => json!({"type": "string", "value": value}),
        PropertyKind::Record => json!({"type": "class", "value": value}),
        _ => json!({"type": kind, "value": value}),
    }
}
