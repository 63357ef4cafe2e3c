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
    /// The name of the object to arrive at, or a cell's column and row with a comma between. Without either, the player
    /// arrives at the map's start.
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

    /// Makes a door lead here.
    #[cfg(feature = "editor")]
    pub fn write_to(&self, door: &mut Object) {
        use crate::model::property::{Property, PropertyKind};
        for (name, kind, text) in
            [(DOOR_MAP, PropertyKind::File, &self.map), (DOOR_TARGET, PropertyKind::Text, &self.target)]
        {
            match door.properties.iter().position(|own| own.name == name) {
                Some(index) if text.is_empty() => drop(door.properties.remove(index)),
                Some(index) => door.properties[index].value = text.as_str().into(),
                None if text.is_empty() => {}
                None => door
                    .properties
                    .push(Property { value: text.as_str().into(), ..Property::new(name, kind) }),
            }
        }
    }

    /// The cell that the target gives by its column and row.
    pub fn cell(&self) -> Option<CellPos> {
        let (column, row) = self.target.split_once(',')?;
        let parse =
            |text: &str| text.trim().parse().ok().filter(|number: &i32| number.unsigned_abs() < 1 << 24);
        Some(CellPos::new(parse(column)?, parse(row)?))
    }

    /// The cell to arrive in, if the map has the target.
    pub fn arrival(&self, map: &Map) -> Option<CellPos> {
        let named =
            map.items.objects.values().find(|object| object.name == self.target && !self.target.is_empty());
        named.map(|object| arrival_at(map, object)).or_else(|| self.cell())
    }
}

/// The cell in which a door that leads to an object arrives.
pub fn arrival_at(map: &Map, object: &Object) -> CellPos {
    if object.is_character() {
        cell_of(WorldPoint::new(object.x, object.y), map.settings.tile_size())
    } else {
        object.centre().cell(map.settings.tile_size())
    }
}

/// The target that names a cell.
#[cfg(feature = "editor")]
pub fn cell_target(cell: CellPos) -> String {
    format!("{}, {}", cell.x, cell.y)
}

/// The target that leads to an object: its name, or its cell if it has no name of its own.
#[cfg(feature = "editor")]
pub fn object_target(map: &Map, object: &Object) -> String {
    let is_shared =
        map.items.objects.values().any(|other| other.id != object.id && other.name == object.name);
    if object.name.is_empty() || is_shared {
        cell_target(arrival_at(map, object))
    } else {
        object.name.clone()
    }
}

/// The door that a character with these `feet` is in, or has walked up against.
pub fn door_at(map: &Map, feet: WorldPoint) -> Option<&Object> {
    /// How far a character reaches for a door, in pixels. A door in a wall is just beyond where the hitbox can get.
    const REACH: f32 = 2.0;
    let body = WorldRect::new(feet + glam::Vec2::new(-1.0, -16.0), glam::Vec2::new(2.0, 16.0)).grown(REACH);
    map.items.objects.values().find(|object| object.kind == DOOR && object.bounds().overlaps(body))
}
