//! Carries through Tiled the properties that it, or an engine's loader, has no type for.
//!
//! A list, or a record that is not a plain class, is written as text that holds JSON. One more property lists the real
//! types, and keeps the values that Tiled would lose.

use serde_json::Value;

use crate::format::numbers::as_json;
use crate::model::property::{Property, PropertyKind};

const TYPES: &str = "lamplight:types.json";

/// Whether a value is one that every reader takes as its declared type, in XML too.
fn is_portable(kind: PropertyKind, property: Option<&Property>, value: &Value) -> bool {
    match (kind, value) {
        (PropertyKind::Color, Value::String(text)) => Property::parse_color(text).is_some(),
        (PropertyKind::Int, Value::Number(number)) => {
            number.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok())
        }
        (_, Value::String(text)) => {
            !text.contains(|letter: char| letter < ' ' && !matches!(letter, '\t' | '\n' | '\r'))
        }
        (_, Value::Object(keys)) => {
            property.filter(|record| !record.class.is_empty()).is_some_and(|record| {
                keys.iter().all(|(name, value)| {
                    let member = record.members.iter().find(|member| member.name == *name);
                    let evident = if value.is_f64() { PropertyKind::Float } else { PropertyKind::Int };
                    !value.is_null()
                        && is_portable(member.map_or(evident, |member| member.kind), member, value)
                })
            })
        }
        (_, value) => !value.is_array(),
    }
}

/// The properties to write in place of some that have different names.
pub fn with_portable_types(properties: Vec<Property>) -> Vec<Property> {
    let mut types = Vec::new();
    let mut written = Vec::new();
    for property in properties {
        let value = if property.value.is_null() { property.kind.blank() } else { property.value.clone() };
        let is_portable = is_portable(property.kind, Some(&property), &value);
        let stand_in = |kind, value| Some(Property { value, ..Property::new(&property.name, kind) });
        let (portable, keeps_value) = match property.kind {
            _ if is_portable => {
                (Some(Property { value, ..property.clone() }), property.kind == PropertyKind::Record)
            }
            PropertyKind::List | PropertyKind::Record => {
                (stand_in(PropertyKind::Text, value.to_string().into()), false)
            }
            PropertyKind::Int => (stand_in(PropertyKind::Float, value), false),
            _ => (None, true),
        };
        if !is_portable || keeps_value || property.kind == PropertyKind::Enum {
            types
                .push(Property { value: if keeps_value { property.value } else { Value::Null }, ..property });
        }
        written.extend(portable);
    }
    written.extend((!types.is_empty()).then(|| Property {
        value: as_json(&types).to_string().into(),
        ..Property::new(TYPES, PropertyKind::Text)
    }));
    written
}

/// The opposite of [`with_portable_types`]. A value that was edited in Tiled keeps the edit.
pub fn restore_types(properties: &mut Vec<Property>) {
    let listed = properties
        .iter()
        .find(|property| property.name == TYPES)
        .and_then(|property| property.value.as_str());
    let Some(types) = listed.and_then(|json| serde_json::from_str::<Vec<Property>>(json).ok()) else {
        return;
    };
    properties.retain(|property| property.name != TYPES);
    for original in types {
        let Some(found) = properties.iter_mut().find(|property| property.name == original.name) else {
            // Only a value that could not be written at all is missing by itself. Any other was deleted in Tiled.
            properties.extend(original.value.is_string().then_some(original));
            continue;
        };
        let value = match (&found.value, original.kind) {
            // Tiled empties the value of a class that it does not know.
            (emptied, PropertyKind::Record) if *emptied == "" || *emptied == PropertyKind::Record.blank() => {
                Some(original.value.clone())
            }
            (Value::String(json), PropertyKind::List) => {
                serde_json::from_str(json).ok().filter(Value::is_array)
            }
            (Value::String(json), PropertyKind::Record) => {
                serde_json::from_str(json).ok().filter(Value::is_object)
            }
            (value, _) => Some(value.clone()),
        };
        // Text that is no longer JSON stays text, so that nothing is lost.
        if let Some(value) = value {
            *found = Property { value, ..original };
        }
    }
    properties.sort_by(|a, b| a.name.cmp(&b.name));
}
