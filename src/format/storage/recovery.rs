//! Unsaved work, kept in the vault until it is saved or discarded.
//!
//! Each editor has a folder that it holds a lock on, so one that is not locked was left by a crash. It has the
//! unsaved files under their own names; for a project that has no folder, all of them.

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
use crate::model::change::Document;

const INDEX: &str = ".unsaved.json";
const LOCK: &str = ".lock";

/// A project at one instant, with what is unsaved in it.
pub struct UnsavedWork {
    pub source: LoadedProject,
    pub map: String,
    /// Each with a number that is another whenever it has changed.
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
    fingerprints: super::saving::Written,
}

/// A folder of unsaved work.
pub struct RecoveryDir {
    pub folder: PathBuf,
    _lock: File,
    /// What is in it: documents as [`UnsavedWork`] numbers them, and images by their addresses.
    documents: BTreeMap<Document, u64>,
    images: BTreeMap<String, usize>,
}

impl RecoveryDir {
    fn take(folder: PathBuf) -> std::io::Result<Option<Self>> {
        Ok(user_data::lock(&folder.join(LOCK))?.map(|_lock| Self {
            folder,
            _lock,
            documents: BTreeMap::new(),
            images: BTreeMap::new(),
        }))
    }

    pub fn new(user_data: &UserDataDir) -> FileResult<Self> {
        let folder = user_data.0.join(format!("unsaved/{:016x}", fastrand::u64(..)));
        Self::take(folder.clone())
            .and_then(|recovery_dir| recovery_dir.ok_or(std::io::ErrorKind::ResourceBusy.into()))
            .map_err(|error| Diagnostic::error(&folder, format!("cannot be written: {error}")))
    }

    /// Those that crashed editors left, the latest first, each with its project's name and when it was written.
    pub fn abandoned(user_data: &UserDataDir) -> Vec<(Self, String, SystemTime)> {
        let folders = std::fs::read_dir(user_data.0.join("unsaved")).into_iter().flatten().flatten();
        let described =
            folders.filter_map(|entry| Self::take(entry.path()).ok()?).filter_map(|recovery_dir| {
                let (title, written) = (
                    recovery_dir.index().ok()?.title,
                    recovery_dir.folder.join(INDEX).metadata().ok()?.modified().ok()?,
                );
                Some((recovery_dir, title, written))
            });
        let mut found: Vec<_> = described.collect();
        found.sort_by_key(|(.., written)| std::cmp::Reverse(*written));
        found
    }

    fn index(&self) -> FileResult<Index> {
        transaction::finish(&self.folder).and_then(|()| FileContents::read(&self.folder.join(INDEX))?.json())
    }

    /// Writes what has changed since the last call.
    pub fn write(
        &mut self,
        UnsavedWork { mut source, map, mut documents, mut images }: UnsavedWork,
    ) -> FileResult<()> {
        let project = if let ProjectStorage::Folder(folder) = &source.storage {
            std::path::absolute(folder.join(".")).ok()
        } else {
            None
        };
        if project.is_none() {
            source.load_all();
            source
                .documents()
                .into_iter()
                .chain([Document::Project])
                .for_each(|document| _ = documents.entry(document).or_default());
            images = source.project.images.keys().cloned().collect();
        }
        let addresses = images.iter().filter(|name| project_storage::is_inside(name)).filter_map(|name| {
            Some((name.clone(), std::sync::Arc::as_ptr(source.project.images.get(name)?).addr()))
        });
        let addresses: BTreeMap<String, usize> = addresses.collect();
        let changed: Vec<Document> = documents
            .iter()
            .filter(|(document, state)| self.documents.get(document) != Some(state))
            .map(|(document, _)| document.clone())
            .collect();
        let new_images: Vec<String> = addresses
            .iter()
            .filter(|(name, address)| self.images.get(*name) != Some(address))
            .map(|(name, _)| name.clone())
            .collect();
        let mut change = FileTransaction::begin(&self.folder)?;
        source.stage(&mut change, &changed, &new_images)?;
        let index = Index {
            title: source.project.settings.name.clone(),
            project,
            map,
            documents: documents.keys().filter(|document| source.has(document)).cloned().collect(),
            images: addresses.keys().cloned().collect(),
            deleted: source.deleted,
            fingerprints: source.fingerprints,
        };
        change.put(INDEX, |out| Ok(serde_json::to_writer(out, &index)?))?;
        change.commit()?;
        (self.documents, self.images) = (documents, addresses);
        Ok(())
    }

    /// The project as it was.
    pub fn read(&self) -> FileResult<UnsavedWork> {
        let (index, own) = (self.index()?, ProjectStorage::Folder(self.folder.clone()));
        let mut source = match &index.project {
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
            source.project.images.insert(
                name.clone(),
                own.read(name)?
                    .into_image()
                    .map(|image| crate::model::art::image::Image { origin: PathBuf::new(), ..image })?
                    .into(),
            );
        }
        // The project's own file comes first, since it names the tilesets.
        for document in index.documents.iter().rev() {
            let file = own.read(source.name_of(document))?;
            source.adopt(document, &file)?;
            // If the file on disk has changed since, the designer is asked which to keep.
            source.fingerprints.extend(
                index
                    .fingerprints
                    .get_key_value(source.name_of(document))
                    .map(|(name, own)| (name.clone(), *own)),
            );
        }
        source.load_dependencies();
        source.project.maps.retain(|name, _| !index.deleted.contains(name));
        source.deleted = index.deleted;
        source.load_map(&index.map)?;
        let documents = index
            .documents
            .into_iter()
            .chain(source.deleted.iter().cloned().map(Document::Map))
            .map(|document| (document, 0))
            .collect();
        Ok(UnsavedWork { source, map: index.map, documents, images: index.images })
    }

    pub fn discard(self) {
        // Without its index it is never offered, whatever else cannot be removed.
        std::fs::remove_file(self.folder.join(INDEX)).ok();
        drop(self._lock);
        std::fs::remove_dir_all(self.folder).ok();
    }
}
