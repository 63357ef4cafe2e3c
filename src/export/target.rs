//! Writes a map for another engine, for the editor and for the command line.

use std::path::{Path, PathBuf};

use super::bake::bake;
use crate::export;
use crate::format::diagnostic::Diagnostic;
use crate::format::loaded_project::LoadedProject;
use crate::format::progress;
use crate::format::storage::project_storage::ProjectStorage;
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
    let file = loaded.storage.path_of(&target.map);
    let failed = |cause: String| Diagnostic::error(&file, format!("cannot be exported: {cause}"));
    let map = project.maps.get(&target.map).ok_or_else(|| failed("it could not be read".into()))?;
    let bundle = match target.format {
        ExportFormat::Tiled => export::to_tiled(project, map).map_err(failed)?,
        ExportFormat::Rift => export::to_rift(project, map).map_err(failed)?,
        ExportFormat::Baked => bake(
            &mut Renderer::new(gpu.map_or_else(Gpu::headless, Ok)?),
            &mut MapView::new(project, map, &mut MapCache::default()),
            &target.hours,
        )?,
    };
    progress::confirm("Writing the files")?;
    Ok((bundle.write(folder, &project.settings.name, force)?, bundle.notes))
}
