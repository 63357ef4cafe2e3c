//! Writes custom properties.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::json::merge;
use crate::format::tiled::property_types::with_portable_types;
use crate::model::id::Id;
use crate::model::property::{Property, PropertyKind};

#[derive(Default)]
pub struct PropertyWriter {
    /// Tiled's id for each object, for properties that refer to objects.
    pub object_ids: BTreeMap<Id, u64>,
    /// XML lists a class's members as properties, where JSON has only their values.
    pub lists_members: bool,
}

impl PropertyWriter {
    /// Properties as Tiled lists them, sorted by name. Of two with the same name, the later is written.
    pub fn write<'a>(&self, all: impl IntoIterator<Item = &'a Property>) -> Vec<Value> {
        let by_name: BTreeMap<&str, &Property> =
            all.into_iter().map(|property| (property.name.as_str(), property)).collect();
        let mut properties: Vec<Property> = by_name.into_values().cloned().collect();
        for property in &mut properties {
            property.for_each_value(PropertyKind::Reference, &mut |id| {
                *id = id.as_u64().and_then(|id| self.object_ids.get(&Id(id))).copied().unwrap_or(0).into()
            });
        }
        let mut properties = with_portable_types(properties);
        properties.sort_by(|a, b| a.name.cmp(&b.name));
        properties.iter().map(|property| self.property(property, &property.value)).collect()
    }

    fn property(&self, property: &Property, value: &Value) -> Value {
        let members =
            value.as_object().filter(|_| self.lists_members).into_iter().flatten().map(|(name, value)| {
                let evident = match value {
                    Value::Bool(_) => PropertyKind::Bool,
                    Value::Number(number) if number.is_f64() => PropertyKind::Float,
                    Value::Number(_) => PropertyKind::Int,
                    _ => PropertyKind::Text,
                };
                let listed = property.members.iter().find(|member| member.name == *name);
                self.property(listed.unwrap_or(&Property::new(name, evident)), value)
            });
        merge(
            json!({"name": property.name, "type": property.kind.tiled_name(), "value": value}),
            json!({"propertytype": Some(&property.class).filter(|class| !class.is_empty()), "properties": members.collect::<Value>()}),
        )
    }
}
