//! Operations on the places of maps in worlds.

use glam::IVec2;

use crate::edit::error::{EditError, EditResult};
use crate::edit::history::transaction::Transaction;
use crate::model::map::MapSettings;
use crate::model::map::place::MapPlace;

/// Puts a map's north-west corner at a point of a world.
pub fn put(transaction: &mut Transaction, map: &str, world: &str, corner: IVec2) -> EditResult {
    transaction.load_map(map)?;
    let settings = &transaction.project().maps[map].settings;
    let new =
        MapPlace::new(map, world, settings, corner.saturating_sub(settings.area().min.to_vec2().as_ivec2()));
    transaction.write_project(|project| {
        match project.places.iter_mut().find(|own| own.map == map) {
            Some(own) => *own = MapPlace { unknown: std::mem::take(&mut own.unknown), ..new },
            None => project.places.push(new),
        }
        Ok(())
    })
}

/// Moves a map in its world, if it is in one.
pub fn move_by(transaction: &mut Transaction, map: &str, step: IVec2) -> EditResult {
    let Some(place) = transaction.project().settings.place_of(map).cloned() else { return Ok(()) };
    put(transaction, map, &place.world, place.corner().saturating_add(step))
}

/// Takes a map out of its world.
pub fn remove(transaction: &mut Transaction, map: &str) -> EditResult {
    transaction.write_project(|project| {
        project.places.retain(|place| place.map != map);
        Ok(())
    })
}

/// Keeps the content of the target map where it was in the world, after a resize. `before` has its settings from before.
pub fn follow_content(transaction: &mut Transaction, before: &MapSettings) -> EditResult {
    let after = &transaction.map().settings;
    let cells = IVec2::from_array([0, 1].map(|axis| after.shift[axis].wrapping_sub(before.shift[axis])));
    let step = after.area().min - before.area().min - cells.as_vec2() * after.tile_size();
    let name = transaction.map_name().to_owned();
    move_by(transaction, &name, step.as_ivec2())
}

pub fn rename_world(transaction: &mut Transaction, old: &str, new: &str) -> EditResult {
    transaction.write_project(|project| {
        if old != new && project.places.iter().any(|place| place.world == new) {
            return Err(EditError::NameTaken("world"));
        }
        project
            .places
            .iter_mut()
            .filter(|place| place.world == old)
            .for_each(|place| place.world = new.into());
        Ok(())
    })
}
