//! The scene and camera options that `render`, `sheet` and `timelapse` share.

use std::path::PathBuf;

use anyhow::bail;
use clap::builder::ArgPredicate::IsPresent;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::DVec2;

use super::stand_up;
use crate::export::sequence::series::View;
use crate::model::atmosphere::Look;
use crate::model::map::camera::SavedCamera;
use crate::runtime::level::Level;
use crate::world::scene::{self, DebugView, Options, Quality};
use crate::world::view::camera::{self, FIELD_OF_VIEW_RANGE, Orbit, PITCH_RANGE, SCALE_RANGE};

#[derive(clap::Args)]
pub struct SceneArguments {
    map: Option<PathBuf>,
    /// Stand the map up first: guess what stands, its shapes, its cliffs and its lights. The map's file is not changed
    #[arg(long)]
    stand_up: bool,
    /// By default the atmosphere's. `art` draws tile and image layers only, transparent where empty
    #[arg(long, value_parser = PossibleValuesParser::new(["art", "classic", "lit"]).try_map(|name| serde_json::from_value::<Look>(name.into())))]
    look: Option<Look>,
    /// From 0 to 24, as 21.5 or 21:30; by default the map's starting hour
    #[arg(long, value_name = "H", value_parser = hour)]
    pub(super) hour: Option<f32>,
    /// The day's number, which sets the moon's phase and the forecast; by default the map's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    day: Option<i64>,
    /// By default the map's starting weather. Names ignore case, hyphens and spaces
    #[arg(long, value_name = "NAME")]
    weather: Option<String>,
    /// A second weather on top of the first; by default the map's. `none` leaves it out
    #[arg(long, value_name = "NAME")]
    overlay: Option<String>,
    /// The weather's strength, from 0 to 1; by default the map's
    #[arg(long, value_name = "X", value_parser = intensity, allow_negative_numbers = true)]
    intensity: Option<f32>,
    /// Take the weather from the atmosphere's forecast for the day and the hour
    #[arg(long, conflicts_with = "weather")]
    forecast: bool,
    /// Real time, which moves animations and particles, and lets rain wet the ground and snow settle
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = number, allow_negative_numbers = true)]
    time: f64,
    /// The flat view, or the 3D one from the Tilted angle
    #[arg(long, default_value = "flat", value_parser = ["flat", "3d"], default_value_ifs(["yaw", "pitch", "fov", "lens_shift"].map(|name| (name, IsPresent, "3d"))))]
    view: String,
    /// In 3D: 0 looks north, and more moves the eye east
    #[arg(long, value_name = "DEG", value_parser = number, allow_negative_numbers = true)]
    yaw: Option<f64>,
    /// In 3D: up from the horizon, from 10 to 90
    #[arg(long, value_name = "DEG", value_parser = pitch)]
    pitch: Option<f32>,
    /// In 3D: the field of view from top to bottom, from 5 to 75; by default 15. 0 is orthographic
    #[arg(long, value_name = "DEG", value_parser = field_of_view)]
    fov: Option<f32>,
    /// In 3D: moves the eye right and up without turning, each from -1 to 1 heights of the picture
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    lens_shift: Option<[f64; 2]>,
    /// A camera or a camera path that the map has saved. --time says how far along a path a picture is
    #[arg(long, value_name = "NAME", conflicts_with_all = ["view", "yaw", "pitch", "fov", "lens_shift", "center", "scale"])]
    camera: Option<String>,
    /// In output px; by default the whole map, or 1280x720 with --camera
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// In world px; by default the middle of the map
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    center: Option<[f64; 2]>,
    /// Output px for each world px; by default 1, or with only --size, what fits the map
    #[arg(long, value_name = "N", value_parser = scale)]
    scale: Option<f64>,
    /// Leave out halos, focus, supersampling, bloom, grade, vignette, aberration and grain; exposure stays
    #[arg(long)]
    no_post: bool,
    /// Leave out weather and zone particles
    #[arg(long)]
    no_particles: bool,
    /// Leave out the lit look's fog, shafts and materials, and the rain and snow on its ground
    #[arg(long)]
    no_air: bool,
    /// Leave out the layers with this name; it may be repeated
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
    /// How much work the lit look does
    #[arg(long, default_value = "full", value_parser = one_of(QUALITIES))]
    quality: Quality,
    /// Show the picture in grey, with blue and purple where it is too dark, and yellow and red where it is too bright
    #[arg(long, alias = "false-color")]
    false_colour: bool,
    /// Draw one input of the lighting, or the geometry, instead
    #[arg(long, value_name = "NAME", value_parser = one_of(DebugView::ALL.map(|view| (view, view.name(), view.help()))))]
    debug: Option<DebugView>,
}

