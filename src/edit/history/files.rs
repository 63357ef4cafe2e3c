//! The file side of a workspace: loading maps, tracking unsaved changes, saving, and reloading from disk.

use std::collections::BTreeMap;

use super::transaction::Transaction;
use super::workspace::Workspace;
use crate::edit::error::EditResult;
use crate::edit::history::edit::Edit;
use crate::format::diagnostic::FileResult;
use crate::format::loaded_project::LoadedProject;
use crate::format::mesh;
use crate::format::native::NativeFile;
use crate::format::storage::file::FileContents;
use crate::format::storage::project_storage::{self, ProjectStorage};
use crate::format::storage::recovery::UnsavedWork;
use crate::format::storage::saving::Fingerprints;
use crate::format::storage::saving::SaveError;
use crate::format::storage::user_data::UserDataDir;
use crate::model::art::image::Image;
use crate::model::change::{Document, Part};
use crate::model::mesh::asset::{self, Model};

/// A snapshot of what a save writes, so that another thread can write it while editing goes on.
pub struct Save {
    loaded: LoadedProject,
    /// The unsaved documents, each with the gesture number of its latest step.
    documents: BTreeMap<Document, u64>,
    images: Vec<String>,
    /// The files that the save replaces whatever they hold. Their old content goes to the trash.
    pub superseded: Vec<String>,
}

impl Save {
    /// Writes the snapshot. The files that it replaces are kept in `user_data`, as earlier versions.
    pub fn write(&mut self, user_data: Option<&UserDataDir>) -> Result<Fingerprints, SaveError> {
        tracing::info!(documents = self.documents.len(), "saving");
        let mut used = Vec::new();
        self.loaded.project.for_each_image_path(|_, name| used.push(name.clone()));
        self.images.retain(|name| used.contains(name) || self.loaded.project.models.contains_key(name));
        let keep = |name: &str, old: &FileContents| {
            user_data
                .into_iter()
                .for_each(|user_data| user_data.keep(&self.loaded.storage.path_of(""), name, old))
        };
        self.loaded.save(
            &self.documents.keys().cloned().collect::<Vec<_>>(),
            &self.images,
            &self.superseded,
            keep,
        )
    }
}

impl Workspace {
    pub fn load_map(&mut self, name: &str) -> FileResult<()> {
        self.state.loaded.load_map(name)
    }

    pub fn load_neighbours(&mut self, map: &str) {
        self.state.loaded.load_neighbours(map);
    }

    pub fn load_all(&mut self) {
        self.state.loaded.load_all();
    }

    /// Adopts a map that another thread loaded into a copy of the project, unless the map is already loaded here.
    pub fn adopt_map(&mut self, mut copy: LoadedProject, name: &str) {
        let loaded = &mut self.state.loaded;
        if !loaded.project.maps.contains_key(name) {
            loaded.project.maps.extend(copy.project.maps.remove_entry(name));
            loaded.fingerprints.extend(copy.fingerprints.remove_entry(name));
            loaded.load_dependencies();
        }
    }

    /// The gesture number of a document's latest applied step, or 0 if no step is applied.
    pub(super) fn current_gesture(&self, document: &Document) -> u64 {
        self.histories
            .get(document)
            .and_then(|record| record.get_entry(record.head().checked_sub(1)?))
            .map_or(0, |entry| entry.as_ref().gesture)
    }

    pub fn is_saved(&self, document: &Document) -> bool {
        !self.missing.contains(document) && self.is_unedited(document)
    }

