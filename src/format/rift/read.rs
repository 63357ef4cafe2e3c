//! Imports a Rift map, which is opened directly or through its project file.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::atlas::Atlas;
use super::project::{PROJECT_FILE, RiftProject};
use super::values::{CellListReader, Fields};
use super::{items, layers};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::storage::file::FileContents;
use crate::model::atmosphere::Look;
use crate::model::map::{Map, MapSettings};
use crate::model::space::CellRect;

/// Imports a Rift map, with the art of the nearest `rift.project.json` above it.
pub fn import_map(file: &FileContents) -> FileResult<Import> {
    let project =
        find_project(&file.path).map(|path| RiftProject::read(&FileContents::read(&path)?)).transpose()?;
    import(file, project.as_ref())
}

/// Imports the default map that a `rift.project.json` names.
pub fn import_project(file: &FileContents) -> FileResult<Import> {
    let project = RiftProject::read(file)?;
    let map = FileContents::read(&project.default_map()).map_err(|error| {
        error.with_consequence(format!("{} names it as its defaultMap", file.path.display()))
    })?;
    import(&map, Some(&project))
}

fn find_project(map: &Path) -> Option<PathBuf> {
    dunce::canonicalize(map)
        .ok()?
        .ancestors()
        .skip(1)
        .map(|folder| folder.join(PROJECT_FILE))
        .find(|path| path.is_file())
}

fn import(file: &FileContents, project: Option<&RiftProject>) -> FileResult<Import> {
    // Rift ignores any text after the root object, so the import does too.
    let json: Value = file.json_with_progress(true)?;
    let failed = |cause: String| file.error(cause);
    let root = Fields::new(&json, "the map".into()).map_err(failed)?;
    let settings = settings(&root, &file.path).map_err(failed)?;

    let mut import = Import::new(&file.path);
    import.atmosphere.look = Look::Classic;
    let atlas = Atlas::import(&mut import, &file.path, project, &settings, layers::highest_tile(&root))?;
    let mut reader = CellListReader { bounds: settings.cells(), skipped: Vec::new() };
    let mut map = Map { settings, ..Map::default() };
    layers::read(&mut reader, &root, &atlas, &mut map).map_err(failed)?;
    items::read(&mut reader, &root, &mut map, &mut |sheet| project?.sheet(&mut import, sheet))
        .map_err(failed)?;
    root.report_unread(&mut reader);
    reader.skipped.into_iter().for_each(|message| import.report(Diagnostic::warning(&file.path, message)));
    import.add_map(map)?;
    Ok(import)
}

fn settings(root: &Fields, path: &Path) -> Result<MapSettings, String> {
    let size = |key: &'static str, default: i32| match root.integer(key, default)? {
        size if size > 0 => Ok(size as u32),
        _ => Err(format!("a Rift map needs \"{key}\", a whole number above 0")),
    };
    let settings = MapSettings {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        bounds: CellRect::new(0, 0, size("width", 0)?, size("height", 0)?).into(),
        tile_width: size("tileWidth", 16)?,
        tile_height: size("tileHeight", 16)?,
        ..MapSettings::default()
    };
    settings.check_limits().map(|()| settings)
}
