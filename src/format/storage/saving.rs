//! Saves a project's documents, so that either all of them are written or none is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::file::{self, FileContents, Fingerprint};
use super::project_storage::{self, PROJECT_FILE, ProjectStorage};
use super::transaction::FileTransaction;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::loaded_project::LoadedProject;
use crate::format::native;
use crate::format::native::NativeFile;
use crate::model::change::Document;
use crate::model::references::{self, FileUser};

/// The fingerprints of the files that were written, by name.
pub type Fingerprints = BTreeMap<String, Fingerprint>;

/// The reason why a save wrote nothing.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    Failed(#[from] Diagnostic),
    /// A document's file holds something other than what was last read from it or written to it.
    #[error("{}: was changed by something else, and is left as it is", .1.path.display())]
    ChangedOnDisk(Document, FileContents),
}

impl LoadedProject {
    /// Whether a document is loaded, and so can be written. A deleted document is not.
    pub fn has(&self, document: &Document) -> bool {
        match document {
            Document::Map(name) => self.project.maps.contains_key(name),
            Document::Tileset(id) => self.project.tilesets.contains_key(id),
            Document::Atmosphere(name) => self.project.atmospheres.contains_key(name),
            Document::Project => true,
        }
    }

    /// Whether the file of a document that is not loaded should go. An atmosphere that a map still names stays.
    fn is_deleted(&self, document: &Document) -> bool {
        match document {
            Document::Atmosphere(name) => {
                self.deleted.contains(name)
                    && self.project.maps.values().all(|map| map.settings.atmosphere != *name)
            }
            _ => matches!(document, Document::Map(_)),
        }
    }

    /// Adds documents, images and models to a file transaction. Deleted documents are left out.
    pub fn stage(
        &self,
        transaction: &mut FileTransaction,
        documents: &[Document],
        images: &[String],
    ) -> FileResult<Fingerprints> {
        let mut written = Fingerprints::new();
        for (name, bytes) in images.iter().flat_map(|name| self.project.asset_files(name)) {
            transaction.put(&name, |out| out.write_all(bytes))?;
        }
        for document in documents.iter().filter(|document| self.has(document)) {
            let name = self.name_of(document);
            written.insert(
                name.into(),
                transaction.put(name, |out| native::write_document(&self.project, document, out))?,
            );
        }
        Ok(written)
    }

    /// Saves some documents and images, after checking that each document would load again, and that nothing else has
    /// changed its file.
    ///
    /// A deleted map's or atmosphere's file is moved to the trash, and so is the old content of each file in `superseded`. A removed
    /// tileset's file stays. `back_up` is called with each file that is about to be replaced.
    pub fn save(
        &self,
        documents: &[Document],
        images: &[String],
        superseded: &[String],
        mut back_up: impl FnMut(&str, &FileContents),
    ) -> Result<Fingerprints, SaveError> {
        let ProjectStorage::Folder(folder) = &self.storage else {
            return Err(Diagnostic::error(
                &self.storage.path_of(PROJECT_FILE),
                "has no project folder yet. Use Save As",
            )
            .into());
        };
        let mut transaction = FileTransaction::begin(folder)?;
        let written = self.stage(&mut transaction, documents, images)?;
        for name in written.keys() {
            NativeFile::read(&transaction.staged(name)?).map_err(|error| {
                let message = format!("would not load again, and is left as it was: {}", error.message);
                Diagnostic::error(&self.storage.path_of(name), message)
            })?;
        }
        // The disk is looked at last, which leaves another program the least time to change it unnoticed.
        for document in documents.iter().filter(|document| self.has(document) || self.is_deleted(document)) {
            let name = self.name_of(document);
            let Ok(old) = self.storage.read(name) else { continue };
            let is_superseded = superseded.iter().any(|own| own == name);
            if !is_superseded
                && ![&self.fingerprints, &written]
                    .iter()
                    .any(|known| known.get(name) == Some(&old.fingerprint()))
            {
                return Err(SaveError::ChangedOnDisk(document.clone(), old));
            }
            if is_superseded || !self.has(document) {
                transaction.put_in_trash(name, &old)?;
            }
            if self.has(document) { back_up(name, &old) } else { transaction.remove(name) }
        }
        transaction.commit()?;
        Ok(written)
    }

    /// Writes the whole project, images included, into a folder that holds none of its files, and makes that
    /// the project's folder. On failure the project stays where it was.
    pub fn save_as(&mut self, folder: &Path) -> FileResult<()> {
        self.save_into(folder, false).map(drop)
    }

