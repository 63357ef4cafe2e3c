//! A project together with where it came from: opening any path, and saving.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::diagnostic::{Diagnostic, FileResult};
use super::kind::FileKind;
use super::native::{self, DocumentType};
use super::storage::file::FileContents;
use super::storage::project_storage::{self, PROJECT_FILE, ProjectStorage};
use super::{progress, rift, tiled};
use crate::model::change::Document;
use crate::model::project::Project;

/// A project, where its files are, and what was wrong with them.
#[derive(Clone, Debug)]
pub struct LoadedProject {
    pub project: Project,
    pub storage: ProjectStorage,
    /// What could not be read or kept. None of it stopped the project from opening.
    pub diagnostics: Vec<Diagnostic>,
    /// Files that were looked for and could not be read, so that each is reported once.
    pub unread: BTreeSet<String>,
    /// Its documents' files, as they were last read or written.
    pub fingerprints: super::storage::saving::Written,
    /// Maps that have been deleted, though their files may still be there.
    pub deleted: BTreeSet<String>,
    /// The files that an import read, besides its images.
    pub inputs: Vec<PathBuf>,
}

impl LoadedProject {
    pub fn new(project: Project, storage: ProjectStorage) -> Self {
        Self {
            project,
            storage,
            diagnostics: Vec::new(),
            unread: BTreeSet::new(),
            deleted: BTreeSet::new(),
            inputs: Vec::new(),
            fingerprints: Default::default(),
        }
    }

    /// Opens a project, a native file or another tool's map; without a path, the sample.
    ///
    /// If the path is a map, it is loaded and its name in the project is given too.
    pub fn open(path: Option<&Path>) -> FileResult<(Self, Option<String>)> {
        let Some(path) = path else {
            return Ok((Self::open_storage(ProjectStorage::Sample)?, None));
        };
        if path.is_dir() {
            return match [PROJECT_FILE, rift::PROJECT_FILE].into_iter().find(|name| path.join(name).exists())
            {
                Some(PROJECT_FILE) => Ok((Self::open_storage(ProjectStorage::Folder(path.into()))?, None)),
                Some(name) => Self::open(Some(&path.join(name))),
                None => Err(Diagnostic::error(
                    path,
                    format!("is a folder with no {PROJECT_FILE}. Name a project or a map"),
                )),
            };
        }
        progress::begin("Looking at the file", || 0);
        let file = FileContents::read(path)?;
        match FileKind::of(&file)? {
            FileKind::Tiled => Ok(tiled::import(&file)?.finish()),
            FileKind::Ldtk => Ok(super::ldtk::import(&file)?.finish()),
            FileKind::RiftMap => Ok(rift::import_map(&file)?.finish()),
            FileKind::RiftProject => Ok(rift::import_project(&file)?.finish()),
            FileKind::Native(kind) => {
                let map = (kind == DocumentType::Map).then(|| native::read_map(&file)).transpose()?;
                let (folder, name) = find_project(path)?;
                let mut source = Self::open_storage(ProjectStorage::Folder(folder))?;
                match kind {
                    DocumentType::Atmosphere => source.load_atmosphere(&name),
                    DocumentType::Tileset => drop(native::read_tileset(&file)?),
                    DocumentType::Project | DocumentType::Map => {}
                }
                let name = map.map(|map| {
                    source.project.maps.insert(name.clone(), map);
                    source.fingerprints.insert(name.clone(), file.fingerprint());
                    source.load_dependencies();
                    name
                });
                Ok((source, name))
            }
        }
    }

    /// Like [`Self::open`], but for a project it loads the first map.
    pub fn open_map(path: Option<&Path>) -> FileResult<(Self, String)> {
        let (mut source, named) = Self::open(path)?;
        let name = named.or_else(|| source.map_names().into_iter().next()).ok_or_else(|| {
            Diagnostic::error(
                &source.storage.locate(PROJECT_FILE),
                format!("the project has no *{} file", project_storage::MAP_SUFFIX),
            )
        })?;
        source.load_map(&name)?;
        Ok((source, name))
    }

    /// Every map of the project, loaded or not.
    pub fn map_names(&self) -> Vec<String> {
        let names: BTreeSet<String> = self
            .storage
            .names_ending(&[project_storage::MAP_SUFFIX])
            .into_iter()
            .chain(self.project.maps.keys().cloned())
            .filter(|name| !project_storage::is_in_library(name) && !self.deleted.contains(name))
            .collect();
        names.into_iter().collect()
    }

