//! Links from a project's maps, tilesets and images to the files of other tools that they were imported from.
//!
//! A file is named from the project's folder. In a project that has no folder yet, its path is absolute.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::defaults::is_default;
use super::items::object_type::ObjectType;
use super::property::SharedEnum;
use super::rules::RuleSet;
use super::unknown::Unknown;

/// A map's source is the Tiled map or the LDtk level that Sync brings changes from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct MapSource {
    /// The map was imported from this file.
    pub file: String,
    /// In an LDtk project, the map is the level that has this id.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub level: String,
    /// This file of the project holds the map as it was last imported. Sync compares both sides with it.
    pub imported: String,
    /// This Tiled world file says where the map is.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub world: String,
    /// The source had the map's origin at this place in its world, in pixels, when it was last imported.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<[i32; 2]>,
    /// The files with these names could not be read when the map was imported, so Sync does not wait for them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl MapSource {
    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.file, &self.level) == (&other.file, &other.level)
    }
}

/// A tileset's source is the file of another tool that defines it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetSource {
    /// The tileset was imported from this file, which may be a map or a project that embeds it.
    pub file: String,
    /// These are the tileset's settings as they were last imported. Sync compares both sides with them.
    pub imported: Value,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// These records let Sync tell what has changed in the images, the object types and the rules that were imported.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ProjectSources {
    /// Each of these images is a copy of another file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<ImageSource>,
    /// These are the object types as they were last imported.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub object_types: Vec<ObjectType>,
    /// These are the enums as they were last imported.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub enums: Vec<SharedEnum>,
    /// These are the rule sets as they were last imported.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rule_sets: Vec<RuleSet>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// An image's source is the file that it was copied from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ImageSource {
    /// The project keeps the image in this file.
    pub path: String,
    /// The image was copied from this file.
    pub file: String,
    /// An image that the import made from a map, or found embedded in it, has this name among that map's images.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The image had this CRC-32 when it was last imported.
    pub checksum: u32,
    #[serde(flatten)]
    pub unknown: Unknown,
}
