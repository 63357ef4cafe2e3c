//! Values that a game gives meaning to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::unknown::Unknown;

/// A named value that the game gives meaning to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Property {
    /// What the game looks it up by.
    pub name: String,
    /// How the value is meant.
    #[serde(rename = "type")]
    pub kind: PropertyKind,
    /// The name of the enum or record type, if it has one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub class: String,
    /// What an enum, or each item of a list of them, can be.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// How each item of a list is meant.
    #[serde(skip_serializing_if = "super::map::ground::is_default")]
    pub item: PropertyKind,
    /// The value, as the JSON that suits its type.
    pub value: Value,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// How a property's value is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum PropertyKind {
    /// True or false.
    Bool,
    /// A whole number.
    Int,
    /// Any number.
    Float,
    /// A string.
    #[default]
    Text,
    /// A string: `#rrggbb` or `#aarrggbb`.
    Color,
    /// A string: one of the options.
    Enum,
    /// A path.
    File,
    /// The id of an object in the same map.
    Reference,
    /// An array.
    List,
    /// An object with named members.
    Record,
}

impl PropertyKind {
    /// The value that a new property has.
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

    /// Every value of it that is an object's id.
    pub fn references_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        match (&mut self.value, self.kind, self.item) {
            (Value::Array(items), PropertyKind::List, PropertyKind::Reference) => items.iter_mut(),
            (value, PropertyKind::Reference, _) => std::slice::from_mut(value).iter_mut(),
            _ => [].iter_mut(),
        }
    }

    /// Red, green, blue and alpha, from `#rrggbb` or `#aarrggbb`.
    pub fn color_of(text: &str) -> Option<[u8; 4]> {
        let digits = Some(text.trim_start_matches('#')).filter(|digits| matches!(digits.len(), 6 | 8))?;
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some([red, green, blue, if digits.len() == 6 { 255 } else { alpha }])
    }
}
