//! A project together with its storage. This file opens and loads projects, and `storage::saving` saves them.

use crate::format::storage::pack;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::diagnostic::{Diagnostic, FileResult};
use super::import::{Import, ImportedProject, KnownImages, Provenance};
use super::kind::FileKind;
use super::native::{self, DocumentType};
use super::storage::file::{FileContents, Fingerprint};
use super::storage::project_storage::{self, PROJECT_FILE, ProjectStorage};
use super::storage::transaction;
use super::{ldtk, progress, rift, tiled};
use super::{mesh, model_preview};
use crate::model::change::Document;
use crate::model::mesh::asset::{self, Model};
use crate::model::project::Project;

/// A project, the location of its files, and the problems that were found while loading them.
#[derive(Clone, Debug)]
pub struct LoadedProject {
    pub project: Project,
    pub storage: ProjectStorage,
    /// Everything that could not be read or kept. None of these problems stopped the project from opening.
    pub diagnostics: Vec<Diagnostic>,
    /// Sentences about the collision that an import took from tiles.
    pub notes: Vec<String>,
    /// The names of files that could not be read, kept so that each is reported only once.
    pub unreadable: BTreeSet<String>,
    /// The fingerprint of each document's file when it was last read or written, by name.
    pub fingerprints: BTreeMap<String, Fingerprint>,
    /// The names of maps that have been deleted, though their files may still exist.
    pub deleted: BTreeSet<String>,
    /// The files that an import read, besides its images.
    pub inputs: Vec<PathBuf>,
    /// Where the parts of an import came from, until the project has been linked to those files.
    pub provenance: Option<Provenance>,
}

impl LoadedProject {
    pub fn new(project: Project, storage: ProjectStorage) -> Self {
        Self {
            project,
            storage,
            diagnostics: Vec::new(),
            notes: Vec::new(),
            unreadable: BTreeSet::new(),
            deleted: BTreeSet::new(),
            inputs: Vec::new(),
            provenance: None,
            fingerprints: Default::default(),
        }
    }

    /// Opens a project, a ZIP file of one, a native file or another tool's map. Without a path, opens the sample.
    ///
    /// If the path is a map, the map is loaded and its name in the project is returned too.
    pub fn open(path: Option<&Path>) -> FileResult<(Self, Option<String>)> {
        Self::open_reusing(path, &KnownImages::new())
    }

