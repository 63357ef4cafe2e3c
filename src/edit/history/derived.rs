//! Brings what follows from a transaction's changes up to date inside that transaction: linked lights, the copies of a prefab, the
//! targets of doors, and the layers that rules paint.

use super::door_targets;
use super::edit::Edit;
use super::linked_lights;
use super::transaction::Transaction;
use crate::edit::cells::instances;
use crate::edit::cells::rules::painting;
use crate::edit::error::EditResult;
use crate::format::storage::project_storage::{PREFAB_SUFFIX, is_imported_copy};
use crate::model::change::Document;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::model::rules::RuleSet;

/// An operation, followed by the updates that its changes call for.
pub fn after<T>(
    operation: impl FnOnce(&mut Transaction) -> EditResult<T>,
) -> impl FnOnce(&mut Transaction) -> EditResult<T> {
    |transaction| {
        let value = operation(transaction)?;
        linked_lights::update(transaction)?;
        for document in transaction.sources_of_updates() {
            match &document {
                Document::Map(name) if name.ends_with(PREFAB_SUFFIX) => update_instances(transaction, name)?,
                Document::Map(name) => {
                    follow_roof_layers(transaction, name);
                    door_targets::follow(transaction, name)?
                }
                _ => {}
            }
        }
        update_auto_layers(transaction).map(|()| value)
    }
}

/// A map as it was before the transaction, unless the transaction made it or deleted it.
fn map_before(transaction: &Transaction, name: &str) -> Option<Map> {
    let (document, map) = (Document::Map(name.into()), transaction.project().maps.get(name)?.clone());
    let mut project = Project { maps: [(name.into(), map)].into(), ..Project::default() };
    transaction.inverse_of(&document).for_each(|edit| _ = edit.clone().swap(&mut project, &document));
    project.maps.remove(name)
}

/// Keeps the roofs of indoor zones on their layers when those are renamed.
fn follow_roof_layers(transaction: &mut Transaction, name: &str) {
    let document = Document::Map(name.into());
    let old = transaction
        .inverse_of(&document)
        .find_map(|edit| if let Edit::MapSettings(old) = edit { Some(old) } else { None });
    let Some((old, map)) = old.zip(transaction.project().maps.get(name)) else { return };
    let renamed = map.items.moods.values().filter_map(|mood| {
        let mut mood = mood.clone();
        let roof = &mut mood.indoors.as_mut()?.roof;
        let id = old
            .all_layers()
            .into_iter()
            .find(|nested| nested.layer.name == *roof && !roof.is_empty())?
            .layer
            .id;
        *roof = Some(map.settings.layer(id)?.layer.name.clone()).filter(|new| new != roof)?;
        Some(Edit::Item(ItemKind::Mood, mood.id, Some(mood.into())))
    });
    transaction.apply(&document, Vec::from_iter(renamed));
}

fn update_instances(transaction: &mut Transaction, prefab: &str) -> EditResult {
    let Some(old) = map_before(transaction, prefab) else { return Ok(()) };
    let new = transaction.project().maps[prefab].clone();
    for name in transaction.load_all_maps().into_iter().filter(|name| name != prefab) {
        let copies =
            transaction.project().maps[&name].items.instances.values().filter(|own| own.prefab == prefab);
        // An instance that the transaction has just made is a copy of the new prefab already.
        let document = Document::Map(name.clone());
        let is_made = |id: Id| {
            transaction
                .inverse_of(&document)
                .any(|edit| matches!(edit, Edit::Item(ItemKind::Instance, own, None) if *own == id))
        };
        let ids = Vec::from_iter(copies.map(|own| own.id).filter(|id| !is_made(*id)));
        if !ids.is_empty() {
            let follow = |map: &mut Map| ids.iter().for_each(|id| instances::follow(map, *id, &old, &new));
            transaction.on_map(&name, |transaction| transaction.write_map(follow))?;
        }
    }
    Ok(())
}

fn update_auto_layers(transaction: &mut Transaction) -> EditResult {
    let changed = transaction.sources_of_updates();
    let old_sets: Option<Vec<RuleSet>> =
        transaction.inverse_of(&Document::Project).find_map(|edit| match edit {
            Edit::Project(old) if old.rule_sets != transaction.project().settings.rule_sets => {
                Some(old.rule_sets.clone())
            }
            _ => None,
        });
    let maps = match old_sets {
        _ if changed.is_empty() || transaction.project().settings.rule_sets.is_empty() => Vec::new(),
        Some(_) => transaction.load_all_maps(),
        None => changed
            .into_iter()
            .filter_map(|own| if let Document::Map(name) = own { Some(name) } else { None })
            .collect(),
    };
    for name in maps.iter().filter(|name| !is_imported_copy(name)) {
        let project = transaction.project();
        let has_rules =
            |map: &&Map| map.settings.all_layers().iter().any(|nested| nested.layer.auto.is_some());
        let Some(map) = project.maps.get(name).filter(has_rules) else { continue };
        let Some(old) = map_before(transaction, name) else { continue };
        let old_sets = old_sets.as_deref().unwrap_or(&project.settings.rule_sets);
        if let Some(new) = painting::updated(project, map, (&old, old_sets)) {
            transaction.on_map(name, |transaction| transaction.write_map(|map| *map = new))?;
        }
    }
    Ok(())
}
