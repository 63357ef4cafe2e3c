//! The light of the sun, the moon and the sky at one moment.
//!
//! The eye adapts, so the sky's keys say how bright open ground is. The lux of each source decide how that
//! light is shared between a direct one and the sky, and how much a lamp shows against them.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::{DAY_HOURS, smooth};
use crate::model::atmosphere::lighting::Lighting;
use crate::model::color::{luma, to_linear};
use crate::world::atmosphere::calendar;
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moment::Moment;

/// The share of light that the air takes from a beam that comes straight down.
const AIR: f32 = 0.14;
/// The light at sunset in lux, and how fast it then dies away, in each hour.
const TWILIGHT: (f32, f32) = (400.0, 7.0);
/// The hours that direct light takes to come and go, so that the sun hands over to the moon unseen.
const HAND_OVER: f32 = 0.5;
/// Even a new moon has this share of the full one's light, so that no night is flat.
const LEAST_MOON: f32 = 0.15;
/// How wide a body seems behind a full overcast, in degrees, and the share of daylight that is left.
const OVERCAST: (f32, f32) = (14.0, 0.1);
/// A lamp's contrast with the day is taken to this power, as the eye does.
const ADAPTATION: f32 = 0.25;

/// The light of the sun, the moon and the sky. Colours are linear, and before exposure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Daylight {
    /// The way to the sun or the moon, whichever casts shadows.
    pub toward: Vec3,
    /// The tangent of half its width.
    pub spread: f32,
    /// What open, level ground gets from it, and from the sky.
    pub direct: Vec3,
    pub sky: Vec3,
    /// How much of its brightness a lamp shows.
    pub fire: f32,
    /// What all light is multiplied by.
    pub exposure: f32,
    pub only_through_glass: bool,
}

/// Where a body is that is some way along its arc, in radians clockwise from the north.
pub fn bearing(lighting: &Lighting, arc: f32) -> f32 {
    (lighting.bearing - lighting.sweep / 2.0 * (PI * arc).cos()).to_radians()
}

/// The way to a body that is some way along its arc.
fn toward(lighting: &Lighting, arc: f32) -> Vec3 {
    let [lowest, highest] = lighting.altitude;
    let altitude = (highest * (PI * arc).sin()).max(lowest).clamp(1.0, 89.0).to_radians();
    let bearing = bearing(lighting, arc);
    Vec3::new(bearing.sin() * altitude.cos(), altitude.sin(), -bearing.cos() * altitude.cos())
}

/// The hours to the nearer end of a body's time up.
fn hours_from(hours: [f32; 2], hour: f32) -> f32 {
    let apart = |end: f32| ((hour - end + DAY_HOURS / 2.0).rem_euclid(DAY_HOURS) - DAY_HOURS / 2.0).abs();
    apart(hours[0]).min(apart(hours[1]))
}

impl Daylight {
    pub fn at(atmosphere: &Atmosphere, environment: &Environment, moment: &Moment, indoors: bool) -> Self {
        let (lighting, heavens, hour) = (&atmosphere.lighting, &atmosphere.heavens, moment.hour);
        let ambient = to_linear(environment.ambient);
        let by_hour = if lighting.exposure.keys.is_empty() { 0.0 } else { lighting.exposure.at(hour) };
        let mut light = Self {
            toward: toward(lighting, 0.5),
            spread: ((lighting.softness + OVERCAST.0 * environment.overcast).clamp(0.0, 30.0) / 2.0)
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
        // A weather that makes night of the day hides the sun as well.
        let sunless = (environment.night - heavens.night.at(hour)).clamp(0.0, 1.0);
        let clear =
            (1.0 - environment.overcast).clamp(0.0, 1.0) * smooth(hours_from(heavens.sun, hour) / HAND_OVER);
        let mut lux = TWILIGHT.0;
        if let Some(arc) = calendar::arc(heavens.sun, hour) {
            light.toward = toward(lighting, arc);
            let sun_at = |up: f32| lighting.sunlight.max(0.0) * (-AIR / up.max(1e-3)).exp();
            let sky_at = |up: f32| lighting.skylight.max(1.0) * up.sqrt();
            let share = sun_at(light.toward.y) / (sun_at(light.toward.y) + sky_at(light.toward.y))
                * clear
                * (1.0 - sunless);
            // The hour's colour is mostly the sun's, so shadows are left with a cooler light than open ground.
            let cool = Vec3::splat(luma(ambient)) * to_linear(lighting.shade.to_vec3());
            light.sky = ((1.0 - share) * ambient.lerp(cool, share)).min(ambient);
            let warmth = to_linear(calendar::sun_color(heavens, arc))
                / to_linear(heavens.daylight.to_vec3()).max(Vec3::splat(0.01));
            // Ground that a low sun reaches is a little brighter than the hour, to make up for the long shadows.
            light.direct = (ambient - light.sky)
                * Vec3::ONE.lerp(warmth / luma(warmth).max(0.01), 0.4)
                * (1.0 + 0.5 * (1.0 - luma(warmth)).max(0.0));
            let up = (lighting.altitude[1] * (PI * arc).sin()).to_radians().sin().max(0.0);
            lux += sun_at(up) * up + sky_at(up);
        } else {
            lux *= (-TWILIGHT.1 * hours_from(heavens.sun, hour)).exp();
            if let Some(arc) = calendar::arc(heavens.moon, hour) {
                let moon = lighting.moonlight.max(0.0) * calendar::moon_fullness(moment.day).max(LEAST_MOON);
                let share = moon / (moon + lux + lighting.starlight.max(1e-3))
                    * clear
                    * smooth(hours_from(heavens.moon, hour) / HAND_OVER);
                // The eye adapts only halfway to the moon, so a full one makes a brighter night.
                (light.toward, light.sky) = (toward(lighting, arc), ambient * (1.0 - 0.6 * share));
                light.direct = ambient * to_linear(lighting.moon_color.to_vec3()) * 1.3 * share;
            }
        }
        lux *= (1.0 + (OVERCAST.1 - 1.0) * environment.overcast.clamp(0.0, 1.0)) * (1.0 - sunless);
        light.fire = (1.0 + lux / lighting.firelight.max(1.0)).powf(-ADAPTATION);
        light
    }

    /// Lets the sun or the moon into a room. The only wall that art shows is the north one, so the light comes
    /// from there, and swings from side to side as it does outdoors.
    pub fn let_in(&mut self, atmosphere: &Atmosphere, moment: &Moment) {
        /// The light of the sun and of a full moon on the floor, against a white noon of 1.
        const BRIGHTNESS: (f32, f32) = (1.6, 0.7);
        let (lighting, heavens, hour) = (&atmosphere.lighting, &atmosphere.heavens, moment.hour);
        let risen = |hours| smooth(hours_from(hours, hour) / HAND_OVER);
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

    /// How far along the ground a shadow goes for each px of height.
    pub fn shadow_step(&self) -> Vec2 {
        -self.toward.xz() / self.toward.y
    }
}
