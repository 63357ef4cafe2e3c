//! A point in time and weather. A frame depends on nothing but its moment, so time scrubs both ways.

use glam::Vec2;

use super::calendar;
use super::ground_cover::{self, GroundCover};
use super::switches::Switches;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::{DAY_HOURS, smooth};
use crate::model::atmosphere::names::same_name;
use crate::model::map::Map;

/// A weather, and the mix of other weathers that it is fading in over.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WeatherBlend {
    /// The weather's name. An empty name means no weather.
    pub name: String,
    from: Vec<(String, f32)>,
    /// The time at which the fade began, in seconds. A mix that holds still never begins.
    since: f64,
}

impl From<&str> for WeatherBlend {
    /// A weather that is not fading in.
    fn from(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl WeatherBlend {
    /// Each weather's weight at `seconds`, for a fade that lasts `length` seconds and follows `ease`.
    pub fn shares(&self, seconds: f64, length: f32, ease: fn(f32) -> f32) -> Vec<(&str, f32)> {
        let done = if self.since.is_infinite() {
            0.0
        } else if self.from.is_empty() || length <= 0.0 {
            1.0
        } else {
            ease(((seconds - self.since) as f32 / length).clamp(0.0, 1.0))
        };
        let others = self.from.iter().map(|(name, share)| (name.as_str(), share * (1.0 - done)));
        others.chain([(self.name.as_str(), done)]).filter(|(_, share)| *share > 0.0).collect()
    }

    /// The weather `name`, which starts to fade in over `shares` at `seconds`.
    fn after(shares: Vec<(&str, f32)>, name: &str, seconds: f64) -> Self {
        /// A weather with less weight than this is dropped, so that changing the weather in every frame does not
        /// pile them up.
        const FAINTEST: f32 = 1e-3;
        let from = shares
            .into_iter()
            .filter(|(_, share)| *share >= FAINTEST)
            .map(|(name, share)| (name.to_owned(), share));
        Self { name: name.into(), from: from.collect(), since: seconds }
    }
}

/// A point in time and weather.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Moment {
    pub day: i64,
    /// The time of day, from 0 up to 24.
    pub hour: f32,
    /// Real time, which moves animations and particles.
    pub seconds: f64,
    /// Whether the forecast decides the weather, instead of `weather`.
    pub follows_forecast: bool,
    pub weather: WeatherBlend,
    /// A second weather on top of the first.
    pub overlay: WeatherBlend,
    /// The weather's strength, from no effect at 0 to full at 1.
    pub intensity: f32,
    /// The state of the ground when the weather last changed. With `None`, the ground has fully adjusted to the
    /// weather.
    pub cover: Option<GroundCover>,
    pub switches: Switches,
}

impl Moment {
    /// Second 0 of the map's starting day, hour and weather.
    pub fn start_of(map: &Map) -> Self {
        let start = &map.settings.start;
        Self {
            day: start.day.into(),
            hour: start.hour.rem_euclid(DAY_HOURS),
            seconds: 0.0,
            follows_forecast: start.forecast,
            weather: start.weather.as_str().into(),
            overlay: start.overlay.as_str().into(),
            intensity: start.intensity.clamp(0.0, 1.0),
            cover: Some(GroundCover::default()),
            switches: Switches::default(),
        }
    }

    /// This moment, with the ground as wet or as snowy as the weather will finally leave it.
    pub fn settled(self) -> Self {
        Self { cover: None, ..self }
    }

    /// The names of the current weathers with their weights, the newest last.
    pub fn weathers<'a>(&'a self, atmosphere: &'a Atmosphere) -> Vec<(&'a str, f32)> {
        let Moment { day, hour, .. } = *self;
        let Some(now) =
            calendar::forecast_at(&atmosphere.forecast, day, hour).filter(|_| self.follows_forecast)
        else {
            return self.weather.shares(self.seconds, atmosphere.cross_fade, smooth);
        };
        // The forecast's weather fades in from the hour of its last change.
        let changed = calendar::FORECAST_CHANGES.into_iter().rfind(|change| hour >= *change).unwrap_or(0.0);
        let before = if changed == 0.0 {
            calendar::forecast_at(&atmosphere.forecast, day.saturating_sub(1), calendar::EVENT_HOURS.0)
        } else {
            calendar::forecast_at(&atmosphere.forecast, day, changed - 1.0)
        };
        let done =
            smooth((hour - changed) / DAY_HOURS * atmosphere.day_length / atmosphere.cross_fade.max(1e-3));
        match before.filter(|before| *before != now && done < 1.0) {
            Some(before) => vec![(before, 1.0 - done), (now, done)],
            None => vec![(now, 1.0)],
        }
    }

