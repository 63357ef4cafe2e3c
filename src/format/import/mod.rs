//! The project that the Tiled, LDtk and Rift importers build, and the steps that they share.
//!
//! `roles` gives layers their roles, and `sprite_order` keeps sprites in the order that the other tool draws them.

mod roles;
mod sprite_order;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;

pub use self::roles::assign_roles;
pub use self::sprite_order::keep_sprite_order;
use super::collision;
use super::diagnostic::{Diagnostic, FileResult};
use super::storage::file::{FileContents, Fingerprint, beside, rebased};
use super::storage::project_storage;
use crate::model::art::image::Image;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::id::Id;
use crate::model::map::cell::TilesetId;
use crate::model::map::{DEFAULT_ATMOSPHERE, Map};
use crate::model::project::{Project, TilesetEntry};
use crate::model::property::SharedEnum;
use crate::model::references;
use crate::model::unknown::Unknown;

/// Images that have been read already, by the canonical paths of their files.
pub type KnownImages = BTreeMap<PathBuf, Arc<Image>>;

/// What an import knows about its source, beyond what the project holds.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// The file that defines each tileset, if that is not the file that was opened.
    pub tilesets: BTreeMap<TilesetId, PathBuf>,
    /// LDtk's id for each map, by the map's name.
    pub levels: BTreeMap<String, String>,
}

/// A project being built from another tool's files. The names of its files depend only on the source files.
pub struct Import {
    pub project: Project,
    pub atmosphere: Atmosphere,
    /// This is `None` for a format that a project cannot stay linked to.
    pub provenance: Option<Provenance>,
    pub known_images: KnownImages,
    origin: PathBuf,
    diagnostics: Vec<Diagnostic>,
    image_names: BTreeMap<PathBuf, String>,
    inputs: Vec<PathBuf>,
    first_map: Option<String>,
    notes: Vec<String>,
    has_missing_file: bool,
}

/// The result of a finished [`Import`].
pub struct ImportedProject {
    pub project: Project,
    /// The other tool's file that was opened.
    pub origin: PathBuf,
    pub diagnostics: Vec<Diagnostic>,
    /// Sentences about the collision that the import took from tiles.
    pub notes: Vec<String>,
    /// Every file that was read, apart from images.
    pub inputs: Vec<PathBuf>,
    /// The name in the project of the first map that was added.
    pub first_map: Option<String>,
    pub provenance: Option<Provenance>,
}

impl Import {
    pub fn new(origin: &Path) -> Self {
        let mut project = Project::default();
        project.settings.name = origin.file_stem().unwrap_or_default().to_string_lossy().into();
        Self {
            project,
            atmosphere: Atmosphere::standard().clone(),
            provenance: None,
            known_images: KnownImages::new(),
            origin: origin.into(),
            diagnostics: Vec::new(),
            image_names: BTreeMap::new(),
            inputs: vec![origin.into()],
            first_map: None,
            notes: Vec::new(),
            has_missing_file: false,
        }
    }

    /// Records something that was missing or could not be kept. A repeated diagnostic is dropped.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reads a file that the imported file refers to, and records it as an input.
    pub fn read(&mut self, path: &Path) -> FileResult<FileContents> {
        self.inputs.push(path.into());
        FileContents::read(path)
    }

    /// The value for a property that names a file, when `name` was written in `file`. It leads to the same file from
    /// the folder of the file that is being imported. The name of a missing file stays as it is.
    pub fn file_property(&mut self, file: &Path, name: &str) -> String {
        let folder = |file: &Path| file.parent().map(Path::to_owned).unwrap_or_default();
        let is_path = !name.is_empty() && !name.contains(':') && !name.ends_with(project_storage::MAP_SUFFIX);
        if is_path && !beside(file, name).exists() && !std::mem::replace(&mut self.has_missing_file, true) {
            let message = format!(
                "a property names the file {name}, which is missing. The paths of missing files are kept as they are"
            );
            self.report(Diagnostic::warning(file, message));
        }
        rebased(name, &folder(file), &folder(&self.origin)).unwrap_or_else(|| name.into())
    }

    /// Gives tiles and the ground the collision that the tiles declare. Call this after adding the maps.
    pub fn apply_tile_collision(&mut self) {
        self.notes = collision::apply_tiles(&mut self.project);
    }

    /// Adds an image that is embedded in `file`, and returns its name in the project.
    pub fn add_embedded_image(&mut self, file: &Path, name: &str, bytes: Vec<u8>) -> FileResult<String> {
        let image = FileContents { path: file.into(), bytes: bytes.into() }.into_image()?;
        Ok(self.add_pixels(Path::new(&format!("{}.png", name.replace(['/', '\\'], "-"))), image.pixels))
    }

