//! The handle through which an operation reads and changes the project.

use std::path::Path;
use std::sync::Arc;

use super::edit::Edit;
use super::project_state::ProjectState;
use super::step::UndoLog;
use crate::edit::error::{EditError, EditResult};
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::project_storage::{self, ProjectStorage};
use crate::model::art::image::Image;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::change::Document;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::MapSettings;
use crate::model::map::cell::Cell;
use crate::model::map::cell::TilesetId;
use crate::model::map::grid::Draft;
use crate::model::map::ground::Ground;
use crate::model::map::layer::NestedLayer;
use crate::model::mesh::asset::Model;
use crate::model::project::Project;
use crate::model::project::ProjectSettings;
use crate::world::query::map_query::MapQuery;

/// A set of changes that happen together or not at all. Reads see the changes made so far.
///
/// A transaction has a target map, which operations on cells, layers and items act on. The methods that
/// write are private to `edit`, so that everything else must go through an operation.
pub struct Transaction<'a> {
    state: &'a mut ProjectState,
    map: String,
    log: UndoLog,
    /// Whether the copies of prefabs and the layers that rules paint are brought up to date at the end.
    updates_derived: bool,
}

impl<'a> Transaction<'a> {
    /// Runs an operation, and returns the log that undoes it. If it fails, its changes are rolled back.
    pub(super) fn run<T>(
        state: &'a mut ProjectState,
        map: &str,
        operation: impl FnOnce(&mut Transaction) -> EditResult<T>,
    ) -> EditResult<(T, UndoLog)> {
        let mut transaction = Self { state, map: map.into(), log: UndoLog::default(), updates_derived: true };
        match operation(&mut transaction) {
            Ok(value) => Ok((value, transaction.log)),
            Err(error) => {
                transaction.log.roll_back(transaction.state);
                Err(error)
            }
        }
    }

    /// Leaves the copies of prefabs and the layers that rules paint alone, for changes that have brought their own.
    pub(in crate::edit) fn skip_derived_updates(&mut self) {
        self.updates_derived = false;
    }

    /// The documents that have been changed, unless [derived updates are skipped](Self::skip_derived_updates).
    pub(super) fn sources_of_updates(&self) -> Vec<Document> {
        self.log.documents().filter(|_| self.updates_derived).cloned().collect()
    }

    /// The edits that would undo what has been done to a document so far.
    pub(super) fn inverse_of(&self, document: &Document) -> impl Iterator<Item = &Edit> {
        self.log.inverse_of(document)
    }

    pub fn loaded(&self) -> &LoadedProject {
        &self.state.loaded
    }

    pub fn project(&self) -> &Project {
        &self.state.loaded.project
    }

    /// The file name of the target map.
    pub fn map_name(&self) -> &str {
        &self.map
    }

    pub fn map(&self) -> &Map {
        &self.project().maps[&self.map]
    }

    pub fn atmosphere(&self) -> &Atmosphere {
        self.project().atmosphere_of(self.map())
    }

