//! Unsaved work, kept in the vault until it is saved or discarded.
//!
//! Each editor has a folder that it holds a lock on, so one that is not locked was left by a crash. It has the
//! unsaved files under their own names; for a project that has no folder, all of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::diagnostic::{Diagnostic, Outcome};
use super::file::Contents;
use super::source::Source;
use super::store::{self, Store};
use super::transaction::{self, Transaction};
use super::vault::{self, Vault};
use crate::model::change::Document;

const INDEX: &str = ".unsaved.json";
const LOCK: &str = ".lock";

/// A project at one instant, with what is unsaved in it.
pub struct Unsaved {
    pub source: Source,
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
pub struct Shelf {
    pub folder: PathBuf,
    _lock: File,
    /// What is in it: documents as [`Unsaved`] numbers them, and images by their addresses.
    documents: BTreeMap<Document, u64>,
    images: BTreeMap<String, usize>,
}

impl Shelf {
    fn take(folder: PathBuf) -> std::io::Result<Option<Self>> {
        Ok(vault::lock(&folder.join(LOCK))?.map(|_lock| Self {
            folder,
            _lock,
            documents: BTreeMap::new(),
            images: BTreeMap::new(),
        }))
    }

    pub fn new(vault: &Vault) -> Outcome<Self> {
        let folder = vault.0.join(format!("unsaved/{:016x}", fastrand::u64(..)));
        Self::take(folder.clone())
            .and_then(|shelf| shelf.ok_or(std::io::ErrorKind::ResourceBusy.into()))
            .map_err(|error| Diagnostic::error(&folder, format!("cannot be written: {error}")))
    }

    /// Those that crashed editors left, the latest first, each with its project's name and when it was written.
    pub fn abandoned(vault: &Vault) -> Vec<(Self, String, SystemTime)> {
        let folders = std::fs::read_dir(vault.0.join("unsaved")).into_iter().flatten().flatten();
        let described = folders.filter_map(|entry| Self::take(entry.path()).ok()?).filter_map(|shelf| {
            let (title, written) =
                (shelf.index().ok()?.title, shelf.folder.join(INDEX).metadata().ok()?.modified().ok()?);
            Some((shelf, title, written))
        });
        let mut found: Vec<_> = described.collect();
        found.sort_by_key(|(.., written)| std::cmp::Reverse(*written));
        found
    }

    fn index(&self) -> Outcome<Index> {
        transaction::finish(&self.folder).and_then(|()| Contents::read(&self.folder.join(INDEX))?.json())
    }

    /// Writes what has changed since the last call.
    pub fn write(&mut self, Unsaved { mut source, map, mut documents, mut images }: Unsaved) -> Outcome<()> {
        let project = if let Store::Folder(folder) = &source.store {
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
        let addresses = images.iter().filter(|name| store::is_inside(name)).filter_map(|name| {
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
        let mut change = Transaction::begin(&self.folder)?;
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
    pub fn read(&self) -> Outcome<Unsaved> {
        let (index, own) = (self.index()?, Store::Folder(self.folder.clone()));
        let mut source = match &index.project {
            Some(folder) => {
                Source::open(Some(folder))
                    .map_err(|error| {
                        error.with_consequence(format!("The unsaved files are in {}", self.folder.display()))
                    })?
                    .0
            }
            None => Source::new(Default::default(), Store::New),
        };
        for name in &index.images {
            source.project.images.insert(
                name.clone(),
                own.read(name)?
                    .into_image()
                    .map(|image| crate::model::picture::Image { origin: PathBuf::new(), ..image })?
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
        source.load_needs();
        source.project.maps.retain(|name, _| !index.deleted.contains(name));
        source.deleted = index.deleted;
        source.load_map(&index.map)?;
        let documents = index
            .documents
            .into_iter()
            .chain(source.deleted.iter().cloned().map(Document::Map))
            .map(|document| (document, 0))
            .collect();
        Ok(Unsaved { source, map: index.map, documents, images: index.images })
    }

    pub fn discard(self) {
        // Without its index it is never offered, whatever else cannot be removed.
        std::fs::remove_file(self.folder.join(INDEX)).ok();
        drop(self._lock);
        std::fs::remove_dir_all(self.folder).ok();
    }
}
