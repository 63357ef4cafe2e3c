//! Operations on whole maps, and on the prefabs and stamps that are saved as small maps.

pub mod characters;
pub mod doors;
pub mod enums;
pub mod models;
pub mod places;
pub mod prefabs;
pub mod rules;
#[cfg(test)]
mod tests;

use std::path::Path;

use super::tilesets;
use crate::edit::cells::clip::Clip;
use crate::edit::cells::region::Combine;
use crate::edit::cells::region::Region;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::edit::Edit;
use crate::edit::history::transaction::Transaction;
use crate::format::storage::file::FileContents;
use crate::format::storage::project_storage::{self, MAP_SUFFIX, PREFAB_SUFFIX, RULES_SUFFIX, STAMP_SUFFIX};
use crate::model::change::Document;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::MapSettings;
use crate::model::project::Project;
use crate::model::project::ProjectSettings;
use crate::model::references::{self, FileUser, Visit};
use crate::model::space::CellRect;

pub fn update_settings(transaction: &mut Transaction, change: impl FnOnce(&mut MapSettings)) -> EditResult {
    transaction.write_settings(|settings| {
        change(settings);
        Ok(())
    })
}

/// A new size for a map, and how many cells east and south the map's content moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resize {
    pub size: [u32; 2],
    pub shift: [i32; 2],
}

impl Resize {
    /// The new map's bounds, in the cells of the old one.
    pub fn kept(self, map: &Map) -> CellRect {
        let old = map.settings.cells();
        CellRect::new(old.x - self.shift[0], old.y - self.shift[1], self.size[0], self.size[1])
    }

    /// Everything that the resize would cut off.
    pub fn cropped(self, map: &Map) -> Clip {
        let mut lost = Region::from(map.settings.cells());
        lost.combine(Combine::Subtract, self.kept(map).into());
        let layers: Vec<Id> = map.settings.all_layers().iter().map(|nested| nested.layer.id).collect();
        Clip::take(map, &lost, &layers, true)
    }
}

pub fn resize(transaction: &mut Transaction, resize: Resize) -> EditResult {
    let before = transaction.map().settings.clone();
    transaction.write_map(|map| {
        resize.cropped(map).remove_from(map);
        map.shift_contents(resize.shift);
        let settings = &mut map.settings;
        (settings.bounds.cells.width, settings.bounds.cells.height) = resize.size.into();
        if resize.shift != [0; 2] {
            (0..2).for_each(|axis| {
                settings.shift[axis] = settings.shift[axis].wrapping_add(resize.shift[axis])
            });
            settings.forbid_line_merge();
        }
    })?;
    places::follow_content(transaction, &before)
}

/// Keeps a map as it was imported, for the next sync to compare with.
pub(super) fn put_imported_copy(transaction: &mut Transaction, name: &str, map: Map) -> EditResult {
    if !(project_storage::is_imported_copy(name) && project_storage::is_inside(name)) {
        return Err(EditError::refused(format!("{name} is no name for the copy of a map's source")));
    }
    if transaction.load_map(name).is_ok() {
        return transaction.on_map(name, |transaction| transaction.write_map(|own| *own = map));
    }
    put(transaction, name, Some(map));
    Ok(())
}

pub(super) fn put(transaction: &mut Transaction, name: &str, map: Option<Map>) {
    transaction.apply(&Document::Map(name.into()), [Edit::Map(map.map(Box::new))]);
}

/// Adds a map to the project, and returns the name of its file.
pub fn add(transaction: &mut Transaction, map: Map) -> EditResult<String> {
    map.check_limits().map_err(EditError::Limit)?;
    let name = transaction.unused_file_name("maps", &map.settings.name, MAP_SUFFIX);
    put(transaction, &name, Some(map));
    Ok(name)
}

/// Adds a copy of the target map under a new title, and returns the name of its file.
pub fn duplicate(transaction: &mut Transaction, title: &str) -> EditResult<String> {
    let mut copy = transaction.map().clone();
    (copy.settings.name, copy.settings.source) = (title.into(), None);
    copy.settings.forbid_line_merge();
    add(transaction, copy)
}

/// Gives the target map a new title and a file name to match. Everything that names its file is updated.
pub fn rename(transaction: &mut Transaction, title: &str) -> EditResult {
    let old = transaction.map_name().to_owned();
    let folder = old.rsplit_once('/').map_or("maps", |(folder, _)| folder);
    let suffix = [PREFAB_SUFFIX, RULES_SUFFIX, STAMP_SUFFIX]
        .into_iter()
        .find(|suffix| old.ends_with(suffix))
        .unwrap_or(MAP_SUFFIX);
    // Some file systems ignore case, so a name that differs only in case keeps its file.
    if project_storage::unique_name(folder, title, suffix, &[]).to_lowercase() == old.to_lowercase() {
        return update_settings(transaction, |settings| settings.name = title.into());
    }
    let new = transaction.unused_file_name(folder, title, suffix);
    visit_files(transaction, &mut |_, file| {
        if references::normal_name(file) == old {
            file.clone_from(&new);
        }
    })?;
    let mut map = transaction.map().clone();
    map.settings.name = title.into();
    put(transaction, &new, Some(map));
    put(transaction, &old, None);
    Ok(())
}

