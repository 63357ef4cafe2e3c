//! Converts Tiled's custom properties and colours.

use std::collections::BTreeMap;

use super::document::TiledProperty;
use crate::model::property::{Property, PropertyKind};

/// Converts properties, and sorts them by name. Of two with the same name, the later is kept.
pub fn convert_properties(source: Vec<TiledProperty>) -> Vec<Property> {
    let by_name: BTreeMap<_, _> =
        source.into_iter().map(|property| (property.name.clone(), property)).collect();
    let convert = |TiledProperty { name, kind, propertytype, mut value }| {
        // If all the items of a list have one type, the list records the type once and keeps only the items'
        // values.
        let mut kinds: Vec<_> = value
            .as_array()
            .into_iter()
            .flatten()
            .map(|item| kind_of(item["type"].as_str().unwrap_or_default()))
            .collect();
        kinds.dedup();
        if let ([_], Some(items)) = (kinds.as_slice(), value.as_array_mut()) {
            items.iter_mut().for_each(|item| *item = item.get("value").unwrap_or(item).clone());
        }
        value.sort_all_objects();
        let item = match kinds[..] {
            [] => PropertyKind::default(),
            [kind] => kind,
            _ => PropertyKind::Record,
        };
        Property { name, kind: kind_of(&kind), item, class: propertytype, value, ..Property::default() }
    };
    by_name.into_values().map(convert).collect()
}

fn kind_of(name: &str) -> PropertyKind {
    match name {
        "bool" => PropertyKind::Bool,
        "int" => PropertyKind::Int,
        "float" => PropertyKind::Float,
        "color" => PropertyKind::Color,
        "file" => PropertyKind::File,
        "object" => PropertyKind::Reference,
        "list" => PropertyKind::List,
        "class" => PropertyKind::Record,
        _ => PropertyKind::Text,
    }
}

/// Parses `#rrggbb` or `#aarrggbb` into red, green, blue and alpha. The `#` may be left out.
pub fn color(text: &str) -> Result<[u8; 4], String> {
    Property::parse_color(text).ok_or_else(|| format!("\"{text}\" is not a colour"))
}

pub fn color_key(text: Option<&str>) -> Result<Option<[u8; 3]>, String> {
    text.map(|text| color(text).map(|[red, green, blue, _]| [red, green, blue])).transpose()
}
