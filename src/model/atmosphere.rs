//! How a day looks: sky, schedules, weathers, particles and grade.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::color::Rgb;
use super::curve::Curve;
use super::particle::ParticleType;
use super::unknown::Unknown;
use super::weather::Weather;

/// How a day looks. Maps name one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Atmosphere {
    /// How maps are drawn.
    pub look: Look,
    /// How long a whole day takes while the clock runs.
    #[schemars(range(min = 1, max = 86400), extend("x-unit" = "s"))]
    pub day_length: f32,
    /// The ambient light and the sky's colour through the day.
    pub sky: Vec<SkyKey>,
    /// How much of the night shows at each hour, from 0 to 1.
    #[schemars(extend("x-editor" = "hidden"))]
    pub night: Curve,
    /// When lights are on.
    pub schedules: Vec<Schedule>,
    /// The weathers that a map can have.
    pub weathers: Vec<Weather>,
    /// What zones and weathers emit.
    pub particles: Vec<ParticleType>,
    /// The grade through the day.
    pub grades: Vec<Grade>,
    /// A further grade, applied as far as the night shows. Its hour is not used.
    pub night_grade: Grade,
    /// Settings of the lit look.
    pub lit: LitSettings,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Atmosphere {
    fn default() -> Self {
        Self {
            look: Look::Lit,
            day_length: 240.0,
            sky: Vec::new(),
            night: Curve { keys: vec![[0.0, 0.0]], ..Curve::default() },
            schedules: Vec::new(),
            weathers: Vec::new(),
            particles: Vec::new(),
            grades: Vec::new(),
            night_grade: Grade::default(),
            lit: LitSettings::default(),
            unknown: Unknown::default(),
        }
    }
}

impl Atmosphere {
    /// What new and imported projects start with, and what stands in for a missing file.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Atmosphere> = LazyLock::new(|| {
            let file = include_str!("../../assets/default.atmosphere.json");
            let atmosphere = serde_json::from_str(file).expect("the built-in atmosphere is valid");
            // The file's version and type are no part of the atmosphere.
            Atmosphere { unknown: Unknown::default(), ..atmosphere }
        });
        &STANDARD
    }
    pub fn weather(&self, name: &str) -> Option<&Weather> {
        self.weathers.iter().find(|weather| same_name(&weather.name, name))
    }

    pub fn schedule(&self, name: &str) -> Option<&Schedule> {
        self.schedules.iter().find(|schedule| same_name(&schedule.name, name))
    }

    pub fn particle(&self, name: &str) -> Option<&ParticleType> {
        self.particles.iter().find(|particle| same_name(&particle.name, name))
    }
}

/// Names ignore case, hyphens, underscores and spaces: `heavy-rain` is `HeavyRain`.
fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| !"-_ ".contains(*letter)).flat_map(char::to_lowercase)
    }
    a == b || letters(a).eq(letters(b))
}

/// How a map is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Look {
    /// The source pixels, unlit, blended as Tiled blends them.
    Art,
    /// An ambient tint with additive light pools, on gamma-encoded colour, as Rift draws.
    Classic,
    /// Linear light that relights the art.
    Lit,
}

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

/// When a light is on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Schedule {
    /// What lights call it.
    pub name: String,
    /// From off at 0 to full at 1.
    #[serde(flatten)]
    pub curve: Curve,
}

/// A colour grade: `(colour * gain + lift) ^ (1 / gamma)` for red, green and blue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Grade {
    /// When the key holds.
    #[schemars(range(min = 0, max = 24), extend("x-unit" = "h", "x-editor" = "hidden"))]
    pub hour: f32,
    /// Raises the shadows of red, green and blue.
    #[schemars(inner(range(min = -1, max = 1)))]
    pub lift: [f32; 3],
    /// Brightens the midtones of red, green and blue.
    #[schemars(inner(range(min = 0.1, max = 4)))]
    pub gamma: [f32; 3],
    /// Scales the highlights of red, green and blue.
    #[schemars(inner(range(min = 0, max = 4)))]
    pub gain: [f32; 3],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Grade {
    fn default() -> Self {
        Self { hour: 0.0, lift: [0.0; 3], gamma: [1.0; 3], gain: [1.0; 3], unknown: Unknown::default() }
    }
}

/// Settings of the lit look.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct LitSettings {
    /// Brightens the whole picture; each stop doubles the light.
    #[schemars(range(min = -4, max = 4), extend("x-unit" = "stops"))]
    pub exposure: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for LitSettings {
    fn default() -> Self {
        // It brings the default noon ambient up to white, so that noon looks like the art.
        Self { exposure: 0.24, unknown: Unknown::default() }
    }
}
