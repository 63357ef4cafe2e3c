//! The export settings that a project remembers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::unknown::Unknown;

/// The format says which kind of files an export writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

impl ExportFormat {
    /// The format's name in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tiled => "tiled",
            Self::Rift => "rift",
            Self::Baked => "baked",
        }
    }

    /// Every format, in the order that the command line's help lists them.
    pub const ALL: [Self; 3] = [Self::Rift, Self::Tiled, Self::Baked];

    /// The format's one-line description in the command line's help.
    pub fn help(self) -> &'static str {
        match self {
            Self::Rift => "A Rift map, with its project file and its atlas",
            Self::Tiled => "A TMJ with its tilesets",
            Self::Baked => "Pictures of its layers, heights and light, for any engine",
        }
    }
}

/// An export target says where a map is exported to, and in which format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ExportTarget {
    /// The map in this file is exported.
    pub map: String,
    /// The map is exported in this format.
    pub format: ExportFormat,
    /// The export is written into this folder. A relative path starts at the project's folder.
    pub folder: String,
    /// A baked export has a light map for each of these hours.
    pub hours: Vec<f32>,
    /// When this is on, every save repeats the export.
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
