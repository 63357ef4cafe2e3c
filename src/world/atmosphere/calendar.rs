//! The calendar: periods of the day, the sun's and moon's arcs, the moon's phase, and the forecast.

use glam::Vec3;

use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::atmosphere::sky::Heavens;
use crate::model::atmosphere::weather::Forecast;
use crate::world::seeded_rng::{GOLDEN, mix};

pub const MOON_PHASES: [&str; 8] = [
    "New moon",
    "Waxing crescent",
    "First quarter",
    "Waxing gibbous",
    "Full moon",
    "Waning gibbous",
    "Last quarter",
    "Waning crescent",
];
/// The hours at which a night's event begins and ends.
pub const EVENT_HOURS: (f32, f32) = (20.0, 5.0);

/// The forecast can only change at these hours.
pub const FORECAST_CHANGES: [f32; 3] = [0.0, EVENT_HOURS.1, EVENT_HOURS.0];

/// The name of a time of day.
pub fn period(hour: f32) -> &'static str {
    const STARTS: [(f32, &str); 8] = [
        (4.0, "Late night"),
        (5.0, "Dawn"),
        (7.0, "Morning"),
        (10.0, "Midday"),
        (16.0, "Afternoon"),
        (18.0, "Dusk"),
        (20.0, "Evening"),
        (22.0, "Night"),
    ];
    STARTS.iter().rfind(|(start, _)| hour >= *start).map_or("Night", |(_, name)| name)
}

/// How far the sun or the moon is along its arc, from 0 at rising to 1 at setting. Returns `None` while it is down.
pub fn arc([rise, set]: [f32; 2], hour: f32) -> Option<f32> {
    Some((hour - rise).rem_euclid(DAY_HOURS) / (set - rise).rem_euclid(DAY_HOURS)).filter(|arc| *arc <= 1.0)
}

pub fn sun_color(heavens: &Heavens, arc: f32) -> Vec3 {
    const LOW: f32 = 0.15;
    let low = if arc < 0.5 { heavens.sunrise } else { heavens.sunset };
    low.to_vec3().lerp(heavens.daylight.to_vec3(), (arc.min(1.0 - arc) / LOW).min(1.0))
}

/// The moon's phase, as an index into [`MOON_PHASES`].
pub fn moon_phase(day: i64) -> usize {
    day.rem_euclid(8) as usize
}

/// How full the moon is, from 0 at the new moon to 1 at the full moon.
pub fn moon_fullness(day: i64) -> f32 {
    1.0 - moon_phase(day).abs_diff(4) as f32 / 4.0
}

fn draw(forecast: &Forecast, salt: u64, index: i64, stride: u64) -> u64 {
    mix(GOLDEN ^ (u64::from(forecast.seed) << 32) ^ salt ^ (index as u64).wrapping_mul(stride))
}

fn pick<'a>(choices: impl Iterator<Item = (&'a String, u64)> + Clone, number: u64) -> Option<&'a str> {
    let mut left = number.checked_rem(choices.clone().map(|(_, weight)| weight).sum())?;
    choices
        .into_iter()
        .find(|(_, weight)| left.checked_sub(*weight).map(|rest| left = rest).is_none())
        .map(|(name, _)| name.as_str())
}

/// The weather of the front that covers `day`.
pub fn front(forecast: &Forecast, day: i64) -> Option<&str> {
    const STRIDE: u64 = 0x9E37_79B9;
    let start = |front: i64| {
        front.saturating_mul(4).saturating_add((draw(forecast, 0x9E37, front, STRIDE) % 3) as i64 - 1)
    };
    let holding =
        |day: i64| (-1..=1).map(|step| day.div_euclid(4) + step).rfind(|front| start(*front) <= day);
    if holding(day) == holding(0) {
        return forecast.fronts.first().map(|front| front.weather.as_str());
    }
    pick(
        forecast.fronts.iter().map(|front| (&front.weather, front.weight.into())),
        draw(forecast, 0xF407, holding(day)?, STRIDE),
    )
}

/// The weather of the special event in the night that begins on `day`, if there is one.
pub fn night_event(forecast: &Forecast, day: i64) -> Option<&str> {
    const ODDS: u64 = 100_000;
    let number = Some(draw(forecast, 0xE_7E47, day, 0x85EB_CA6B))
        .filter(|number| ((number % ODDS) as f32) < forecast.event_chance * ODDS as f32)?;
    let weight = |[full, new]: [f32; 2]| u64::from((new + (full - new) * moon_fullness(day)).round() as u32);
    pick(forecast.events.iter().map(|event| (&event.weather, weight(event.weights))), mix(number))
}

pub fn forecast_at(forecast: &Forecast, day: i64, hour: f32) -> Option<&str> {
    let night_of =
        if hour >= EVENT_HOURS.0 { Some(day) } else { (hour < EVENT_HOURS.1).then(|| day.saturating_sub(1)) };
    night_of.and_then(|day| night_event(forecast, day)).or_else(|| front(forecast, day))
}
