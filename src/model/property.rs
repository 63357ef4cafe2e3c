//! Custom properties: named values that a game gives meaning to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::unknown::Unknown;

/// A property is a named value that the game gives meaning to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Property {
    /// The game looks the property up by this name.
    pub name: String,
    /// The type says what kind of value a property holds.
    #[serde(rename = "type")]
    pub kind: PropertyKind,
    /// The class is the game's name for the enum or record type, if that type has a name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub class: String,
    /// An enum, or each item of a list of enums, can be one of these strings.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// Each item of a list has this type.
    #[serde(skip_serializing_if = "super::defaults::is_default")]
    pub item: PropertyKind,
    /// These members of a record, or of each record in a list, have a type that their JSON does not show. Their values
    /// are not used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Property>,
    /// The value is written as the JSON that suits the property's type.
    pub value: Value,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A shared enum gives its options to every property whose class is its name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct SharedEnum {
    /// Properties refer to the enum by this name.
    pub name: String,
    /// A property of this enum can be one of these strings.
    pub options: Vec<String>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// The type says what kind of value a property holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum PropertyKind {
    /// The value is true or false.
    Bool,
    /// The value is a whole number.
    Int,
    /// The value is any number.
    Float,
    /// The value is text.
    #[default]
    Text,
    /// The value is a colour, written as `#rrggbb` or `#aarrggbb`.
    Color,
    /// The value is one of the property's options.
    Enum,
    /// The value is the path of a file.
    File,
    /// The value is the id of an object in the same map.
    Reference,
    /// The value is a list of items.
    List,
    /// The value is a group of named members.
    Record,
}

impl PropertyKind {
    /// The kind's name in Tiled, which the items of a list of mixed types use too.
    pub fn tiled_name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Float => "float",
            Self::Text | Self::Enum => "string",
            Self::Color => "color",
            Self::File => "file",
            Self::Reference => "object",
            Self::List => "list",
            Self::Record => "class",
        }
    }

    /// The value that a new property of this kind has.
    pub fn blank(self) -> Value {
        match self {
            Self::Bool => false.into(),
            Self::Int | Self::Float | Self::Reference => 0.into(),
            Self::Text | Self::Enum | Self::File => "".into(),
            Self::Color => "#ffffff".into(),
            Self::List => Value::Array(Vec::new()),
            Self::Record => Value::Object(Default::default()),
        }
    }
}

impl Property {
    pub fn new(name: &str, kind: PropertyKind) -> Self {
        Self { name: name.into(), kind, value: kind.blank(), ..Self::default() }
    }

    /// Calls `visit` with each value of the `wanted` kind, inside lists and records too.
    pub fn for_each_value(&mut self, wanted: PropertyKind, visit: &mut dyn FnMut(&mut Value)) {
        let mut value = self.value.take();
        self.visit_in(self.kind, &mut value, wanted, visit);
        self.value = value;
    }

    /// Whether the property's value, or each item of it, is one of its options.
    pub fn is_enum(&self) -> bool {
        [self.kind, self.item].contains(&PropertyKind::Enum)
    }

    /// The ids of the objects that the property names.
    pub fn references(&self) -> Vec<u64> {
        let mut ids = Vec::new();
        self.clone().for_each_value(PropertyKind::Reference, &mut |value| ids.extend(value.as_u64()));
        ids
    }

    /// Visits a value that has this property's item type and members.
    fn visit_in(
        &self,
        kind: PropertyKind,
        value: &mut Value,
        wanted: PropertyKind,
        visit: &mut dyn FnMut(&mut Value),
    ) {
        match (kind, value) {
            (PropertyKind::List, Value::Array(items)) => {
                items.iter_mut().for_each(|item| self.visit_in(self.item, item, wanted, visit))
            }
            (PropertyKind::Record, Value::Object(keys)) => {
                // An item of a list of mixed types names its own type.
                let is_wanted = self.kind == PropertyKind::List
                    && keys.get("type").is_some_and(|name| name == wanted.tiled_name());
                keys.get_mut("value").filter(|_| is_wanted).into_iter().for_each(&mut *visit);
                for member in &self.members {
                    keys.get_mut(&member.name)
                        .into_iter()
                        .for_each(|own| member.visit_in(member.kind, own, wanted, visit));
                }
            }
            (kind, value) if kind == wanted => visit(value),
            _ => {}
        }
    }

    /// Parses `#rrggbb` or `#aarrggbb` into red, green, blue and alpha.
    pub fn parse_color(text: &str) -> Option<[u8; 4]> {
        let digits = Some(text.trim_start_matches('#')).filter(|digits| matches!(digits.len(), 6 | 8))?;
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some([red, green, blue, if digits.len() == 6 { 255 } else { alpha }])
    }
}
