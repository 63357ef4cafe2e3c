//! Reads, writes and verifies each type of native file.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::header::DocumentType;
use super::map::{self, read_map};
use super::top_level;
use super::top_level::NoContents;
use crate::format::diagnostic::FileResult;
use crate::format::kind::FileKind;
use crate::format::storage::file::FileContents;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::change::Document;
use crate::model::map::Map;
use crate::model::map::check_tile_size;
use crate::model::project::{Project, ProjectSettings};
use crate::model::unknown::Unknown;

/// Reads a file that has no cells.
pub fn read_settings<T: DeserializeOwned>(file: &FileContents) -> FileResult<T> {
    top_level::read(file, &mut NoContents)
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
    let mut tileset: Tileset = read_settings(file)?;
    tileset.assign_body_ids();
    check_tile_size([tileset.tile_width, tileset.tile_height]).map_err(|cause| file.error(cause))?;
    Ok(tileset)
}

/// Writes a file that has no cells.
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

/// The content of any native file. Reading one needs no other file of the project.
#[derive(Clone, Debug, PartialEq)]
pub enum NativeFile {
    Project(Box<ProjectSettings>),
    Map(Box<Map>),
    Tileset(Box<Tileset>),
    Atmosphere(Box<Atmosphere>),
}

impl NativeFile {
    pub fn read(file: &FileContents) -> FileResult<Self> {
        let FileKind::Native(kind, _) = FileKind::detect(file)? else {
            return Err(file.error(
                "is another tool's map, and is left as it is. Use `lamplight import` to make a project of it",
            ));
        };
        Ok(match kind {
            DocumentType::Project => Self::Project(read_project(file)?.into()),
            DocumentType::Map => Self::Map(read_map(file)?.into()),
            DocumentType::Tileset => Self::Tileset(read_tileset(file)?.into()),
            DocumentType::Atmosphere => Self::Atmosphere(read_settings(file)?),
        })
    }

    /// The unknown keys of the file's outermost object.
    pub fn unknown_mut(&mut self) -> &mut Unknown {
        match self {
            Self::Project(settings) => &mut settings.unknown,
            Self::Map(map) => &mut map.settings.unknown,
            Self::Tileset(tileset) => &mut tileset.unknown,
            Self::Atmosphere(atmosphere) => &mut atmosphere.unknown,
        }
    }

    /// Writes the file as a save would.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Project(settings) => write_settings(DocumentType::Project, settings, out),
            Self::Map(map) => map::write_map(map, out),
            Self::Tileset(tileset) => write_settings(DocumentType::Tileset, tileset, out),
            Self::Atmosphere(atmosphere) => write_settings(DocumentType::Atmosphere, atmosphere, out),
        }
    }
}
