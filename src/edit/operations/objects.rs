//! Operations specific to objects. `items` has the operations that all kinds of item share.

use std::collections::BTreeSet;

use glam::Vec2;

use super::items;
use super::layers;
use super::list;
use super::multi_edit;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::model::id::Id;
use crate::model::items::item::ordered;
use crate::model::items::object::Actor;
use crate::model::items::object::NPC;
use crate::model::items::object::Object;
use crate::model::items::object::PLAYER_START;
use crate::model::items::object_type::ObjectType;
use crate::model::map::layer::LayerKind;
use crate::model::project::Project;

/// Adds an object whose position is in map pixels, and returns its id.
///
/// The object goes on `preferred_layer` if that is a visible, unlocked object layer, or else on the topmost such
/// layer, or else on a new layer. A map has one player start, so adding another moves the existing one.
pub fn add(transaction: &mut Transaction, preferred_layer: Id, object: Object) -> EditResult<Id> {
    let all_layers = transaction.map().settings.all_layers();
    let open = all_layers
        .iter()
        .filter(|nested| nested.layer.kind == LayerKind::Objects && nested.visible && !nested.locked);
    let (layer, offset) = match open.max_by_key(|nested| nested.layer.id == preferred_layer) {
        Some(nested) => (nested.layer.id, nested.offset),
        None => (layers::add(transaction, preferred_layer, LayerKind::Objects)?, Vec2::ZERO),
    };
    let (x, y) = (object.x - offset.x, object.y - offset.y);
    let mut others = transaction.map().items.objects.values();
    if object.kind == PLAYER_START
        && let Some(id) = others.find(|other| other.kind == PLAYER_START).map(|start| start.id)
    {
        items::update(transaction, &[id], |start: &mut Object| {
            (start.x, start.y, start.layer) = (x, y, layer)
        })?;
        return Ok(id);
    }
    let actor = object.actor.clone().or((object.kind == NPC).then(Actor::default));
    items::add(transaction, Object { x, y, layer, actor, ..object })
}

/// Repeats the change from `before` to `after` on each of the objects `ids`, property by property.
pub fn apply_difference(
    transaction: &mut Transaction,
    ids: &[Id],
    before: &Object,
    after: &Object,
) -> EditResult {
    items::update(transaction, ids, |object: &mut Object| {
        let properties = multi_edit::properties(&before.properties, &after.properties, &object.properties);
        *object = if object.id == before.id {
            after.clone()
        } else {
            Object { properties, ..multi_edit::item(before, after, object) }
        };
    })
}

/// Moves objects `upward` places in the drawing order of their layers. A negative number moves them down.
pub fn reorder(transaction: &mut Transaction, ids: &[Id], upward: i32) -> EditResult {
    transaction.write_map(|map| {
        let objects = &mut map.items.objects;
        let layers: BTreeSet<Id> = ids.iter().filter_map(|id| Some(objects.get(id)?.layer)).collect();
        for layer in layers {
            let on_layer = ordered(objects.values().filter(|object| object.layer == layer));
            let orders: Vec<i64> = on_layer.iter().map(|object| object.order).collect();
            // Indices are doubled, so that a moved object lands between two others and ties with neither.
            let jump = 2 * i64::from(upward) + i64::from(upward.signum());
            let new_place = |place: i64, id: Id| 2 * place + if ids.contains(&id) { jump } else { 0 };
            let mut sorted: Vec<(i64, Id)> =
                (0..).zip(on_layer).map(|(place, object)| (new_place(place, object.id), object.id)).collect();
            sorted.sort();
            // The existing order numbers are redistributed among the objects, so that few lines of
            // the file change.
            let mut last = i64::MIN;
            for ((_, id), order) in sorted.into_iter().zip(orders) {
                last = order.max(last.saturating_add(1));
                objects.entry(id).and_modify(|object| object.order = last);
            }
        }
    })
}

/// Adds an object type with an unused name, and returns the name.
pub fn add_type(transaction: &mut Transaction) -> EditResult<String> {
    let mut names = (1..).map(|number| format!("type-{number}"));
    let name = names.find(|name| transaction.project().object_type(name).is_none()).unwrap_or_default();
    transaction.write_project(|project| {
        project.object_types.push(ObjectType { name: name.clone(), ..ObjectType::default() });
        Ok(name)
    })
}

/// How many objects of the loaded maps have a type.
pub fn count_type_uses(project: &Project, name: &str) -> usize {
    project
        .maps
        .values()
        .flat_map(|map| map.items.objects.values())
        .filter(|object| object.kind == name)
        .count()
}

/// Deletes an object type. Objects of that type keep their own values.
pub fn delete_type(transaction: &mut Transaction, index: usize) -> EditResult {
    transaction.write_project(|project| list::replace_at(&mut project.object_types, index, None, "type"))
}

/// Replaces an object type. Renaming the type or one of its fields also updates the objects in every map.
pub fn replace_type(transaction: &mut Transaction, index: usize, new: ObjectType) -> EditResult {
    let old =
        transaction.project().settings.object_types.get(index).cloned().ok_or(EditError::NotFound("type"))?;
    if new.name != old.name
        && (new.name.trim().is_empty() || transaction.project().object_type(&new.name).is_some())
    {
        return Err(EditError::NameTaken("type"));
    }
    let fields = old.fields.iter().zip(&new.fields).filter(|_| old.fields.len() == new.fields.len());
    let renamed_fields: Vec<_> = fields
        .map(|(before, after)| (&before.name, &after.name))
        .filter(|(before, after)| before != after)
        .collect();
    let follow = |object: &mut Object| {
        if object.kind != old.name {
            return;
        }
        object.kind.clone_from(&new.name);
        for property in &mut object.properties {
            if let Some((_, after)) = renamed_fields.iter().find(|(before, _)| **before == property.name) {
                property.name.clone_from(after);
            }
        }
    };
    if new.name != old.name || !renamed_fields.is_empty() {
        for map in transaction.load_all_maps() {
            transaction.on_map(&map, |transaction| items::update_all(transaction, follow))?;
        }
    }
    transaction.write_project(|project| list::replace_at(&mut project.object_types, index, Some(new), "type"))
}
