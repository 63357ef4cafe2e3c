//! The pieces of Tiled's JSON that both maps and tilesets have.

use serde_json::{Value, json};

use crate::format::tiled::text::text_json;
use crate::model::color::Rgb;
use crate::model::items::object::{Object, Shape};
use crate::model::unknown::Unknown;

/// The format's version, and the release of Tiled that it is from. Some readers need both.
pub fn versions() -> Value {
    json!({"version": "1.8", "tiledversion": "1.8.2"})
}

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

/// Two keys that Tiled writes together, unless both have their default.
pub fn pair(keys: [&str; 2], values: [f32; 2], default: f32) -> Value {
    keys.into_iter().zip(values).filter(|_| values != [default; 2]).collect()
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
        Shape::Rectangle => object.text.as_ref().map_or(json!({}), |text| json!({"text": text_json(text)})),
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
