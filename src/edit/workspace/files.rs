//! The workspace and its files: what is unsaved, saving it, and taking in what changed on disk.

use std::collections::BTreeMap;

use super::Workspace;
use crate::edit::swap::Edit;
use crate::format::diagnostic::FileResult;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::file::FileContents;
use crate::format::storage::project_storage::{self, ProjectStorage};
use crate::format::storage::recovery::UnsavedWork;
use crate::format::storage::saving::Written;
use crate::format::storage::user_data::UserDataDir;
use crate::model::art::image::Image;
use crate::model::change::{Document, Part};

/// What a save writes. It is a snapshot, so it can be carried out on any thread while editing goes on.
pub struct Save {
    source: LoadedProject,
    /// Each with its latest step.
    documents: BTreeMap<Document, u64>,
    images: Vec<String>,
}

impl Save {
    /// Files that it replaces are kept in the vault.
    pub fn write(&mut self, user_data: Option<&UserDataDir>) -> FileResult<Written> {
        let mut used = Vec::new();
        self.source.project.for_each_image_path(|_, name| used.push(name.clone()));
        self.images.retain(|name| used.contains(name));
        let keep = |name: &str, old: &FileContents| {
            user_data
                .into_iter()
                .for_each(|user_data| user_data.keep(&self.source.storage.locate(""), name, old))
        };
        self.source.save(&self.documents.keys().cloned().collect::<Vec<_>>(), &self.images, keep)
    }
}

impl Workspace {
    /// The gesture of a document's latest step that is done; with none, 0.
    fn state_of(&self, document: &Document) -> u64 {
        self.histories
            .get(document)
            .and_then(|record| record.get_entry(record.head().checked_sub(1)?))
            .map_or(0, |entry| entry.as_ref().gesture)
    }

    pub fn is_saved(&self, document: &Document) -> bool {
        self.saved.get(document).copied().unwrap_or(Some(0)) == Some(self.state_of(document))
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Document> {
        self.histories.keys().filter(|document| !self.is_saved(document))
    }

    pub fn mark_unsaved(&mut self, document: Document) {
        self.histories.entry(document.clone()).or_default();
        self.saved.insert(document.clone(), None);
        self.edited.touch(&document, Part::Whole);
    }

    /// Whether saving needs a folder to be chosen first.
    pub fn needs_folder(&self) -> bool {
        !matches!(self.source().storage, ProjectStorage::Folder(_))
    }

    pub fn begin_save(&mut self) -> Save {
        self.finish();
        Save {
            source: self.source().clone(),
            documents: self.unsaved().map(|document| (document.clone(), self.state_of(document))).collect(),
            images: self.new_images.clone(),
        }
    }

    /// Marks as saved what a save wrote. What has been edited since stays unsaved.
    pub fn end_save(&mut self, save: Save, written: Written) {
        self.saved.extend(save.documents.into_iter().map(|(document, state)| (document, Some(state))));
        let is_written = |name: &String| {
            save.images.contains(name)
                && std::sync::Arc::ptr_eq(
                    &save.source.project.images[name],
                    &self.edited.source.project.images[name],
                )
        };
        self.new_images.retain(|name| !is_written(name));
        self.edited.source.fingerprints.extend(written);
    }

    /// Goes on with a copy of its source that has been written into a new folder.
    pub fn moved_to(&mut self, source: LoadedProject) {
        // Earlier steps would bring back the old names of images that have moved.
        if self.project().images.keys().any(|name| !source.project.images.contains_key(name)) {
            self.histories.clear();
        }
        self.edited.source = source;
        self.saved =
            self.histories.keys().map(|document| (document.clone(), Some(self.state_of(document)))).collect();
        self.new_images.clear();
        self.edited.touch(&Document::Tileset(0), Part::Whole);
    }

    /// All that a crash would lose, a gesture that has not ended included.
    pub fn unsaved_work(&self) -> Option<UnsavedWork> {
        let documents = self.unsaved().chain(self.open.iter().map(|step| &step.document));
        let documents: BTreeMap<_, _> = documents
            .map(|document| {
                (document.clone(), self.edited.touched.get(document).copied().unwrap_or_default())
            })
            .collect();
        (!documents.is_empty()).then(|| UnsavedWork {
            source: self.source().clone(),
            map: self.tab.clone(),
            documents,
            images: self.new_images.clone(),
        })
    }

    /// Marks as unsaved what was recovered.
    pub fn recover(&mut self, documents: impl IntoIterator<Item = Document>, images: Vec<String>) {
        documents.into_iter().for_each(|document| self.mark_unsaved(document));
        self.new_images = images;
    }

    /// Takes an image that has changed on disk. If that is not the project's own copy, the next save writes it.
    pub fn reload_image(&mut self, name: &str, image: Image) {
        if image.origin != self.source().storage.locate(name) && project_storage::is_inside(name) {
            self.new_images.push(name.into());
            self.mark_unsaved(Document::Project);
        }
        self.edited.source.found(name);
        self.edited.source.project.images.insert(name.into(), image.into());
        // Pictures are shared by all that shows them, so everything derived is stale.
        self.edited.touch(&Document::Tileset(0), Part::Whole);
    }

    /// Gives a document the content of a file, as a step that can be undone. If that is its own file, it is then saved.
    pub fn replace(&mut self, document: &Document, label: &str, file: &FileContents) -> FileResult<()> {
        self.finish();
        let (mut new, name) = (self.source().clone(), self.source().name_of(document).to_owned());
        new.adopt(document, file)?;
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
        self.apply(document.clone(), label, edits);
        let is_own = file.path == self.source().storage.locate(&name);
        if is_own {
            self.finish_aside();
            self.saved.insert(document.clone(), Some(self.state_of(document)));
            self.accept(&name, file);
        } else {
            self.finish();
        }
        self.edited.source.found(&name);
        self.edited.source.load_dependencies();
        self.edited.touch(&Document::Tileset(0), Part::Whole);
        Ok(())
    }

    /// Takes a file as known, so that it is no longer a change from outside.
    pub fn accept(&mut self, name: &str, file: &FileContents) {
        self.edited.source.fingerprints.insert(name.into(), file.fingerprint());
    }

    /// Puts a file in the place of one that could not be read. The next save copies it there.
    pub fn relink(&mut self, name: &str, file: FileContents) -> FileResult<()> {
        match self.source().document_named(name) {
            Some(document) => self.replace(&document, "Relink", &file),
            None if project_storage::is_inside(name) => {
                file.into_image().map(|image| self.reload_image(name, image))
            }
            None => Err(file.error(format!(
                "cannot be copied to {name}, which is outside the project. Put it there yourself"
            ))),
        }
    }
}

#[cfg(test)]
impl Workspace {
    pub fn save(&mut self) -> FileResult<()> {
        let mut save = self.begin_save();
        save.write(None).map(|written| self.end_save(save, written))
    }

    pub fn save_as(&mut self, folder: &std::path::Path) -> FileResult<()> {
        self.finish();
        let mut source = self.source().clone();
        source.save_as(folder).map(|()| self.moved_to(source))
    }
}
