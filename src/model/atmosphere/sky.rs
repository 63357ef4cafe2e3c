//! The sun, the moon, and what is drawn in the sky.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::curve::Curve;
use super::particle::Swatch;
use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// The light at one hour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct SkyKey {
    /// When the key holds.
    #[schemars(range(min = 0, max = 24), extend("x-unit" = "h"))]
    pub hour: f32,
    /// The light that falls on everything.
    pub ambient: Rgb,
    /// What shows where nothing is painted.
    pub sky: Rgb,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for SkyKey {
    fn default() -> Self {
        Self { hour: 12.0, ambient: Rgb::WHITE, sky: Rgb([0.4, 0.55, 0.8]), unknown: Unknown::default() }
    }
}

/// The sun, the moon and the night.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Heavens {
    /// When the sun rises and sets.
    #[schemars(inner(range(min = 0, max = 24)), extend("x-unit" = "h"))]
    pub sun: [f32; 2],
    /// When the moon rises and sets.
    #[schemars(inner(range(min = 0, max = 24)), extend("x-unit" = "h"))]
    pub moon: [f32; 2],
    /// The sun's colour as it rises.
    pub sunrise: Rgb,
    /// The sun's colour for most of the day.
    pub daylight: Rgb,
    /// The sun's colour as it sets.
    pub sunset: Rgb,
    /// How much of the night, and so of the stars, shows at each hour.
    #[schemars(extend("x-editor" = "curve"))]
    pub night: Curve,
    /// How much of the dawn's glow shows at each hour.
    #[schemars(extend("x-editor" = "curve"))]
    pub dawn: Curve,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Heavens {
    fn default() -> Self {
        let curve = |keys: [[f32; 2]; 4]| Curve { keys: keys.into(), ..Curve::default() };
        Self {
            sun: [6.0, 20.0],
            moon: [19.0, 7.0],
            sunrise: Rgb([1.0, 0.6, 0.3]),
            daylight: Rgb([1.0, 0.98, 0.9]),
            sunset: Rgb([1.0, 0.5, 0.2]),
            night: curve([[5.0, 1.0], [7.0, 0.0], [18.0, 0.0], [20.0, 1.0]]),
            dawn: curve([[4.5, 0.0], [5.5, 1.0], [6.5, 1.0], [8.0, 0.0]]),
            unknown: Unknown::default(),
        }
    }
}

/// What is drawn over the scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct SkyElements {
    /// Warm glows at dawn.
    pub dawn_washes: Wash,
    /// Faint bands along the top and bottom at night.
    pub night_bands: Wash,
    /// Twinkling stars.
    pub stars: Element,
    /// Streaks across the night.
    pub shooting_stars: Element,
    /// Curtains of light, in a weather that has them.
    pub aurora: Element,
    /// The aurora's colours, which it loops through evenly.
    #[schemars(extend("x-editor" = "list"))]
    pub aurora_colors: Vec<Swatch>,
    /// Glints just after sunrise.
    pub dew: Element,
    /// Rays from the sun.
    pub sun_rays: Element,
    /// Rays from the moon, strongest when it is full.
    pub moon_rays: Element,
    /// The flash and the bolt, in a weather that has them.
    pub lightning: Wash,
    /// Shadows that drift with the wind, in a weather that has clouds.
    pub cloud_shadows: Element,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// Settings of a sky element that is one thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Wash {
    /// How strongly it shows. At 0 it is off.
    #[schemars(range(min = 0, max = 40), extend("x-unit" = "×"))]
    pub strength: f32,
    /// A colour that multiplies its own.
    pub tint: Rgb,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Wash {
    fn default() -> Self {
        Self { strength: 1.0, tint: Rgb::WHITE, unknown: Unknown::default() }
    }
}

/// Settings of a sky element that is many things.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Element {
    /// How many there are.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub amount: f32,
    /// How large they are.
    #[schemars(range(min = 0.25, max = 4), extend("x-unit" = "×"))]
    pub size: f32,
    /// How fast they move or twinkle.
    #[schemars(range(min = 0, max = 8), extend("x-unit" = "×"))]
    pub speed: f32,
    #[serde(flatten)]
    pub wash: Wash,
}

impl Default for Element {
    fn default() -> Self {
        Self { amount: 1.0, size: 1.0, speed: 1.0, wash: Wash::default() }
    }
}