/// The size of a picture through a saved camera, unless another is given.
const SAVED_CAMERA_SIZE: [u32; 2] = [1280, 720];

/// Each quality, with its name and its help text.
const QUALITIES: [(Quality, &str, &str); 2] = [
    (Quality::Draft, "draft", "Hard shadows and coarser light, and nothing finer than a pixel of the art"),
    (Quality::Full, "full", "Everything"),
];

/// Parses one of several values, each given with its name and its help text.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(T, &'static str, &'static str); N],
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(
        choices.map(|(_, name, help)| clap::builder::PossibleValue::new(name).help(help)),
    );
    names.try_map(move |given| {
        choices.iter().find(|(_, name, _)| *name == given).map(|(value, ..)| *value).ok_or("unknown name")
    })
}

pub fn number(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.abs() < 1e12)
        .ok_or_else(|| format!("\"{text}\" is not a number of a usable size"))
}

pub fn hour(text: &str) -> Result<f32, String> {
    crate::world::atmosphere::moment::parse_hour(text)
        .ok_or_else(|| "an hour runs from 0 to 24, as 21.5 or 21:30".into())
}

fn intensity(text: &str) -> Result<f32, String> {
    Some(number(text)? as f32)
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "an intensity runs from 0 to 1".into())
}

fn pitch(text: &str) -> Result<f32, String> {
    let (least, most) = PITCH_RANGE;
    Some(number(text)? as f32)
        .filter(|pitch| (least..=most).contains(pitch))
        .ok_or_else(|| format!("a pitch runs from {least} to {most}"))
}

fn field_of_view(text: &str) -> Result<f32, String> {
    let (least, most) = FIELD_OF_VIEW_RANGE;
    Some(number(text)? as f32)
        .filter(|degrees| *degrees == 0.0 || (least..=most).contains(degrees))
        .ok_or_else(|| {
            format!("a field of view runs from {least} to {most}, or is 0 for an orthographic view")
        })
}

fn scale(text: &str) -> Result<f64, String> {
    let (least, most) = SCALE_RANGE;
    Some(number(text)?)
        .filter(|scale| (least..=most).contains(scale))
        .ok_or_else(|| format!("a scale runs from 1/{} to {most}", least.recip()))
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| *side > 0);
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or_else(|| "a size is two whole numbers above 0, as 1280x720".into())
}

fn point(text: &str) -> Result<[f64; 2], String> {
    let (x, y) = text.split_once(',').ok_or("a point is two numbers, as 320,240")?;
    Ok([number(x)?, number(y)?])
}

