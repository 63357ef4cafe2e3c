//! The lit look's fog, light shafts and clouds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::curve::Curve;
use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// The air holds fog, light shafts and clouds. Each weather adds its own amount of all three.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Air {
    /// Fog lies on low ground.
    pub fog: Fog,
    /// Shafts are visible beams of sunlight and moonlight.
    #[schemars(title = "Light shafts")]
    pub shafts: Shafts,
    /// Clouds show in the sky and cast shadows on the ground.
    pub clouds: Clouds,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// Fog lies on low ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Fog {
    /// The fog is this thick at its base level, in any weather. At 1 it hides two thirds of the ground.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub density: f32,
    /// This curve multiplies the fog's density at each hour.
    #[schemars(title = "Through the day", extend("x-editor" = "curve"))]
    pub hours: Curve,
    /// The base of the fog lies at this elevation.
    #[schemars(title = "Base level", range(min = -256, max = 256), extend("x-unit" = "px"))]
    pub level: f32,
    /// The fog thins to a third each time the height rises by this much.
    #[schemars(range(min = 2, max = 256), extend("x-unit" = "px"))]
    pub height: f32,
    /// The fog has this colour in white light.
    pub color: Rgb,
    /// At 0 the fog is even. At 1 it forms banks with gaps between them.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub patches: f32,
    /// The banks of fog are this far apart.
    #[schemars(title = "Bank size", range(min = 16, max = 1024), extend("x-unit" = "px"))]
    pub size: f32,
    /// The fog drifts with the wind at this speed.
    #[schemars(range(min = 0, max = 64), extend("x-unit" = "px/s"))]
    pub drift: f32,
    /// Lamps glow this brightly in the fog.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub lamp_glow: f32,
    /// The fog is this thick inside a zone that has a misty particle type, such as Fog.
    #[schemars(title = "In mist zones", range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub zones: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Fog {
    fn default() -> Self {
        Self {
            density: 0.0,
            hours: Curve::default(),
            level: 0.0,
            height: 16.0,
            color: Rgb([0.88, 0.91, 0.96]),
            patches: 0.8,
            size: 150.0,
            drift: 5.0,
            lamp_glow: 1.0,
            zones: 0.5,
            unknown: Unknown::default(),
        }
    }
}

/// Shafts are visible beams of sunlight and moonlight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Shafts {
    /// The shafts are this bright outdoors, in any weather.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub strength: f32,
    /// This curve multiplies the strength of the shafts at each hour.
    #[schemars(title = "Through the day", extend("x-editor" = "curve"))]
    pub hours: Curve,
    /// The shafts start at this height.
    #[schemars(range(min = 8, max = 256), extend("x-unit" = "px"))]
    pub height: f32,
    /// This much sunlight and moonlight comes in through the glass of an indoor map.
    #[schemars(title = "Through windows", range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub windows: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Shafts {
    fn default() -> Self {
        Self {
            strength: 0.0,
            hours: Curve::default(),
            height: 56.0,
            windows: 1.0,
            unknown: Unknown::default(),
        }
    }
}

/// Clouds take their size, speed and shade from the sky's cloud shadows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Clouds {
    /// Clouds cover this much of the sky, in any weather.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub cover: f32,
    /// This curve multiplies the cloud cover at each hour.
    #[schemars(title = "Through the day", extend("x-editor" = "curve"))]
    pub hours: Curve,
    /// The clouds are at this height.
    #[schemars(range(min = 64, max = 2048), extend("x-unit" = "px"))]
    pub altitude: f32,
    /// Distant ground fades this far into the sky when the 3D camera is low.
    #[schemars(title = "Distance haze", range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub haze: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Clouds {
    fn default() -> Self {
        Self { cover: 0.0, hours: Curve::default(), altitude: 320.0, haze: 1.0, unknown: Unknown::default() }
    }
}
