//! The light of the sun, the moon and the sky at one moment.
//!
//! The eye adapts, so the sky's keys alone set how bright open ground is. The lux of each source decide how that
//! light divides between direct light and skylight, and how much a lamp shows against them.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::{DAY_HOURS, smooth};
use crate::model::atmosphere::lighting::Lighting;
use crate::model::color::{luma, to_linear};
use crate::world::atmosphere::calendar;
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moment::Moment;

/// The fraction of a vertical beam that the air absorbs.
const AIR_ABSORPTION: f32 = 0.14;
/// The light at sunset, in lux.
const TWILIGHT_LUX: f32 = 400.0;
/// The rate for each hour at which twilight decays exponentially.
const TWILIGHT_DECAY: f32 = 7.0;
/// The hours over which direct light fades in and out, so that the change from sun to moon goes unseen.
const HANDOVER_HOURS: f32 = 0.5;
/// The new moon's light as a fraction of the full moon's, so that no night looks flat.
const LEAST_MOON: f32 = 0.15;
/// The apparent width of the sun or the moon under a full overcast, in degrees.
const OVERCAST_WIDTH: f32 = 14.0;
/// The fraction of daylight that a full overcast leaves.
const OVERCAST_LIGHT: f32 = 0.1;
/// A lamp's contrast with the day is raised to this power, to mimic the eye's adaptation.
const ADAPTATION: f32 = 0.25;

/// The light of the sun, the moon and the sky. Colours are linear, and before exposure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Daylight {
    /// The direction to the sun or the moon, whichever casts shadows.
    pub toward: Vec3,
    /// The tangent of half the angular width of the sun or the moon.
    pub spread: f32,
    /// The light that open, level ground gets from the sun or the moon. `sky` is what it gets from the sky.
    pub direct: Vec3,
    pub sky: Vec3,
    /// The fraction of a lamp's brightness that shows against the daylight.
    pub fire: f32,
    /// The factor that all light is multiplied by.
    pub exposure: f32,
    pub only_through_glass: bool,
}

/// The bearing of the sun or the moon at `arc` along its path, in radians clockwise from the north.
pub fn bearing(lighting: &Lighting, arc: f32) -> f32 {
    (lighting.bearing - lighting.sweep / 2.0 * (PI * arc).cos()).to_radians()
}

/// The direction to the sun or the moon at `arc` along its path.
fn toward(lighting: &Lighting, arc: f32) -> Vec3 {
    let [lowest, highest] = lighting.altitude;
    let altitude = (highest * (PI * arc).sin()).max(lowest).clamp(1.0, 89.0).to_radians();
    let bearing = bearing(lighting, arc);
    Vec3::new(bearing.sin() * altitude.cos(), altitude.sin(), -bearing.cos() * altitude.cos())
}

/// The hours between `hour` and the nearer of a rising and a setting time.
fn hours_from(hours: [f32; 2], hour: f32) -> f32 {
    let apart = |end: f32| ((hour - end + DAY_HOURS / 2.0).rem_euclid(DAY_HOURS) - DAY_HOURS / 2.0).abs();
    apart(hours[0]).min(apart(hours[1]))
}

impl Daylight {
    pub fn at(atmosphere: &Atmosphere, environment: &Environment, moment: &Moment, indoors: bool) -> Self {
        let lighting = &atmosphere.lighting;
        let heavens = &atmosphere.heavens;
        let hour = moment.hour;
        let ambient = to_linear(environment.ambient);
        let by_hour = if lighting.exposure.keys.is_empty() { 0.0 } else { lighting.exposure.at(hour) };
        let mut light = Self {
            toward: toward(lighting, 0.5),
            spread: ((lighting.softness + OVERCAST_WIDTH * environment.overcast).clamp(0.0, 30.0) / 2.0)
                .to_radians()
                .tan(),
            direct: Vec3::ZERO,
            sky: ambient,
            fire: 1.0,
            exposure: (atmosphere.lit.exposure + by_hour).exp2(),
            only_through_glass: false,
        };
        if indoors {
            return light;
        }
        // A weather that turns day into night hides the sun as well.
        let sunless = (environment.night - heavens.night.at(hour)).clamp(0.0, 1.0);
        let clear = (1.0 - environment.overcast).clamp(0.0, 1.0)
            * smooth(hours_from(heavens.sun, hour) / HANDOVER_HOURS);
        let mut lux = TWILIGHT_LUX;
        if let Some(arc) = calendar::arc(heavens.sun, hour) {
            lux += light.add_sun(atmosphere, arc, clear, sunless);
        } else {
            lux *= (-TWILIGHT_DECAY * hours_from(heavens.sun, hour)).exp();
            if let Some(arc) = calendar::arc(heavens.moon, hour) {
                let moon = lighting.moonlight.max(0.0) * calendar::moon_fullness(moment.day).max(LEAST_MOON);
                let share = moon / (moon + lux + lighting.starlight.max(1e-3))
                    * clear
                    * smooth(hours_from(heavens.moon, hour) / HANDOVER_HOURS);
                // The eye adapts only halfway to the moon, so a full one makes a brighter night.
                light.toward = toward(lighting, arc);
                light.sky = ambient * (1.0 - 0.6 * share);
                light.direct = ambient * to_linear(lighting.moon_color.to_vec3()) * 1.3 * share;
            }
        }
        lux *= (1.0 + (OVERCAST_LIGHT - 1.0) * environment.overcast.clamp(0.0, 1.0)) * (1.0 - sunless);
        light.fire = (1.0 + lux / lighting.firelight.max(1.0)).powf(-ADAPTATION);
        light
    }

