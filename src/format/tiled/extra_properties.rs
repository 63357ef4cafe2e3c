//! Fields that Tiled has no place for, encoded as custom properties whose names start with `lamplight:`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::format::numbers::as_json;
use crate::model::property::{Property, PropertyKind};

pub const PREFIX: &str = "lamplight:";
/// The fields of a sprite that its object carries as properties.
pub const SPRITE_KEYS: [&str; 3] = ["liesFlat", "opacity", "sortOffset"];
/// The ending of the name of a property whose text is JSON.
const JSON_SUFFIX: &str = ".json";

/// A property for each field of `target` that is `wanted` and differs from the same field of `defaults`.
pub fn encode_fields<T: Serialize>(target: &T, defaults: &T, wanted: impl Fn(&str) -> bool) -> Vec<Property> {
    differing_keys(&as_json(target), &as_json(defaults), wanted)
}

pub fn differing_keys(fields: &Value, defaults: &Value, wanted: impl Fn(&str) -> bool) -> Vec<Property> {
    let keys = fields
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| wanted(key) && defaults[key] != **value);
    keys.map(|(key, value)| {
        let (suffix, kind, value) = match value {
            Value::Bool(_) => ("", PropertyKind::Bool, value.clone()),
            Value::String(_) => ("", PropertyKind::Text, value.clone()),
            Value::Number(number) if number.is_f64() => ("", PropertyKind::Float, value.clone()),
            Value::Number(number) if number.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok()) => {
                ("", PropertyKind::Int, value.clone())
            }
            _ => (JSON_SUFFIX, PropertyKind::Text, value.to_string().into()),
        };
        Property { value, ..Property::new(&format!("{PREFIX}{key}{suffix}"), kind) }
    })
    .collect()
}

/// A copy of `target` with its fields set from the `lamplight:` properties, which are removed from the copy.
/// Returns `None` if there are no such properties, and fails if they are invalid.
pub fn decode_fields<T: Serialize + DeserializeOwned>(
    target: &T,
    properties: &[Property],
) -> Result<Option<T>, String> {
    let fields: Vec<_> = properties
        .iter()
        .filter_map(|property| Some((property.name.strip_prefix(PREFIX)?, &property.value)))
        .collect();
    if fields.is_empty() {
        return Ok(None);
    }
    let attempt = || {
        let mut json = serde_json::to_value(target)?;
        for (key, value) in fields {
            match key.strip_suffix(JSON_SUFFIX) {
                Some(key) => json[key] = serde_json::from_str(value.as_str().unwrap_or_default())?,
                None => json[key] = value.clone(),
            }
        }
        if let Some(list) = json.get_mut("properties").and_then(Value::as_array_mut) {
            list.retain(|property| !property["name"].as_str().is_some_and(|name| name.starts_with(PREFIX)));
        }
        // The JSON goes through text, because only the text parser refuses a number that is too large for its
        // field.
        serde_json::from_str(&json.to_string())
    };
    attempt().map(Some).map_err(|error| {
        format!("some \"{PREFIX}\" properties make no sense, and are left as properties: {error}")
    })
}
