//! Samples the atmosphere round the clock in each weather, for `atmosphere.gd`. Godot then needs none of its formulas.

use glam::Vec3;
use serde_json::{Map, Value, json};

use super::folder::MapFolder;
use crate::export::scene::source::SceneSource;
use crate::format::cube;
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::atmosphere::post::LookSettings;
use crate::model::atmosphere::weather::Stream;
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moment::Moment;
use crate::world::atmosphere::weather_params::WeatherParams;
use crate::world::lighting::daylight::Daylight;
use crate::world::view::camera::Camera;
use crate::world::view::projection::Projection;

pub const FILE: &str = "atmosphere.json";
/// The samples of a day. Their step divides every quarter of an hour.
const SAMPLES: u16 = 96;
const TONE_STEPS: u8 = 64;

/// The light and the weather of one moment.
pub struct Sample {
    pub environment: Environment,
    pub daylight: Daylight,
    pub weather: WeatherParams,
}

impl Sample {
    pub fn new(source: &SceneSource, moment: &Moment) -> Self {
        let (atmosphere, indoors) = (source.atmosphere(), source.query.map.settings.indoors);
        let environment = Environment::at(atmosphere, moment, indoors);
        let view = Projection::new(Camera::at(Default::default(), 1.0), glam::UVec2::ONE);
        Self {
            daylight: Daylight::at(atmosphere, &environment, moment, indoors),
            weather: WeatherParams::at(atmosphere, &environment, moment, &view, indoors),
            environment,
        }
    }

    fn values(&self, look: &LookSettings) -> [(&'static str, Value); 17] {
        let Self { environment, daylight, weather } = self;
        let graded = |own: Vec3, plain: Vec3| vector(if look.effects { own } else { plain });
        [
            ("toward_sun", vector(daylight.toward)),
            ("sunlight", vector(daylight.direct)),
            ("skylight", vector(daylight.sky)),
            ("sky_color", vector(environment.sky)),
            ("lift", graded(environment.lift - environment.veil, Vec3::ZERO)),
            ("gamma", graded(environment.gamma, Vec3::ONE)),
            ("gain", graded(environment.gain, Vec3::ONE)),
            ("saturation", number(if look.effects { look.saturation } else { 1.0 })),
            ("exposure", number(daylight.exposure)),
            ("lamp_share", number(daylight.fire)),
            ("sun_spread", number(daylight.spread)),
            ("night", number(environment.night)),
            ("wind", number(environment.wind)),
            ("fog", number(weather.fog)),
            ("clouds", number(weather.clouds * f32::from(look.cloud_shadows))),
            ("wet", number(weather.wet)),
            ("snow", number(weather.snow)),
        ]
    }
}

fn number(value: f32) -> Value {
    Value::from((f64::from(if value.is_finite() { value } else { 0.0 }) * 1e4).round() / 1e4)
}

fn vector(value: Vec3) -> Value {
    value.to_array().map(number).into()
}

fn hours() -> impl Iterator<Item = f32> {
    (0..SAMPLES).map(|step| f32::from(step) * DAY_HOURS / f32::from(SAMPLES))
}

/// A day's samples, or only one if they are all the same.
fn track(samples: impl Iterator<Item = Value>) -> Value {
    let mut samples = Vec::from_iter(samples);
    samples.truncate(if samples.iter().all(|own| *own == samples[0]) { 1 } else { usize::MAX });
    samples.into()
}

/// The name of the schedule that gives the hours of a stream of particles. A weather has a name, and drifting particles have none.
pub fn stream_schedule(weather: &str, index: usize) -> String {
    format!("stream {index} of {weather}").to_lowercase()
}

/// The name that the tables have for a weather, whatever its spelling. It is empty if the atmosphere lacks the weather.
pub fn weather_name<'a>(source: &SceneSource<'a>, name: &str) -> &'a str {
    source.atmosphere().weather(name).map_or("", |weather| &weather.name)
}

/// The name that the tables have for a schedule. It is empty if the atmosphere lacks the schedule.
pub fn schedule_name(source: &SceneSource, name: &str) -> String {
    source.atmosphere().schedule(name).map(|schedule| schedule.name.to_lowercase()).unwrap_or_default()
}

/// Adds the tables. It runs after all the art has been met, because that decides which schedules it glows on.
pub fn put_tables(folder: &mut MapFolder, source: &SceneSource) {
    let (map, atmosphere) = (source.query.map, source.atmosphere());
    let start = Moment { overlay: "".into(), ..Moment::start_of(map) };
    let names =
        atmosphere.weathers.iter().map(|weather| weather.name.as_str()).filter(|_| !map.settings.indoors);
    let weathers = Map::from_iter(names.chain([""]).map(|name| {
        let moment = start.in_weather(name).settled();
        let day = Vec::from_iter(
            hours()
                .map(|hour| Sample::new(source, &Moment { hour, ..moment.clone() }).values(&atmosphere.lit)),
        );
        let tracks = day[0].iter().enumerate().map(|(index, (key, _))| {
            (key.to_string(), track(day.iter().map(|values| values[index].1.clone())))
        });
        (name.into(), Value::Object(tracks.collect()))
    }));

    let of_schedule = |name: &str| track(hours().map(|hour| number(atmosphere.level(name, hour))));
    let of_stream = |stream: &Stream| track(hours().map(|hour| number(stream.hours.at(hour))));
    let glows = &source.cache.registry.schedules;
    let mut schedules = Map::from_iter(
        atmosphere.schedules.iter().map(|own| (own.name.to_lowercase(), of_schedule(&own.name))),
    );
    schedules
        .extend(glows.iter().enumerate().map(|(index, name)| (format!("glow {index}"), of_schedule(name))));
    let streams = atmosphere
        .weathers
        .iter()
        .map(|weather| (weather.name.as_str(), &weather.streams))
        .chain([("", &atmosphere.ambient_streams)]);
    for (weather, streams) in streams {
        schedules.extend(
            streams
                .iter()
                .enumerate()
                .map(|(index, stream)| (stream_schedule(weather, index), of_stream(stream))),
        );
    }
    let constants = json!({
        "cross_fade": number(atmosphere.cross_fade),
        "fog_height": number(atmosphere.air.fog.height.max(1.0) * source.unit),
        "glow_schedules": glows.len().min(MOST_GLOW_SCHEDULES) as f32,
        "outdoors": f32::from(!map.settings.indoors),
    });
    let tables = json!({"constants": constants, "schedules": schedules, "tones": tones(source, &start), "weathers": weathers});
    folder.put(FILE, tables.to_string().into_bytes());
}

/// The shaders have room for this many schedules of glowing art.
pub const MOST_GLOW_SCHEDULES: usize = 32;

/// What the look's table and its shoulder make of each grey.
fn tones(source: &SceneSource, moment: &Moment) -> Value {
    let look = LookSettings { saturation: 1.0, ..source.atmosphere().lit.clone() };
    let table = look
        .lut
        .as_ref()
        .and_then(|name| source.query.project.images.get(name))
        .filter(|image| image.is_lut());
    let neutral = Environment {
        lift: Vec3::ZERO,
        gamma: Vec3::ONE,
        gain: Vec3::ONE,
        ..Sample::new(source, moment).environment
    };
    let greys = (0..=TONE_STEPS).map(|step| Vec3::splat(f32::from(step) / f32::from(TONE_STEPS)));
    greys
        .map(|grey| {
            vector(neutral.graded(
                &look,
                grey,
                table.map(|image| |color| cube::look_up(&image.pixels, color)),
            ))
        })
        .collect()
}
