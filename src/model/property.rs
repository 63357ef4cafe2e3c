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
    /// A path.
    File,
    /// The id of an object in the same map.
    Reference,
    /// An array.
    List,
    /// An object with named members.
    Record,
}
