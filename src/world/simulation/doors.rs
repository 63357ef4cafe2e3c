//! Doors: objects that take the player to another map.

use super::actor::cell_of;
use crate::model::items::item::Item;
use crate::model::items::object::{DOOR, DOOR_MAP, DOOR_TARGET, Object};
use crate::model::map::Map;
use crate::model::space::{CellPos, WorldPoint, WorldRect};

/// Where a door leads.
#[derive(Clone, Debug, PartialEq)]
pub struct DoorDestination {
    /// The map's file. If it is empty, the same map.
    pub map: String,
    /// The name of the object to arrive at. If it is empty, the map's start.
    pub target: String,
}

impl DoorDestination {
    pub fn of(door: &Object) -> Self {
        let text = |name: &str| {
            door.properties
                .iter()
                .find(|property| property.name == name)
                .and_then(|property| property.value.as_str())
                .unwrap_or_default()
        };
        Self { map: text(DOOR_MAP).replace('\\', "/"), target: text(DOOR_TARGET).into() }
    }

    /// The cell to arrive in, if the map has the target.
    pub fn arrival(&self, map: &Map) -> Option<CellPos> {
        let target = map
            .items
            .objects
            .values()
            .find(|object| object.name == self.target && !self.target.is_empty())?;
        Some(if target.is_character() {
            cell_of(WorldPoint::new(target.x, target.y), map.settings.tile_size())
        } else {
            target.centre().cell(map.settings.tile_size())
        })
    }
}

/// The door that someone with their feet at a point is in, or has walked up against.
pub fn door_at(map: &Map, feet: WorldPoint) -> Option<&Object> {
    /// A door in a wall is a px or two past where a walker's box can get.
    const REACH: f32 = 2.0;
    let body = WorldRect::new(feet + glam::Vec2::new(-1.0, -16.0), glam::Vec2::new(2.0, 16.0)).grown(REACH);
    map.items.objects.values().find(|object| object.kind == DOOR && object.bounds().overlaps(body))
}
