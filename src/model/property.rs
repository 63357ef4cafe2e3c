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
    /// The value is written as the JSON that suits the property's type.
    pub value: Value,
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

    /// Every value in the property that is an object's id.
    pub fn references_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        match (&mut self.value, self.kind, self.item) {
            (Value::Array(items), PropertyKind::List, PropertyKind::Reference) => items.iter_mut(),
            (value, PropertyKind::Reference, _) => std::slice::from_mut(value).iter_mut(),
            _ => [].iter_mut(),
        }
    }

    /// Parses `#rrggbb` or `#aarrggbb` into red, green, blue and alpha.
    pub fn parse_color(text: &str) -> Option<[u8; 4]> {
        let digits = Some(text.trim_start_matches('#')).filter(|digits| matches!(digits.len(), 6 | 8))?;
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some([red, green, blue, if digits.len() == 6 { 255 } else { alpha }])
    }
}
