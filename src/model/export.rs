//! The export settings that a project remembers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::is_default;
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
    /// A TMX with its tilesets
    Tmx,
    /// Pictures of its layers, heights and light, for any engine
    Baked,
    /// One GLB with the shapes, the lights and the cameras, for Blender and 3D engines
    Gltf,
    /// A Godot 4 project, with a lit 3D scene and a 2D one
    Godot,
    /// A folder for a web server, with a page that plays the level
    Web,
}

impl ExportFormat {
    /// The format's name in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tiled => "tiled",
            Self::Tmx => "tmx",
            Self::Rift => "rift",
            Self::Baked => "baked",
            Self::Gltf => "gltf",
            Self::Godot => "godot",
            Self::Web => "web",
        }
    }

    /// Every format, in the order that the command line's help lists them.
    pub const ALL: [Self; 7] =
        [Self::Rift, Self::Tiled, Self::Tmx, Self::Baked, Self::Gltf, Self::Godot, Self::Web];

    /// The format's name in the editor.
    pub fn title(self) -> &'static str {
        match self {
            Self::Rift => "Rift",
            Self::Tiled => "Tiled",
            Self::Tmx => "TMX",
            Self::Baked => "Baked",
            Self::Gltf => "glTF",
            Self::Godot => "Godot",
            Self::Web => "Web",
        }
    }

    /// Whether the format is one of Tiled's, which can embed tilesets.
    pub fn is_tiled(self) -> bool {
        matches!(self, Self::Tiled | Self::Tmx)
    }

    /// Whether one export can hold all of a project's maps.
    pub fn takes_all_maps(self) -> bool {
        !matches!(self, Self::Rift | Self::Baked)
    }

    /// Whether the format has light maps for a list of hours.
    pub fn bakes_light(self) -> bool {
        matches!(self, Self::Baked | Self::Godot)
    }

    /// The format's one-line description in the command line's help.
    pub fn help(self) -> &'static str {
        match self {
            Self::Rift => "A Rift map, with its project file and its atlas",
            Self::Tiled => "A TMJ with its tilesets",
            Self::Tmx => "A TMX with its tilesets",
            Self::Baked => "Pictures of its layers, heights and light, for any engine",
            Self::Gltf => "One GLB with the shapes, the lights and the cameras, for Blender and 3D engines",
            Self::Godot => "A Godot 4 project, with a lit 3D scene and a 2D one",
            Self::Web => "A folder for a web server, with a page that plays the level",
        }
    }
}

/// An export target says where a map is exported to, and in which format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ExportTarget {
    /// The map in this file is exported.
    pub map: String,
    /// When this is on, the export has all of the project's maps, unless it is for Rift or is baked.
    #[serde(skip_serializing_if = "is_default")]
    pub all_maps: bool,
    /// When this is on, a Tiled or TMX export puts the tilesets into each map's file, and compresses no layer.
    #[serde(skip_serializing_if = "is_default")]
    pub embed_tilesets: bool,
    /// When this is on, a web export's page shows only the level, with no controls for the hour, the weather or the view.
    #[serde(skip_serializing_if = "is_default")]
    pub hide_controls: bool,
    /// The map is exported in this format.
    pub format: ExportFormat,
    /// The export is written into this folder. A relative path starts at the project's folder.
    pub folder: String,
    /// A baked export, and a Godot export's 2D scene, have a light map for each of these hours.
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
            all_maps: false,
            embed_tilesets: false,
            hide_controls: false,
            format: ExportFormat::default(),
            folder: String::new(),
            hours: vec![7.0, 12.0, 19.0, 23.0],
            on_save: false,
            unknown: Unknown::default(),
        }
    }
}