    /// Wetness (`x`) and snow (`y`) on open ground, each from 0 to 1.
    pub fn ground_cover(&self, atmosphere: &Atmosphere) -> Vec2 {
        let left_by = |name: &str| {
            atmosphere.weather(name).map_or(Vec2::ZERO, |weather| Vec2::new(weather.wet, weather.snow))
        };
        let target =
            |name: &str| (left_by(name).max(left_by(&self.overlay.name)) * self.intensity).saturate();
        if self.follows_forecast && !atmosphere.forecast.fronts.is_empty() {
            return ground_cover::from_forecast(atmosphere, self.day, self.hour, target);
        }
        let target = target(&self.weather.name);
        self.cover.map_or(target, |cover| {
            ground_cover::approach(atmosphere, cover.levels, target, (self.seconds - cover.since) as f32)
        })
    }

    fn record_ground_cover(&mut self, atmosphere: &Atmosphere) {
        self.cover = Some(GroundCover { levels: self.ground_cover(atmosphere), since: self.seconds });
    }

    /// This moment, in a weather that has held since second 0.
    pub fn in_weather(&self, name: &str) -> Self {
        Self {
            follows_forecast: false,
            weather: name.into(),
            cover: self.cover.map(|_| GroundCover::default()),
            ..self.clone()
        }
    }

    /// This moment, part of the way from one weather to another. The ground has adjusted to that mix.
    pub fn between_weathers(&self, atmosphere: &Atmosphere, names: [&str; 2], share: f32) -> Self {
        let [from, to] = names.map(|name| self.in_weather(name).settled().ground_cover(atmosphere));
        let since = self.seconds - f64::from(share * atmosphere.cross_fade);
        Self {
            weather: WeatherBlend::after(vec![(names[0], f32::from(names[0] != names[1]))], names[1], since),
            cover: Some(GroundCover { levels: from.lerp(to, share), since: self.seconds }),
            ..self.in_weather(names[1])
        }
    }

    /// This moment, with a share of its weather replaced by the weather `name`. The ground has adjusted to that mix.
    pub fn mixed_with(&self, atmosphere: &Atmosphere, name: &str, share: f32) -> Self {
        let others = self.weathers(atmosphere).into_iter().filter(|(other, _)| !same_name(other, name));
        let mut shares: Vec<_> = others.map(|(other, own)| (other, own * (1.0 - share))).collect();
        shares.push((name, 1.0 - shares.iter().map(|(_, own)| own).sum::<f32>()));
        let theirs = self.in_weather(name).settled().ground_cover(atmosphere);
        Self {
            weather: WeatherBlend::after(shares, name, f64::INFINITY),
            cover: Some(GroundCover {
                levels: self.ground_cover(atmosphere).lerp(theirs, share),
                since: self.seconds,
            }),
            ..self.in_weather(name)
        }
    }

    /// Starts to fade from whatever shows to the weather `name`, and stops following the forecast.
    pub fn fade_to_weather(&mut self, atmosphere: &Atmosphere, name: &str) {
        self.record_ground_cover(atmosphere);
        self.weather = WeatherBlend::after(self.weathers(atmosphere), name, self.seconds);
        self.follows_forecast = false;
    }

    /// Starts to fade the overlay to the weather `name`. An empty name fades the overlay out.
    pub fn fade_to_overlay(&mut self, atmosphere: &Atmosphere, name: &str) {
        self.record_ground_cover(atmosphere);
        self.overlay = WeatherBlend::after(
            self.overlay.shares(self.seconds, atmosphere.cross_fade, |linear| linear),
            name,
            self.seconds,
        );
    }

    /// Moves on by real `seconds`, in a world where a day takes `day_length` seconds.
    pub fn advance(&mut self, seconds: f64, day_length: f32) {
        self.seconds += seconds;
        self.add_hours(seconds * f64::from(DAY_HOURS / day_length.max(1e-3)));
    }

    pub fn add_hours(&mut self, hours: f64) {
        let hour = f64::from(self.hour) + hours;
        let day = f64::from(DAY_HOURS);
        self.day = self.day.saturating_add(hour.div_euclid(day) as i64);
        self.hour = hour.rem_euclid(day) as f32;
    }
}

/// Parses an hour from 0 to 24, written as `21.5` or `21:30`.
pub fn parse_hour(text: &str) -> Option<f32> {
    let (hours, minutes) = text.trim().split_once(':').unwrap_or((text.trim(), "0"));
    let minutes: u8 = minutes.parse().ok().filter(|minutes| *minutes < 60)?;
    Some(hours.parse::<f32>().ok()? + f32::from(minutes) / 60.0)
        .filter(|hour| (0.0..=DAY_HOURS).contains(hour))
}

/// Formats an hour as `21:30`.
pub fn clock_face(hour: f32) -> String {
    let minutes = (hour * 60.0).round() as u32;
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}