    pub fn query(&self) -> MapQuery<'_> {
        MapQuery::new(self.project(), self.map())
    }

    pub fn layer(&self, id: Id) -> EditResult<NestedLayer<'_>> {
        self.map().settings.layer(id).ok_or(EditError::NotFound("layer"))
    }

    pub fn tileset(&self, id: TilesetId) -> EditResult<&Tileset> {
        self.project().tilesets.get(&id).ok_or(EditError::NotFound("tileset"))
    }

    pub fn load_map(&mut self, name: &str) -> EditResult {
        Ok(self.state.loaded.load_map(name)?)
    }

    pub fn load_atmosphere(&mut self, name: &str) -> EditResult<&Atmosphere> {
        self.state.loaded.open_atmosphere(name)?;
        self.project().atmospheres.get(name).ok_or(EditError::NotFound("atmosphere"))
    }

    /// Loads every map and returns their names, for an operation that affects all of them.
    pub fn load_all_maps(&mut self) -> Vec<String> {
        self.state.loaded.load_all();
        self.project().maps.keys().cloned().collect()
    }

    /// Runs an operation with another map as the target.
    pub fn on_map<T>(
        &mut self,
        name: &str,
        operation: impl FnOnce(&mut Self) -> EditResult<T>,
    ) -> EditResult<T> {
        self.load_map(name)?;
        let target = std::mem::replace(&mut self.map, name.into());
        let result = operation(self);
        self.map = target;
        result
    }

    /// A name for a new file that differs from those of the project's existing and deleted files.
    pub fn unused_file_name(&self, folder: &str, title: &str, suffix: &str) -> String {
        let LoadedProject { project, storage, deleted, .. } = self.loaded();
        let on_disk = storage.names_ending(&[suffix]);
        let tilesets = project.settings.tilesets.iter().map(|entry| &entry.path);
        let loaded = project.maps.keys().chain(project.atmospheres.keys());
        let taken = on_disk.iter().chain(loaded).chain(deleted).chain(tilesets);
        project_storage::unique_name(folder, title, suffix, &taken.map(String::as_str).collect::<Vec<_>>())
    }

    /// Copies an image into the project, and returns its name there. The image's file is written by the first save
    /// in which something uses the image.
    pub(in crate::edit) fn add_image(&mut self, origin: &Path, image: impl Into<Arc<Image>>) -> String {
        let image: Arc<Image> = image.into();
        let LoadedProject { project, storage, .. } = &mut self.state.loaded;
        let identical = || {
            project.images.iter().find(|(_, other)| other.file == image.file).map(|(name, _)| name.clone())
        };
        if let Some(name) = name_inside(storage, &image.origin).or_else(identical) {
            project.images.entry(name.clone()).or_insert(image);
            return name;
        }
        let on_disk = storage.names_ending(&[""]);
        let taken: Vec<&str> = project.images.keys().chain(&on_disk).map(String::as_str).collect();
        let name = project_storage::unique_image_name(origin, &taken);
        project.images.insert(name.clone(), image);
        self.state.new_assets.push(name.clone());
        name
    }

    pub fn load_model(&mut self, name: &str) -> EditResult<Arc<Model>> {
        let was_missing = self.state.loaded.unreadable.contains(name);
        let model = self.state.loaded.load_model(name)?;
        if was_missing {
            self.state.mark_reloaded();
        }
        Ok(model)
    }

    /// Copies a model into the project, and returns its name there. The next save writes its files.
    pub(in crate::edit) fn add_model(&mut self, origin: &Path, model: Arc<Model>) -> String {
        let loaded = &mut self.state.loaded;
        let identical =
            || loaded.project.models.iter().find(|(_, other)| **other == model).map(|(name, _)| name.clone());
        let name = name_inside(&loaded.storage, &model.origin).or_else(identical).unwrap_or_else(|| {
            let on_disk = loaded.storage.names_ending(&[""]);
            let taken = loaded.project.models.keys().chain(&on_disk).chain(&loaded.unreadable);
            let name = project_storage::unique_model_name(
                origin,
                &model,
                &Vec::from_iter(taken.map(String::as_str)),
            );
            self.state.new_assets.push(name.clone());
            name
        });
        if !loaded.project.models.contains_key(&name) {
            loaded.set_model(&name, model);
            self.state.mark_reloaded();
        }
        name
    }

    pub(in crate::edit) fn apply(&mut self, document: &Document, edits: impl IntoIterator<Item = Edit>) {
        edits.into_iter().for_each(|edit| self.log.apply(self.state, document, edit));
    }

    pub(in crate::edit) fn apply_to_map(&mut self, edits: impl IntoIterator<Item = Edit>) {
        self.apply(&Document::Map(self.map.clone()), edits);
    }

    pub(in crate::edit) fn write_tiles(&mut self, layer: Id, write: impl FnOnce(&mut Draft<Cell>)) {
        let mut draft = Draft::new(self.map().cells(layer));
        write(&mut draft);
        let chunks = draft.finish();
        self.apply_to_map(
            chunks.into_iter().map(|(position, chunk)| Edit::Tiles(layer, position, Some(chunk))),
        );
    }

    pub(in crate::edit) fn write_ground(&mut self, write: impl FnOnce(&mut Draft<Ground>)) {
        let mut draft = Draft::new(&self.map().ground);
        write(&mut draft);
        let chunks = draft.finish();
        self.apply_to_map(chunks.into_iter().map(|(position, chunk)| Edit::Ground(position, Some(chunk))));
    }

    pub(in crate::edit) fn write_settings<T>(
        &mut self,
        write: impl FnOnce(&mut MapSettings) -> EditResult<T>,
    ) -> EditResult<T> {
        let mut settings = self.map().settings.clone();
        let value = write(&mut settings)?;
        settings.check_limits().map_err(EditError::Limit)?;
        self.apply_to_map([Edit::MapSettings(settings.into())]);
        Ok(value)
    }

    /// Changes a copy of the whole target map, and records only the parts that differ.
    pub(in crate::edit) fn write_map<T>(&mut self, write: impl FnOnce(&mut Map) -> T) -> EditResult<T> {
        let mut map = self.map().clone();
        let value = write(&mut map);
        map.check_limits().map_err(EditError::Limit)?;
        self.apply_to_map(Edit::between(self.map(), &map));
        Ok(value)
    }

    pub(in crate::edit) fn write_tileset<T>(
        &mut self,
        id: TilesetId,
        write: impl FnOnce(&mut Tileset) -> EditResult<T>,
    ) -> EditResult<T> {
        let mut tileset = self.tileset(id)?.clone();
        let value = write(&mut tileset)?;
        self.apply(&Document::Tileset(id), [Edit::Tileset(Some(tileset.into()))]);
        Ok(value)
    }

    /// Changes the atmosphere that lights the target map.
    pub(in crate::edit) fn write_atmosphere<T>(
        &mut self,
        write: impl FnOnce(&mut Atmosphere) -> EditResult<T>,
    ) -> EditResult<T> {
        let name = self.map().settings.atmosphere.clone();
        let Some(mut atmosphere) = self.project().atmospheres.get(&name).cloned() else {
            return Err(EditError::Unreadable(name));
        };
        let value = write(&mut atmosphere)?;
        self.apply(&Document::Atmosphere(name), [Edit::Atmosphere(Some(atmosphere.into()))]);
        Ok(value)
    }

    pub(in crate::edit) fn write_project<T>(
        &mut self,
        write: impl FnOnce(&mut ProjectSettings) -> EditResult<T>,
    ) -> EditResult<T> {
        let mut settings = self.project().settings.clone();
        let value = write(&mut settings)?;
        self.apply(&Document::Project, [Edit::Project(settings.into())]);
        Ok(value)
    }
}

/// The project's name for a file that is already in the project's folder.
fn name_inside(storage: &ProjectStorage, file: &Path) -> Option<String> {
    let folder =
        matches!(storage, ProjectStorage::Folder(_)).then(|| storage.path_of("."))?.canonicalize().ok()?;
    Some(project_storage::name_of(file.canonicalize().ok()?.strip_prefix(folder).ok()?))
}
