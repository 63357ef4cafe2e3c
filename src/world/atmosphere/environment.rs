//! Blends the hour and the weathers into the colours, the wind and the sky of one moment.

use glam::Vec3;

use super::moment::Moment;
use super::wind::WindWaves;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::keys_around;
use crate::model::atmosphere::post::Grade;
use crate::model::atmosphere::sky::SkyKey;
use crate::model::atmosphere::weather::Weather;

/// Lightning that is rarer than this many strikes a second is left out.
const RAREST_LIGHTNING: f32 = 0.005;

/// The colours, the wind and the sky of one moment. Colours are gamma-encoded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Environment {
    pub ambient: Vec3,
    pub sky: Vec3,
    /// How dark the night is after the weather's effect, from 0 to 1.
    pub night: f32,
    pub lift: Vec3,
    /// The part of `lift` by which a misty weather stands in for fog. The lit look has real fog, and leaves it out.
    pub veil: Vec3,
    pub gamma: Vec3,
    pub gain: Vec3,
    /// The wind's strength between gusts.
    pub wind: f32,
    pub waves: WindWaves,
    /// The strength of the aurora, from 0 to 1.
    pub aurora: f32,
    pub rays: f32,
    pub clouds: f32,
    pub overcast: f32,
    pub mist: f32,
    pub shafts: f32,
    pub rain: f32,
    pub meteors: f32,
    /// Lightning strikes a second.
    pub lightning: f32,
    pub haze: f32,
}

