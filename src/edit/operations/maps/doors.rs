//! Operations on doors.

use crate::edit::error::{EditError, EditResult};
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::{items, objects};
use crate::model::id::Id;
use crate::model::items::object::{DOOR, Object, Shape};
use crate::model::map::Map;
use crate::model::project::Project;
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::doors::{self, DoorDestination};
use crate::world::simulation::walk::Walk;

/// Whether a door leads to another loaded map, which has no door that leads back.
pub fn lacks_way_back(project: &Project, map: &str, door: &Object) -> bool {
    let to = DoorDestination::from_door(door).map;
    let leads_back = |other: &Object| other.kind == DOOR && DoorDestination::from_door(other).map == map;
    to != map && project.maps.get(&to).is_some_and(|there| !there.items.objects.values().any(leads_back))
}

/// Adds a door where another arrives, and makes each of the two lead to the other.
pub fn add_way_back(transaction: &mut Transaction, id: Id) -> EditResult {
    let door = transaction.map().items.objects.get(&id).ok_or(EditError::NotFound("door"))?;
    let there = DoorDestination::from_door(door);
    let back = DoorDestination {
        map: transaction.map_name().into(),
        target: doors::object_target(transaction.map(), door),
    };
    let name = format!("To {}", transaction.map().settings.name);
    let target = transaction.on_map(&there.map, |transaction| {
        let new = door_at_arrival(transaction.project(), transaction.map(), &there);
        let mut new = Object { name, ..new };
        back.write_to(&mut new);
        let id = objects::add(transaction, Id::default(), new)?;
        Ok(doors::object_target(transaction.map(), &transaction.map().items.objects[&id]))
    })?;
    let there = DoorDestination { target, ..there };
    items::update(transaction, &[id], |door: &mut Object| there.write_to(door))
}

/// A door on the cell where the player stands after arriving.
fn door_at_arrival(project: &Project, map: &Map, destination: &DoorDestination) -> Object {
    let (query, size) = (MapQuery::new(project, map), map.settings.tile_size());
    let corner = Walk::begin(&query, destination.arrival(map)).player.cell(&query).corner(size);
    Object {
        kind: DOOR.into(),
        shape: Shape::Rectangle,
        x: corner.x,
        y: corner.y,
        size: size.into(),
        ..Object::default()
    }
}