    /// Like [`Self::save_as`], but with `force` it moves files that are in the way to the trash, and returns their
    /// names.
    pub fn save_into(&mut self, folder: &Path, force: bool) -> FileResult<Vec<String>> {
        self.load_all();
        self.load_imported_copies();
        let damaged =
            Vec::from_iter(self.model_names().into_iter().filter(|name| self.load_model(name).is_err()));
        let mut copy = self.clone();
        copy.rebase_files(Some(folder));
        copy.storage = ProjectStorage::Folder(folder.into());
        copy.bring_images_inside();
        // The project's own file comes last, so that the folder becomes a project only when it is complete.
        let documents: Vec<Document> = copy.documents().into_iter().chain([Document::Project]).collect();
        // Scripts, and files that could not be parsed, are copied byte for byte.
        let scripts = self.storage.names_ending(&[project_storage::SCRIPT_SUFFIX]);
        let unreadable = self
            .unreadable
            .iter()
            .filter(|name| project_storage::is_inside(name) && !copy.project.images.contains_key(*name));
        let unreadable: Vec<_> = unreadable
            .chain(damaged.iter().filter(|name| !self.unreadable.contains(*name)))
            .chain(&scripts)
            .filter_map(|name| Some((name.as_str(), self.storage.read(name).ok()?.bytes)))
            .collect();
        let assets = copy.project.images.keys().chain(copy.project.models.keys());
        let assets = BTreeMap::from_iter(assets.flat_map(|name| copy.project.asset_files(name)));
        let images = assets.iter().map(|(name, bytes)| (name.as_str(), *bytes));
        let mut verbatim: Vec<(&str, &[u8])> =
            images.chain(unreadable.iter().map(|(name, bytes)| (*name, &**bytes))).collect();
        verbatim.retain(|(name, bytes)| !copy.storage.read(name).is_ok_and(|old| *old.bytes == **bytes));
        let document_names = documents.iter().map(|document| copy.name_of(document));
        let replaced =
            check_destination(folder, document_names.chain(verbatim.iter().map(|(name, _)| *name)), force)?;
        let mut transaction = FileTransaction::begin(folder)?;
        replaced.iter().try_for_each(|name| transaction.put_in_trash(name, &copy.storage.read(name)?))?;
        verbatim
            .into_iter()
            .try_for_each(|(name, bytes)| transaction.put(name, |out| out.write_all(bytes)).map(drop))?;
        copy.fingerprints = copy.stage(&mut transaction, &documents, &[])?;
        transaction.commit()?;
        *self = copy;
        Ok(replaced)
    }

    /// Rewrites the names of files outside the project's own, so that they lead there from another folder. Without a
    /// folder, the names of sources become absolute.
    pub fn rebase_files(&mut self, folder: Option<&Path>) {
        let old = self.storage.folder();
        references::visit_source_files(&mut self.project, |name| {
            let path = old.unwrap_or(Path::new("")).join(&name);
            *name = folder
                .map_or_else(|| file::resolved(&path).display().to_string(), |to| file::path_from(to, &path));
        });
        let Some((old, folder)) = old.zip(folder) else { return };
        let documents = self.documents();
        let own = documents
            .iter()
            .map(|document| self.name_of(document))
            .chain(self.project.images.keys().map(String::as_str));
        // An import's names for its files mean nothing in the folder that it came from.
        let own: BTreeSet<String> =
            own.filter(|_| matches!(self.storage, ProjectStorage::Folder(_))).map(String::from).collect();
        references::all_files(&mut self.project, &mut |user, name| {
            if user == FileUser::Property
                && !own.contains(&references::normal_name(name))
                && let Some(new) = file::rebased(name, old, folder)
            {
                *name = new;
            }
        });
    }

    /// Gives each image that is outside the project's folder a new name inside the folder.
    pub fn bring_images_inside(&mut self) {
        let outside: Vec<String> =
            self.project.images.keys().filter(|name| !project_storage::is_inside(name)).cloned().collect();
        for old in outside {
            let taken: Vec<&str> = self.project.images.keys().map(String::as_str).collect();
            let new = project_storage::unique_image_name(Path::new(&old.replace('\\', "/")), &taken);
            self.project.for_each_image_path(|_, name| {
                if *name == old {
                    name.clone_from(&new);
                }
            });
            if let Some(image) = self.project.images.remove(&old) {
                self.project.images.insert(new, image);
            }
        }
    }
}

/// Returns those of `names` that the folder already has. Refuses to write over a project, through a link that leaves
/// the folder, or without `force`, over anything.
fn check_destination<'a>(
    folder: &Path,
    names: impl Iterator<Item = &'a str>,
    force: bool,
) -> FileResult<Vec<String>> {
    if folder.join(PROJECT_FILE).exists() {
        return Err(Diagnostic::error(
            folder,
            "already holds a project. Choose another folder, or use import's --force to add to that project",
        ));
    }
    let mut existing = Vec::new();
    for name in names {
        let path = file::inside(folder, name)?;
        if path.exists() && !force {
            return Err(Diagnostic::error(
                &path,
                "already exists and would be overwritten. Choose another folder",
            ));
        }
        existing.extend(path.exists().then(|| name.to_owned()));
    }
    Ok(existing)
}
