//! States of the weather, the wind, and the forecast.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::curve::Curve;
use super::post::Grade;
use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// A state of the weather.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Weather {
    /// What maps and the command line call it.
    pub name: String,
    /// A colour that multiplies the ambient light.
    pub tint: Rgb,
    /// Use its own sky colour, instead of the hour's.
    pub own_sky: bool,
    /// Its sky colour by day.
    pub sky: Rgb,
    /// Use its own amount of night, instead of the hour's.
    pub own_night: bool,
    /// How much of the night and its stars show. More than the hour has darkens the day.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub night: f32,
    /// The wind's strength between gusts.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub wind: f32,
    /// How dense its misty particles are. Past 0.65 there is no change.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub fog: f32,
    /// The size of its particles.
    #[schemars(range(min = 0.1, max = 8), extend("x-unit" = "×"))]
    pub size: f32,
    /// How many shooting stars there are.
    #[schemars(range(min = 0, max = 24), extend("x-unit" = "×"))]
    pub meteors: f32,
    /// The time between lightning strikes. At 0 there are none.
    #[schemars(range(min = 0, max = 200), extend("x-unit" = "s"))]
    pub lightning: f32,
    /// Show the aurora.
    pub aurora: bool,
    /// Show the rays of the sun and the moon.
    pub rays: bool,
    /// How far it softens the shadows of the sun and the moon away, in the lit look.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub overcast: f32,
    /// How much of the ground has cloud shadows.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub clouds: f32,
    /// The fog that it adds in the lit look, where that takes the place of misty particles.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub mist: f32,
    /// The shafts of light that it adds in the lit look.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub shafts: f32,
    /// How wet it leaves open ground.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub wet: f32,
    /// How much of open ground it covers with snow.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub snow: f32,
    /// How far hot air makes the picture waver.
    #[schemars(range(min = 0, max = 8), extend("x-unit" = "px"))]
    pub haze: f32,
    /// The particles that fill the air.
    #[schemars(extend("x-editor" = "list"))]
    pub streams: Vec<Stream>,
    /// A further grade while it holds.
    #[schemars(extend("x-editor" = "hidden"))]
    pub grade: Grade,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Weather {
    fn default() -> Self {
        Self {
            name: "Clear".into(),
            tint: Rgb::WHITE,
            own_sky: false,
            sky: Rgb([0.4, 0.55, 0.8]),
            own_night: false,
            night: 0.0,
            wind: 0.5,
            fog: 1.0,
            size: 1.0,
            meteors: 1.0,
            lightning: 0.0,
            aurora: false,
            rays: true,
            overcast: 0.0,
            clouds: 0.0,
            mist: 0.0,
            shafts: 0.0,
            wet: 0.0,
            snow: 0.0,
            haze: 0.0,
            streams: Vec::new(),
            grade: Grade::default(),
            unknown: Unknown::default(),
        }
    }
}

/// Particles of one type that are emitted everywhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Stream {
    /// The particle type.
    #[schemars(extend("x-editor" = "particle"))]
    pub particle: String,
    /// Spawns in and around a view of 320x180 px.
    #[schemars(range(min = 0, max = 5000), extend("x-unit" = "/s"))]
    pub rate: f32,
    /// The most alive at once there.
    #[schemars(range(max = 100_000), extend("x-unit" = "alive"))]
    pub most: u32,
    /// Give each particle a colour of the rainbow, instead of its type's.
    pub rainbow: bool,
    /// The share of the rate at each hour.
    #[schemars(extend("x-editor" = "curve"))]
    pub hours: Curve,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Stream {
    fn default() -> Self {
        Self {
            particle: "Rain".into(),
            rate: 50.0,
            most: 10_000,
            rainbow: false,
            hours: Curve::default(),
            unknown: Unknown::default(),
        }
    }
}

/// How the wind gusts and veers, whatever its strength.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Wind {
    /// Where it blows to, clockwise from the east.
    #[schemars(range(min = 0, max = 360), extend("x-unit" = "°"))]
    pub heading: f32,
    /// How far it swings to either side.
    #[schemars(range(min = 0, max = 45), extend("x-unit" = "°"))]
    pub veer: f32,
    /// How much gusts add and take away.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub gusts: f32,
    /// The periods of the slow gust, the quick gust and the veering.
    #[schemars(inner(range(min = 0.1, max = 600)), extend("x-unit" = "s"))]
    pub periods: [f32; 3],
    /// Where in their cycles those three start.
    #[schemars(inner(range(min = 0, max = 6.3)), extend("x-unit" = "rad"))]
    pub phases: [f32; 3],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Wind {
    fn default() -> Self {
        Self {
            heading: 180.0,
            veer: 15.0,
            gusts: 0.35,
            periods: [7.0, 1.7, 23.0],
            phases: [0.8545, 2.7184, 0.7956],
            unknown: Unknown::default(),
        }
    }
}

/// The weather of every day, worked out from a seed. A map can follow it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Forecast {
    /// Another seed gives another calendar.
    pub seed: u32,
    /// How many nights have an event, from 20:00 to 05:00.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub event_chance: f32,
    /// The weathers that last about four days each. The first has day 0.
    #[schemars(extend("x-editor" = "list"))]
    pub fronts: Vec<Front>,
    /// The weathers that a night's event is drawn from.
    #[schemars(extend("x-editor" = "list"))]
    pub events: Vec<NightEvent>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Forecast {
    fn default() -> Self {
        Self {
            seed: 0,
            event_chance: 0.25,
            fronts: Vec::new(),
            events: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

/// A weather that a front can have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Front {
    /// The weather.
    #[schemars(extend("x-editor" = "weather"))]
    pub weather: String,
    /// How often it comes, against the others.
    #[schemars(range(max = 1000), extend("x-unit" = "parts"))]
    pub weight: u32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Front {
    fn default() -> Self {
        Self { weather: "Clear".into(), weight: 5, unknown: Unknown::default() }
    }
}

/// A weather that a night can have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct NightEvent {
    /// The weather.
    #[schemars(extend("x-editor" = "weather"))]
    pub weather: String,
    /// How often it comes under a full moon, and under a new one.
    #[schemars(inner(range(min = 0, max = 1000)), extend("x-unit" = "parts"))]
    pub weights: [f32; 2],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for NightEvent {
    fn default() -> Self {
        Self { weather: "Aurora".into(), weights: [5.0; 2], unknown: Unknown::default() }
    }
}