    /// Copies an image into the project, and returns its name there. An unreadable image still gets a name.
    pub fn add_image(&mut self, path: &Path) -> String {
        let identity = path.canonicalize().unwrap_or_else(|_| path.into());
        if let Some(name) = self.image_names.get(&identity) {
            return name.clone();
        }
        let taken: Vec<&str> = self.image_names.values().map(String::as_str).collect();
        let name = project_storage::unique_image_name(path, &taken);
        let read = || FileContents::read(path).and_then(FileContents::into_image).map(Arc::new);
        match self.known_images.get(&identity).cloned().map_or_else(read, Ok) {
            Ok(image) => drop(self.project.images.insert(name.clone(), image)),
            Err(error) => self.report(error.with_consequence(format!(
                "Placeholders are drawn for this image until it is at {name} in the project"
            ))),
        }
        self.image_names.insert(identity, name.clone());
        name
    }

    /// Like [`Self::add_image`], but if `change` returns other pixels, the project gets those in its place.
    pub fn add_changed_image(
        &mut self,
        path: &Path,
        change: impl FnOnce(&RgbaImage) -> Option<RgbaImage>,
    ) -> String {
        let image = FileContents::read(path).and_then(FileContents::into_image);
        match image.ok().and_then(|image| change(&image.pixels)) {
            Some(pixels) => {
                self.inputs.push(path.into());
                self.add_pixels(path, pixels)
            }
            None => self.add_image(path),
        }
    }

    /// Adds a generated image as a PNG whose name is based on `named_after`, and returns its name in the
    /// project.
    pub fn add_pixels(&mut self, named_after: &Path, pixels: RgbaImage) -> String {
        let taken: Vec<&str> = self.image_names.values().map(String::as_str).collect();
        let name = project_storage::unique_image_name(&named_after.with_extension("png"), &taken);
        let identity =
            named_after.join(format!("made {:x} {}", Fingerprint::from_bytes(&pixels).0, pixels.width()));
        let name = self.image_names.entry(identity).or_insert(name).clone();
        self.project.images.insert(name.clone(), Arc::new(super::pictures::as_png(pixels)));
        name
    }

    pub fn add_tileset(&mut self, tileset: Tileset) -> FileResult<TilesetId> {
        let entries = &mut self.project.settings.tilesets;
        let id = TilesetId::try_from(entries.len() + 1).map_err(|_| {
            Diagnostic::error(&self.origin, format!("has more than {} tilesets", TilesetId::MAX))
        })?;
        let taken: Vec<&str> = entries.iter().map(|entry| entry.path.as_str()).collect();
        let path =
            project_storage::unique_name("tilesets", &tileset.name, project_storage::TILESET_SUFFIX, &taken);
        entries.push(TilesetEntry { id, path, unknown: Unknown::default() });
        self.project.tilesets.insert(id, tileset);
        Ok(id)
    }

    /// Returns the map's name in the project.
    pub fn add_map(&mut self, mut map: Map) -> FileResult<String> {
        map.check_limits().map_err(|cause| Diagnostic::error(&self.origin, cause))?;
        map.tiles.retain(|_, cells| !cells.is_empty());
        let taken: Vec<&str> = self.project.maps.keys().map(String::as_str).collect();
        let name =
            project_storage::unique_name("maps", &map.settings.name, project_storage::MAP_SUFFIX, &taken);
        self.first_map.get_or_insert_with(|| name.clone());
        self.project.maps.insert(name.clone(), map);
        Ok(name)
    }

    /// Adds the atmosphere to the project, and ends the import.
    pub fn finish(mut self) -> ImportedProject {
        self.project.atmospheres.insert(DEFAULT_ATMOSPHERE.into(), self.atmosphere);
        let mut enums = std::collections::BTreeMap::new();
        references::all_properties(&mut self.project, &mut |properties, _| {
            for own in properties.iter().filter(|own| own.is_enum() && !own.class.is_empty()) {
                enums.entry(own.class.clone()).or_insert_with(|| own.options.clone());
            }
        });
        self.project.settings.enums = enums
            .into_iter()
            .map(|(name, options)| SharedEnum { name, options, ..SharedEnum::default() })
            .collect();
        let Self { project, origin, diagnostics, notes, inputs, first_map, provenance, .. } = self;
        ImportedProject { project, origin, diagnostics, notes, inputs, first_map, provenance }
    }
}

/// The id of an imported layer or object, which is the other tool's own id if possible. If that id is 0, as
/// in old files, or is taken, the result is 2^32 plus the `index` in the file.
pub fn imported_id(id: u32, index: usize, is_taken: impl Fn(Id) -> bool) -> Id {
    Some(Id(id.into())).filter(|id| id.0 != 0 && !is_taken(*id)).unwrap_or(Id((1 << 32) + index as u64))
}