impl SceneArguments {
    /// Opens the level at the requested time and weather, and returns it with the requested view. `widest` limits
    /// the picture's width in pixels, unless `--size` or `--scale` is given.
    pub fn open_level(&self, widest: Option<u32>) -> anyhow::Result<(Level, View)> {
        let conflict = |message: &str| {
            clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).exit()
        };
        if self.view == "flat" && (self.yaw.is_some() || self.pitch.is_some()) {
            conflict("--yaw and --pitch need --view 3d");
        }
        if self.view == "flat" && (self.fov.is_some() || self.lens_shift.is_some()) {
            conflict("--fov and --lens-shift need --view 3d");
        }
        if self.look == Some(Look::Art) && self.debug.is_some() {
            conflict("--debug shows an input of the lighting, and --look art has none");
        }
        let mut level = stand_up::open_level(self.map.as_deref(), self.stand_up)?;
        let layers = level.map().settings.all_layers();
        if let Some(name) =
            self.hide_layer.iter().find(|name| layers.iter().all(|nested| nested.layer.name != **name))
        {
            let known: Vec<&str> = layers.iter().map(|nested| nested.layer.name.as_str()).collect();
            bail!("there is no layer named \"{name}\". The map has: {}", known.join(", "));
        }
        // A level opens with the weather's effect on the ground already settled. Here the weather
        // starts at second 0 instead.
        level.moment = crate::world::atmosphere::moment::Moment::start_of(level.map());
        level.set_hour(self.hour.unwrap_or(level.hour()));
        if let Some(weather) = &self.weather {
            level.set_weather(weather)?;
        }
        if let Some(name) = &self.overlay {
            let is_none = name == "none" && level.known_weather(name).is_err();
            level.moment.overlay = if is_none { "" } else { level.known_weather(name)? }.into();
        }
        if self.forecast && level.atmosphere().forecast.fronts.is_empty() {
            bail!(
                "the map's atmosphere has no forecast. Add fronts to it on the Atmosphere panel's Weather page"
            );
        }
        level.moment.follows_forecast |= self.forecast;
        level.moment.intensity = self.intensity.unwrap_or(level.moment.intensity);
        level.moment.day = self.day.unwrap_or(level.day());
        level.moment.seconds = self.time;
        // A picture of the whole map shows that map alone, and has no viewpoint for parallax to be relative to.
        let has_viewpoint = self.center.is_some() || self.camera.is_some();
        if !has_viewpoint {
            level.leave_out_neighbours();
        }
        let options = Options {
            look: self.look,
            post: !self.no_post,
            particles: !self.no_particles,
            air: !self.no_air,
            parallax: has_viewpoint,
            hidden_layers: self.hide_layer.clone(),
            debug: self.debug,
            false_color: self.false_colour,
            quality: self.quality,
            ..Options::default()
        };

        let (mut camera, mut size) = self.framing(&level);
        if let Some(saved) = self.saved_camera(&level)? {
            size = self.size.unwrap_or(SAVED_CAMERA_SIZE).into();
            camera = saved.camera_at(self.time as f32, size).unwrap_or(camera);
            level.moment = saved.moment_at(self.time as f32, &level.moment, level.atmosphere());
        }
        let view = View { camera, size, options };
        let width = widest.filter(|widest| *widest < size.x && self.size.is_none() && self.scale.is_none());
        Ok((level, width.map_or(view.clone(), |width| view.at_width(width))))
    }

    /// The camera that `--camera` names. `--hour` and `--weather` replace what its keys set.
    pub fn saved_camera(&self, level: &Level) -> anyhow::Result<Option<SavedCamera>> {
        let mut saved = self.camera.as_ref().map(|name| level.saved_camera(name)).transpose()?.cloned();
        for key in saved.iter_mut().flat_map(|saved| &mut saved.keys) {
            key.hour = key.hour.filter(|_| self.hour.is_none());
            key.weather.retain(|_| self.weather.is_none() && !self.forecast);
        }
        Ok(saved)
    }

    fn framing(&self, level: &Level) -> (camera::Camera, glam::UVec2) {
        let canvas = scene::canvas(&level.map().settings);
        let scale = self.scale.unwrap_or(1.0);
        let whole = (canvas.size().as_dvec2() * scale).round().max(DVec2::ONE).as_uvec2();
        let size = self.size.map_or(whole, Into::into);
        let yaw = self.yaw.map_or(0.0, |yaw| (yaw % 360.0) as f32);
        let lens = Orbit { perspective: self.fov != Some(0.0), ..Orbit::DS }.with_lens(
            self.fov.filter(|degrees| *degrees > 0.0).unwrap_or(Orbit::DS.field_of_view),
            self.lens_shift.unwrap_or_default().map(|share| share as f32),
        );
        let orbit = (self.view == "3d").then(|| lens.at(yaw, self.pitch.unwrap_or(Orbit::DS.pitch)));
        let camera = match self {
            Self { center: None, scale: None, .. } if self.size.is_some() || orbit.is_some() => {
                camera::Camera::fitting(canvas, size, orbit)
            }
            _ => camera::Camera {
                centre: self.center.map_or(canvas.centre().to_vec2().as_dvec2(), Into::into),
                scale,
                orbit,
            },
        };
        (camera, size)
    }
}
