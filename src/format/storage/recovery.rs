//! Crash recovery: unsaved work is kept in the user's data folder until it is saved or discarded.
//!
//! Each running editor holds a lock on its own recovery folder, so an unlocked folder was left by a crash.
//! The folder has the unsaved files under their names in the project, or all the files if the project has no
//! folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::file::FileContents;
use super::project_storage::{self, ProjectStorage};
use super::transaction::{self, FileTransaction};
use super::user_data::{self, UserDataDir};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::loaded_project::LoadedProject;
use crate::format::mesh;
use crate::model::art::image::Image;
use crate::model::change::Document;
use crate::model::mesh::asset::{self, Model};

const INDEX: &str = ".unsaved.json";
const LOCK: &str = ".lock";

/// A snapshot of a project, with a list of its unsaved documents and images.
pub struct UnsavedWork {
    pub loaded: LoadedProject,
    pub map: String,
    /// The unsaved documents, each with a revision number that changes whenever the document does.
    pub documents: BTreeMap<Document, u64>,
    pub images: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Index {
    title: String,
    project: Option<PathBuf>,
    map: String,
    documents: BTreeSet<Document>,
    deleted: BTreeSet<String>,
    images: Vec<String>,
    fingerprints: super::saving::Fingerprints,
}

/// A locked folder that holds one editor's unsaved work.
pub struct RecoveryDir {
    pub folder: PathBuf,
    _lock: File,
    /// The revision of each document that the folder holds. `images` has the memory address of each image
    /// that it holds.
    documents: BTreeMap<Document, u64>,
    images: BTreeMap<String, usize>,
}

impl RecoveryDir {
    fn try_lock(folder: PathBuf) -> std::io::Result<Option<Self>> {
        Ok(user_data::lock(&folder.join(LOCK))?.map(|_lock| Self {
            folder,
            _lock,
            documents: BTreeMap::new(),
            images: BTreeMap::new(),
        }))
    }

    pub fn new(user_data: &UserDataDir) -> FileResult<Self> {
        let folder = user_data.0.join(format!("unsaved/{:016x}", fastrand::u64(..)));
        Self::try_lock(folder.clone())
            .and_then(|recovery_dir| recovery_dir.ok_or(std::io::ErrorKind::ResourceBusy.into()))
            .map_err(|error| Diagnostic::error(&folder, format!("cannot be written: {error}")))
    }

    /// The folders that crashed editors left, newest first, each with its project's name and the time of
    /// writing.
    pub fn abandoned(user_data: &UserDataDir) -> Vec<(Self, String, SystemTime)> {
        let folders = std::fs::read_dir(user_data.0.join("unsaved")).into_iter().flatten().flatten();
        let described =
            folders.filter_map(|entry| Self::try_lock(entry.path()).ok()?).filter_map(|recovery_dir| {
                let title = recovery_dir.index().ok()?.title;
                let written = recovery_dir.folder.join(INDEX).metadata().ok()?.modified().ok()?;
                Some((recovery_dir, title, written))
            });
        let mut found: Vec<_> = described.collect();
        found.sort_by_key(|(.., written)| std::cmp::Reverse(*written));
        found
    }

    fn index(&self) -> FileResult<Index> {
        transaction::finish(&self.folder).and_then(|()| FileContents::read(&self.folder.join(INDEX))?.json())
    }

    /// Writes the documents and images that have changed since the last call.
    pub fn write(
        &mut self,
        UnsavedWork { mut loaded, map, mut documents, mut images }: UnsavedWork,
    ) -> FileResult<()> {
        let project = if let ProjectStorage::Folder(folder) = &loaded.storage {
            std::path::absolute(folder.join(".")).ok()
        } else {
            None
        };
        if project.is_none() {
            loaded.load_all();
            loaded
                .documents()
                .into_iter()
                .chain([Document::Project])
                .for_each(|document| _ = documents.entry(document).or_default());
            images = loaded.project.images.keys().chain(loaded.project.models.keys()).cloned().collect();
        }
        let addresses = images
            .iter()
            .filter(|name| project_storage::is_inside(name))
            .filter_map(|name| Some((name.clone(), loaded.project.asset_address(name)?)));
        let addresses: BTreeMap<String, usize> = addresses.collect();
        let changed: Vec<Document> = documents
            .iter()
            .filter(|(document, revision)| self.documents.get(document) != Some(revision))
            .map(|(document, _)| document.clone())
            .collect();
        let new_assets: Vec<String> = addresses
            .iter()
            .filter(|(name, address)| self.images.get(*name) != Some(address))
            .map(|(name, _)| name.clone())
            .collect();
        let mut transaction = FileTransaction::begin(&self.folder)?;
        loaded.stage(&mut transaction, &changed, &new_assets)?;
        let index = Index {
            title: loaded.project.settings.name.clone(),
            project,
            map,
            documents: documents.keys().filter(|document| loaded.has(document)).cloned().collect(),
            images: addresses.keys().cloned().collect(),
            deleted: loaded.deleted,
            fingerprints: loaded.fingerprints,
        };
        transaction.put(INDEX, |out| Ok(serde_json::to_writer(out, &index)?))?;
        transaction.commit()?;
        (self.documents, self.images) = (documents, addresses);
        Ok(())
    }

    /// Rebuilds the project as it was when the folder was last written.
    pub fn read(&self) -> FileResult<UnsavedWork> {
        let index = self.index()?;
        let recovered = ProjectStorage::Folder(self.folder.clone());
        let mut loaded = match &index.project {
            Some(folder) => {
                LoadedProject::open(Some(folder))
                    .map_err(|error| {
                        error.with_consequence(format!("The unsaved files are in {}", self.folder.display()))
                    })?
                    .0
            }
            None => LoadedProject::new(Default::default(), ProjectStorage::New),
        };
        for name in &index.images {
            if asset::is_model_file(name) {
                loaded.set_model(
                    name,
                    Model { origin: PathBuf::new(), ..mesh::read(&recovered, name)? }.into(),
                );
                continue;
            }
            let image = recovered.read(name)?.into_image()?;
            loaded.project.images.insert(name.clone(), Image { origin: PathBuf::new(), ..image }.into());
        }
        // The project's own file comes first, since it names the tilesets.
        for document in index.documents.iter().rev() {
            let file = recovered.read(loaded.name_of(document))?;
            loaded.replace_document(document, &file)?;
        }
        // The old fingerprints are restored, so that the designer is asked which version to keep if a file has
        // changed since.
        let names: Vec<String> =
            index.documents.iter().map(|document| loaded.name_of(document).into()).collect();
        for name in names.iter().chain(&index.deleted) {
            loaded.fingerprints.remove(name);
            loaded.fingerprints.extend(index.fingerprints.get(name).map(|old| (name.clone(), *old)));
        }
        loaded.load_dependencies();
        loaded.project.maps.retain(|name, _| !index.deleted.contains(name));
        loaded.project.atmospheres.retain(|name, _| !index.deleted.contains(name));
        loaded.deleted = index.deleted;
        loaded.load_map(&index.map)?;
        let documents = index
            .documents
            .into_iter()
            .chain(loaded.deleted.iter().cloned().map(Document::Map))
            .map(|document| (document, 0))
            .collect();
        Ok(UnsavedWork { loaded, map: index.map, documents, images: index.images })
    }

    pub fn discard(self) {
        // The index is removed first. Without an index the folder is never offered, even if other files
        // cannot be removed.
        std::fs::remove_file(self.folder.join(INDEX)).ok();
        drop(self._lock);
        std::fs::remove_dir_all(self.folder).ok();
    }
}
