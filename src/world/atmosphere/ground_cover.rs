//! How wet the ground is, and how much snow lies on it. Both move toward what the weather leaves, at a fixed rate.

use glam::Vec2;

use super::calendar;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::DAY_HOURS;

/// How many past days of the forecast can still affect the ground.
const FORECAST_HISTORY_DAYS: i64 = 8;

/// The state of the ground when the weather last changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct GroundCover {
    /// Wetness in `x` and snow in `y`, each from 0 to 1.
    pub levels: Vec2,
    /// The time of the change, in seconds.
    pub since: f64,
}

/// Replays the recent forecast up to `hour` of `day`. `target` gives the levels that a named weather leaves.
pub fn from_forecast(atmosphere: &Atmosphere, day: i64, hour: f32, target: impl Fn(&str) -> Vec2) -> Vec2 {
    let mut levels = Vec2::ZERO;
    for days_ago in (0..=FORECAST_HISTORY_DAYS).rev() {
        let now = if days_ago == 0 { hour } else { DAY_HOURS };
        let ends = calendar::FORECAST_CHANGES.into_iter().skip(1).chain([DAY_HOURS]);
        for (start, end) in calendar::FORECAST_CHANGES.into_iter().zip(ends).filter(|(start, _)| *start < now)
        {
            let name = calendar::forecast_at(&atmosphere.forecast, day.saturating_sub(days_ago), start);
            let seconds = (end.min(now) - start) / DAY_HOURS * atmosphere.day_length;
            levels = approach(atmosphere, levels, target(name.unwrap_or_default()), seconds);
        }
    }
    levels
}

/// Moves `levels` toward `target` for `seconds`, at the atmosphere's rates of soaking, drying, settling and melting.
pub fn approach(atmosphere: &Atmosphere, levels: Vec2, target: Vec2, seconds: f32) -> Vec2 {
    let [soak, dry] = atmosphere.materials.rain.soak_dry;
    let [settle, melt] = atmosphere.materials.snow.settle_melt;
    let max_step = |durations: Vec2| seconds.max(1e-6) / durations.max(Vec2::splat(1e-9));
    levels + (target - levels).clamp(-max_step(Vec2::new(dry, melt)), max_step(Vec2::new(soak, settle)))
}
