//! The light of one moment.

use glam::Vec3;

use super::moment::Moment;
use crate::model::atmosphere::{Atmosphere, Grade, SkyKey};
use crate::model::curve::keys_around;

/// The light of one moment. Colours are gamma-encoded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Environment {
    pub ambient: Vec3,
    pub sky: Vec3,
    /// How much of the night shows, after the weather.
    pub night: f32,
    pub lift: Vec3,
    pub gamma: Vec3,
    pub gain: Vec3,
    /// What the lit look multiplies all light by.
    pub exposure: f32,
}

impl Environment {
    pub fn at(atmosphere: &Atmosphere, moment: &Moment) -> Self {
        let hour = moment.hour;
        let (mut ambient, mut sky) = colors_at(atmosphere, hour);
        let natural_night = atmosphere.night.at(hour);
        let mut night = natural_night;
        if let Some(weather) = atmosphere.weather(&moment.weather) {
            ambient *= weather.tint.to_vec3();
            sky = weather.sky.map_or(sky, |by_day| by_day.to_vec3() * overcast_brightness(hour));
            night = weather.night.unwrap_or(night);
        }
        // A weather that brings out the stars by day darkens the day to match.
        let imposed = (night - natural_night).max(0.0);
        let (midnight_ambient, midnight_sky) = colors_at(atmosphere, 0.0);

        let neutral = Grade::default();
        let (before, after, amount) =
            keys_around(&atmosphere.grades, hour, |grade| grade.hour).unwrap_or((&neutral, &neutral, 0.0));
        let graded = |part: fn(&Grade) -> [f32; 3]| {
            let [before, after, at_night, neutral] =
                [before, after, &atmosphere.night_grade, &neutral].map(|grade| Vec3::from(part(grade)));
            before.lerp(after, amount) + (at_night - neutral) * night
        };
        Self {
            ambient: ambient.lerp(midnight_ambient, imposed),
            sky: sky.lerp(midnight_sky, imposed),
            night,
            lift: graded(|grade| grade.lift),
            gamma: graded(|grade| grade.gamma),
            gain: graded(|grade| grade.gain),
            exposure: atmosphere.lit.exposure.exp2(),
        }
    }
}

/// The ambient and sky colours of an hour, before any weather.
pub fn colors_at(atmosphere: &Atmosphere, hour: f32) -> (Vec3, Vec3) {
    let noon = SkyKey::default();
    let (before, after, amount) =
        keys_around(&atmosphere.sky, hour, |key| key.hour).unwrap_or((&noon, &noon, 0.0));
    (
        before.ambient.to_vec3().lerp(after.ambient.to_vec3(), amount),
        before.sky.to_vec3().lerp(after.sky.to_vec3(), amount),
    )
}

/// How much of a weather's own sky colour shows: all by day, less by night, with an hour between.
fn overcast_brightness(hour: f32) -> f32 {
    const BY_NIGHT: f32 = 0.3;
    const BRIGHTENS_FROM: f32 = 5.5;
    const DARK_FROM: f32 = 20.5;
    BY_NIGHT + (1.0 - BY_NIGHT) * (hour - BRIGHTENS_FROM).min(DARK_FROM - hour).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(hour: f32, weather: &str) -> Environment {
        Environment::at(
            Atmosphere::standard(),
            &Moment { day: 0, hour, seconds: 0.0, weather: weather.into() },
        )
    }

    #[track_caller]
    fn assert_near(found: Vec3, expected: [f32; 3]) {
        assert!(found.abs_diff_eq(expected.into(), 1e-3), "{found} is not {expected:?}");
    }

    #[test]
    fn colours_run_between_their_keys_and_round_midnight() {
        assert_near(at(6.0, "Clear").ambient, [0.875, 0.815, 0.775]);
        assert_near(at(19.0, "Clear").ambient, [0.825, 0.725, 0.665]);
        assert_near(at(23.0, "Clear").ambient, [0.4, 0.4, 0.55]);
        assert_near(at(4.5, "Clear").sky, [0.37, 0.27, 0.26]);
        assert_near(at(20.0, "heavy-rain").sky, [0.273, 0.2925, 0.3575]);
    }

    #[test]
    fn the_grade_at_dusk_is_half_the_nights() {
        let dusk = at(19.0, "Clear");
        assert_near(dusk.lift, [0.0, -0.009, 0.024]);
        assert_near(dusk.gamma, [0.994, 0.988, 0.988]);
        assert_near(dusk.gain, [1.048, 1.024, 0.976]);
    }

    #[test]
    fn schedules_ease_in_and_out() {
        let level = |name, hour| Atmosphere::standard().schedule(name).unwrap().curve.at(hour);
        let found = Vec3::new(level("NightOnly", 20.5), level("NightOnly", 4.5), level("DuskToDawn", 5.0));
        assert_near(found, [0.15625, 0.84375, 0.7407]);
        assert_eq!(
            [level("AlwaysOn", 12.0), level("NightOnly", 12.0), level("NightOnly", 0.0)],
            [1.0, 0.0, 1.0]
        );
    }
}
