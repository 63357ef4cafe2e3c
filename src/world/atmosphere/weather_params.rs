//! The parameters of fog, clouds, water, rain, snow and plants in one frame.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec4};

use super::calendar;
use super::environment::Environment;
use super::moment::Moment;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::smooth;
use crate::model::atmosphere::materials::Plants;
use crate::model::color::to_linear;
use crate::world::lighting::daylight;
use crate::world::view::projection::Projection;

/// Grass parts round this many walkers, and the air wavers over `MAX_FLAMES` flames. Those nearest the focus count.
pub const MAX_WALKERS: usize = 16;
pub const MAX_FLAMES: usize = 16;
/// The lattice cells along one side of the noise texture, in its lowest octave.
pub const NOISE_CELLS: u32 = 8;
/// The distance between clouds in pixels, and their speed in pixels a second.
const CLOUD_SPACING: f32 = 300.0;
pub const CLOUD_SPEED: f32 = 6.0;
/// The distance between gusts in pixels, and their speed in pixels a second.
const GUST_SPACING: f32 = 110.0;
const GUST_SPEED: f32 = 45.0;
/// The sky dome starts to show below this camera pitch, in degrees.
const DOME_PITCH: f32 = 35.0;
/// The fraction of the picture's height that the sky dome takes at the lowest pitch.
const DOME_FRACTION: f32 = 0.34;

/// The effects that a frame needs. The others are compiled out of its shaders, and cost nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FeatureFlags {
    pub fog: bool,
    pub shafts: bool,
    pub clouds: bool,
    pub dome: bool,
    /// Whether rain or snow falls or lies on the ground.
    pub weathered: bool,
    pub water: bool,
    pub plants: bool,
    pub fire: bool,
}

impl FeatureFlags {
    pub fn air(self) -> bool {
        self.fog || self.shafts
    }

    pub fn surface_effects(self) -> bool {
        self.air() || self.weathered || self.water || self.plants || self.fire
    }
}

/// Noise that drifts over the ground. A relative point times `scale`, plus `shift`, is its texture coordinate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drift {
    pub shift: Vec2,
    pub scale: f32,
}

impl Drift {
    fn new((size, speed): (f32, f32), heading: Vec2, seconds: f64, projection: &Projection) -> Self {
        let scale = 1.0 / (size.max(1.0) * NOISE_CELLS as f32);
        let moved = projection.origin.to_vec2().as_dvec2() - (heading * speed).as_dvec2() * seconds;
        Self { shift: (moved * f64::from(scale)).fract_gl().as_vec2(), scale }
    }
}

/// The weather of one frame. Colours are linear, and fields without a comment are named as in the atmosphere.
#[derive(Clone, Copy, Debug, Default)]
pub struct WeatherParams {
    pub fog_drift: Drift,
    pub cloud_drift: Drift,
    pub gust_drift: Drift,
    pub fog_color: Vec3,
    pub fog: f32,
    pub fog_level: f32,
    pub fog_height: f32,
    pub patches: f32,
    pub lamp_glow: f32,
    pub zone_fog: f32,
    pub shafts: f32,
    pub shaft_height: f32,
    /// The fraction of sunlight that passes through a cloud.
    pub cloud_shade: Vec3,
    pub clouds: f32,
    pub altitude: f32,
    pub haze: f32,
    /// The horizon's position, as a fraction of the way down the whole picture. `horizon_distance` is how far behind
    /// the focus the ground is there.
    pub horizon: f32,
    pub horizon_distance: f32,
    /// The sun's bearing, its altitude, how much of it shows, and the overcast. `moon` has its phase as an angle in
    /// last place.
    pub sun: Vec4,
    pub moon: Vec4,
    pub sun_color: Vec3,
    pub wind: f32,
    /// The light that water absorbs for each pixel of depth.
    pub absorption: Vec3,
    pub reflection: f32,
    pub depths: Vec2,
    pub clarity: f32,
    pub bank: f32,
    pub ripples: f32,
    pub wet: f32,
    /// How hard it is raining.
    pub rain: f32,
    pub darkening: f32,
    pub puddles: f32,
    pub snow_color: Vec3,
    pub snow: f32,
    /// The season's tint for plants, gamma-encoded.
    pub season: Vec3,
    pub snow_depth: f32,
    pub sway: f32,
    pub parting: f32,
    pub range: f32,
    pub flicker: f32,
    /// The top left of the cell data, relative to the projection. `cell` is the size of a cell in pixels.
    pub cell_data_corner: Vec2,
    pub cell: Vec2,
    /// The size of the cell data in cells. It is zero if the frame has none.
    pub cell_data_size: Vec2,
    pub walker_count: u32,
    pub flame_count: u32,
    /// The walkers' feet, as relative scene points.
    pub walkers: [Vec4; MAX_WALKERS],
    /// Each flame's output pixel in `xy`, and in `z` how many pixels the air wavers by.
    pub flames: [Vec4; MAX_FLAMES],
}

/// The tint that green pixels of plants are multiplied by. A season's tint holds, and blends into the next in its
/// last quarter.
pub fn season(plants: &Plants, moment: &Moment) -> Vec3 {
    let tints = [plants.summer, plants.autumn, plants.winter, plants.spring];
    let length = i64::from(plants.season.max(1));
    let own = moment.day.div_euclid(length).rem_euclid(4) as usize;
    let gone = (moment.day.rem_euclid(length) as f32 + moment.hour / 24.0) / length as f32;
    tints[own].to_vec3().lerp(tints[(own + 1) % 4].to_vec3(), smooth(4.0 * gone - 3.0))
}

