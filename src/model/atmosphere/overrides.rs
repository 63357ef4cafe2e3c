//! The parts of an atmosphere that a mood zone overrides.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// These settings change the light of the sky, the sun and the moon. They multiply it, so they suit every hour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct LightOverride {
    /// This colour multiplies the light. Lamps keep their own colours.
    pub tint: Rgb,
    /// This value multiplies the light's brightness.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub brightness: f32,
    /// This much of the direct light of the sun and the moon reaches the zone.
    #[schemars(title = "Sun and moon", range(min = 0, max = 2), extend("x-unit" = "×"))]
    pub sun: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for LightOverride {
    fn default() -> Self {
        Self { tint: Rgb([0.7, 0.85, 1.0]), brightness: 1.0, sun: 1.0, unknown: Unknown::default() }
    }
}

/// This fog replaces the atmosphere's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct FogOverride {
    /// The fog is this thick on the ground. At 1 it hides two thirds of the ground, and at 0 the air is clear.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub density: f32,
    /// The fog has this colour in white light.
    pub color: Rgb,
    /// The fog thins to a third each time the height rises by this much.
    #[schemars(range(min = 2, max = 256), extend("x-unit" = "px"))]
    pub height: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for FogOverride {
    fn default() -> Self {
        Self { density: 0.4, color: Rgb([0.88, 0.91, 0.96]), height: 12.0, unknown: Unknown::default() }
    }
}

/// This colour grade is added to the atmosphere's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct GradeOverride {
    /// Lift raises the shadows of red, green and blue.
    #[schemars(inner(range(min = -1, max = 1)))]
    pub lift: [f32; 3],
    /// Gamma brightens the midtones of red, green and blue.
    #[schemars(inner(range(min = 0.1, max = 4)))]
    pub gamma: [f32; 3],
    /// Gain scales the highlights of red, green and blue.
    #[schemars(inner(range(min = 0, max = 4)))]
    pub gain: [f32; 3],
    /// This value multiplies the look's saturation.
    #[schemars(range(min = 0, max = 3), extend("x-unit" = "×"))]
    pub saturation: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for GradeOverride {
    fn default() -> Self {
        Self { lift: [0.0; 3], gamma: [1.0; 3], gain: [1.0; 3], saturation: 1.0, unknown: Unknown::default() }
    }
}

/// These settings make a zone a room under a roof.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Shelter {
    /// This much of the sky's light gets into the room.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub daylight: f32,
    /// The roof is on the layer or in the group that has this name. With no name, it is on the foreground layers.
    #[schemars(extend("x-editor" = "hidden"))]
    pub roof: String,
    /// The roof is painted up to this far north of the zone, because it is high up.
    #[schemars(range(min = 0, max = 512), extend("x-unit" = "px"))]
    pub roof_height: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Shelter {
    fn default() -> Self {
        Self { daylight: 0.35, roof: String::new(), roof_height: 48.0, unknown: Unknown::default() }
    }
}
