//! The lit look's sun, moon, sky and exposure.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::curve::Curve;
use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// How the lit look lights a map. The sky's keys say how bright open ground is; these say where that
/// light comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Lighting {
    /// The sun's light, square on and above the air. More makes its shadows deeper; at 0 it casts none.
    #[schemars(range(min = 0, max = 200_000), extend("x-unit" = "lux"))]
    pub sunlight: f32,
    /// The clear sky's light at midday, which fills the shadows.
    #[schemars(range(min = 100, max = 200_000), extend("x-unit" = "lux"))]
    pub skylight: f32,
    /// The full moon's light.
    #[schemars(range(min = 0, max = 3), extend("x-unit" = "lux"))]
    pub moonlight: f32,
    /// The night sky's light, which fills the moon's shadows.
    #[schemars(range(min = 0.001, max = 3), extend("x-unit" = "lux"))]
    pub starlight: f32,
    /// The light of a lamp of intensity 1. The brighter the day is against it, the less lamps show.
    #[schemars(range(min = 1, max = 10_000), extend("x-unit" = "lux"))]
    pub firelight: f32,
    /// A colour that multiplies the light in the sun's shadows.
    pub shade: Rgb,
    /// The colour of the moon's light.
    pub moon_color: Rgb,
    /// Where the sun and the moon are highest, clockwise from the north.
    #[schemars(range(min = 0, max = 360), extend("x-unit" = "°"))]
    pub bearing: f32,
    /// How far round they go from rising to setting.
    #[schemars(range(min = 0, max = 360), extend("x-unit" = "°"))]
    pub sweep: f32,
    /// The lowest that they cast shadows from, and the highest that they climb.
    #[schemars(inner(range(min = 5, max = 89)), extend("x-unit" = "°"))]
    pub altitude: [f32; 2],
    /// How wide they seem in a clear sky, which blurs the far ends of shadows.
    #[schemars(range(min = 0, max = 15), extend("x-unit" = "°"))]
    pub softness: f32,
    /// How much light walls pass on to what is near them. At 0 there is none.
    #[schemars(range(min = 0, max = 3), extend("x-unit" = "×"))]
    pub bounce: f32,
    /// How far corners and covered places darken, where they see less of the sky.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub occlusion: f32,
    /// Lamplight comes in this many steps up to white. At 0 it is smooth.
    #[schemars(range(max = 32), extend("x-unit" = "steps"))]
    pub bands: u32,
    /// How much of each step is a checkered blend into the next.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub dither: f32,
    /// Stops that are added to the look's exposure at each hour, from -2 to 2.
    #[schemars(extend("x-editor" = "curve", "x-range" = [-2, 2], "x-unit" = "stops"))]
    pub exposure: Curve,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            sunlight: 100_000.0,
            skylight: 60_000.0,
            moonlight: 0.3,
            starlight: 0.15,
            firelight: 120.0,
            shade: Rgb([0.92, 1.0, 1.22]),
            moon_color: Rgb([0.9, 1.0, 1.0]),
            bearing: 162.0,
            sweep: 140.0,
            altitude: [16.0, 50.0],
            softness: 0.0,
            bounce: 1.0,
            occlusion: 0.85,
            bands: 0,
            dither: 0.0,
            exposure: Curve { keys: vec![[12.0, 0.0]], ..Curve::default() },
            unknown: Unknown::default(),
        }
    }
}