    /// Loads a map and what it shows, unless it is loaded.
    pub fn load_map(&mut self, name: &str) -> FileResult<()> {
        if self.deleted.contains(name) {
            return Err(Diagnostic::error(&self.storage.locate(name), "has been deleted"));
        }
        if !self.project.maps.contains_key(name) {
            self.load(&Document::Map(name.into()))?;
            self.load_dependencies();
        }
        Ok(())
    }

    /// Loads every map and atmosphere. One that cannot be read becomes a diagnostic.
    pub fn load_all(&mut self) {
        for name in self.storage.names_ending(&[project_storage::ATMOSPHERE_SUFFIX]) {
            self.load_atmosphere(&name);
        }
        self.load_images();
        for name in self.map_names() {
            let loaded = self.load_map(&name);
            self.noting(&name, loaded, "The map is left as it is");
        }
        self.load_library();
    }

    /// Loads the prefabs and the saved stamps.
    pub fn load_library(&mut self) {
        let names =
            self.storage.names_ending(&[project_storage::PREFAB_SUFFIX, project_storage::STAMP_SUFFIX]);
        for name in names.into_iter().filter(|name| !self.deleted.contains(name)).collect::<Vec<_>>() {
            let loaded = self.load_map(&name);
            self.noting(&name, loaded, "It is left as it is");
        }
    }

    /// The files on disk that it was read from, or looked for in.
    pub fn files(&self) -> Vec<PathBuf> {
        let documents = self.documents();
        let own = documents
            .iter()
            .map(|document| self.name_of(document))
            .chain(self.unread.iter().map(String::as_str))
            .chain([PROJECT_FILE]);
        let own = own
            .filter(|_| matches!(self.storage, ProjectStorage::Folder(_)))
            .map(|name| self.storage.locate(name));
        let images = self
            .project
            .images
            .values()
            .filter(|_| self.storage != ProjectStorage::Sample)
            .map(|image| image.origin.clone());
        own.chain(images).chain(self.inputs.iter().cloned()).collect()
    }

    /// Every document that is loaded.
    pub fn documents(&self) -> Vec<Document> {
        let tilesets = self.project.tilesets.keys().copied().map(Document::Tileset);
        let atmospheres = self.project.atmospheres.keys().cloned().map(Document::Atmosphere);
        tilesets.chain(atmospheres).chain(self.project.maps.keys().cloned().map(Document::Map)).collect()
    }

    /// A document's file name in the project.
    pub fn name_of<'a>(&'a self, document: &'a Document) -> &'a str {
        match document {
            Document::Map(name) | Document::Atmosphere(name) => name,
            Document::Tileset(id) => self.project.tileset_path(*id).unwrap_or("a tileset that was removed"),
            Document::Project => PROJECT_FILE,
        }
    }

    /// The document that has, or would have, a file's name.
    pub fn document_named(&self, name: &str) -> Option<Document> {
        let (tileset, lower) =
            (self.project.settings.tilesets.iter().find(|entry| entry.path == name), name.to_lowercase());
        match tileset {
            Some(entry) => Some(Document::Tileset(entry.id)),
            None if name == PROJECT_FILE => Some(Document::Project),
            None if lower.ends_with(project_storage::ATMOSPHERE_SUFFIX)
                || self.project.maps.values().any(|map| map.settings.atmosphere == name) =>
            {
                Some(Document::Atmosphere(name.into()))
            }
            None => (lower.ends_with(project_storage::MAP_SUFFIX)
                || project_storage::is_in_library(name)
                || self.project.maps.contains_key(name))
            .then(|| Document::Map(name.into())),
        }
    }

    /// Gives a document the content of a file.
    pub fn adopt(&mut self, document: &Document, file: &FileContents) -> FileResult<()> {
        let project = &mut self.project;
        match document {
            Document::Map(name) => {
                drop(project.maps.insert(name.clone(), native::read_map(expect(file, DocumentType::Map)?)?))
            }
            Document::Tileset(id) => drop(
                project.tilesets.insert(*id, native::read_tileset(expect(file, DocumentType::Tileset)?)?),
            ),
            Document::Atmosphere(name) => drop(
                project
                    .atmospheres
                    .insert(name.clone(), native::read_settings(expect(file, DocumentType::Atmosphere)?)?),
            ),
            Document::Project => {
                project.settings = native::read_project(expect(file, DocumentType::Project)?)?
            }
        }
        Ok(())
    }

