//! How wet the ground is and how deep in snow, worked out from the moment alone.

use glam::Vec2;

use super::calendar;
use super::moment::Moment;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::DAY_HOURS;

/// The ground remembers this many days of the forecast.
const REMEMBERED_DAYS: i64 = 8;

/// Wetness and snow, each from 0 to 1, as they were when the weather last changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cover {
    pub levels: Vec2,
    pub since: f64,
}

/// Wetness and snow on open ground.
pub fn at(atmosphere: &Atmosphere, moment: &Moment) -> Vec2 {
    let left_by =
        |name: &str| atmosphere.weather(name).map_or(Vec2::ZERO, |own| Vec2::new(own.wet, own.snow));
    let goal = |name: &str| (left_by(name).max(left_by(&moment.overlay.name)) * moment.intensity).saturate();
    if moment.follows_forecast && !atmosphere.forecast.fronts.is_empty() {
        let mut levels = Vec2::ZERO;
        for days_ago in (0..=REMEMBERED_DAYS).rev() {
            let now = if days_ago == 0 { moment.hour } else { DAY_HOURS };
            let ends = calendar::FORECAST_CHANGES.into_iter().skip(1).chain([DAY_HOURS]);
            for (start, end) in
                calendar::FORECAST_CHANGES.into_iter().zip(ends).filter(|(start, _)| *start < now)
            {
                let name =
                    calendar::forecast_at(&atmosphere.forecast, moment.day.saturating_sub(days_ago), start);
                let seconds = (end.min(now) - start) / DAY_HOURS * atmosphere.day_length;
                levels = after(atmosphere, levels, goal(name.unwrap_or_default()), seconds);
            }
        }
        return levels;
    }
    let goal = goal(&moment.weather.name);
    moment
        .cover
        .map_or(goal, |cover| after(atmosphere, cover.levels, goal, (moment.seconds - cover.since) as f32))
}

fn after(atmosphere: &Atmosphere, levels: Vec2, goal: Vec2, seconds: f32) -> Vec2 {
    let (rain, snow) = (atmosphere.materials.rain.soak_dry, atmosphere.materials.snow.settle_melt);
    let most = |way: usize| seconds.max(1e-6) / Vec2::new(rain[way], snow[way]).max(Vec2::splat(1e-9));
    levels + (goal - levels).clamp(-most(1), most(0))
}
