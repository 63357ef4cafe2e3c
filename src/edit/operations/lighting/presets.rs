//! Operations on the project's light presets, and on the links to them.

use super::lights::{self, LightTarget};
use crate::edit::error::{EditError, EditResult};
use crate::edit::history::linked_lights::for_each_linked;
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::{items, maps};
use crate::model::id::Id;
use crate::model::items::light::Light;

const NOUN: &str = "light preset";

/// The project's preset of this name. One that the project has only been offered joins it now.
fn adopt(transaction: &mut Transaction, name: &str) -> EditResult<Light> {
    let project = transaction.project();
    let offered =
        project.offered_light_presets(transaction.map()).into_iter().find(|preset| preset.name == name);
    let preset = offered.cloned().ok_or(EditError::NotFound(NOUN))?;
    if project.light_preset(name).is_none() {
        maps::update_project(transaction, |project| project.light_presets.push(preset.clone()))?;
    }
    Ok(preset)
}

/// Links lights to a preset, and gives them all its values.
pub fn link(transaction: &mut Transaction, target: &LightTarget, name: &str) -> EditResult {
    let preset = adopt(transaction, name)?;
    lights::update(transaction, target, |light| *light = light.linked_to(&preset))
}

/// Makes lights stop following their preset. They keep their values.
pub fn unlink(transaction: &mut Transaction, target: &LightTarget) -> EditResult {
    lights::update(transaction, target, clear_link)
}

fn clear_link(light: &mut Light) {
    light.preset.clear();
    light.overrides.clear();
}

/// Places copies of a light at some points. If it is linked, they have its preset's current values.
pub fn place(
    transaction: &mut Transaction,
    light: &Light,
    points: impl Iterator<Item = glam::Vec2>,
) -> EditResult<Vec<Id>> {
    let light =
        adopt(transaction, &light.preset).map_or_else(|_| light.clone(), |preset| light.following(&preset));
    items::add_all(
        transaction,
        points.map(|point| Light { x: point.x, y: point.y, ..light.clone() }).collect(),
    )
}

/// Makes a preset of the last light's settings, links all the lights to it, and returns its name.
pub fn create(transaction: &mut Transaction, target: &LightTarget) -> EditResult<String> {
    let (project, map) = (transaction.project(), transaction.map());
    let light = target.last(project, map).ok_or(EditError::NotFound("light"))?;
    let stem =
        [light.name.as_str(), &light.preset].into_iter().find(|name| !name.is_empty()).unwrap_or("Lamp");
    let offered = project.offered_light_presets(map);
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem} {number}")));
    let name = names.find(|name| offered.iter().all(|preset| preset.name != *name)).unwrap_or_default();
    let preset = light.as_preset(&name);
    maps::update_project(transaction, |project| project.light_presets.push(preset))?;
    lights::update(transaction, target, |light| light.preset.clone_from(&name))?;
    Ok(name)
}

/// Gives the last light's preset that light's overrides, so that all the preset's lights get them.
pub fn apply_overrides(transaction: &mut Transaction, target: &LightTarget) -> EditResult {
    let light =
        target.last(transaction.project(), transaction.map()).cloned().ok_or(EditError::NotFound("light"))?;
    lights::update(transaction, &LightTarget::Preset(light.preset.clone()), |preset| {
        *preset = preset.following(&light)
    })?;
    lights::update(transaction, target, |own| own.overrides.retain(|key| !light.overrides.contains(key)))
}

pub fn rename(transaction: &mut Transaction, old: &str, new: &str) -> EditResult {
    if new.is_empty() || transaction.project().light_preset(new).is_some() {
        return Err(EditError::NameTaken(NOUN));
    }
    lights::update(transaction, &LightTarget::Preset(old.into()), |preset| preset.name = new.into())?;
    for_each_linked(transaction, old, |light| light.preset = new.into())
}

/// Deletes a preset. Its lights keep their values.
pub fn delete(transaction: &mut Transaction, name: &str) -> EditResult {
    for_each_linked(transaction, name, clear_link)?;
    maps::update_project(transaction, |project| project.light_presets.retain(|preset| preset.name != name))
}