    /// Forgets that a file could not be read.
    pub fn found(&mut self, name: &str) {
        let path = self.storage.locate(name);
        if self.unread.remove(name) {
            self.diagnostics.retain(|diagnostic| diagnostic.file != path);
        }
    }

    fn open_storage(storage: ProjectStorage) -> FileResult<Self> {
        let mut source = Self::new(Project::default(), storage);
        if let ProjectStorage::Folder(folder) = &source.storage {
            source.diagnostics.extend(
                super::storage::transaction::finish(folder)
                    .err()
                    .map(|error| error.with_consequence("A save was cut off, and could not be finished")),
            );
        }
        source.load(&Document::Project)?;
        source.load_dependencies();
        Ok(source)
    }

    /// Loads the tilesets, atmospheres and images that are named and not loaded.
    pub fn load_dependencies(&mut self) {
        let entries = self.project.settings.tilesets.clone();
        self.project.tilesets.retain(|id, _| entries.iter().any(|entry| entry.id == *id));
        for entry in entries
            .into_iter()
            .filter(|entry| !self.project.tilesets.contains_key(&entry.id))
            .collect::<Vec<_>>()
        {
            let loaded = self.load(&Document::Tileset(entry.id));
            self.noting(&entry.path, loaded, "This tileset's tiles are kept and drawn as placeholders");
        }
        self.project
            .maps
            .values()
            .map(|map| map.settings.atmosphere.clone())
            .collect::<BTreeSet<_>>()
            .iter()
            .for_each(|name| self.load_atmosphere(name));
        self.load_images();
    }

    fn load(&mut self, document: &Document) -> FileResult<()> {
        let name = self.name_of(document).to_owned();
        if !project_storage::is_inside(&name) {
            return Err(Diagnostic::error(
                &self.storage.locate(&name),
                "is outside the project's folder. Move it inside",
            ));
        }
        let file = self.storage.read(&name)?;
        self.adopt(document, &file)?;
        self.fingerprints.insert(name, file.fingerprint());
        Ok(())
    }

    fn load_atmosphere(&mut self, name: &str) {
        if !self.project.atmospheres.contains_key(name) {
            let loaded = self.load(&Document::Atmosphere(name.into()));
            self.noting(name, loaded, "The default atmosphere stands in for it");
        }
    }

    fn load_images(&mut self) {
        let mut wanted = BTreeSet::new();
        self.project.for_each_image_path(|user, name| {
            wanted.insert((name.clone(), user.to_owned()));
        });
        wanted.retain(|(name, _)| !self.project.images.contains_key(name));
        for (name, user) in progress::each("Reading images", wanted) {
            if !self.project.images.contains_key(&name) && !self.unread.contains(&name) {
                let image = self.storage.read(&name).and_then(FileContents::into_image);
                if let Some(image) = self.noting(
                    &name,
                    image,
                    format!("{user} shows this image; placeholders are drawn for it"),
                ) {
                    self.project.images.insert(name, Arc::new(image));
                }
            }
        }
    }

    /// Turns the failure to read a file into a diagnostic, once for each file.
    fn noting<T>(
        &mut self,
        name: &str,
        outcome: FileResult<T>,
        consequence: impl std::fmt::Display,
    ) -> Option<T> {
        match outcome {
            Ok(value) => return Some(value),
            Err(error) if self.unread.insert(name.into()) => {
                self.diagnostics.push(error.with_consequence(consequence))
            }
            Err(_) => {}
        }
        None
    }
}

fn expect(file: &FileContents, wanted: DocumentType) -> FileResult<&FileContents> {
    if FileKind::of(file)? == FileKind::Native(wanted) {
        Ok(file)
    } else {
        Err(file.error(format!("is not a Lamplight {}", wanted.noun())))
    }
}

/// The nearest project folder above a file, and the file's name in it.
fn find_project(path: &Path) -> FileResult<(PathBuf, String)> {
    let search = |path: &Path| {
        // Above a `..`, the folders that a path spells are no longer its parents.
        let mut folders =
            path.ancestors().take_while(|inner| inner.file_name().is_some()).filter_map(Path::parent);
        let folder = folders.find(|folder| folder.join(PROJECT_FILE).is_file())?;
        Some((folder.to_owned(), project_storage::name_of(path.strip_prefix(folder).ok()?)))
    };
    // The path as it was given comes first, so that messages use the designer's own words.
    search(path).or_else(|| search(&path.canonicalize().ok()?)).ok_or_else(|| {
        Diagnostic::error(
            path,
            format!("is not in a project: no folder above it has a {PROJECT_FILE}, which names its tilesets"),
        )
    })
}
