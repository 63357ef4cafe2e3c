//! The types of object that a project defines, and the types that are built in.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::object::{DOOR, DOOR_MAP, DOOR_TARGET, NPC, PLAYER_START, Shape};
use crate::model::color::Rgb;
use crate::model::property::{Property, PropertyKind};
use crate::model::unknown::Unknown;

/// An object type gives its objects a colour, a starting shape and a set of fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ObjectType {
    /// Objects refer to the type by this name.
    pub name: String,
    /// The editor outlines objects of this type in this colour.
    pub color: Rgb,
    /// A new object of this type has this shape.
    pub shape: Shape,
    /// Every object of this type has these fields. A field keeps the value given here until the object sets
    /// its own.
    pub fields: Vec<Property>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for ObjectType {
    fn default() -> Self {
        Self {
            name: String::new(),
            color: Rgb([0.85, 0.6, 1.0]),
            shape: Shape::Point,
            fields: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

impl ObjectType {
    pub fn built_in() -> &'static [Self] {
        static ALL: LazyLock<[ObjectType; 3]> = LazyLock::new(|| {
            let named = |name: &str, color| ObjectType {
                name: name.into(),
                color: Rgb(color),
                ..ObjectType::default()
            };
            let fields = vec![
                Property::new(DOOR_MAP, PropertyKind::File),
                Property::new(DOOR_TARGET, PropertyKind::Text),
            ];
            [
                named(PLAYER_START, [0.4, 1.0, 0.5]),
                named(NPC, [0.4, 0.85, 1.0]),
                ObjectType { shape: Shape::Rectangle, fields, ..named(DOOR, [1.0, 0.55, 0.35]) },
            ]
        });
        &*ALL
    }
}