    /// Whether a document is as it was when it was last saved or loaded.
    pub(super) fn is_unedited(&self, document: &Document) -> bool {
        self.saved.get(document).copied().unwrap_or(Some(0)) == Some(self.current_gesture(document))
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Document> {
        self.histories.keys().filter(|document| !self.is_saved(document))
    }

    pub fn mark_unsaved(&mut self, document: Document) {
        self.histories.entry(document.clone()).or_default();
        self.saved.insert(document.clone(), None);
        self.state.mark_changed(&document, Part::Existence);
    }

    /// Whether saving needs a folder to be chosen first.
    pub fn needs_folder(&self) -> bool {
        !matches!(self.loaded().storage, ProjectStorage::Folder(_))
    }

    pub fn begin_save(&mut self) -> Save {
        self.end_gesture();
        Save {
            loaded: self.loaded().clone(),
            documents: self
                .unsaved()
                .map(|document| (document.clone(), self.current_gesture(document)))
                .collect(),
            images: self.state.new_assets.clone(),
            superseded: Vec::new(),
        }
    }

    /// Marks the documents that `save` wrote as saved. A document that was edited during the save stays unsaved.
    pub fn end_save(&mut self, save: Save, written: Fingerprints) {
        for document in save.documents.keys() {
            self.missing.remove(document);
            if let Document::Map(name) = document {
                self.state.loaded.fingerprints.remove(name);
            }
        }
        self.saved.extend(save.documents.into_iter().map(|(document, state)| (document, Some(state))));
        let is_written = |name: &String| {
            save.images.contains(name)
                && save.loaded.project.asset_address(name) == self.state.loaded.project.asset_address(name)
        };
        self.state.new_assets.retain(|name| !is_written(name));
        self.state.loaded.fingerprints.extend(written);
    }

    /// Switches to a copy of the project that Save As has written into a new folder.
    pub fn finish_save_as(&mut self, loaded: LoadedProject) {
        // Undoing an earlier step would restore the old names of images that have moved, so the
        // history is dropped.
        if self.project().images.keys().any(|name| !loaded.project.images.contains_key(name)) {
            self.histories.clear();
        }
        self.state.loaded = loaded;
        self.saved = self
            .histories
            .keys()
            .map(|document| (document.clone(), Some(self.current_gesture(document))))
            .collect();
        self.missing.clear();
        self.state.new_assets.clear();
        self.state.mark_reloaded();
    }

    /// Everything that a crash would lose, including a gesture that has not ended.
    pub fn unsaved_work(&self) -> Option<UnsavedWork> {
        let documents = self.unsaved().chain(self.gesture.iter().flat_map(|gesture| gesture.log.documents()));
        let documents: BTreeMap<_, _> = documents
            .map(|document| {
                (document.clone(), self.state.document_revisions.get(document).copied().unwrap_or_default())
            })
            .collect();
        (!documents.is_empty()).then(|| UnsavedWork {
            loaded: self.loaded().clone(),
            map: self.active_map().into(),
            documents,
            images: self.state.new_assets.clone(),
        })
    }

    /// Marks recovered documents and images as unsaved.
    pub fn recover(&mut self, documents: impl IntoIterator<Item = Document>, images: Vec<String>) {
        documents.into_iter().for_each(|document| self.mark_unsaved(document));
        self.state.new_assets = images;
    }

    /// Replaces an image that has changed on disk. If it came from outside the project, the next
    /// save copies it in.
    pub fn reload_image(&mut self, name: &str, image: Image) {
        if image.origin != self.loaded().storage.path_of(name) && project_storage::is_inside(name) {
            self.state.new_assets.push(name.into());
            self.mark_unsaved(Document::Project);
        }
        self.state.loaded.clear_read_failure(name);
        self.state.loaded.project.images.insert(name.into(), image.into());
        self.state.mark_reloaded();
    }

    /// Copies a model's file into the project, and returns its name there. Until it is used, that is no step to undo.
    pub fn import_model(&mut self, path: &std::path::Path) -> EditResult<String> {
        let model = mesh::read_file(path)?;
        let name = self.edit("Import model", |transaction| Ok(transaction.add_model(path, model.into())))?;
        if self.state.new_assets.contains(&name) {
            self.mark_unsaved(Document::Project);
        }
        Ok(name)
    }

    /// Replaces a model whose files have changed on disk. If it came from outside the project, the next save copies it in.
    pub fn reload_model(&mut self, name: &str, model: Model) {
        if model.origin != self.loaded().storage.path_of(name)
            && !self.state.new_assets.iter().any(|own| own == name)
        {
            self.state.new_assets.push(name.into());
            self.mark_unsaved(Document::Project);
        }
        self.state.loaded.set_model(name, model.into());
        self.state.mark_reloaded();
    }

    /// Replaces a document with the content of a file, as a step that can be undone. If the file is the document's
    /// own, the document then counts as saved.
    pub fn replace(&mut self, document: &Document, label: &str, file: &FileContents) -> EditResult {
        self.end_gesture();
        let (mut new, name) = (self.loaded().clone(), self.loaded().name_of(document).to_owned());
        new.replace_document(document, file)?;
        let (old, project) = (self.project(), &mut new.project);
        let edits = match document {
            Document::Map(name) if old.maps.contains_key(name) => {
                Edit::between(&old.maps[name], &project.maps[name])
            }
            Document::Map(name) => vec![Edit::Map(project.maps.remove(name).map(Box::new))],
            Document::Tileset(id) => vec![Edit::Tileset(project.tilesets.remove(id).map(Box::new))],
            Document::Atmosphere(name) => {
                vec![Edit::Atmosphere(project.atmospheres.remove(name).map(Box::new))]
            }
            Document::Project => vec![Edit::Project(new.project.settings.into())],
        };
        let apply = |transaction: &mut Transaction| {
            transaction.apply(document, edits);
            transaction.skip_derived_updates();
            Ok(())
        };
        if file.path == self.loaded().storage.path_of(&name) {
            self.edit_in_background(label, apply)?;
            self.saved.insert(document.clone(), Some(self.current_gesture(document)));
            self.accept(&name, file);
        } else {
            self.edit(label, apply)?;
            // The designer has chosen to replace a file that could not be read.
            if let Some(damaged) =
                self.loaded().storage.read(&name).ok().filter(|old| NativeFile::read(old).is_err())
            {
                self.accept(&name, &damaged);
            }
        }
        self.state.loaded.clear_read_failure(&name);
        self.state.loaded.load_dependencies();
        self.state.mark_reloaded();
        Ok(())
    }

    /// Records a file's fingerprint, so that its current content does not count as an external change.
    pub fn accept(&mut self, name: &str, file: &FileContents) {
        self.state.loaded.fingerprints.insert(name.into(), file.fingerprint());
    }

    /// Substitutes `file` for the unreadable file `name`. The next save writes the substitute under that name.
    pub fn relink(&mut self, name: &str, file: FileContents) -> EditResult {
        match self.loaded().document_named(name) {
            Some(document) => self.replace(&document, "Relink", &file),
            None if project_storage::is_inside(name) && asset::is_model_file(name) => {
                if file.path.extension() != std::path::Path::new(name).extension() {
                    return Err(file
                        .error(format!(
                            "is another kind of file than {name}. Choose it as the model in the Inspector"
                        ))
                        .into());
                }
                self.reload_model(name, mesh::read_file(&file.path)?);
                Ok(())
            }
            None if project_storage::is_inside(name) => {
                self.reload_image(name, file.into_image()?);
                Ok(())
            }
            None => Err(file
                .error(format!(
                    "cannot be copied to {name}, which is outside the project. Put it there yourself"
                ))
                .into()),
        }
    }
}

#[cfg(test)]
impl Workspace {
    pub fn save(&mut self) -> Result<(), SaveError> {
        let mut save = self.begin_save();
        save.write(None).map(|written| self.end_save(save, written))
    }

    pub fn save_as(&mut self, folder: &std::path::Path) -> FileResult<()> {
        self.end_gesture();
        let mut loaded = self.loaded().clone();
        loaded.save_as(folder).map(|()| self.finish_save_as(loaded))
    }
}
