//! Writes a map for another engine, for the editor and for the command line.

use std::path::{Path, PathBuf};

use super::bake::bake;
use crate::export;
use crate::format::diagnostic::Diagnostic;
use crate::format::loaded_project::LoadedProject;
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::format::storage::export_record::{Export, ExportRecord};
use crate::format::storage::file;
use crate::format::storage::project_storage::ProjectStorage;
use crate::format::storage::project_storage::{self, MAP_SUFFIX};
use crate::model::export::{ExportFormat, ExportTarget};
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::runtime::map_view::MapView;
use crate::world::cache::map_cache::MapCache;

/// The folder that a target is written to. The path is relative to the project's folder, if the project has one.
pub fn folder_of(loaded: &LoadedProject, target: &ExportTarget) -> PathBuf {
    if matches!(loaded.storage, ProjectStorage::Folder(_)) {
        loaded.storage.path_of(&target.folder)
    } else {
        target.folder.clone().into()
    }
}

/// Writes the export. Returns the path of its main file, and notes on what the format cannot hold. Only
/// baking uses `gpu`.
pub fn write(
    loaded: &LoadedProject,
    target: &ExportTarget,
    (folder, force): (&Path, bool),
    gpu: Option<Gpu>,
) -> anyhow::Result<(PathBuf, Vec<String>)> {
    let project = &loaded.project;
    let path = loaded.storage.path_of(&target.map);
    let failed = |cause: String| Diagnostic::error(&path, format!("cannot be exported: {cause}"));
    let map = project.maps.get(&target.map).ok_or_else(|| failed("it could not be read".into()))?;
    let mut exports = ExportRecord::read(folder, &project.settings.name).exports;
    // The names that a deleted or renamed map had are free again.
    exports.retain(|export| {
        project.maps.contains_key(&export.map) || loaded.storage.path_of(&export.map).is_file()
    });
    let bundle =
        Bundle::new(Export { map: target.map.clone(), format: target.format, ..Export::default() }, exports);
    let bundle = match target.format {
        ExportFormat::Tiled => export::fill_for_tiled(project, map, bundle).map_err(failed)?,
        ExportFormat::Rift => export::fill_for_rift(project, map, bundle, folder).map_err(failed)?,
        ExportFormat::Baked => bake(
            &mut Renderer::new(gpu.map_or_else(Gpu::headless, Ok)?),
            &mut MapView::new(project, map, &mut MapCache::default()),
            &target.hours,
            bundle,
        )?,
    };
    if bundle.has_clash() {
        let stem = target.map.rsplit('/').next().unwrap_or_default().trim_end_matches(MAP_SUFFIX);
        let own = folder.join(project_storage::unique_name(".", stem, "", &[]).trim_start_matches("./"));
        file::inside(folder, &own.file_name().unwrap_or_default().to_string_lossy())?;
        let (path, mut notes) = write(loaded, target, (&own, force), None)?;
        notes.push("a Rift project has one set of tilesets, and another map in the folder needs a different set. This map has a folder of its own".into());
        return Ok((path, notes));
    }
    progress::confirm("Writing the files")?;
    Ok((bundle.write(folder, &project.settings.name, force)?, bundle.notes))
}
