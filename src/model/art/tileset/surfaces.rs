//! The normal, emissive and height images of a tileset or a tile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::art::relief;
use crate::model::defaults::is_default;
use crate::model::unknown::Unknown;

/// Surfaces tell the lit look which way the art faces, where it glows, and where it stands out. A tile's own settings take priority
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
    /// The height image says how far each pixel stands out, from not at all where it is black to fully where it is white.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<String>,
    /// The art stands out by up to this much. Without a height image its lighter pixels do. A tile without a value of its
    /// own follows its tileset.
    #[schemars(range(min = 0, max = relief::DEEPEST), extend("x-unit" = "px", "x-zero" = "Off"))]
    #[serde(skip_serializing_if = "is_default")]
    pub relief: f32,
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

/// One of the images that are laid out like the art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurfaceImage {
    Normal,
    Emissive,
    Height,
}

impl Surfaces {
    pub fn image_mut(&mut self, kind: SurfaceImage) -> &mut Option<String> {
        match kind {
            SurfaceImage::Normal => &mut self.normal,
            SurfaceImage::Emissive => &mut self.emissive,
            SurfaceImage::Height => &mut self.height,
        }
    }
}

impl Default for Surfaces {
    fn default() -> Self {
        Self {
            normal: None,
            emissive: None,
            height: None,
            relief: 0.0,
            schedule: String::new(),
            glow: 1.0,
            spill: 0.0,
            unknown: Unknown::default(),
        }
    }
}
