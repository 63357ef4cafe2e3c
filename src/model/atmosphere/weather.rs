//! States of the weather, the wind, and the forecast.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::curve::Curve;
use super::post::Grade;
use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// A weather sets the sky, the wind and the particles in the air.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Weather {
    /// Maps and the command line refer to the weather by this name.
    pub name: String,
    /// This colour multiplies the ambient light.
    pub tint: Rgb,
    /// When this is on, the weather's sky colour replaces the sky colour of the hour.
    #[schemars(title = "Has own sky")]
    pub own_sky: bool,
    /// The weather's sky has this colour by day.
    pub sky: Rgb,
    /// When this is on, the weather's amount of night replaces the amount for the hour.
    #[schemars(title = "Has own night")]
    pub own_night: bool,
    /// This much of the night and its stars shows. A value above the hour's own darkens the day.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub night: f32,
    /// The wind has this strength between gusts.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub wind: f32,
    /// The weather's misty particles are this dense. Values above 0.65 make no further change.
    #[schemars(title = "Mist particles", range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub fog: f32,
    /// This value multiplies the size of the weather's particles.
    #[schemars(title = "Particle size", range(min = 0.1, max = 8), extend("x-unit" = "×"))]
    pub size: f32,
    /// This value multiplies the number of shooting stars.
    #[schemars(title = "Shooting stars", range(min = 0, max = 24), extend("x-unit" = "×"))]
    pub meteors: f32,
    /// Lightning strikes are this far apart in time. At 0 there is no lightning.
    #[schemars(title = "Lightning every", range(min = 0, max = 200), extend("x-unit" = "s", "x-zero" = "Never"))]
    pub lightning: f32,
    /// When this is on, the aurora shows.
    pub aurora: bool,
    /// When this is on, the rays of the sun and the moon show.
    #[schemars(title = "Sun rays")]
    pub rays: bool,
    /// In the lit look, an overcast sky fades the shadows of the sun and the moon by this much.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub overcast: f32,
    /// Cloud shadows cover this much of the ground.
    #[schemars(title = "Cloud shadows", range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub clouds: f32,
    /// The weather adds this much fog in the lit look, where fog replaces misty particles.
    #[schemars(title = "Fog", range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub mist: f32,
    /// The weather adds this much to the light shafts in the lit look.
    #[schemars(title = "Light shafts", range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub shafts: f32,
    /// The weather makes open ground this wet.
    #[schemars(title = "Wet ground", range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub wet: f32,
    /// The weather covers this much of open ground with snow.
    #[schemars(title = "Snow cover", range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub snow: f32,
    /// Hot air makes the picture waver this far.
    #[schemars(title = "Heat shimmer", range(min = 0, max = 8), extend("x-unit" = "px"))]
    pub haze: f32,
    /// These streams of particles fill the air.
    #[schemars(title = "Particles", extend("x-editor" = "list"))]
    pub streams: Vec<Stream>,
    /// This extra colour grade applies while the weather lasts.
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

/// A stream emits particles of one type everywhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Stream {
    /// The stream emits this type of particle.
    #[schemars(extend("x-editor" = "particle"))]
    pub particle: String,
    /// The stream emits this many particles each second, in and around a view of 320x180 px.
    #[schemars(range(min = 0, max = 5000), extend("x-unit" = "/s"))]
    pub rate: f32,
    /// At most this many of the stream's particles are alive at once, in and around a view of 320x180 px.
    #[schemars(title = "At most", range(max = 100_000), extend("x-unit" = "alive"))]
    pub most: u32,
    /// When this is on, each particle gets a colour of the rainbow instead of a colour from its palette.
    pub rainbow: bool,
    /// This curve multiplies the stream's rate at each hour.
    #[schemars(title = "Through the day", extend("x-editor" = "curve"))]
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

/// These settings say how the wind gusts and changes direction, whatever its strength.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Wind {
    /// The wind blows toward this direction, measured clockwise from the east.
    #[schemars(title = "Direction", range(min = 0, max = 360), extend("x-unit" = "°"))]
    pub heading: f32,
    /// The wind's direction swings this far to either side.
    #[schemars(title = "Swing", range(min = 0, max = 45), extend("x-unit" = "°"))]
    pub veer: f32,
    /// Gusts raise and lower the wind's strength by this much.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub gusts: f32,
    /// These are the lengths of three cycles: the slow gust, the quick gust and the swing of direction.
    #[schemars(title = "Cycle lengths", inner(range(min = 0.1, max = 600)), extend("x-unit" = "s"))]
    pub periods: [f32; 3],
    /// The slow gust, the quick gust and the swing of direction start at these points in their cycles.
    #[schemars(title = "Cycle starts", inner(range(min = 0, max = 6.3)), extend("x-unit" = "rad"))]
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

/// The forecast works out the weather of every day from a seed. A map can follow the forecast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Forecast {
    /// Each seed gives a different calendar of weathers.
    pub seed: u32,
    /// This fraction of nights have an event, which lasts from 20:00 to 05:00.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub event_chance: f32,
    /// The forecast draws from these fronts, which last about four days each. Day 0 has the first front in
    /// the list.
    #[schemars(title = "Weathers", extend("x-editor" = "list"))]
    pub fronts: Vec<Front>,
    /// The forecast draws each night's event from these weathers.
    #[schemars(title = "Night events", extend("x-editor" = "list"))]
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

/// A front is a weather that the forecast can bring for several days.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Front {
    /// The front brings this weather.
    #[schemars(extend("x-editor" = "weather"))]
    pub weather: String,
    /// The front comes this often, compared with the other fronts.
    #[schemars(title = "Likelihood", range(max = 1000))]
    pub weight: u32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Front {
    fn default() -> Self {
        Self { weather: "Clear".into(), weight: 5, unknown: Unknown::default() }
    }
}

/// A night event is a weather that the forecast can bring for one night.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct NightEvent {
    /// The event brings this weather.
    #[schemars(extend("x-editor" = "weather"))]
    pub weather: String,
    /// The first weight says how often the event comes under a full moon, and the second under a new moon.
    #[schemars(title = "Likelihood", inner(range(min = 0, max = 1000)))]
    pub weights: [f32; 2],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for NightEvent {
    fn default() -> Self {
        Self { weather: "Aurora".into(), weights: [5.0; 2], unknown: Unknown::default() }
    }
}
