//! What hangs in the air of the lit look: fog, shafts of light and clouds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::curve::Curve;
use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// What hangs in the air. Each weather brings its own mist, shafts and clouds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Air {
    /// Fog that lies on low ground.
    pub fog: Fog,
    /// Beams of the sun and the moon.
    pub shafts: Shafts,
    /// Clouds, in the sky and as shadows on the ground.
    pub clouds: Clouds,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// Fog that lies on low ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Fog {
    /// How thick it is at its level, in any weather. At 1 it hides two thirds of the ground.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub density: f32,
    /// The share of that at each hour.
    #[schemars(extend("x-editor" = "curve"))]
    pub hours: Curve,
    /// The elevation that it lies on.
    #[schemars(range(min = -256, max = 256), extend("x-unit" = "px"))]
    pub level: f32,
    /// It thins to a third with each rise of this much.
    #[schemars(range(min = 2, max = 256), extend("x-unit" = "px"))]
    pub height: f32,
    /// Its colour in white light.
    pub color: Rgb,
    /// From even at 0 to banks with gaps between them at 1.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub patches: f32,
    /// How far apart its banks are.
    #[schemars(range(min = 16, max = 1024), extend("x-unit" = "px"))]
    pub size: f32,
    /// How fast it goes with the wind.
    #[schemars(range(min = 0, max = 64), extend("x-unit" = "px/s"))]
    pub drift: f32,
    /// How brightly lamps glow in it.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub lamp_glow: f32,
    /// How thick it is in a zone of a misty particle type, such as Fog.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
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

/// Beams of the sun and the moon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Shafts {
    /// How bright they are outdoors, in any weather.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub strength: f32,
    /// The share of that at each hour.
    #[schemars(extend("x-editor" = "curve"))]
    pub hours: Curve,
    /// The height that they start from.
    #[schemars(range(min = 8, max = 256), extend("x-unit" = "px"))]
    pub height: f32,
    /// How much sun and moon comes in through the glass of an indoor map.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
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

/// Clouds. Their size, speed and shade are those of the sky's cloud shadows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Clouds {
    /// How much of the sky they cover, in any weather.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub cover: f32,
    /// The share of that at each hour.
    #[schemars(extend("x-editor" = "curve"))]
    pub hours: Curve,
    /// How high they are.
    #[schemars(range(min = 64, max = 2048), extend("x-unit" = "px"))]
    pub altitude: f32,
    /// How far distant ground fades into the sky, when the 3D view is low.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub haze: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Clouds {
    fn default() -> Self {
        Self { cover: 0.0, hours: Curve::default(), altitude: 320.0, haze: 1.0, unknown: Unknown::default() }
    }
}
