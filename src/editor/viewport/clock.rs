//! The moment that the viewport shows.
//!
//! By default this is the map's starting moment, which the timeline edits. Playing, or choosing a key or
//! a weather to edit, changes the moment without changing the map. The ground shows the weather's
//! settled effect at once, so that the designer need not wait for snow to build up.

use crate::edit::error::EditResult;
use crate::edit::operations::maps;
use crate::edit::session::EditSession;
use crate::model::atmosphere::Atmosphere;
use crate::model::map::Map;
use crate::model::map::Start;
use crate::world::atmosphere::moment::Moment;

/// The viewport's clock.
pub struct Clock {
    pub moment: Moment,
    pub playing: bool,
    /// A multiplier on the atmosphere's rate of hours. Animations and particles always run at normal speed.
    pub speed: f32,
    /// The map's starting moment at the last `sync`.
    start: Moment,
}

impl Clock {
    pub fn new(map: &Map) -> Self {
        let start = Moment::start_of(map).settled();
        Self { moment: start.clone(), playing: false, speed: 1.0, start }
    }

    /// Jumps to the map's starting moment if that moment has been edited. While playing, the clock takes
    /// only the fields that changed, and a new weather fades in as it would in the game.
    pub fn sync(&mut self, map: &Map, atmosphere: &Atmosphere) {
        let (new, now) = (Moment::start_of(map).settled(), &mut self.moment);
        let old = std::mem::replace(&mut self.start, new.clone());
        if !self.playing {
            return if new != old {
                self.rewind()
            };
        }
        if (&new.weather, new.follows_forecast) != (&old.weather, old.follows_forecast) {
            now.fade_to_weather(atmosphere, &new.weather.name);
            now.follows_forecast = new.follows_forecast;
        }
        if new.overlay != old.overlay {
            now.fade_to_overlay(atmosphere, &new.overlay.name);
        }
        now.hour = if new.hour == old.hour { now.hour } else { new.hour };
        now.day = if new.day == old.day { now.day } else { new.day };
        now.intensity = new.intensity;
    }

    /// Applies `change` to the displayed moment, and stores the result as the map's starting moment.
    pub fn set_start(
        &mut self,
        session: &mut EditSession,
        label: &str,
        change: impl FnOnce(&mut Start),
    ) -> EditResult {
        let mut start = session.map().settings.start.clone();
        // While the day plays, the displayed moment is not one that the designer chose, so it is not stored.
        if !self.playing {
            start.day = self.moment.day.clamp(-1_000_000, 1_000_000) as i32;
            start.hour = self.moment.hour;
            start.forecast = self.moment.follows_forecast;
            start.weather.clone_from(&self.moment.weather.name);
        }
        change(&mut start);
        session.edit_live(label, |transaction| {
            maps::update_settings(transaction, |settings| settings.start = start)
        })?;
        self.sync(session.map(), session.atmosphere());
        if !self.playing {
            self.rewind();
        }
        Ok(())
    }

    pub fn advance(&mut self, seconds: f64, atmosphere: &Atmosphere) {
        self.moment.advance(seconds, atmosphere.day_length / self.speed);
    }

    pub fn is_at_start(&self) -> bool {
        self.moment == self.start
    }

    pub fn rewind(&mut self) {
        self.moment = self.start.clone();
    }
}
