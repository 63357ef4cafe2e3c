//! An atmosphere, which says how a day looks: sky, schedules, weathers, particles and colour grades.
//!
//! Each file here holds one group of settings. The folder uses only `model`; `world` evaluates the settings.

pub mod air;
pub mod curve;
pub mod library;
pub mod lighting;
pub mod materials;
pub mod names;
pub mod overrides;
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
use self::names::{NameKind, same_name};
use self::particle::ParticleType;
use self::post::{Grade, LookSettings};
use self::sky::{Heavens, SkyElements, SkyKey};
use self::weather::{Forecast, Stream, Weather, Wind};
use super::items::light::Light;
use super::unknown::Unknown;

/// An atmosphere says how a day looks. Each map names the atmosphere that lights it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Atmosphere {
    /// The look says how a map is drawn.
    #[schemars(title = "Game's look")]
    pub look: Look,
    /// A whole day takes this long while the clock runs.
    #[schemars(range(min = 1, max = 86400), extend("x-unit" = "s"))]
    pub day_length: f32,
    /// One weather takes this long to fade into the next.
    #[schemars(title = "Weather fade", range(min = 0, max = 600), extend("x-unit" = "s"))]
    pub cross_fade: f32,
    /// These keys set the ambient light and the sky's colour through the day.
    pub sky: Vec<SkyKey>,
    /// These settings say when the sun and the moon are up, and how night falls.
    #[schemars(title = "Sun and moon")]
    pub heavens: Heavens,
    /// These settings control the lit look's shadows, bounced light and exposure.
    pub lighting: Lighting,
    /// These settings control the lit look's fog, light shafts and clouds.
    pub air: Air,
    /// These settings control the lit look's water, plants, rain, snow and fire.
    pub materials: Materials,
    /// Sky elements, such as stars and rays, are drawn over the scene.
    pub elements: SkyElements,
    /// Schedules say at which hours lights are on.
    pub schedules: Vec<Schedule>,
    /// A new light can start from one of these presets.
    pub light_presets: Vec<Light>,
    /// A map can have any of these weathers.
    pub weathers: Vec<Weather>,
    /// These settings say how the wind gusts and changes direction, whatever its strength.
    pub wind: Wind,
    /// The forecast works out the weather of every day from a seed. A map can follow the forecast.
    pub forecast: Forecast,
    /// Zones and weathers emit these types of particle.
    pub particles: Vec<ParticleType>,
    /// These particles drift over every outdoor map, whatever the weather.
    #[schemars(title = "Drifting particles", extend("x-editor" = "list"))]
    pub ambient_streams: Vec<Stream>,
    /// These keys set the colour grade through the day.
    pub grades: Vec<Grade>,
    /// This extra colour grade fades in as night falls.
    pub night_grade: Grade,
    /// These settings apply to the classic look.
    pub classic: LookSettings,
    /// These settings apply to the lit look.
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
    /// The built-in atmosphere. New and imported projects start with it, and it stands in for a missing file.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Atmosphere> = LazyLock::new(|| {
            let file = include_str!("../../../assets/default.atmosphere.json");
            let atmosphere = serde_json::from_str(file).expect("the built-in atmosphere is valid");
            // The file's `formatVersion` and `type` were read as unknown keys, and are dropped here.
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

    /// A schedule's level at an hour, from 0 for off to 1 for fully on. An unknown schedule is always on.
    pub fn level(&self, schedule: &str, hour: f32) -> f32 {
        self.schedule(schedule).map_or(1.0, |schedule| schedule.level.at(hour))
    }

    pub fn particle(&self, name: &str) -> Option<&ParticleType> {
        self.particles.iter().find(|particle| same_name(&particle.name, name))
    }

    pub fn names(&self, kind: NameKind) -> Vec<&str> {
        match kind {
            NameKind::Schedule => self.schedules.iter().map(|schedule| schedule.name.as_str()).collect(),
            NameKind::Weather => self.weathers.iter().map(|weather| weather.name.as_str()).collect(),
            NameKind::Particle => self.particles.iter().map(|particle| particle.name.as_str()).collect(),
        }
    }

    /// Every place where the atmosphere itself refers by name to a schedule, a weather or a particle type.
    pub fn references_mut(&mut self, kind: NameKind) -> Vec<&mut String> {
        match kind {
            NameKind::Schedule => self.light_presets.iter_mut().map(|light| &mut light.schedule).collect(),
            NameKind::Weather => {
                let fronts = self.forecast.fronts.iter_mut().map(|front| &mut front.weather);
                fronts.chain(self.forecast.events.iter_mut().map(|event| &mut event.weather)).collect()
            }
            NameKind::Particle => {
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

    /// The settings of a look. The art look has none: it is given the lit look's, and ignores them.
    pub fn settings(&self, look: Look) -> &LookSettings {
        if look == Look::Classic { &self.classic } else { &self.lit }
    }

    pub fn settings_mut(&mut self, look: Look) -> &mut LookSettings {
        if look == Look::Classic { &mut self.classic } else { &mut self.lit }
    }

    /// The path of every image that the atmosphere uses.
    pub fn image_paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let sprites = self.particles.iter_mut().map(|particle| &mut particle.image);
        sprites.chain([&mut self.classic.lut, &mut self.lit.lut]).flatten()
    }
}

/// The look says how a map is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Look {
    /// The art is drawn unlit, and is blended as Tiled blends it.
    Art,
    /// The art has an ambient tint and added pools of light, on gamma-encoded colour, as Rift draws it.
    Classic,
    /// The art is relit with linear light.
    Lit,
}

/// A schedule says at which hours a light is on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Schedule {
    /// Lights refer to the schedule by this name.
    pub name: String,
    /// This curve gives the brightness at each hour, from off at 0 to full at 1.
    #[schemars(title = "Brightness", extend("x-editor" = "curve"))]
    pub level: Curve,
    #[serde(flatten)]
    pub unknown: Unknown,
}
