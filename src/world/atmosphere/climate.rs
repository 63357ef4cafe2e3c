//! The air and the materials of one frame, as the GPU reads them.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::calendar;
use super::environment::Environment;
use super::ground_cover;
use super::moment::Moment;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::smooth;
use crate::model::atmosphere::materials::Plants;
use crate::model::color::to_linear;
use crate::world::lighting::daylight;
use crate::world::view::projection::Projection;

/// Grass parts round this many walkers, and the air wavers over this many flames: those nearest the focus.
pub const MOST_WALKERS: usize = 16;
pub const MOST_FLAMES: usize = 16;
/// The noise has this many banks along a side. `src/render/noise.rs` makes it.
pub const NOISE_BANKS: u32 = 8;
/// How far apart clouds are, and gusts, in px, and how fast they go, in px a second.
const CLOUDS: (f32, f32) = (300.0, 6.0);
const GUSTS: (f32, f32) = (110.0, 45.0);
/// The sky starts to show under this pitch, and at the lowest it takes this share of the picture.
const DOME: (f32, f32) = (35.0, 0.34);

/// Which parts a frame needs. The others cost nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Needs {
    pub fog: bool,
    pub shafts: bool,
    pub clouds: bool,
    pub dome: bool,
    /// Rain or snow falls or lies.
    pub weathered: bool,
    pub water: bool,
    pub plants: bool,
    pub fire: bool,
}

impl Needs {
    pub fn air(self) -> bool {
        self.fog || self.shafts
    }

    pub fn coat(self) -> bool {
        self.air() || self.weathered || self.water || self.plants || self.fire
    }
}

/// Noise that drifts over the ground: a relative point times `scale`, plus `shift`, is a place in it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Drift {
    shift: Vec2,
    scale: f32,
    padding: f32,
}

impl Drift {
    fn of((size, speed): (f32, f32), heading: Vec2, seconds: f64, projection: &Projection) -> Self {
        let scale = 1.0 / (size.max(1.0) * NOISE_BANKS as f32);
        let moved = projection.origin.to_vec2().as_dvec2() - (heading * speed).as_dvec2() * seconds;
        Self { shift: (moved * f64::from(scale)).fract_gl().as_vec2(), scale, padding: 0.0 }
    }
}

/// `Climate` in `shaders/common.wgsl`. Colours are linear, and the rest is named as in the atmosphere.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Climate {
    fog_drift: Drift,
    cloud_drift: Drift,
    gust_drift: Drift,
    fog_color: Vec3,
    pub fog: f32,
    fog_level: f32,
    fog_height: f32,
    patches: f32,
    lamp_glow: f32,
    pub zone_fog: f32,
    pub shafts: f32,
    shaft_height: f32,
    padding: f32,
    /// What a cloud leaves of the sun.
    cloud_shade: Vec3,
    pub clouds: f32,
    altitude: f32,
    haze: f32,
    /// The horizon's share of the way down the whole picture, and how far behind the focus the ground is there.
    pub horizon: f32,
    horizon_distance: f32,
    /// Bearing, altitude, and how much of it shows. Then the overcast, or the moon's phase as an angle.
    sun: Vec4,
    moon: Vec4,
    sun_color: Vec3,
    wind: f32,
    /// For each px of depth.
    absorption: Vec3,
    reflection: f32,
    depths: Vec2,
    clarity: f32,
    ripples: f32,
    pub wet: f32,
    /// How hard it rains now.
    pub rain: f32,
    darkening: f32,
    puddles: f32,
    snow_color: Vec3,
    pub snow: f32,
    /// Gamma-encoded.
    season: Vec3,
    snow_depth: f32,
    sway: f32,
    parting: f32,
    range: f32,
    flicker: f32,
    /// The field's top left, relative to the projection, and the px of a cell.
    pub field_corner: Vec2,
    pub cell: Vec2,
    /// With no cells, there is no field.
    pub field_size: Vec2,
    pub walker_count: u32,
    pub flame_count: u32,
    /// Relative scene points.
    pub walkers: [Vec4; MOST_WALKERS],
    /// Px of the picture, and how many px the air wavers by.
    pub flames: [Vec4; MOST_FLAMES],
}

/// What green px are multiplied by. A season holds, and turns into the next in its last quarter.
pub fn season(plants: &Plants, moment: &Moment) -> Vec3 {
    let (tints, length) =
        ([plants.summer, plants.autumn, plants.winter, plants.spring], i64::from(plants.season.max(1)));
    let own = moment.day.div_euclid(length).rem_euclid(4) as usize;
    let gone = (moment.day.rem_euclid(length) as f32 + moment.hour / 24.0) / length as f32;
    tints[own].to_vec3().lerp(tints[(own + 1) % 4].to_vec3(), smooth(4.0 * gone - 3.0))
}

impl Climate {
    /// All but what depends on the things in view.
    pub fn at(
        atmosphere: &Atmosphere,
        environment: &Environment,
        moment: &Moment,
        projection: &Projection,
        indoors: bool,
    ) -> Self {
        let (air, materials, hour) = (&atmosphere.air, &atmosphere.materials, moment.hour);
        let (shadows, heavens, outdoors) =
            (&atmosphere.elements.cloud_shadows, &atmosphere.heavens, f32::from(!indoors));
        let drift = |kind| Drift::of(kind, environment.waves.heading, moment.seconds, projection);
        let lying = ground_cover::at(atmosphere, moment) * outdoors;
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
            cloud_drift: drift((CLOUDS.0 * shadows.size, CLOUDS.1 * shadows.speed)),
            gust_drift: drift(GUSTS),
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

/// The 3D view's lens is too long ever to see the true horizon, so a low view is given a nearer one.
fn horizon(projection: &Projection) -> Option<(f32, f32)> {
    let orbit = projection.camera.orbit.filter(|orbit| orbit.pitch < DOME.0)?;
    let share = DOME.1 * (DOME.0 - orbit.pitch) / (DOME.0 - crate::world::view::camera::PITCH_RANGE.0);
    let (corner, whole) = projection.place_in_picture();
    let point = projection.on_plane(whole * Vec2::new(0.5, share) - corner, 0.0)?;
    Some((share, (point - projection.origin).length()))
}
