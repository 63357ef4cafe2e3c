//! The moment that the viewport shows.
//!
//! At rest it is the map's starting moment, which the timeline edits. Playing moves on from there
//! without changing the map.

use crate::model::map::Map;
use crate::world::moment::Moment;

/// The viewport's clock.
pub struct Clock {
    pub moment: Moment,
    pub playing: bool,
    /// The map's starting moment when it was last looked at.
    start: Moment,
}

impl Clock {
    pub fn new(map: &Map) -> Self {
        Self { moment: Moment::start_of(map), playing: false, start: Moment::start_of(map) }
    }

    /// Jumps to the map's starting moment if that has been edited.
    pub fn follow(&mut self, map: &Map) {
        let start = Moment::start_of(map);
        if start != self.start {
            self.start = start;
            self.rewind();
        }
    }

    pub fn is_at_start(&self) -> bool {
        self.moment == self.start
    }

    pub fn rewind(&mut self) {
        self.moment = self.start.clone();
    }
}
