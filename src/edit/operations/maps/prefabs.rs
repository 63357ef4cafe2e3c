//! Operations on the linked copies of prefabs. `history::derived` makes them follow when a prefab changes.

use crate::edit::cells::instances::{self, Override};
use crate::edit::error::{EditError, EditResult};
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::{clips, items};
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::map::Map;
use crate::model::space::CellPos;

/// Places a linked copy of a prefab with the middle of its bottom row in a cell, and returns the instance's id. Part of a
/// prefab that does not fit in the map is placed unlinked.
pub fn place(transaction: &mut Transaction, prefab: &str, foot: CellPos) -> EditResult<Option<Id>> {
    let map = transaction.project().maps.get(prefab).ok_or(EditError::NotFound("prefab"))?;
    let pasted = clips::paste(transaction, &instances::clip_at(map, prefab, foot), None)?;
    Ok(pasted.copies[&ItemKind::Instance].values().next().copied())
}

/// Makes the piece of the target map that a prefab was saved from an instance of it, in place of any that it had.
pub fn link(transaction: &mut Transaction, piece: &Map, prefab: &str) -> EditResult {
    unlink(transaction, &Vec::from_iter(piece.items.instances.keys().copied()))?;
    items::add(transaction, instances::of_piece(piece, prefab)).map(drop)
}

/// Makes instances ordinary cells and items, which no longer follow their prefab.
pub fn unlink(transaction: &mut Transaction, ids: &[Id]) -> EditResult {
    items::delete(transaction, ItemKind::Instance, ids)
}

pub fn revert(transaction: &mut Transaction, id: Id, overrides: &[Override]) -> EditResult {
    let instance =
        transaction.map().items.instances.get(&id).cloned().ok_or(EditError::NotFound("prefab instance"))?;
    let prefab =
        transaction.project().maps.get(&instance.prefab).cloned().ok_or(EditError::NotFound("prefab"))?;
    transaction
        .write_map(|map| overrides.iter().for_each(|which| instances::revert(map, &instance, &prefab, which)))
}

/// Unlinks the copies of a prefab in every map.
pub(super) fn unlink_all(transaction: &mut Transaction, prefab: &str) -> EditResult {
    for name in transaction.load_all_maps() {
        let copies =
            transaction.project().maps[&name].items.instances.values().filter(|own| own.prefab == prefab);
        let ids = Vec::from_iter(copies.map(|own| own.id));
        transaction.on_map(&name, |transaction| unlink(transaction, &ids))?;
    }
    Ok(())
}
