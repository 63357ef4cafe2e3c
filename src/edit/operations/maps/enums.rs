//! Operations on the enums that a project's properties share.

use crate::edit::error::{EditError, EditResult};
use crate::edit::history::transaction::Transaction;
use crate::model::property::{Property, PropertyKind, SharedEnum};
use crate::model::references;

/// Adds an enum with an unused name.
pub fn add(transaction: &mut Transaction) -> EditResult {
    transaction.write_project(|project| {
        let mut names = (1..).map(|number| format!("Enum {number}"));
        let name = names.find(|name| project.enums.iter().all(|own| own.name != *name)).unwrap_or_default();
        project.enums.push(SharedEnum { name, ..SharedEnum::default() });
        Ok(())
    })
}

/// Replaces an enum, and updates every property that uses it. An option whose place is taken by a new one has been renamed.
/// Without a new enum, the properties keep its options as their own.
pub fn replace(transaction: &mut Transaction, index: usize, new: Option<SharedEnum>) -> EditResult {
    let enums = &transaction.project().settings.enums;
    let old = enums.get(index).cloned().ok_or(EditError::NotFound("enum"))?;
    let is_taken = |name: &String| name.trim().is_empty() || enums.iter().any(|own| own.name == *name);
    if new.as_ref().is_some_and(|new| new.name != old.name && is_taken(&new.name)) {
        return Err(EditError::NameTaken("enum"));
    }
    let mut follow = |properties: &mut [Property], _: bool| {
        properties.iter_mut().for_each(|property| update(property, &old, new.as_ref()))
    };
    for map in transaction.load_all_maps() {
        transaction.on_map(&map, |transaction| {
            transaction.write_map(|map| references::properties_in_map(map, &mut follow))
        })?;
    }
    for id in Vec::from_iter(transaction.project().tilesets.keys().copied()) {
        transaction.write_tileset(id, |tileset| {
            references::properties_in_tileset(tileset, &mut follow);
            Ok(())
        })?;
    }
    transaction.write_project(|project| {
        project.object_types.iter_mut().for_each(|kind| follow(&mut kind.fields, false));
        project.enums.splice(index..=index, new.clone());
        Ok(())
    })
}

fn update(property: &mut Property, old: &SharedEnum, new: Option<&SharedEnum>) {
    property.members.iter_mut().for_each(|member| update(member, old, new));
    if !property.is_enum() || property.class != old.name {
        return;
    }
    let Some(new) = new else { return property.class.clear() };
    (property.class, property.options) = (new.name.clone(), new.options.clone());
    let renamed = old.options.iter().zip(&new.options);
    let renamed = Vec::from_iter(
        renamed.filter(|(before, after)| !new.options.contains(before) && !old.options.contains(after)),
    );
    property.for_each_value(PropertyKind::Enum, &mut |value| {
        if let Some((_, after)) = renamed.iter().find(|(before, _)| *value == **before) {
            *value = after.as_str().into();
        }
    });
}