/// The weathers of a moment, each with its weight.
pub struct Weathers<'a> {
    /// The main weathers, whose weights sum to 1. A weather that the atmosphere lacks is `None`, and is calm and
    /// clear.
    pub base: Vec<(Option<&'a Weather>, f32)>,
    pub overlays: Vec<(&'a Weather, f32)>,
}

impl<'a> Weathers<'a> {
    /// The weathers at `moment`. Indoors there are none.
    pub fn at(atmosphere: &'a Atmosphere, moment: &Moment, indoors: bool) -> Self {
        if indoors {
            return Self { base: vec![(None, 1.0)], overlays: Vec::new() };
        }
        let overlays = moment
            .overlay
            .shares(moment.seconds, atmosphere.cross_fade, |linear| linear)
            .into_iter()
            .filter(|(name, _)| !name.is_empty());
        Self {
            base: moment
                .weathers(atmosphere)
                .into_iter()
                .map(|(name, share)| (atmosphere.weather(name), share))
                .collect(),
            overlays: overlays.filter_map(|(name, share)| Some((atmosphere.weather(name)?, share))).collect(),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (&'a Weather, f32)> {
        self.base
            .iter()
            .filter_map(|(weather, share)| Some(((*weather)?, *share)))
            .chain(self.overlays.iter().copied())
    }
}

impl Environment {
    pub fn at(atmosphere: &Atmosphere, moment: &Moment, indoors: bool) -> Self {
        let Moment { hour, intensity, .. } = *moment;
        let weathers = Weathers::at(atmosphere, moment, indoors);
        let calm = Weather::default();
        let each = || weathers.base.iter().map(|(weather, share)| (weather.unwrap_or(&calm), *share));
        let mixed = |value: &dyn Fn(&Weather) -> f32| {
            each().map(|(weather, share)| value(weather) * share).sum::<f32>()
        };
        let mixed_color = |value: &dyn Fn(&Weather) -> Vec3| {
            each().map(|(weather, share)| value(weather) * share).sum::<Vec3>()
        };

        let (key_ambient, key_sky) = colors_at(atmosphere, hour);
        let natural_night = atmosphere.heavens.night.at(hour);
        let night_in = |weather: &Weather| {
            if weather.own_night {
                natural_night + (weather.night - natural_night) * intensity
            } else {
                natural_night
            }
        };
        let mut ambient =
            key_ambient * mixed_color(&|weather| Vec3::ONE.lerp(weather.tint.to_vec3(), intensity));
        let own_sky = |weather: &Weather| weather.sky.to_vec3() * overcast_brightness(atmosphere, hour);
        let sky = mixed_color(&|weather| {
            if weather.own_sky { key_sky.lerp(own_sky(weather), intensity) } else { key_sky }
        });
        let mut night = mixed(&night_in);
        let mut meteors = mixed(&|weather| weather.meteors);
        let mut aurora = mixed(&|weather| weather.aurora.into());
        for (overlay, share) in &weathers.overlays {
            ambient *= Vec3::ONE.lerp(overlay.tint.to_vec3(), share * intensity);
            night += (night_in(overlay) - night).max(0.0) * share * f32::from(overlay.own_night);
            meteors += (overlay.meteors - meteors).max(0.0) * share;
            aurora = aurora.max(share * f32::from(overlay.aurora));
        }
        // A weather that brings out the stars by day darkens the day to match.
        let imposed = (night - natural_night).max(0.0);
        let (midnight_ambient, midnight_sky) = colors_at(atmosphere, 0.0);

        let neutral = Grade::default();
        let of_day = grade_at(atmosphere, hour);
        let graded = |part: fn(&Grade) -> [f32; 3]| {
            let offset = |grade: &Grade| Vec3::from(part(grade)) - Vec3::from(part(&neutral));
            let of_weather: Vec3 =
                weathers.all().map(|(weather, share)| offset(&weather.grade) * share * intensity).sum();
            Vec3::from(part(&of_day)) + offset(&atmosphere.night_grade) * night + of_weather
        };
        let lightning =
            mixed(&|weather| if weather.lightning > 0.0 { weather.lightning.recip() } else { 0.0 });
        let most = |value: fn(&Weather) -> f32| {
            let overlaid = weathers.overlays.iter().map(|(overlay, share)| value(overlay) * share);
            overlaid.fold(mixed(&value), f32::max) * intensity
        };
        Self {
            mist: most(|weather| weather.mist),
            shafts: most(|weather| weather.shafts),
            rain: most(|weather| weather.wet),
            ambient: ambient.lerp(midnight_ambient, imposed),
            sky: if indoors { Vec3::ZERO } else { sky.lerp(midnight_sky, imposed) },
            night,
            lift: graded(|grade| grade.lift),
            veil: weathers
                .all()
                .filter(|(weather, _)| weather.mist > 0.0)
                .map(|(weather, share)| {
                    Vec3::from(weather.grade.lift).max(Vec3::ZERO) * 0.85 * share * intensity
                })
                .sum(),
            gamma: graded(|grade| grade.gamma),
            gain: graded(|grade| grade.gain),
            wind: if indoors { 0.0 } else { mixed(&|weather| weather.wind) },
            waves: WindWaves::new(&atmosphere.wind),
            aurora,
            rays: mixed(&|weather| weather.rays.into()) * (1.0 - imposed),
            overcast: mixed(&|weather| weather.overcast) * intensity,
            clouds: mixed(&|weather| weather.clouds) * intensity,
            meteors,
            lightning: if lightning < RAREST_LIGHTNING { 0.0 } else { lightning },
            haze: mixed(&|weather| weather.haze) * intensity,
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

/// The grade of an hour, before the night and any weather.
pub fn grade_at(atmosphere: &Atmosphere, hour: f32) -> Grade {
    let neutral = Grade::default();
    let (before, after, amount) =
        keys_around(&atmosphere.grades, hour, |grade| grade.hour).unwrap_or((&neutral, &neutral, 0.0));
    let between =
        |part: fn(&Grade) -> [f32; 3]| Vec3::from(part(before)).lerp(part(after).into(), amount).into();
    Grade {
        hour,
        lift: between(|grade| grade.lift),
        gamma: between(|grade| grade.gamma),
        gain: between(|grade| grade.gain),
        ..Grade::default()
    }
}

/// How much of a weather's own sky colour shows: all of it by day, and less by night. It changes over the hour round
/// sunrise and sunset.
fn overcast_brightness(atmosphere: &Atmosphere, hour: f32) -> f32 {
    const BY_NIGHT: f32 = 0.3;
    let [rise, set] = atmosphere.heavens.sun;
    BY_NIGHT + (1.0 - BY_NIGHT) * ((hour - rise).min(set - hour) + 0.5).clamp(0.0, 1.0)
}

impl Environment {
    /// Applies a look's grade to a colour from 0 to 1, as `shaders/post/composite.wgsl` does.
    pub fn graded(
        &self,
        look: &crate::model::atmosphere::post::LookSettings,
        color: Vec3,
        table: Option<impl Fn(Vec3) -> Vec3>,
    ) -> Vec3 {
        if !look.effects {
            return color;
        }
        let lifted = (color * self.gain + self.lift).max(Vec3::splat(1e-6));
        let color =
            Vec3::from([0, 1, 2].map(|channel| lifted[channel].powf(self.gamma[channel].max(0.01).recip())));
        let color = Vec3::splat(crate::model::color::luma(color)).lerp(color, look.saturation);
        let color = table.map_or(color, |table| color.lerp(table(color), look.lut_strength));
        let shoulder = look.shoulder.min(1.0);
        let over = (color - shoulder).max(Vec3::ZERO);
        (color.min(Vec3::splat(shoulder)) + (1.0 - shoulder) * over / (over + 1.0 - shoulder + 1e-6))
            .saturate()
    }
}
