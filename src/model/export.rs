//! An export that a project remembers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::unknown::Unknown;

/// What a map is written as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "editor", derive(clap::ValueEnum))]
#[serde(rename_all = "camelCase")]
pub enum ExportFormat {
    /// A Rift map, with its project file and its atlas
    Rift,
    /// A TMJ with its tilesets
    #[default]
    Tiled,
    /// Pictures of its layers, heights and light, for any engine
    Baked,
}

/// Where a map is exported to, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ExportTarget {
    /// The map's file.
    pub map: String,
    /// What it is written as.
    pub format: ExportFormat,
    /// The folder that it is written into, from the project's.
    pub folder: String,
    /// The hours that a baked export has light maps for.
    pub hours: Vec<f32>,
    /// Whether every save repeats it.
    pub on_save: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for ExportTarget {
    fn default() -> Self {
        Self {
            map: String::new(),
            format: ExportFormat::default(),
            folder: String::new(),
            hours: vec![7.0, 12.0, 19.0, 23.0],
            on_save: false,
            unknown: Unknown::default(),
        }
    }
}