    /// Moves part of the skylight into direct sunlight, and returns the lux of the two together. `clear` is the
    /// fraction of the sun that the clouds and the horizon leave, and `sunless` how far the weather imposes night.
    fn add_sun(&mut self, atmosphere: &Atmosphere, arc: f32, clear: f32, sunless: f32) -> f32 {
        let lighting = &atmosphere.lighting;
        let heavens = &atmosphere.heavens;
        let ambient = self.sky;
        self.toward = toward(lighting, arc);
        let sun_at = |up: f32| lighting.sunlight.max(0.0) * (-AIR_ABSORPTION / up.max(1e-3)).exp();
        let sky_at = |up: f32| lighting.skylight.max(1.0) * up.sqrt();
        let share =
            sun_at(self.toward.y) / (sun_at(self.toward.y) + sky_at(self.toward.y)) * clear * (1.0 - sunless);
        // The hour's colour is mostly the sun's, so shadows are left with a cooler light than open ground.
        let cool = Vec3::splat(luma(ambient)) * to_linear(lighting.shade.to_vec3());
        self.sky = ((1.0 - share) * ambient.lerp(cool, share)).min(ambient);
        let warmth = to_linear(calendar::sun_color(heavens, arc))
            / to_linear(heavens.daylight.to_vec3()).max(Vec3::splat(0.01));
        // Ground that a low sun reaches is a little brighter than the hour, to make up for the long shadows.
        self.direct = (ambient - self.sky)
            * Vec3::ONE.lerp(warmth / luma(warmth).max(0.01), 0.4)
            * (1.0 + 0.5 * (1.0 - luma(warmth)).max(0.0));
        let up = (lighting.altitude[1] * (PI * arc).sin()).to_radians().sin().max(0.0);
        sun_at(up) * up + sky_at(up)
    }

    /// Lets the sun or the moon into a room. Art shows only the north wall, so the light comes from there, and
    /// swings from side to side as it does outdoors.
    pub fn admit_through_windows(&mut self, atmosphere: &Atmosphere, moment: &Moment) {
        /// The light of the sun and of a full moon on the floor, where a white noon is 1.
        const BRIGHTNESS: (f32, f32) = (1.6, 0.7);
        let lighting = &atmosphere.lighting;
        let heavens = &atmosphere.heavens;
        let hour = moment.hour;
        let risen = |hours| smooth(hours_from(hours, hour) / HANDOVER_HOURS);
        let (arc, color) = match (calendar::arc(heavens.sun, hour), calendar::arc(heavens.moon, hour)) {
            (Some(arc), _) => (arc, to_linear(calendar::sun_color(heavens, arc)) * BRIGHTNESS.0),
            (None, Some(arc)) => {
                let fullness = calendar::moon_fullness(moment.day).max(2.0 * LEAST_MOON);
                (
                    arc,
                    to_linear(lighting.moon_color.to_vec3()) * BRIGHTNESS.1 * fullness * risen(heavens.moon),
                )
            }
            (None, None) => return,
        };
        let overcast = Environment::at(atmosphere, moment, false).overcast.clamp(0.0, 1.0);
        let outdoors = toward(lighting, arc);
        self.toward = Vec3::new(0.5 * outdoors.x, outdoors.y.clamp(0.5, 0.7), -0.8).normalize();
        self.direct =
            color * risen(heavens.sun) * (1.0 - 0.8 * overcast) * atmosphere.air.shafts.windows.max(0.0);
        self.only_through_glass = true;
    }

    /// How far a shadow extends along the ground for each pixel of height.
    pub fn shadow_step(&self) -> Vec2 {
        -self.toward.xz() / self.toward.y
    }
}
