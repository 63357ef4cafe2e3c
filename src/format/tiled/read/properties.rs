//! Converts Tiled's custom properties.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::document::{CustomType, TiledProperty};
use crate::model::property::{Property, PropertyKind};

/// The classes and enums of a Tiled project, by name.
pub type CustomTypes = BTreeMap<String, CustomType>;

/// Converts one property. A class's value gets only the members that the file gives it.
pub fn convert(types: &CustomTypes, source: TiledProperty) -> Property {
    let TiledProperty { name, kind, propertytype: class, value, properties } = source;
    let custom = types.get(&class);
    let mut property = Property { name, kind: kind_of(&kind, &value), class, ..Property::default() };
    match property.kind {
        PropertyKind::List => fill_list(types, &mut property, value),
        PropertyKind::Record => {
            // JSON has bare values, whose types only the class knows.
            let bare = value.as_object().into_iter().flatten().map(|(name, value)| {
                let member =
                    custom.and_then(|class| class.members.iter().find(|member| member.name == *name));
                TiledProperty {
                    name: name.clone(),
                    value: value.clone(),
                    ..member.cloned().unwrap_or_default()
                }
            });
            let members = properties.into_iter().chain(bare).map(|member| convert(types, member));
            property.value = json!({});
            members.for_each(|member| add_member(&mut property, member));
        }
        kind => match coerced(kind, &value) {
            Some(value) => property.value = value,
            None => (property.kind, property.value) = (PropertyKind::Text, value),
        },
    }
    if let Some(options) = custom.filter(|custom| {
        property.kind == PropertyKind::Text && !custom.values_as_flags && !custom.values.is_empty()
    }) {
        (property.kind, property.options) = (PropertyKind::Enum, options.values.clone());
    }
    property
}

/// Gives a record a member, unless it has one of that name. The member's type is listed if its value does not show it.
pub fn add_member(record: &mut Property, mut member: Property) {
    let value = member.value.take();
    record.value.as_object_mut().map(|keys| keys.entry(&member.name).or_insert(value));
    record.value.sort_all_objects();
    list_member_type(&mut record.members, member);
}

fn list_member_type(members: &mut Vec<Property>, member: Property) {
    let is_evident = matches!(member.kind, PropertyKind::Bool | PropertyKind::Int | PropertyKind::Text)
        && member.class.is_empty();
    if let (false, Err(place)) = (is_evident, members.binary_search_by(|own| own.name.cmp(&member.name))) {
        members.insert(place, member);
    }
}

/// If all the items of a list have one type, the list records it once. Otherwise each item is a record of its type and
/// its value.
fn fill_list(types: &CustomTypes, list: &mut Property, value: Value) {
    let item = |value: &Value| {
        let is_typed = value.get("value").is_some()
            && value.as_object().is_some_and(|keys| {
                keys.keys().all(|key| ["type", "value", "propertytype", "properties"].contains(&key.as_str()))
            });
        let typed = is_typed.then(|| serde_json::from_value(value.clone()).ok()).flatten();
        convert(
            types,
            typed.unwrap_or_else(|| TiledProperty { value: value.clone(), ..TiledProperty::default() }),
        )
    };
    let items: Vec<Property> = value.as_array().into_iter().flatten().map(item).collect();
    let first = items.first().cloned().unwrap_or_default();
    if items.iter().all(|item| (item.kind, &item.class) == (first.kind, &first.class)) {
        (list.item, list.class, list.options) = (first.kind, first.class, first.options);
        list.value = items.iter().map(|item| item.value.clone()).collect();
        items
            .into_iter()
            .flat_map(|item| item.members)
            .for_each(|member| list_member_type(&mut list.members, member));
    } else {
        let record = |item: Property| {
            let class = Some(item.class)
                .filter(|class| !class.is_empty())
                .map(|class| ("propertytype", class.into()));
            Value::from_iter(
                class.into_iter().chain([("type", item.kind.tiled_name().into()), ("value", item.value)]),
            )
        };
        (list.item, list.value) = (PropertyKind::Record, items.into_iter().map(record).collect());
    }
}

/// The kind that Tiled names. Without a name, the value's JSON decides.
fn kind_of(name: &str, value: &Value) -> PropertyKind {
    use PropertyKind::*;
    match (name, value) {
        ("", Value::Bool(_)) => Bool,
        ("", Value::Number(number)) if number.is_f64() => Float,
        ("", Value::Number(_)) => Int,
        ("", Value::Array(_)) => List,
        ("", Value::Object(_)) => Record,
        _ => [Bool, Int, Float, Color, File, Reference, List, Record]
            .into_iter()
            .find(|kind| kind.tiled_name() == name)
            .unwrap_or(Text),
    }
}

/// A value as its declared kind. A number that was left blank becomes null, and `None` means that it is no number.
fn coerced(kind: PropertyKind, value: &Value) -> Option<Value> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_lowercase());
    match kind {
        PropertyKind::Bool => Some((!["", "0", "false", "null"].contains(&text.as_str())).into()),
        PropertyKind::Int | PropertyKind::Float | PropertyKind::Reference => match text.as_str() {
            "" | "null" => Some(Value::Null),
            _ => text.parse::<i64>().map(Value::from).ok().or_else(|| {
                let number = text.parse::<f64>().ok().filter(|number| number.is_finite())?;
                Some(if (number as i64) as f64 == number { (number as i64).into() } else { number.into() })
            }),
        },
        _ => Some(value.clone()),
    }
}
