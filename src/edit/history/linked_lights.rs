//! Keeps linked lights in step with their presets: a changed preset reaches its lights, and a changed light records what it
//! overrides.

use super::edit::Edit;
use super::transaction::Transaction;
use crate::edit::error::EditResult;
use crate::model::change::Document;
use crate::model::items::collection::ItemKind;
use crate::model::items::light::Light;

pub(super) fn update(transaction: &mut Transaction) -> EditResult {
    let documents = transaction.sources_of_updates();
    let presets = &transaction.project().settings.light_presets;
    if presets.is_empty() || documents.is_empty() {
        return Ok(());
    }
    let presets = presets.clone();
    let old = transaction.inverse_of(&Document::Project).find_map(|edit| match edit {
        Edit::Project(old) => Some(&old.light_presets),
        _ => None,
    });
    let is_changed = |preset: &&Light| {
        old.is_some_and(|old| old.iter().any(|own| own.name == preset.name && own != *preset))
    };
    for preset in Vec::from_iter(presets.iter().filter(is_changed)) {
        let follow = |light: &mut Light| *light = light.following(preset);
        for_each_linked(transaction, &preset.name, follow)?;
    }
    documents.iter().try_for_each(|document| record_overrides(transaction, document, &presets))
}

/// Changes every light of the project that is linked to a preset.
pub(in crate::edit) fn for_each_linked(
    transaction: &mut Transaction,
    preset: &str,
    change: impl Fn(&mut Light),
) -> EditResult {
    for_each_light(transaction, |light| light.preset == preset, change)
}

/// Changes the lights of all the project's maps, tiles and bodies that are `wanted`.
pub(in crate::edit) fn for_each_light(
    transaction: &mut Transaction,
    wanted: impl Fn(&Light) -> bool,
    change: impl Fn(&mut Light),
) -> EditResult {
    for name in transaction.load_all_maps() {
        let lights = transaction.project().maps[&name].items.lights.values().filter(|light| wanted(light));
        let edits = Vec::from_iter(lights.cloned().map(|mut light| {
            change(&mut light);
            Edit::Item(ItemKind::Light, light.id, Some(light.into()))
        }));
        transaction.apply(&Document::Map(name), edits);
    }
    let tilesets = transaction.project().tilesets.iter().filter(|(_, tileset)| tileset.lights().any(&wanted));
    for id in Vec::from_iter(tilesets.map(|(id, _)| *id)) {
        transaction.write_tileset(id, |tileset| {
            tileset.lights_mut().filter(|light| wanted(light)).for_each(&change);
            Ok(())
        })?;
    }
    Ok(())
}

/// Lists, on each light of a document that the transaction has changed, the keys in which it differs from its preset.
fn record_overrides(transaction: &mut Transaction, document: &Document, presets: &[Light]) -> EditResult {
    let recorded = |light: &Light| {
        let overrides = light.differences(presets.iter().find(|preset| preset.name == light.preset)?);
        (overrides != light.overrides).then(|| Light { overrides, ..light.clone() })
    };
    let mut edits = Vec::new();
    for edit in transaction.inverse_of(document) {
        match (document, edit) {
            (Document::Map(name), Edit::Item(ItemKind::Light, id, _)) => {
                let light =
                    transaction.project().maps.get(name).and_then(|map| recorded(map.items.lights.get(id)?));
                edits.extend(light.map(|light| Edit::Item(ItemKind::Light, *id, Some(light.into()))));
            }
            (Document::Tileset(id), Edit::Tileset(Some(old))) => {
                let is_new = |light: &Light| !light.preset.is_empty() && old.lights().all(|own| own != light);
                let Some(tileset) =
                    transaction.project().tilesets.get(id).filter(|own| own.lights().any(is_new))
                else {
                    continue;
                };
                let mut tileset = tileset.clone();
                for light in tileset.lights_mut().filter(|light| is_new(light)) {
                    *light = recorded(light).unwrap_or_else(|| light.clone());
                }
                edits.push(Edit::Tileset(Some(tileset.into())));
            }
            _ => {}
        }
    }
    transaction.apply(document, edits);
    Ok(())
}
