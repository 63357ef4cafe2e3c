//! Lamplight's own files. `docs/format.md` describes them.

mod cells;
mod chunk;
mod layout;
mod map;
mod rows;
#[cfg(all(test, feature = "editor"))]
mod tests;
mod top_level;

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::map::read_map;
use super::diagnostic::FileResult;
use super::kind::FileKind;
use super::storage::file::FileContents;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::change::Document;
use crate::model::map::check_tile_size;
use crate::model::project::{Project, ProjectSettings};

/// The version that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;

/// The `type` of a native file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DocumentType {
    #[serde(rename = "lamplight-project")]
    Project,
    #[serde(rename = "lamplight-map")]
    Map,
    #[serde(rename = "lamplight-tileset")]
    Tileset,
    #[serde(rename = "lamplight-atmosphere")]
    Atmosphere,
}

impl DocumentType {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::Map => "map",
            Self::Tileset => "tileset",
            Self::Atmosphere => "atmosphere",
        }
    }
}

/// Why a file's `formatVersion` cannot be read, if it cannot.
pub fn check_version(version: Option<&Value>) -> Result<(), String> {
    let Some(version) = version else {
        return Err("has no formatVersion".into());
    };
    match version.as_f64() {
        Some(number) if number == f64::from(FORMAT_VERSION) => Ok(()),
        Some(number) if number > f64::from(FORMAT_VERSION) => Err(format!(
            "has formatVersion {version}, which is newer than this Lamplight's {FORMAT_VERSION}. Update Lamplight to open it"
        )),
        _ => Err(format!("has formatVersion {version}, which no Lamplight wrote")),
    }
}

/// Reads a file that has no chunks.
pub fn read_settings<T: DeserializeOwned>(file: &FileContents) -> FileResult<T> {
    top_level::read(file, None::<&mut ()>)
}

pub fn read_project(file: &FileContents) -> FileResult<ProjectSettings> {
    let settings: ProjectSettings = read_settings(file)?;
    let (mut ids, mut paths) = (BTreeSet::from([0]), BTreeSet::new());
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

/// Refuses a native file that does not load.
pub fn verify(file: &FileContents) -> FileResult<()> {
    match FileKind::of(file)? {
        FileKind::Native(DocumentType::Project) => read_project(file).map(drop),
        FileKind::Native(DocumentType::Tileset) => read_tileset(file).map(drop),
        FileKind::Native(DocumentType::Atmosphere) => read_settings::<Atmosphere>(file).map(drop),
        _ => read_map(file).map(drop),
    }
}

/// Writes a document, as often as it is asked.
pub type Writer = Box<dyn Fn(&mut dyn Write) -> io::Result<()>>;

/// What writes any native file as saving would. It needs none of the project's other files.
pub fn canonical(file: &FileContents) -> FileResult<Writer> {
    fn of<T: serde::Serialize + 'static>(kind: DocumentType, settings: T) -> Writer {
        Box::new(move |out| write_settings(kind, &settings, out))
    }
    let FileKind::Native(kind) = FileKind::of(file)? else {
        return Err(file.error(
            "is another tool's map, and is left as it is. Use `lamplight import` to make a project of it",
        ));
    };
    Ok(match kind {
        DocumentType::Project => of(kind, read_project(file)?),
        DocumentType::Map => {
            let map = read_map(file)?;
            Box::new(move |out| map::write_map(&map, out))
        }
        DocumentType::Tileset => of(kind, read_tileset(file)?),
        DocumentType::Atmosphere => of(kind, read_settings::<Atmosphere>(file)?),
    })
}
