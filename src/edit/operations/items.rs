//! Operations that work on every kind of item.

use glam::Vec2;

use super::multi_edit;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::edit::Edit;
use crate::edit::history::transaction::Transaction;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::collection::MapItem;
use crate::model::items::collection::with_item_type;
use crate::model::items::item::Item;
use crate::model::items::item::Placed;
use crate::model::items::item::next_order;
use crate::model::limits;
use crate::model::map::Map;

/// Fails unless the map has room for `count` more items of a kind.
pub fn check_room(map: &Map, kind: ItemKind, count: usize) -> EditResult {
    if map.items.count(kind) + count > limits::ITEMS { Err(EditError::TooManyItems(kind)) } else { Ok(()) }
}

/// Adds items after all the others of their kind, and returns their new ids.
pub fn add_all<T: MapItem>(transaction: &mut Transaction, items: Vec<T>) -> EditResult<Vec<Id>> {
    check_room(transaction.map(), T::KIND, items.len())?;
    let first_order = next_order(T::all(&transaction.map().items));
    let mut ids = Vec::new();
    for (index, mut item) in (0..).zip(items) {
        item.set_identity(Id::random(), first_order.saturating_add(index));
        ids.push(item.id());
        put(transaction, item);
    }
    Ok(ids)
}

/// Adds an item after all the others of its kind, and returns its new id.
pub fn add<T: MapItem>(transaction: &mut Transaction, item: T) -> EditResult<Id> {
    Ok(add_all(transaction, vec![item])?[0])
}

fn put<T: MapItem>(transaction: &mut Transaction, item: T) {
    transaction.apply_to_map([Edit::Item(T::KIND, item.id(), Some(item.into()))]);
}

fn get<T: MapItem>(transaction: &Transaction, id: Id) -> EditResult<T> {
    T::all(&transaction.map().items).get(&id).cloned().ok_or(EditError::NotFound(T::NOUN))
}

/// Applies `change` to each of the items `ids`. The change must not alter their ids.
pub fn update<T: MapItem>(
    transaction: &mut Transaction,
    ids: &[Id],
    mut change: impl FnMut(&mut T),
) -> EditResult {
    for id in ids {
        let mut item = get(transaction, *id)?;
        change(&mut item);
        put(transaction, item);
    }
    Ok(())
}

/// Changes every item of one kind.
pub fn update_all<T: MapItem>(transaction: &mut Transaction, change: impl FnMut(&mut T)) -> EditResult {
    let ids: Vec<Id> = T::all(&transaction.map().items).keys().copied().collect();
    update(transaction, &ids, change)
}

/// Repeats the change from `before` to `after` on each of the items `ids`. The items keep their
/// relative positions.
pub fn apply_difference<T: MapItem>(
    transaction: &mut Transaction,
    ids: &[Id],
    before: &T,
    after: &T,
) -> EditResult {
    update(transaction, ids, |item: &mut T| {
        *item = if item.id() == before.id() { after.clone() } else { multi_edit::item(before, after, item) }
    })
}

/// Moves items by `step` pixels.
pub fn translate<T: MapItem>(transaction: &mut Transaction, ids: &[Id], step: Vec2) -> EditResult {
    update(transaction, ids, |item: &mut T| item.set_position(item.position() + step))
}

/// Adds copies of items, offset by `step` pixels, and returns the ids of the copies.
pub fn duplicate<T: MapItem>(transaction: &mut Transaction, ids: &[Id], step: Vec2) -> EditResult<Vec<Id>> {
    let mut copies = ids.iter().map(|id| get(transaction, *id)).collect::<EditResult<Vec<T>>>()?;
    copies.iter_mut().for_each(|copy| copy.set_position(copy.position() + step));
    add_all(transaction, copies)
}

/// Deletes items. For a structure, use `structures::delete`, which also releases its cells.
pub fn delete(transaction: &mut Transaction, kind: ItemKind, ids: &[Id]) -> EditResult {
    if !ids.iter().all(|id| transaction.map().items.contains(kind, *id)) {
        return Err(EditError::NotFound(kind.noun()));
    }
    transaction.apply_to_map(ids.iter().map(|id| Edit::Item(kind, *id, None)));
    Ok(())
}

/// The ids of the items of one kind that are on any of `layers`.
pub fn on_layers(map: &Map, kind: ItemKind, layers: &[Id]) -> Vec<Id> {
    with_item_type!(kind, T => {
        let items = T::all(&map.items).values();
        items.filter(|item| item.layer().is_some_and(|layer| layers.contains(&layer))).map(Placed::id).collect()
    })
}
