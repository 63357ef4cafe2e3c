//! The project that the Tiled, LDtk and Rift importers build, and the steps that they share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;

use super::diagnostic::{Diagnostic, FileResult};
use super::storage::file::{FileContents, Fingerprint};
use super::storage::project_storage;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::id::Id;
use crate::model::map::cell::TilesetId;
use crate::model::map::layer::{self, Layer, LayerKind, LayerRole};
use crate::model::map::{DEFAULT_ATMOSPHERE, Map};
use crate::model::project::{Project, TilesetEntry};
use crate::model::unknown::Unknown;

/// A project being built from another tool's files. The names of its files depend only on the source files.
pub struct Import {
    pub project: Project,
    pub atmosphere: Atmosphere,
    origin: PathBuf,
    diagnostics: Vec<Diagnostic>,
    image_names: BTreeMap<PathBuf, String>,
    inputs: Vec<PathBuf>,
    first_map: Option<String>,
}

/// The result of a finished [`Import`].
pub struct ImportedProject {
    pub project: Project,
    /// The other tool's file that was opened.
    pub origin: PathBuf,
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read, apart from images.
    pub inputs: Vec<PathBuf>,
    /// The name in the project of the first map that was added.
    pub first_map: Option<String>,
}

impl Import {
    pub fn new(origin: &Path) -> Self {
        let mut project = Project::default();
        project.settings.name = origin.file_stem().unwrap_or_default().to_string_lossy().into();
        Self {
            project,
            atmosphere: Atmosphere::standard().clone(),
            origin: origin.into(),
            diagnostics: Vec::new(),
            image_names: BTreeMap::new(),
            inputs: vec![origin.into()],
            first_map: None,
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

    /// Copies an image into the project, and returns its name there. An unreadable image still gets a name.
    pub fn add_image(&mut self, path: &Path) -> String {
        let identity = path.canonicalize().unwrap_or_else(|_| path.into());
        if let Some(name) = self.image_names.get(&identity) {
            return name.clone();
        }
        let taken: Vec<&str> = self.image_names.values().map(String::as_str).collect();
        let name = project_storage::unique_image_name(path, &taken);
        match FileContents::read(path).and_then(FileContents::into_image) {
            Ok(image) => drop(self.project.images.insert(name.clone(), Arc::new(image))),
            Err(error) => self.report(error.with_consequence(format!(
                "Placeholders are drawn for this image until it is at {name} in the project"
            ))),
        }
        self.image_names.insert(identity, name.clone());
        name
    }

    /// Adds a generated image as a PNG whose name is based on `named_after`, and returns its name in the
    /// project.
    pub fn add_pixels(&mut self, named_after: &Path, pixels: RgbaImage) -> String {
        let taken: Vec<&str> = self.image_names.values().map(String::as_str).collect();
        let name = project_storage::unique_image_name(&named_after.with_extension("png"), &taken);
        let identity = named_after.join(format!("made {:x}", Fingerprint::from_bytes(&pixels).0));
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

    pub fn add_map(&mut self, mut map: Map) -> FileResult<()> {
        map.check_limits().map_err(|cause| Diagnostic::error(&self.origin, cause))?;
        map.tiles.retain(|_, cells| !cells.is_empty());
        let taken: Vec<&str> = self.project.maps.keys().map(String::as_str).collect();
        let name =
            project_storage::unique_name("maps", &map.settings.name, project_storage::MAP_SUFFIX, &taken);
        self.first_map.get_or_insert_with(|| name.clone());
        self.project.maps.insert(name, map);
        Ok(())
    }

    /// Adds the atmosphere to the project, and ends the import.
    pub fn finish(mut self) -> ImportedProject {
        self.project.atmospheres.insert(DEFAULT_ATMOSPHERE.into(), self.atmosphere);
        let Self { project, origin, diagnostics, inputs, first_map, .. } = self;
        ImportedProject { project, origin, diagnostics, inputs, first_map }
    }
}

/// The id of an imported layer or object, which is the other tool's own id if possible. If that id is 0, as
/// in old files, or is taken, the result is 2^32 plus the `index` in the file.
pub fn imported_id(id: u32, index: usize, is_taken: impl Fn(Id) -> bool) -> Id {
    Some(Id(id.into())).filter(|id| id.0 != 0 && !is_taken(*id)).unwrap_or(Id((1 << 32) + index as u64))
}

/// Assigns layer roles, which other tools do not have. The bottom tile layer becomes ground. From the top
/// down, layers become foreground for as long as their names suggest it. The draw order does not change.
pub fn assign_roles(map: &mut Map) {
    const OVERHEAD: [&str; 4] = ["above", "over", "foreground", "top"];
    let layers = map.settings.all_layers();
    let drawn: Vec<&Layer> = layers
        .iter()
        .filter(|nested| nested.visible)
        .map(|nested| nested.layer)
        .filter(|layer| matches!(layer.kind, LayerKind::Tiles | LayerKind::Image))
        .collect();
    let is_overhead =
        |layer: &&&Layer| OVERHEAD.iter().any(|word| layer.name.to_lowercase().starts_with(word));
    let overhead: Vec<Id> =
        drawn.iter().skip(1).rev().take_while(is_overhead).map(|layer| layer.id).collect();
    let ground = drawn.iter().find(|layer| layer.kind == LayerKind::Tiles).map(|layer| layer.id);
    layer::for_each_mut(&mut map.settings.layers, &mut |layer| {
        if overhead.contains(&layer.id) {
            layer.role = LayerRole::Foreground;
        } else if ground == Some(layer.id) {
            layer.role = LayerRole::Ground;
        }
    });
}
