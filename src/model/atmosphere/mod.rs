//! How a day looks: sky, schedules, weathers, particles and grade.

pub mod air;
pub mod curve;
pub mod lighting;
pub mod materials;
pub mod names;
pub mod particle;
pub mod post;
pub mod sky;
pub mod weather;

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::air::Air;
use self::curve::Curve;
use self::lighting::Lighting;
use self::materials::Materials;
use self::names::{Named, same_name};
use self::particle::ParticleType;
use self::post::{Grade, LookSettings};
use self::sky::{Heavens, SkyElements, SkyKey};
use self::weather::{Forecast, Stream, Weather, Wind};
use super::items::light::Light;
use super::unknown::Unknown;

/// How a day looks. Maps name one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Atmosphere {
    /// How maps are drawn.
    pub look: Look,
    /// How long a whole day takes while the clock runs.
    #[schemars(range(min = 1, max = 86400), extend("x-unit" = "s"))]
    pub day_length: f32,
    /// How long one weather takes to give way to the next.
    #[schemars(range(min = 0, max = 600), extend("x-unit" = "s"))]
    pub cross_fade: f32,
    /// The ambient light and the sky's colour through the day.
    pub sky: Vec<SkyKey>,
    /// The sun, the moon and the night.
    pub heavens: Heavens,
    /// The lit look's shadows, bounce and exposure.
    pub lighting: Lighting,
    /// The lit look's fog, shafts and clouds.
    pub air: Air,
    /// The lit look's water, plants, rain, snow and fire.
    pub materials: Materials,
    /// What is drawn over the scene.
    pub elements: SkyElements,
    /// When lights are on.
    pub schedules: Vec<Schedule>,
    /// Lights to start from.
    pub light_presets: Vec<Light>,
    /// The weathers that a map can have.
    pub weathers: Vec<Weather>,
    /// How the wind gusts and veers.
    pub wind: Wind,
    /// The weather of every day.
    pub forecast: Forecast,
    /// What zones and weathers emit.
    pub particles: Vec<ParticleType>,
    /// Particles that drift over every outdoor map, whatever the weather.
    #[schemars(extend("x-editor" = "list"))]
    pub ambient_streams: Vec<Stream>,
    /// The grade through the day.
    pub grades: Vec<Grade>,
    /// A further grade, applied as far as the night shows.
    pub night_grade: Grade,
    /// Settings of the classic look.
    pub classic: LookSettings,
    /// Settings of the lit look.
    pub lit: LookSettings,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Atmosphere {
    fn default() -> Self {
        Self {
            look: Look::Lit,
            day_length: 240.0,
            cross_fade: 3.0,
            sky: Vec::new(),
            heavens: Heavens::default(),
            lighting: Lighting::default(),
            air: Air::default(),
            materials: Materials::default(),
            elements: SkyElements::default(),
            schedules: Vec::new(),
            light_presets: Vec::new(),
            weathers: Vec::new(),
            wind: Wind::default(),
            forecast: Forecast::default(),
            particles: Vec::new(),
            ambient_streams: Vec::new(),
            grades: Vec::new(),
            night_grade: Grade::default(),
            classic: LookSettings::default(),
            lit: LookSettings::lit(),
            unknown: Unknown::default(),
        }
    }
}

impl Atmosphere {
    /// What new and imported projects start with, and what stands in for a missing file.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Atmosphere> = LazyLock::new(|| {
            let file = include_str!("../../../assets/default.atmosphere.json");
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

    /// How far what is on a schedule is on at an hour. With an unknown schedule it always is.
    pub fn level(&self, schedule: &str, hour: f32) -> f32 {
        self.schedule(schedule).map_or(1.0, |schedule| schedule.level.at(hour))
    }

    pub fn particle(&self, name: &str) -> Option<&ParticleType> {
        self.particles.iter().find(|particle| same_name(&particle.name, name))
    }

    pub fn names(&self, kind: Named) -> Vec<&str> {
        match kind {
            Named::Schedule => self.schedules.iter().map(|schedule| schedule.name.as_str()).collect(),
            Named::Weather => self.weathers.iter().map(|weather| weather.name.as_str()).collect(),
            Named::Particle => self.particles.iter().map(|particle| particle.name.as_str()).collect(),
        }
    }

    /// Every place where one of its parts names a thing of some kind.
    pub fn mentions_mut(&mut self, kind: Named) -> Vec<&mut String> {
        match kind {
            Named::Schedule => self.light_presets.iter_mut().map(|light| &mut light.schedule).collect(),
            Named::Weather => {
                let fronts = self.forecast.fronts.iter_mut().map(|front| &mut front.weather);
                fronts.chain(self.forecast.events.iter_mut().map(|event| &mut event.weather)).collect()
            }
            Named::Particle => {
                let streams = self
                    .weathers
                    .iter_mut()
                    .flat_map(|weather| &mut weather.streams)
                    .chain(&mut self.ambient_streams);
                let splashes = self
                    .particles
                    .iter_mut()
                    .map(|particle| &mut particle.birth.splash)
                    .filter(|name| !name.is_empty());
                streams.map(|stream| &mut stream.particle).chain(splashes).collect()
            }
        }
    }

    /// The art look has no settings, and uses none of those that it is given.
    pub fn settings(&self, look: Look) -> &LookSettings {
        if look == Look::Classic { &self.classic } else { &self.lit }
    }

    pub fn settings_mut(&mut self, look: Look) -> &mut LookSettings {
        if look == Look::Classic { &mut self.classic } else { &mut self.lit }
    }

    /// Every image file that it uses.
    pub fn image_paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let sprites = self.particles.iter_mut().map(|particle| &mut particle.image);
        sprites.chain([&mut self.classic.lut, &mut self.lit.lut]).flatten()
    }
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

/// When a light is on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Schedule {
    /// What lights call it.
    pub name: String,
    /// From off at 0 to full at 1.
    #[schemars(extend("x-editor" = "curve"))]
    pub level: Curve,
    #[serde(flatten)]
    pub unknown: Unknown,
}
