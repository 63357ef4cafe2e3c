//! The normal and emissive images of a tileset or a tile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::defaults::is_default;
use crate::model::unknown::Unknown;

/// Surfaces tell the lit look which way the art faces and where it glows. A tile's own settings take priority
/// over its tileset's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Surfaces {
    /// The normal image says which way each pixel faces: red is right, green is up and blue is out of the
    /// picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normal: Option<String>,
    /// The emissive image shows what glows. Black and transparent pixels do not glow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emissive: Option<String>,
    /// This schedule says when the emissive image glows. Without one, a tile follows its tileset, and a
    /// tileset always glows.
    #[schemars(extend("x-editor" = "schedule?"))]
    #[schemars(title = "Glows when")]
    pub schedule: String,
    /// The emissive image glows this brightly, and blooms above 1. A tile's value multiplies its tileset's.
    #[schemars(range(min = 0, max = 2), extend("x-unit" = "×"))]
    pub glow: f32,
    /// Glowing pixels light their surroundings this strongly. A tile without a value of its own follows its tileset.
    #[schemars(title = "Casts light", range(min = 0, max = 8), extend("x-unit" = "×", "x-zero" = "Off"))]
    #[serde(skip_serializing_if = "is_default")]
    pub spill: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Surfaces {
    pub fn image_mut(&mut self, emissive: bool) -> &mut Option<String> {
        if emissive { &mut self.emissive } else { &mut self.normal }
    }
}

impl Default for Surfaces {
    fn default() -> Self {
        Self {
            normal: None,
            emissive: None,
            schedule: String::new(),
            glow: 1.0,
            spill: 0.0,
            unknown: Unknown::default(),
        }
    }
}
