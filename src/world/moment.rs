//! A point in time and weather. A frame depends on nothing but its moment, so time scrubs both ways.

use crate::model::curve::DAY_HOURS;
use crate::model::map::Map;

/// A point in time and weather.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub day: i64,
    /// From 0 up to 24.
    pub hour: f32,
    /// Real time, which moves animations and particles.
    pub seconds: f64,
    pub weather: String,
}

impl Moment {
    /// Day 0 and second 0, at the map's starting hour and weather.
    pub fn start_of(map: &Map) -> Self {
        let start = &map.settings.start;
        Self { day: 0, hour: start.hour.rem_euclid(DAY_HOURS), seconds: 0.0, weather: start.weather.clone() }
    }

    /// Moves on by some real time, in a world where a day takes `day_length` seconds.
    pub fn advance(&mut self, seconds: f64, day_length: f32) {
        self.seconds += seconds;
        let day = f64::from(DAY_HOURS);
        let hour = f64::from(self.hour) + seconds * day / f64::from(day_length.max(1.0));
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
