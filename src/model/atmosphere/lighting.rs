//! The lit look's sun, moon, sky and exposure.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::curve::Curve;
use crate::model::color::Rgb;
use crate::model::defaults::is_default;
use crate::model::unknown::Unknown;

/// These settings say where the lit look's light comes from. The sky's keys say how bright open ground is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Lighting {
    /// The sun is this bright when faced directly, above the air. More sunlight deepens its shadows, and at 0
    /// it casts none.
    #[schemars(range(min = 0, max = 200_000), extend("x-unit" = "lux"))]
    pub sunlight: f32,
    /// The clear sky is this bright at midday. Skylight fills the shadows.
    #[schemars(range(min = 100, max = 200_000), extend("x-unit" = "lux"))]
    pub skylight: f32,
    /// The full moon is this bright.
    #[schemars(range(min = 0, max = 3), extend("x-unit" = "lux"))]
    pub moonlight: f32,
    /// The night sky is this bright. Starlight fills the moon's shadows.
    #[schemars(range(min = 0.001, max = 3), extend("x-unit" = "lux"))]
    pub starlight: f32,
    /// A lamp of intensity 1 is this bright. The brighter the day is by comparison, the less lamps show.
    #[schemars(title = "Light of lamps", range(min = 1, max = 10_000), extend("x-unit" = "lux"))]
    pub firelight: f32,
    /// This colour multiplies the light in the sun's shadows.
    #[schemars(title = "Shadow tint")]
    pub shade: Rgb,
    /// Moonlight has this colour.
    pub moon_color: Rgb,
    /// The sun and the moon are highest in this direction, measured clockwise from the north.
    #[schemars(title = "Sun's bearing", range(min = 0, max = 360), extend("x-unit" = "°"))]
    pub bearing: f32,
    /// The sun and the moon travel through this angle from rising to setting.
    #[schemars(title = "Sun's sweep", range(min = 0, max = 360), extend("x-unit" = "°"))]
    pub sweep: f32,
    /// The first angle is the lowest that the sun and the moon cast shadows from. The second is the highest
    /// that they climb.
    #[schemars(title = "Sun's height", inner(range(min = 5, max = 89)), extend("x-unit" = "°"))]
    pub altitude: [f32; 2],
    /// The sun and the moon look this wide in a clear sky. A wider angle blurs the far ends of shadows.
    #[schemars(title = "Shadow blur", range(min = 0, max = 15), extend("x-unit" = "°"))]
    pub softness: f32,
    /// Walls reflect this much light onto what is near them. At 0 no light bounces.
    #[schemars(range(min = 0, max = 3), extend("x-unit" = "×"))]
    pub bounce: f32,
    /// Corners and covered places, which see less of the sky, darken by this much.
    #[schemars(title = "Corner shading", range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub occlusion: f32,
    /// A light beside or behind a character brightens the character's outline this much.
    #[schemars(title = "Rim light", range(min = 0, max = 4), extend("x-unit" = "×", "x-zero" = "Off"))]
    #[serde(skip_serializing_if = "is_default")]
    pub rim: f32,
    /// Lamplight rises to white in this many steps. At 0 lamplight is smooth.
    #[schemars(title = "Light bands", range(max = 32), extend("x-unit" = "steps", "x-zero" = "Smooth"))]
    pub bands: u32,
    /// This much of each band of lamplight is a chequered blend into the next band.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub dither: f32,
    /// This curve adds from -2 to 2 stops to the look's exposure at each hour.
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
            rim: 0.0,
            bands: 0,
            dither: 0.0,
            exposure: Curve { keys: vec![[12.0, 0.0]], ..Curve::default() },
            unknown: Unknown::default(),
        }
    }
}
