//! The map's lights round the view, kept from frame to frame.

use crate::model::items::item::Placed;
use crate::model::items::light::{Light, LightShape};
use crate::model::space::WorldPoint;
use crate::world::lighting::lamps::LightState;
use crate::world::lighting::placed_lamp::PlacedLamp;
use crate::world::query::map_query::MapQuery;

/// A light of which only the brightness changes.
pub struct StillLight {
    pub lamp: PlacedLamp,
    pub position: WorldPoint,
    /// The index of the light's schedule in [`GatheredLights::schedules`].
    pub schedule: usize,
    pub group: String,
    /// More flags for the lamp.
    pub flags: u32,
    pub reach: f32,
}

#[derive(Default)]
pub struct GatheredLights {
    pub still: Vec<StillLight>,
    pub schedules: Vec<String>,
    /// The lights that each frame works out in full, with more flags for their lamps.
    pub others: Vec<(Light, u32)>,
}

impl GatheredLights {
    pub fn add(&mut self, query: &MapQuery, light: &Light, flags: u32, is_indoors: bool) {
        let is_one_lamp = matches!(light.shape, LightShape::Point | LightShape::Spot | LightShape::Window);
        let moves = light.carrier.is_some() || light.animation.is_some();
        if !is_one_lamp || moves || is_indoors || light.negative || light.pattern.is_some() {
            return self.others.push((light.clone(), flags));
        }
        let schedule = self.schedules.iter().position(|name| *name == light.schedule).unwrap_or_else(|| {
            self.schedules.push(light.schedule.clone());
            self.schedules.len() - 1
        });
        self.still.push(StillLight {
            lamp: PlacedLamp::new(light, &LightState::new(light, query, None, 1.0, 0.0)),
            position: light.position(),
            schedule,
            group: light.group.clone(),
            flags,
            reach: light.reach(),
        });
    }
}