impl WeatherParams {
    /// The parameters at `moment`, except for those that depend on what is in view: cell data, walkers and flames.
    pub fn at(
        atmosphere: &Atmosphere,
        environment: &Environment,
        moment: &Moment,
        projection: &Projection,
        indoors: bool,
    ) -> Self {
        let air = &atmosphere.air;
        let materials = &atmosphere.materials;
        let hour = moment.hour;
        let shadows = &atmosphere.elements.cloud_shadows;
        let heavens = &atmosphere.heavens;
        let outdoors = f32::from(!indoors);
        let drift = |kind| Drift::new(kind, environment.waves.heading, moment.seconds, projection);
        let lying = moment.ground_cover(atmosphere) * outdoors;
        let in_sky = |hours: [f32; 2], last: f32| {
            calendar::arc(hours, hour).map_or(Vec4::W * last, |arc| {
                Vec4::new(daylight::bearing(&atmosphere.lighting, arc), (PI * arc).sin(), 1.0, last)
            })
        };
        let sun_arc =
            calendar::arc(heavens.sun, hour).unwrap_or(if hour < heavens.sun[0] { 0.0 } else { 1.0 });
        let (horizon, horizon_distance) = horizon(projection).filter(|_| !indoors).unwrap_or_default();
        Self {
            fog_drift: drift((air.fog.size, air.fog.drift)),
            cloud_drift: drift((CLOUD_SPACING * shadows.size, CLOUD_SPEED * shadows.speed)),
            gust_drift: drift((GUST_SPACING, GUST_SPEED)),
            fog_color: to_linear(air.fog.color.to_vec3()),
            fog: (air.fog.density * air.fog.hours.at(hour) + environment.mist).max(0.0) * outdoors,
            fog_level: air.fog.level,
            fog_height: air.fog.height.max(1.0),
            patches: air.fog.patches,
            lamp_glow: air.fog.lamp_glow,
            zone_fog: air.fog.zones,
            shafts: if indoors {
                1.0
            } else {
                (air.shafts.strength * air.shafts.hours.at(hour)).max(environment.shafts)
            },
            shaft_height: air.shafts.height.max(1.0),

            cloud_shade: Vec3::ONE
                .lerp(to_linear(shadows.wash.tint.to_vec3()) * 0.25, shadows.wash.strength)
                .max(Vec3::ZERO),
            clouds: ((air.clouds.cover * air.clouds.hours.at(hour) + environment.clouds) * shadows.amount)
                .clamp(0.0, 1.0)
                * outdoors,
            altitude: air.clouds.altitude,
            haze: air.clouds.haze,
            horizon,
            horizon_distance,
            sun: in_sky(heavens.sun, environment.overcast),
            moon: in_sky(heavens.moon, calendar::moon_phase(moment.day) as f32 / 8.0 * TAU),
            sun_color: to_linear(calendar::sun_color(heavens, sun_arc)),
            wind: environment.waves.at(environment.wind, moment.seconds).0,
            absorption: -to_linear(materials.water.color.to_vec3())
                .clamp(Vec3::splat(1e-4), Vec3::ONE)
                .map(f32::ln)
                / 16.0,
            reflection: materials.water.reflection,
            depths: materials.water.depths.into(),
            clarity: materials.water.clarity.max(1e-3),
            ripples: materials.water.ripples,
            bank: materials.water.bank,
            wet: lying.x,
            rain: environment.rain,
            darkening: materials.rain.darkening,
            puddles: materials.rain.puddles,
            snow_color: to_linear(materials.snow.color.to_vec3()),
            snow: lying.y,
            season: season(&materials.plants, moment),
            snow_depth: materials.snow.depth,
            sway: materials.plants.sway,
            parting: materials.plants.parting,
            range: materials.plants.range.max(1.0),
            flicker: materials.fire.flicker,
            ..Self::default()
        }
    }
}

/// However close the camera is, the horizon is at least this many pixels behind the focus.
const NEAREST_HORIZON: f32 = 280.0;

/// The horizon's position and distance. The 15° field of view never includes the true horizon, so a low view gets a
/// nearer one.
fn horizon(projection: &Projection) -> Option<(f32, f32)> {
    let orbit = projection.camera.orbit?;
    let share =
        DOME_FRACTION * (DOME_PITCH - orbit.pitch) / (DOME_PITCH - crate::world::view::camera::PITCH_RANGE.0);
    let (corner, whole) = projection.place_in_picture();
    let share_at = |distance: f32| {
        let point = -orbit.toward_eye().with_y(0.0).normalize_or_zero() * distance;
        Some(
            (Projection::pixel_through(&projection.matrix(), projection.size, point)?.y + corner.y) / whole.y,
        )
    };
    // A wide lens may see as far as the view goes, and the horizon is then there.
    let share = share.min(share_at(NEAREST_HORIZON)?).max(share_at(projection.farthest())?);
    let share = Some(share).filter(|share| *share > 0.0 && orbit.pitch < 89.0)?;
    let point = projection.on_plane(whole * Vec2::new(0.5, share) - corner, 0.0)?;
    Some((share, (point - projection.origin).length()))
}
