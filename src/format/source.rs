//! A project together with where it came from: opening any path, and saving.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::diagnostic::{Diagnostic, Outcome};
use super::file::{self, Contents};
use super::kind::FileKind;
use super::native::{self, DocumentType};
use super::store::{self, PROJECT_FILE, Store};
use super::{rift, tiled};
use crate::model::change::Document;
use crate::model::project::Project;

/// A project, where its files are, and what was wrong with them.
#[derive(Clone, Debug)]
pub struct Source {
    pub project: Project,
    pub store: Store,
    /// What could not be read or kept. None of it stopped the project from opening.
    pub diagnostics: Vec<Diagnostic>,
    /// Files that were looked for and could not be read, so that each is reported once.
    unread: BTreeSet<String>,
    /// Maps that have been deleted, though their files may still be there.
    pub deleted: BTreeSet<String>,
    /// The files that an import read, besides its images.
    pub inputs: Vec<PathBuf>,
}

impl Source {
    pub fn new(project: Project, store: Store) -> Self {
        Self {
            project,
            store,
            diagnostics: Vec::new(),
            unread: BTreeSet::new(),
            deleted: BTreeSet::new(),
            inputs: Vec::new(),
        }
    }

    /// Opens a project, a native file or another tool's map; without a path, the sample.
    ///
    /// If the path is a map, it is loaded and its name in the project is given too.
    pub fn open(path: Option<&Path>) -> Outcome<(Self, Option<String>)> {
        let Some(path) = path else {
            return Ok((Self::open_store(Store::Sample)?, None));
        };
        if path.is_dir() {
            return match [PROJECT_FILE, rift::PROJECT_FILE].into_iter().find(|name| path.join(name).exists())
            {
                Some(PROJECT_FILE) => Ok((Self::open_store(Store::Folder(path.into()))?, None)),
                Some(name) => Self::open(Some(&path.join(name))),
                None => Err(Diagnostic::error(
                    path,
                    format!("is a folder with no {PROJECT_FILE}. Name a project or a map"),
                )),
            };
        }
        let file = Contents::read(path)?;
        match FileKind::of(&file)? {
            FileKind::Tiled => Ok(tiled::import(&file)?.finish()),
            FileKind::Ldtk => Ok(super::ldtk::import(&file)?.finish()),
            FileKind::RiftMap => Ok(rift::import_map(&file)?.finish()),
            FileKind::RiftProject => Ok(rift::import_project(&file)?.finish()),
            FileKind::Native(kind) => {
                let map = (kind == DocumentType::Map).then(|| native::read_map(&file)).transpose()?;
                let (folder, name) = find_project(path)?;
                let mut source = Self::open_store(Store::Folder(folder))?;
                match kind {
                    DocumentType::Atmosphere => source.load_atmosphere(&name),
                    DocumentType::Tileset => drop(native::read_tileset(&file)?),
                    DocumentType::Project | DocumentType::Map => {}
                }
                let name = map.map(|map| {
                    source.project.maps.insert(name.clone(), map);
                    source.load_needs_of(&name);
                    name
                });
                Ok((source, name))
            }
        }
    }

    /// Like [`Self::open`], but for a project it loads the first map.
    pub fn open_map(path: Option<&Path>) -> Outcome<(Self, String)> {
        let (mut source, named) = Self::open(path)?;
        let name = named.or_else(|| source.map_names().into_iter().next()).ok_or_else(|| {
            Diagnostic::error(
                &source.store.locate(PROJECT_FILE),
                format!("the project has no *{} file", store::MAP_SUFFIX),
            )
        })?;
        source.load_map(&name)?;
        Ok((source, name))
    }

    /// Every map of the project, loaded or not.
    pub fn map_names(&self) -> Vec<String> {
        let names: BTreeSet<String> = self
            .store
            .names_ending(&[store::MAP_SUFFIX])
            .into_iter()
            .chain(self.project.maps.keys().cloned())
            .filter(|name| !store::is_in_library(name) && !self.deleted.contains(name))
            .collect();
        names.into_iter().collect()
    }

