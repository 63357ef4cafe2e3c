//! Operations on the target map's light groups.

use crate::edit::error::{EditError, EditResult};
use crate::edit::history::linked_lights::for_each_light;
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::maps;
use crate::model::atmosphere::names::same_name;
use crate::model::lighting::group::LightGroup;
use crate::model::map::Map;

const NOUN: &str = "light group";

/// Changes a group's dimmer or its switch. A group that only lights have named so far is added to the map's list.
pub fn update(transaction: &mut Transaction, name: &str, change: impl FnOnce(&mut LightGroup)) -> EditResult {
    maps::update_settings(transaction, |settings| {
        let groups = &mut settings.light_groups;
        match groups.iter_mut().find(|group| same_name(&group.name, name)) {
            Some(group) => change(group),
            None => change(groups.push_mut(LightGroup { name: name.into(), ..LightGroup::default() })),
        }
    })
}

/// Adds a group under a new name, and returns that name.
pub fn add(transaction: &mut Transaction) -> EditResult<String> {
    let names = (1..).map(|number| format!("Group {number}"));
    let name = { names }.find(|name| !is_taken(transaction, name)).unwrap_or_default();
    update(transaction, &name, |_| {}).map(|()| name)
}

fn is_taken(transaction: &Transaction, name: &str) -> bool {
    transaction.project().light_groups(transaction.map()).iter().any(|own| same_name(own, name))
}

/// Renames a group throughout the project, because a name means one group in every map.
pub fn rename(transaction: &mut Transaction, old: &str, new: &str) -> EditResult {
    if same_name(new, "") || (!same_name(old, new) && is_taken(transaction, new)) {
        return Err(EditError::NameTaken(NOUN));
    }
    for_each_light(transaction, |light| same_name(&light.group, old), |light| light.group = new.into())?;
    for name in transaction.load_all_maps() {
        transaction.on_map(&name, |transaction| transaction.write_map(|map| rename_in(map, old, new)))?;
    }
    Ok(())
}

fn rename_in(map: &mut Map, old: &str, new: &str) {
    let of_triggers = map.items.triggers.values_mut().map(|trigger| &mut trigger.group);
    let of_lights = map.items.lights.values_mut().map(|light| &mut light.group);
    let listed = map.settings.light_groups.iter_mut().map(|group| &mut group.name);
    of_triggers
        .chain(of_lights)
        .chain(map.items.volumes.values_mut().map(|volume| &mut volume.group))
        .chain(listed)
        .filter(|name| same_name(name, old))
        .for_each(|name| *name = new.into());
}

/// Deletes a group from the map. Its lights stay, in no group. Tiles keep its name, since other maps may have it.
pub fn delete(transaction: &mut Transaction, name: &str) -> EditResult {
    transaction.write_map(|map| {
        map.settings.light_groups.retain(|group| !same_name(&group.name, name));
        rename_in(map, name, "");
    })
}
