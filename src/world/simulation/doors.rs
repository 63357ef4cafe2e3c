//! Doors: objects that take the player to another map.

use super::actor::cell_of;
use crate::model::items::item::Item;
use crate::model::items::object::{DOOR, DOOR_MAP, DOOR_TARGET, Object};
use crate::model::map::Map;
use crate::model::project::Project;
use crate::model::references;
use crate::model::space::{CellPos, WorldPoint, WorldRect};

/// Whatever owns the map that is being walked: a game's level, or the editor's session.
pub trait MapHost {
    type Error;

    /// The file of the current map.
    fn map_name(&self) -> &str;

    /// The current map.
    fn map(&self) -> &Map;

    /// The project that the current map belongs to.
    fn project(&self) -> &Project;

    /// Makes another map of the project the current one. The moment, weather included, must carry on unchanged.
    /// On an error the current map must stay.
    fn enter_map(&mut self, name: &str) -> Result<(), Self::Error>;
}

/// Where a door leads.
#[derive(Clone, Debug, PartialEq)]
pub struct DoorDestination {
    /// The destination map's file. An empty name means the current map.
    pub map: String,
    /// The name of the object to arrive at. An empty name means the map's start.
    pub target: String,
}

impl DoorDestination {
    pub fn from_door(door: &Object) -> Self {
        let text = |name: &str| {
            door.properties
                .iter()
                .find(|property| property.name == name)
                .and_then(|property| property.value.as_str())
                .unwrap_or_default()
        };
        Self { map: references::normal_name(text(DOOR_MAP)), target: text(DOOR_TARGET).into() }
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

/// The door that a character with these `feet` is in, or has walked up against.
pub fn door_at(map: &Map, feet: WorldPoint) -> Option<&Object> {
    /// How far a character reaches for a door, in pixels. A door in a wall is just beyond where the hitbox can get.
    const REACH: f32 = 2.0;
    let body = WorldRect::new(feet + glam::Vec2::new(-1.0, -16.0), glam::Vec2::new(2.0, 16.0)).grown(REACH);
    map.items.objects.values().find(|object| object.kind == DOOR && object.bounds().overlaps(body))
}
