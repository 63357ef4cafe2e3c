//! Writing a project's documents, all or none.

use std::collections::BTreeMap;
use std::path::Path;

use super::file::{self, FileContents, Fingerprint};
use super::project_storage::{self, PROJECT_FILE, ProjectStorage};
use super::transaction::FileTransaction;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::loaded_project::LoadedProject;
use crate::format::native;
use crate::model::change::Document;

/// Files that were written, by name.
pub type Written = BTreeMap<String, Fingerprint>;

impl LoadedProject {
    /// Whether a document is there to be written, rather than deleted.
    pub fn has(&self, document: &Document) -> bool {
        match document {
            Document::Map(name) => self.project.maps.contains_key(name),
            Document::Tileset(id) => self.project.tilesets.contains_key(id),
            Document::Atmosphere(name) => self.project.atmospheres.contains_key(name),
            Document::Project => true,
        }
    }

    /// Gets documents and images ready to take their places in a folder. Those that are deleted are left out.
    pub fn stage(
        &self,
        change: &mut FileTransaction,
        documents: &[Document],
        images: &[String],
    ) -> FileResult<Written> {
        let mut written = Written::new();
        for (name, image) in images.iter().filter_map(|name| Some((name, self.project.images.get(name)?))) {
            change.put(name, |out| out.write_all(&image.file))?;
        }
        for document in documents.iter().filter(|document| self.has(document)) {
            let name = self.name_of(document);
            written.insert(
                name.into(),
                change.put(name, |out| native::write_document(&self.project, document, out))?,
            );
        }
        Ok(written)
    }

    /// Saves some documents and images, once each document is known to load again. A deleted map's file goes to the
    /// trash, and a removed tileset's stays. `keep` is handed each file that is about to be replaced.
    pub fn save(
        &self,
        documents: &[Document],
        images: &[String],
        mut keep: impl FnMut(&str, &FileContents),
    ) -> FileResult<Written> {
        let ProjectStorage::Folder(folder) = &self.storage else {
            return Err(Diagnostic::error(
                &self.storage.locate(PROJECT_FILE),
                "has no project folder yet. Use Save As",
            ));
        };
        let mut change = FileTransaction::begin(folder)?;
        let written = self.stage(&mut change, documents, images)?;
        for name in written.keys() {
            native::verify(&change.staged(name)?).map_err(|error| {
                Diagnostic::error(
                    &self.storage.locate(name),
                    format!("would not load again, and is left as it was: {}", error.message),
                )
            })?;
            self.storage.read(name).into_iter().for_each(|old| keep(name, &old));
        }
        for name in documents
            .iter()
            .filter(|document| matches!(document, Document::Map(_)) && !self.has(document))
            .map(|document| self.name_of(document))
        {
            if let Ok(old) = self.storage.read(name) {
                change.put(&format!("{}/{name}", project_storage::TRASH), |out| out.write_all(&old.bytes))?;
                change.remove(name);
            }
        }
        change.commit().map(|()| written)
    }

    /// Writes the whole project, images included, into a folder that holds none of its files, and keeps it there from
    /// now on. On failure the project stays where it was.
    pub fn save_as(&mut self, folder: &Path) -> FileResult<()> {
        self.write_into(folder, false)
    }

    /// The same. With `force`, it writes over whatever is there.
    pub fn write_into(&mut self, folder: &Path, force: bool) -> FileResult<()> {
        self.load_all();
        let mut copy = Self { storage: ProjectStorage::Folder(folder.into()), ..self.clone() };
        copy.bring_images_inside();
        // The project's own file comes last, so that a folder is a project only once it is whole.
        let documents: Vec<Document> = copy.documents().into_iter().chain([Document::Project]).collect();
        // A file that could not be understood goes along byte for byte.
        let unread = self
            .unread
            .iter()
            .filter(|name| project_storage::is_inside(name) && !copy.project.images.contains_key(*name));
        let unread: Vec<_> =
            unread.filter_map(|name| Some((name.as_str(), self.storage.read(name).ok()?.bytes))).collect();
        let images = copy.project.images.iter().map(|(name, image)| (name.as_str(), image.file.as_slice()));
        let mut raw: Vec<(&str, &[u8])> =
            images.chain(unread.iter().map(|(name, bytes)| (*name, &**bytes))).collect();
        raw.retain(|(name, bytes)| !copy.storage.read(name).is_ok_and(|old| *old.bytes == **bytes));
        if !force && folder.join(PROJECT_FILE).exists() {
            return Err(Diagnostic::error(
                folder,
                "already holds a project. Choose another folder, or with import, use --force",
            ));
        }
        for name in
            documents.iter().map(|document| copy.name_of(document)).chain(raw.iter().map(|(name, _)| *name))
        {
            let path = file::inside(folder, name)?;
            if !force && path.exists() {
                return Err(Diagnostic::error(
                    &path,
                    "already exists and would be overwritten. Choose another folder",
                ));
            }
        }
        let mut change = FileTransaction::begin(folder)?;
        raw.into_iter()
            .try_for_each(|(name, bytes)| change.put(name, |out| out.write_all(bytes)).map(drop))?;
        copy.fingerprints = copy.stage(&mut change, &documents, &[])?;
        change.commit()?;
        *self = copy;
        Ok(())
    }

    /// Gives images outside the project's folder a name inside it.
    fn bring_images_inside(&mut self) {
        let outside: Vec<String> =
            self.project.images.keys().filter(|name| !project_storage::is_inside(name)).cloned().collect();
        for old in outside {
            let taken: Vec<&str> = self.project.images.keys().map(String::as_str).collect();
            let new = project_storage::fresh_image_name(Path::new(&old.replace('\\', "/")), &taken);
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