    /// Loads a map and what it shows, unless it is loaded.
    pub fn load_map(&mut self, name: &str) -> Outcome<()> {
        if self.deleted.contains(name) {
            return Err(Diagnostic::error(&self.store.locate(name), "has been deleted"));
        }
        if !self.project.maps.contains_key(name) {
            let map = native::read_map(&self.read_native(name, DocumentType::Map)?)?;
            self.project.maps.insert(name.into(), map);
            self.load_needs_of(name);
        }
        Ok(())
    }

    /// Loads every map and atmosphere. One that cannot be read becomes a diagnostic.
    pub fn load_all(&mut self) {
        for name in self.store.names_ending(&[store::ATMOSPHERE_SUFFIX]) {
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
        let names = self.store.names_ending(&[store::PREFAB_SUFFIX, store::STAMP_SUFFIX]);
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
        let own = own.filter(|_| matches!(self.store, Store::Folder(_))).map(|name| self.store.locate(name));
        let images = self
            .project
            .images
            .values()
            .filter(|_| self.store != Store::Sample)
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

    /// Writes one document into the project's folder. A deleted map's file goes to the trash, and a removed
    /// tileset's stays.
    pub fn save(&self, document: &Document) -> Outcome<()> {
        let path = self.writable(self.name_of(document))?;
        match document {
            Document::Tileset(id) if !self.project.tilesets.contains_key(id) => return Ok(()),
            Document::Map(name) if !self.project.maps.contains_key(name) => {
                let Ok(old) = self.store.read(name) else { return Ok(()) };
                file::write(&self.writable(&format!("{}/{name}", store::TRASH))?, |out| {
                    out.write_all(&old.bytes)
                })?;
                return std::fs::remove_file(&path)
                    .map_err(|error| Diagnostic::error(&path, format!("cannot be removed: {error}")));
            }
            _ => {}
        }
        file::write(&path, |out| native::write_document(&self.project, document, out))
    }

    /// Writes one image into the project's folder.
    pub fn save_image(&self, name: &str) -> Outcome<()> {
        file::write(&self.writable(name)?, |out| out.write_all(&self.project.images[name].file))
    }

    /// Writes the whole project, images included, into a folder that holds none of its files, and
    /// keeps it there from now on. On failure the project stays where it was.
    pub fn save_as(&mut self, folder: &Path) -> Outcome<()> {
        self.write_into(folder, false)
    }

    /// The same. With `force`, it writes over whatever is there.
    pub fn write_into(&mut self, folder: &Path, force: bool) -> Outcome<()> {
        self.load_all();
        let mut copy = Self { store: Store::Folder(folder.into()), ..self.clone() };
        copy.bring_images_inside();
        let documents = copy.documents();
        // A file that could not be understood goes along byte for byte.
        let unread = self.unread.iter().filter(|name| store::is_inside(name));
        let unread: Vec<_> =
            unread.filter_map(|name| Some((name.as_str(), self.store.read(name).ok()?.bytes))).collect();
        let images = copy.project.images.iter().map(|(name, image)| (name.as_str(), image.file.as_slice()));
        let raw: Vec<(&str, &[u8])> =
            images.chain(unread.iter().map(|(name, bytes)| (*name, &**bytes))).collect();

        let names =
            documents.iter().map(|document| copy.name_of(document)).chain(raw.iter().map(|(name, _)| *name));
        names.chain([PROJECT_FILE]).try_for_each(|name| file::inside(folder, name).map(drop))?;
        if !force && folder.join(PROJECT_FILE).exists() {
            return Err(Diagnostic::error(
                folder,
                "already holds a project. Choose another folder, or with import, use --force",
            ));
        }
        let in_the_way = |name: &str| {
            Diagnostic::error(
                &copy.store.locate(name),
                "already exists and would be overwritten. Choose another folder",
            )
        };
        if let Some(name) = documents
            .iter()
            .map(|document| copy.name_of(document))
            .find(|name| !force && copy.store.locate(name).exists())
        {
            return Err(in_the_way(name));
        }
        if let Some((name, _)) = raw
            .iter()
            .find(|(name, bytes)| !force && copy.store.read(name).is_ok_and(|old| *old.bytes != **bytes))
        {
            return Err(in_the_way(name));
        }

        for (name, bytes) in raw {
            file::write(&copy.writable(name)?, |out| out.write_all(bytes))?;
        }
        documents.iter().try_for_each(|document| copy.save(document))?;
        // Last, so that a folder is a project only once it is whole.
        file::write(&copy.writable(PROJECT_FILE)?, |out| {
            native::write_settings(DocumentType::Project, &copy.project.settings, out)
        })?;
        *self = copy;
        Ok(())
    }

    fn open_store(store: Store) -> Outcome<Self> {
        let mut source = Self::new(Project::default(), store);
        source.project.settings =
            native::read_project(&source.read_native(PROJECT_FILE, DocumentType::Project)?)?;
        for entry in source.project.settings.tilesets.clone() {
            let tileset = source
                .read_native(&entry.path, DocumentType::Tileset)
                .and_then(|file| native::read_tileset(&file));
            if let Some(tileset) =
                source.noting(&entry.path, tileset, "This tileset's tiles are kept and drawn as placeholders")
            {
                source.project.tilesets.insert(entry.id, tileset);
            }
        }
        source.load_images();
        Ok(source)
    }

    fn read_native(&self, name: &str, wanted: DocumentType) -> Outcome<Contents> {
        if !store::is_inside(name) {
            return Err(Diagnostic::error(
                &self.store.locate(name),
                "is outside the project's folder. Move it inside",
            ));
        }
        let file = self.store.read(name)?;
        if FileKind::of(&file)? != FileKind::Native(wanted) {
            return Err(file.error(format!("is not a Lamplight {}", wanted.noun())));
        }
        Ok(file)
    }

    fn load_needs_of(&mut self, map: &str) {
        self.load_atmosphere(&self.project.maps[map].settings.atmosphere.clone());
        self.load_images();
    }

    fn load_atmosphere(&mut self, name: &str) {
        if !self.project.atmospheres.contains_key(name) {
            let atmosphere = self
                .read_native(name, DocumentType::Atmosphere)
                .and_then(|file| native::read_settings(&file));
            if let Some(atmosphere) = self.noting(name, atmosphere, "The default atmosphere stands in for it")
            {
                self.project.atmospheres.insert(name.into(), atmosphere);
            }
        }
    }

    fn load_images(&mut self) {
        let mut wanted = BTreeSet::new();
        self.project.for_each_image_path(|user, name| {
            wanted.insert((name.clone(), user.to_owned()));
        });
        for (name, user) in wanted {
            if !self.project.images.contains_key(&name) {
                let image = self.store.read(&name).and_then(Contents::into_image);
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
        outcome: Outcome<T>,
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

    /// Gives images outside the project's folder a name inside it.
    fn bring_images_inside(&mut self) {
        let outside: Vec<String> =
            self.project.images.keys().filter(|name| !store::is_inside(name)).cloned().collect();
        for old in outside {
            let taken: Vec<&str> = self.project.images.keys().map(String::as_str).collect();
            let new = store::fresh_image_name(Path::new(&old.replace('\\', "/")), &taken);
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

    fn writable(&self, name: &str) -> Outcome<PathBuf> {
        let path = self.store.locate(name);
        match self.store {
            Store::Folder(_) if store::is_inside(name) => Ok(path),
            Store::Folder(_) => {
                Err(Diagnostic::error(&path, "is outside the project's folder, and is not written"))
            }
            Store::Sample | Store::Imported(_) | Store::New => {
                Err(Diagnostic::error(&path, "has no project folder yet. Use Save As"))
            }
        }
    }
}

/// The nearest project folder above a file, and the file's name in it.
fn find_project(path: &Path) -> Outcome<(PathBuf, String)> {
    let search = |path: &Path| {
        // Above a `..`, the folders that a path spells are no longer its parents.
        let mut folders =
            path.ancestors().take_while(|inner| inner.file_name().is_some()).filter_map(Path::parent);
        let folder = folders.find(|folder| folder.join(PROJECT_FILE).is_file())?;
        Some((folder.to_owned(), store::name_of(path.strip_prefix(folder).ok()?)))
    };
    // The path as it was given comes first, so that messages use the designer's own words.
    search(path).or_else(|| search(&path.canonicalize().ok()?)).ok_or_else(|| {
        Diagnostic::error(
            path,
            format!("is not in a project: no folder above it has a {PROJECT_FILE}, which names its tilesets"),
        )
    })
}
