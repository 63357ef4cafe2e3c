//! Keeps doors leading to the same place when its object is renamed, or a resize moves its cell.

use std::collections::BTreeMap;

use super::edit::Edit;
use super::transaction::Transaction;
use crate::edit::error::EditResult;
use crate::format::storage::project_storage::is_in_library;
use crate::model::change::Document;
use crate::model::items::collection::AnyItem;
use crate::model::items::object::{DOOR, Object};
use crate::world::simulation::doors::{self, DoorDestination};

/// Updates the doors of every map that lead into a map which the transaction has changed.
pub fn follow(transaction: &mut Transaction, name: &str) -> EditResult {
    let Some(map) = transaction.project().maps.get(name).filter(|_| !is_in_library(name)) else {
        return Ok(());
    };
    let (mut renamed, mut shift) = (BTreeMap::new(), [0; 2]);
    for edit in transaction.inverse_of(&Document::Map(name.into())) {
        match edit {
            Edit::Item(_, id, Some(AnyItem::Object(old))) => {
                if let Some(new) = map.items.objects.get(id).filter(|new| new.name != old.name) {
                    renamed.insert(doors::object_target(map, old), doors::object_target(map, new));
                }
            }
            Edit::MapSettings(old) => {
                shift = [0, 1].map(|axis| map.settings.shift[axis].wrapping_sub(old.shift[axis]))
            }
            _ => {}
        }
    }
    if renamed.is_empty() && shift == [0; 2] {
        return Ok(());
    }
    for other in transaction.load_all_maps().into_iter().filter(|other| !is_in_library(other)) {
        let retargeted = |door: &Object| {
            let old = DoorDestination::from_door(door);
            let moved = || {
                old.cell()
                    .filter(|_| shift != [0; 2])
                    .map(|cell| doors::cell_target(cell.offset(shift[0], shift[1])))
            };
            let leads_here = old.map == name || (old.map.is_empty() && other == name);
            let target = renamed.get(&old.target).cloned().or_else(moved).filter(|_| leads_here)?;
            let mut door = door.clone();
            DoorDestination { target, ..old }.write_to(&mut door);
            Some((door.id, door))
        };
        let all = transaction.project().maps[&other].items.objects.values();
        let changed: Vec<_> = all.filter(|object| object.kind == DOOR).filter_map(retargeted).collect();
        if !changed.is_empty() {
            transaction.on_map(&other, |transaction| {
                transaction.write_map(|map| map.items.objects.extend(changed))
            })?;
        }
    }
    Ok(())
}