/// Visits every file name in the project's documents, and keeps what the visitor changes.
fn visit_files(transaction: &mut Transaction, visit: Visit) -> EditResult {
    for name in transaction.load_all_maps() {
        transaction
            .on_map(&name, |transaction| transaction.write_map(|map| references::files_in_map(map, visit)))?;
    }
    for id in Vec::from_iter(transaction.project().tilesets.keys().copied()) {
        tilesets::update(transaction, id, |tileset| references::files_in_tileset(tileset, visit))?;
    }
    update_project(transaction, |project| references::files_in_project(project, visit))
}

/// Each place outside a map that names the map's file. Every map is loaded to find them.
pub fn users(transaction: &mut Transaction, name: &str) -> EditResult<Vec<FileUser>> {
    let mut users = Vec::new();
    let mut collect =
        |user, file: &mut String| users.extend((references::normal_name(file) == name).then_some(user));
    visit_files(transaction, &mut collect)?;
    // The map's references to itself go with it.
    if let Some(mut map) = transaction.project().maps.get(name).cloned() {
        references::files_in_map(&mut map, &mut |user, file| {
            let own = users
                .iter()
                .position(|listed| *listed == user)
                .filter(|_| references::normal_name(file) == name);
            own.into_iter().for_each(|index| _ = users.swap_remove(index));
        });
    }
    Ok(users)
}

/// Deletes a map, a prefab or a stamp. Its file goes to the trash when the project is saved.
pub fn delete(transaction: &mut Transaction, name: &str) -> EditResult {
    let others = transaction.loaded().map_names();
    if !others.iter().any(|other| other != name && transaction.load_map(other).is_ok()) {
        return Err(EditError::refused("A project keeps at least one map"));
    }
    if transaction.project().maps.contains_key(name) {
        transaction.on_map(name, remove_imported_copy)?;
    }
    if name.ends_with(PREFAB_SUFFIX) {
        prefabs::unlink_all(transaction, name)?;
    }
    put(transaction, name, None);
    update_project(transaction, |project| project.automapping.retain(|own| own.file != name))?;
    places::remove(transaction, name)
}

/// Makes the target map stop following its source.
pub fn unlink(transaction: &mut Transaction) -> EditResult {
    remove_imported_copy(transaction)?;
    update_settings(transaction, |settings| settings.source = None)
}

fn remove_imported_copy(transaction: &mut Transaction) -> EditResult {
    let name = transaction.map().settings.source.as_ref().map(|source| source.imported.clone());
    if let Some(name) =
        name.filter(|name| project_storage::is_imported_copy(name) && transaction.load_map(name).is_ok())
    {
        put(transaction, &name, None);
    }
    Ok(())
}

/// Changes the project's own settings, such as its export targets.
pub fn update_project(
    transaction: &mut Transaction,
    change: impl FnOnce(&mut ProjectSettings),
) -> EditResult {
    transaction.write_project(|project| {
        change(project);
        Ok(())
    })
}

/// A collection of small maps that a project keeps for reuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    Prefabs,
    Stamps,
}

impl Library {
    fn folder_and_suffix(self) -> (&'static str, &'static str) {
        match self {
            Self::Prefabs => ("prefabs", PREFAB_SUFFIX),
            Self::Stamps => ("stamps", STAMP_SUFFIX),
        }
    }

    /// The library's maps, each with its file name.
    pub fn entries(self, project: &Project) -> impl Iterator<Item = (&String, &Map)> {
        project.maps.iter().filter(move |(name, _)| name.to_lowercase().ends_with(self.folder_and_suffix().1))
    }

    pub fn find<'a>(self, project: &'a Project, title: &str) -> Option<(&'a String, &'a Map)> {
        self.entries(project).find(|(_, map)| map.settings.name == title)
    }
}

/// Saves a map as a prefab or a stamp, replacing any that has the same title. Returns its file name.
pub fn save_in_library(
    transaction: &mut Transaction,
    library: Library,
    title: &str,
    mut map: Map,
) -> EditResult<String> {
    let (folder, suffix) = library.folder_and_suffix();
    let existing = library.find(transaction.project(), title).map(|(name, _)| name.clone());
    let name = existing.unwrap_or_else(|| transaction.unused_file_name(folder, title, suffix));
    map.settings.name = title.into();
    map.items.instances.clear();
    put(transaction, &name, Some(map));
    Ok(name)
}

/// Imports an image file as the heights of the landscape round the active map.
pub fn import_height_image(transaction: &mut Transaction, path: &Path) -> EditResult {
    let name = transaction.add_image(path, FileContents::read(path)?.into_image()?);
    update_settings(transaction, |settings| settings.edge.height_image = Some(name))
}
