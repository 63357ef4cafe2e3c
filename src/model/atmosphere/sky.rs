//! The sun, the moon, and what is drawn in the sky.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::curve::Curve;
use super::particle::Swatch;
use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// A sky key sets the light at one hour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct SkyKey {
    /// The key applies in full at this hour.
    #[schemars(range(min = 0, max = 24), extend("x-unit" = "h"))]
    pub hour: f32,
    /// Ambient light of this colour falls on everything.
    pub ambient: Rgb,
    /// This colour shows where nothing is painted.
    pub sky: Rgb,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for SkyKey {
    fn default() -> Self {
        Self { hour: 12.0, ambient: Rgb::WHITE, sky: Rgb([0.4, 0.55, 0.8]), unknown: Unknown::default() }
    }
}

/// These settings say when the sun and the moon are up, and how night falls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Heavens {
    /// The sun rises at the first hour and sets at the second.
    #[schemars(title = "Sun is up", inner(range(min = 0, max = 24)), extend("x-unit" = "h"))]
    pub sun: [f32; 2],
    /// The moon rises at the first hour and sets at the second.
    #[schemars(title = "Moon is up", inner(range(min = 0, max = 24)), extend("x-unit" = "h"))]
    pub moon: [f32; 2],
    /// The sun has this colour as it rises.
    #[schemars(title = "Sunrise colour")]
    pub sunrise: Rgb,
    /// The sun has this colour for most of the day.
    #[schemars(title = "Midday colour")]
    pub daylight: Rgb,
    /// The sun has this colour as it sets.
    #[schemars(title = "Sunset colour")]
    pub sunset: Rgb,
    /// This curve says how much of the night, and so of the stars, shows at each hour.
    #[schemars(extend("x-editor" = "curve"))]
    pub night: Curve,
    /// This curve says how much of the dawn's glow shows at each hour.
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

/// Sky elements, such as stars and rays, are drawn over the scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct SkyElements {
    /// Warm glows spread over the scene at dawn.
    #[schemars(title = "Dawn glow")]
    pub dawn_washes: Wash,
    /// Faint bands show along the top and bottom of the picture at night.
    pub night_bands: Wash,
    /// Stars twinkle at night.
    pub stars: Element,
    /// Shooting stars streak across the night.
    pub shooting_stars: Element,
    /// Curtains of light show in a weather that has an aurora.
    pub aurora: Element,
    /// The aurora loops evenly through these colours.
    #[schemars(extend("x-editor" = "list"))]
    pub aurora_colors: Vec<Swatch>,
    /// Dew glints just after sunrise.
    pub dew: Element,
    /// These rays come from the sun.
    pub sun_rays: Element,
    /// These rays come from the moon, and are strongest when the moon is full.
    pub moon_rays: Element,
    /// A flash and a bolt show in a weather that has lightning.
    pub lightning: Wash,
    /// Cloud shadows drift with the wind in a weather that has clouds.
    pub cloud_shadows: Element,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// These settings control a sky element that is a single glow or flash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Wash {
    /// The element shows this strongly. At 0 the element is off.
    #[schemars(range(min = 0, max = 40), extend("x-unit" = "×"))]
    pub strength: f32,
    /// This colour multiplies the element's own colour.
    pub tint: Rgb,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Wash {
    fn default() -> Self {
        Self { strength: 1.0, tint: Rgb::WHITE, unknown: Unknown::default() }
    }
}

/// These settings control a sky element that has many parts, such as the stars.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Element {
    /// This value multiplies the number of stars, rays or other parts that the element has.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub amount: f32,
    /// This value multiplies the size of the element's parts.
    #[schemars(range(min = 0.25, max = 4), extend("x-unit" = "×"))]
    pub size: f32,
    /// This value multiplies the speed at which the element's parts move or twinkle.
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
