//! A point in time and weather. A frame depends on nothing but its moment, so time scrubs both ways.

use super::calendar;
use super::ground_cover::{self, Cover};
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::map::Map;

/// A weather, and the mix of others that it is taking over from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blend {
    /// No weather has an empty name, so that stands for none.
    pub name: String,
    from: Vec<(String, f32)>,
    /// The second at which it began to take over.
    since: f64,
}

impl From<&str> for Blend {
    /// A weather that has always held.
    fn from(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl Blend {
    /// Each weather's share at a time, when taking over lasts `length` seconds and follows `ease`.
    pub fn shares(&self, seconds: f64, length: f32, ease: fn(f32) -> f32) -> Vec<(&str, f32)> {
        let done = if self.from.is_empty() || length <= 0.0 {
            1.0
        } else {
            ease(((seconds - self.since) as f32 / length).clamp(0.0, 1.0))
        };
        let others = self.from.iter().map(|(name, share)| (name.as_str(), share * (1.0 - done)));
        others.chain([(self.name.as_str(), done)]).filter(|(_, share)| *share > 0.0).collect()
    }

    /// Another weather, taking over from `shares` at `seconds`.
    fn after(shares: Vec<(&str, f32)>, name: &str, seconds: f64) -> Self {
        /// What has all but gone is dropped, so that changing at every frame does not pile up.
        const FAINTEST: f32 = 1e-3;
        let from = shares
            .into_iter()
            .filter(|(_, share)| *share >= FAINTEST)
            .map(|(name, share)| (name.to_owned(), share));
        Self { name: name.into(), from: from.collect(), since: seconds }
    }
}

/// A point in time and weather.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub day: i64,
    /// From 0 up to 24.
    pub hour: f32,
    /// Real time, which moves animations and particles.
    pub seconds: f64,
    /// The forecast decides, instead of `weather`.
    pub follows_forecast: bool,
    pub weather: Blend,
    /// A second weather on top of the first.
    pub overlay: Blend,
    /// From no effect at 0 to full at 1.
    pub intensity: f32,
    /// What lay on the ground when the weather last changed. With none, the weather has had all the time it needs.
    pub cover: Option<Cover>,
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
            cover: Some(Cover::default()),
        }
    }

    /// The same, with the ground as wet or as white as the weather will leave it.
    pub fn settled(self) -> Self {
        Self { cover: None, ..self }
    }

    fn keep_cover(&mut self, atmosphere: &Atmosphere) {
        self.cover = Some(Cover { levels: ground_cover::at(atmosphere, self), since: self.seconds });
    }

    /// The same time, in a weather that has held since second 0.
    pub fn in_weather(&self, name: &str) -> Self {
        Self {
            follows_forecast: false,
            weather: name.into(),
            cover: self.cover.map(|_| Cover::default()),
            ..self.clone()
        }
    }

    /// Starts a weather taking over from whatever shows, and leaves the forecast.
    pub fn fade_to_weather(&mut self, atmosphere: &Atmosphere, name: &str) {
        self.keep_cover(atmosphere);
        (self.weather, self.follows_forecast) =
            (Blend::after(calendar::weathers(atmosphere, self), name, self.seconds), false);
    }

    /// The same for the overlay. An empty name fades it out.
    pub fn fade_to_overlay(&mut self, atmosphere: &Atmosphere, name: &str) {
        self.keep_cover(atmosphere);
        self.overlay = Blend::after(
            self.overlay.shares(self.seconds, atmosphere.cross_fade, |linear| linear),
            name,
            self.seconds,
        );
    }

    /// Moves on by some real time, in a world where a day takes `day_length` seconds.
    pub fn advance(&mut self, seconds: f64, day_length: f32) {
        self.seconds += seconds;
        self.add_hours(seconds * f64::from(DAY_HOURS / day_length.max(1e-3)));
    }

    pub fn add_hours(&mut self, hours: f64) {
        let (hour, day) = (f64::from(self.hour) + hours, f64::from(DAY_HOURS));
        self.day = self.day.saturating_add(hour.div_euclid(day) as i64);
        self.hour = hour.rem_euclid(day) as f32;
    }
}

/// An hour from 0 to 24, written as `21.5` or `21:30`.
pub fn parse_hour(text: &str) -> Option<f32> {
    let (hours, minutes) = text.trim().split_once(':').unwrap_or((text.trim(), "0"));
    let minutes: u8 = minutes.parse().ok().filter(|minutes| *minutes < 60)?;
    Some(hours.parse::<f32>().ok()? + f32::from(minutes) / 60.0)
        .filter(|hour| (0.0..=DAY_HOURS).contains(hour))
}

/// An hour as `21:30`.
pub fn clock_face(hour: f32) -> String {
    let minutes = (hour * 60.0).round() as u32;
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}
