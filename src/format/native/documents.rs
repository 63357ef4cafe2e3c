//! Reads, writes and verifies each type of native file.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::header::DocumentType;
use super::map::{self, read_map};
use super::top_level;
use crate::format::diagnostic::FileResult;
use crate::format::kind::FileKind;
use crate::format::storage::file::FileContents;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::change::Document;
use crate::model::map::check_tile_size;
use crate::model::project::{Project, ProjectSettings};

/// Reads a file that has no chunks.
pub fn read_settings<T: DeserializeOwned>(file: &FileContents) -> FileResult<T> {
    top_level::read(file, None::<&mut ()>)
}

pub fn read_project(file: &FileContents) -> FileResult<ProjectSettings> {
    let settings: ProjectSettings = read_settings(file)?;
    let mut ids = BTreeSet::from([0]);
    let mut paths = BTreeSet::new();
    match settings.tilesets.iter().find(|entry| !ids.insert(entry.id) || !paths.insert(&entry.path)) {
        Some(entry) => Err(file.error(format!(
            "tileset {} ({}) needs an id above 0 and a path of its own",
            entry.id, entry.path
        ))),
        None => Ok(settings),
    }
}

pub fn read_tileset(file: &FileContents) -> FileResult<Tileset> {
    let tileset: Tileset = read_settings(file)?;
    check_tile_size([tileset.tile_width, tileset.tile_height]).map_err(|cause| file.error(cause))?;
    Ok(tileset)
}

/// Writes a file that has no chunks.
pub fn write_settings<T: Serialize>(kind: DocumentType, settings: &T, out: &mut dyn Write) -> io::Result<()> {
    top_level::write_open(kind, settings, out)?;
    out.write_all(b"\n}\n")
}

/// Writes one of a project's documents.
pub fn write_document(project: &Project, document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let written = match document {
        Document::Map(name) => project.maps.get(name).map(|map| map::write_map(map, out)),
        Document::Tileset(id) => {
            project.tilesets.get(id).map(|tileset| write_settings(DocumentType::Tileset, tileset, out))
        }
        Document::Atmosphere(name) => project
            .atmospheres
            .get(name)
            .map(|atmosphere| write_settings(DocumentType::Atmosphere, atmosphere, out)),
        Document::Project => Some(write_settings(DocumentType::Project, &project.settings, out)),
    };
    written.unwrap_or_else(|| Err(io::Error::other("the document is not loaded")))
}

/// Fails if a native file would not load.
pub fn verify(file: &FileContents) -> FileResult<()> {
    match FileKind::detect(file)? {
        FileKind::Native(DocumentType::Project) => read_project(file).map(drop),
        FileKind::Native(DocumentType::Tileset) => read_tileset(file).map(drop),
        FileKind::Native(DocumentType::Atmosphere) => read_settings::<Atmosphere>(file).map(drop),
        _ => read_map(file).map(drop),
    }
}

/// A function that writes one document, and can be called more than once.
pub type Writer = Box<dyn Fn(&mut dyn Write) -> io::Result<()>>;

/// Parses any native file, and returns a function that writes it as a save would. No other file of the
/// project is needed.
pub fn canonical(file: &FileContents) -> FileResult<Writer> {
    fn settings_writer<T: Serialize + 'static>(kind: DocumentType, settings: T) -> Writer {
        Box::new(move |out| write_settings(kind, &settings, out))
    }
    let FileKind::Native(kind) = FileKind::detect(file)? else {
        return Err(file.error(
            "is another tool's map, and is left as it is. Use `lamplight import` to make a project of it",
        ));
    };
    Ok(match kind {
        DocumentType::Project => settings_writer(kind, read_project(file)?),
        DocumentType::Map => {
            let map = read_map(file)?;
            Box::new(move |out| map::write_map(&map, out))
        }
        DocumentType::Tileset => settings_writer(kind, read_tileset(file)?),
        DocumentType::Atmosphere => settings_writer(kind, read_settings::<Atmosphere>(file)?),
    })
}