    /// Like [`Self::open`], but a Tiled file takes the images that are `known` instead of reading them again.
    pub fn open_reusing(path: Option<&Path>, known: &KnownImages) -> FileResult<(Self, Option<String>)> {
        let Some(path) = path else {
            return Ok((Self::open_storage(ProjectStorage::sample())?, None));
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
        if asset::is_model_file(path) {
            let (project, map) = model_preview::project(path)?;
            let diagnostics = project.models.values().flat_map(|model| model_warnings(model)).collect();
            return Ok((
                Self { diagnostics, ..Self::new(project, ProjectStorage::Imported(path.into())) },
                Some(map),
            ));
        }
        progress::begin("Looking at the file", || 0);
        let file = FileContents::read(path)?;
        if pack::is_zip(&file.bytes) {
            return Ok((Self::open_zip(path, &file.bytes)?, None));
        }
        let import = match FileKind::detect(&file)? {
            FileKind::Native(kind, _) => return Self::open_native(&file, kind),
            FileKind::Tiled => tiled::import(&file, known)?,
            FileKind::TiledTileset => tiled::import_tileset(&file, known)?,
            FileKind::TiledWorld => {
                return Err(file
                    .error("is a Tiled world of several maps. Import it, and name the project that makes"));
            }
            FileKind::Ldtk => ldtk::import(&file)?,
            FileKind::RiftMap => rift::import_map(&file)?,
            FileKind::RiftProject => rift::import_project(&file)?,
        };
        Ok(Self::from_import(import))
    }

    /// Opens the project in a ZIP file. Messages call the file `path`.
    pub fn open_zip(path: &Path, bytes: &[u8]) -> FileResult<Self> {
        Self::open_storage(ProjectStorage::packed(path, pack::unzip(path, bytes)?))
    }

    /// The project that an import made, which has no folder yet, and the name of its first map.
    fn from_import(import: Import) -> (Self, Option<String>) {
        let ImportedProject { project, origin, diagnostics, notes, inputs, first_map, provenance } =
            import.finish();
        (
            Self {
                diagnostics,
                notes,
                inputs,
                provenance,
                ..Self::new(project, ProjectStorage::Imported(origin))
            },
            first_map,
        )
    }

    /// Opens the project that a native file belongs to. For a map, its name in the project is returned too.
    fn open_native(file: &FileContents, kind: DocumentType) -> FileResult<(Self, Option<String>)> {
        let map = (kind == DocumentType::Map).then(|| native::read_map(file)).transpose()?;
        let (folder, name) = find_project(&file.path)?;
        let mut loaded = Self::open_storage(ProjectStorage::Folder(folder))?;
        match kind {
            DocumentType::Atmosphere => loaded.load_atmosphere(&name),
            DocumentType::Tileset => drop(native::read_tileset(file)?),
            DocumentType::Project | DocumentType::Map => {}
        }
        let Some(map) = map else { return Ok((loaded, None)) };
        loaded.project.maps.insert(name.clone(), map);
        loaded.fingerprints.insert(name.clone(), file.fingerprint());
        loaded.load_dependencies();
        Ok((loaded, Some(name)))
    }

    /// Like [`Self::open`], but loads the project's first map if the path does not name a map.
    pub fn open_map(path: Option<&Path>) -> FileResult<(Self, String)> {
        let (mut loaded, named) = Self::open(path)?;
        let name = loaded.load_named_or_first(named)?;
        Ok((loaded, name))
    }

    /// Loads the map that [`Self::open`] named, or else the project's first, and returns its name.
    pub fn load_named_or_first(&mut self, named: Option<String>) -> FileResult<String> {
        let name =
            named.or_else(|| self.map_names().into_iter().next()).ok_or_else(|| match &self.storage {
                ProjectStorage::Imported(file) if !self.project.tilesets.is_empty() => {
                    Diagnostic::error(file, "holds a tileset, and no map. Import it into a project")
                }
                storage => Diagnostic::error(
                    &storage.path_of(PROJECT_FILE),
                    format!("the project has no *{} file", project_storage::MAP_SUFFIX),
                ),
            })?;
        self.load_map(&name)?;
        Ok(name)
    }

    /// The name of every map of the project, loaded or not.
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

    /// Loads a map and the files that it uses, unless the map is already loaded.
    pub fn load_map(&mut self, name: &str) -> FileResult<()> {
        if self.deleted.contains(name) {
            return Err(Diagnostic::error(&self.storage.path_of(name), "has been deleted"));
        }
        if !self.project.maps.contains_key(name) {
            self.load(&Document::Map(name.into()))?;
            self.load_dependencies();
        }
        Ok(())
    }

    /// Loads every map, prefab, stamp and atmosphere. A file that cannot be read becomes a diagnostic.
    pub fn load_all(&mut self) {
        for name in self.storage.names_ending(&[project_storage::ATMOSPHERE_SUFFIX]) {
            self.load_atmosphere(&name);
        }
        self.load_maps(self.map_names(), "The map is left as it is");
        self.load_library();
    }

    /// Loads the prefabs, the saved stamps and the rule maps.
    pub fn load_library(&mut self) {
        let mut names = self.storage.names_ending(&[
            project_storage::PREFAB_SUFFIX,
            project_storage::STAMP_SUFFIX,
            project_storage::RULES_SUFFIX,
        ]);
        names.retain(|name| !self.deleted.contains(name));
        self.load_maps(names, "It is left as it is");
    }

    /// Loads each linked map as it was last imported.
    pub fn load_imported_copies(&mut self) {
        let sources = self.project.maps.values().filter_map(|map| map.settings.source.as_ref());
        let names = sources.map(|source| source.imported.clone()).filter(|name| !self.deleted.contains(name));
        self.load_maps(names.collect(), "Sync takes every difference from the source for a conflict");
    }

    /// Loads the maps that touch a map in its world.
    pub fn load_neighbours(&mut self, map: &str) {
        let names = self.project.settings.places_round(map).map(|place| place.map.clone());
        let is_wanted = |name: &String| {
            !(self.project.maps.contains_key(name)
                || self.deleted.contains(name)
                || self.unreadable.contains(name))
        };
        let names: Vec<String> = names.filter(is_wanted).collect();
        if !names.is_empty() {
            self.load_maps(names, "The map is not shown beside its neighbours");
        }
    }

    /// Loads several maps, and then, once, the files that they use.
    fn load_maps(&mut self, mut names: Vec<String>, consequence: &str) {
        names.retain(|name| !self.project.maps.contains_key(name));
        for name in names {
            let outcome = self.load(&Document::Map(name.clone()));
            self.report_failure(&name, outcome, consequence);
        }
        self.load_dependencies();
    }

    /// The files on disk that the project was read from, including those that could not be read.
    pub fn files(&self) -> Vec<PathBuf> {
        if let ProjectStorage::Packed(_) = self.storage {
            return self.storage.origin().into_iter().map(Into::into).collect();
        }
        let documents = self.documents();
        let paths = documents
            .iter()
            .map(|document| self.name_of(document))
            .chain(self.unreadable.iter().map(String::as_str))
            .chain([PROJECT_FILE]);
        let paths = paths
            .filter(|_| matches!(self.storage, ProjectStorage::Folder(_)))
            .map(|name| self.storage.path_of(name));
        let images = self.project.images.values().map(|image| image.origin.clone());
        let models = self.project.models.values().flat_map(|model| model.origins());
        paths.chain(images).chain(models).chain(self.inputs.iter().cloned()).collect()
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

    /// The document that a file with this name holds, or would hold if the file existed.
    pub fn document_named(&self, name: &str) -> Option<Document> {
        let tileset = self.project.settings.tilesets.iter().find(|entry| entry.path == name);
        let lower = name.to_lowercase();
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

    /// Parses a file, and replaces a document's content with the result.
    pub fn replace_document(&mut self, document: &Document, file: &FileContents) -> FileResult<()> {
        let project = &mut self.project;
        match document {
            Document::Map(name) => drop(
                project.maps.insert(name.clone(), native::read_map(require_type(file, DocumentType::Map)?)?),
            ),
            Document::Tileset(id) => drop(
                project
                    .tilesets
                    .insert(*id, native::read_tileset(require_type(file, DocumentType::Tileset)?)?),
            ),
            Document::Atmosphere(name) => {
                drop(project.atmospheres.insert(
                    name.clone(),
                    native::read_settings(require_type(file, DocumentType::Atmosphere)?)?,
                ))
            }
            Document::Project => {
                project.settings = native::read_project(require_type(file, DocumentType::Project)?)?
            }
        }
        Ok(())
    }

    /// Clears the record that a file could not be read, and the diagnostics about that file.
    pub fn clear_read_failure(&mut self, name: &str) {
        let path = self.storage.path_of(name);
        if self.unreadable.remove(name) {
            self.diagnostics.retain(|diagnostic| diagnostic.file != path);
        }
    }

    pub fn open_storage(storage: ProjectStorage) -> FileResult<Self> {
        let mut loaded = Self::new(Project::default(), storage);
        if let ProjectStorage::Folder(folder) = &loaded.storage {
            loaded.diagnostics.extend(
                transaction::finish(folder)
                    .err()
                    .map(|error| error.with_consequence("A save was cut off, and could not be finished")),
            );
        }
        loaded.load(&Document::Project)?;
        loaded.load_dependencies();
        Ok(loaded)
    }

    /// Loads the tilesets, atmospheres, images and models that the project refers to and has not loaded yet.
    pub fn load_dependencies(&mut self) {
        let entries = self.project.settings.tilesets.clone();
        self.project.tilesets.retain(|id, _| entries.iter().any(|entry| entry.id == *id));
        for entry in entries
            .into_iter()
            .filter(|entry| !self.project.tilesets.contains_key(&entry.id))
            .collect::<Vec<_>>()
        {
            let outcome = self.load(&Document::Tileset(entry.id));
            self.report_failure(
                &entry.path,
                outcome,
                "This tileset's tiles are kept and drawn as placeholders",
            );
        }
        self.project
            .maps
            .values()
            .map(|map| map.settings.atmosphere.clone())
            .collect::<BTreeSet<_>>()
            .iter()
            .for_each(|name| self.load_atmosphere(name));
        self.load_images();
        self.load_used_models();
    }

    fn load(&mut self, document: &Document) -> FileResult<()> {
        let name = self.name_of(document).to_owned();
        if !project_storage::is_inside(&name) {
            return Err(Diagnostic::error(
                &self.storage.path_of(&name),
                "is outside the project's folder. Move it inside",
            ));
        }
        let file = self.storage.read(&name)?;
        self.replace_document(document, &file)?;
        self.fingerprints.insert(name, file.fingerprint());
        Ok(())
    }

    /// The files of all the project's atmospheres, whether or not a map uses them.
    pub fn atmosphere_names(&self) -> BTreeSet<String> {
        let on_disk = self.storage.names_ending(&[project_storage::ATMOSPHERE_SUFFIX]);
        let all = on_disk.into_iter().filter(|_| !matches!(self.storage, ProjectStorage::Imported(_)));
        all.chain(self.project.atmospheres.keys().cloned())
            .filter(|name| !self.deleted.contains(name))
            .collect()
    }

    /// Loads an atmosphere that no loaded map may use yet, with its images.
    pub fn open_atmosphere(&mut self, name: &str) -> FileResult<()> {
        if !self.project.atmospheres.contains_key(name) {
            self.load(&Document::Atmosphere(name.into()))?;
            self.load_images();
        }
        Ok(())
    }

    fn load_atmosphere(&mut self, name: &str) {
        if !self.project.atmospheres.contains_key(name) {
            let outcome = self.load(&Document::Atmosphere(name.into()));
            self.report_failure(name, outcome, "The default atmosphere stands in for it");
        }
    }

    fn load_images(&mut self) {
        let mut wanted = BTreeSet::new();
        self.project.for_each_image_path(|referrer, name| {
            wanted.insert((name.clone(), referrer.to_owned()));
        });
        // An import has already looked for its images, and reported those that are missing.
        wanted.retain(|(name, _)| {
            !self.project.images.contains_key(name) && !matches!(self.storage, ProjectStorage::Imported(_))
        });
        for (name, referrer) in progress::each("Reading images", wanted) {
            if !self.project.images.contains_key(&name) && !self.unreadable.contains(&name) {
                let image = self.storage.read(&name).and_then(FileContents::into_image);
                if let Some(image) = self.report_failure(
                    &name,
                    image,
                    format!("{referrer} shows this image; placeholders are drawn for it"),
                ) {
                    self.project.images.insert(name, Arc::new(image));
                }
            }
        }
    }

    fn load_used_models(&mut self) {
        let mut wanted = BTreeMap::new();
        self.project.for_each_model_path(|referrer, name| {
            if !wanted.contains_key(name) {
                wanted.insert(name.clone(), referrer.to_owned());
            }
        });
        wanted.retain(|name, _| !name.is_empty() && !self.unreadable.contains(name));
        for (name, referrer) in wanted {
            let outcome = self.load_model(&name).map(drop);
            self.report_failure(
                &name,
                outcome,
                format!("{referrer} keeps this model, and a placeholder is drawn for it"),
            );
        }
    }

    /// One of the project's models, which is read unless it is already loaded.
    pub fn load_model(&mut self, name: &str) -> FileResult<Arc<Model>> {
        if !self.project.models.contains_key(name) {
            self.set_model(name, mesh::read(&self.storage, name)?.into());
        }
        Ok(self.project.models[name].clone())
    }

    /// Adds or replaces a model, together with the warnings about it.
    pub fn set_model(&mut self, name: &str, model: Arc<Model>) {
        self.clear_read_failure(name);
        let old = self.project.models.insert(name.into(), model.clone());
        self.diagnostics.retain(|diagnostic| old.as_ref().is_none_or(|old| diagnostic.file != old.origin));
        self.diagnostics.extend(model_warnings(&model));
    }

    /// The files of all the project's models, whether or not a map uses them.
    pub fn model_names(&self) -> BTreeSet<String> {
        let on_disk = self.storage.names_ending(&[""]).into_iter().filter(|name| asset::is_model_file(name));
        on_disk.chain(self.project.models.keys().cloned()).collect()
    }

    /// Turns the failure to read a file into a diagnostic, once for each file.
    fn report_failure<T>(
        &mut self,
        name: &str,
        outcome: FileResult<T>,
        consequence: impl std::fmt::Display,
    ) -> Option<T> {
        match outcome {
            Ok(value) => return Some(value),
            Err(error) if self.unreadable.insert(name.into()) => {
                self.diagnostics.push(error.with_consequence(consequence))
            }
            Err(_) => {}
        }
        None
    }
}

pub fn model_warnings(model: &Model) -> impl Iterator<Item = Diagnostic> {
    model.warnings.iter().map(|warning| Diagnostic::warning(&model.origin, warning))
}

fn require_type(file: &FileContents, wanted: DocumentType) -> FileResult<&FileContents> {
    if matches!(FileKind::detect(file)?, FileKind::Native(kind, _) if kind == wanted) {
        Ok(file)
    } else {
        Err(file.error(format!("is not a Lamplight {}", wanted.noun())))
    }
}

/// The nearest project folder above a file, and the file's name in that project.
fn find_project(path: &Path) -> FileResult<(PathBuf, String)> {
    let search = |path: &Path| {
        // The search stops at a `..`, because the folders before it in the path need not be parents of the
        // file.
        let mut folders =
            path.ancestors().take_while(|inner| inner.file_name().is_some()).filter_map(Path::parent);
        let folder = folders.find(|folder| folder.join(PROJECT_FILE).is_file())?;
        Some((folder.to_owned(), project_storage::name_of(path.strip_prefix(folder).ok()?)))
    };
    // The path is tried as it was given first, so that messages show it as the designer typed it.
    let on_disk = dunce::canonicalize(path).ok().and_then(|path| search(&path));
    let found = match (search(path), on_disk) {
        // Where case is ignored, the name must still be the one that the project lists.
        (Some((folder, typed)), Some((_, name))) if typed.to_lowercase() == name.to_lowercase() => {
            Some((folder, name))
        }
        (typed, on_disk) => typed.or(on_disk),
    };
    found.ok_or_else(|| {
        Diagnostic::error(
            path,
            format!("is not in a project: no folder above it has a {PROJECT_FILE}, which names its tilesets"),
        )
    })
}
