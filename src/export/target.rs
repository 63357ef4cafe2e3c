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
use crate::render::renderer::{Renderer, Subject};
use crate::world::cache::map_cache::MapCache;

/// Where a target's folder is. It starts at the project's, if that has one.
pub fn folder_of(source: &LoadedProject, target: &ExportTarget) -> PathBuf {
    if matches!(source.storage, ProjectStorage::Folder(_)) {
        source.storage.locate(&target.folder)
    } else {
        target.folder.clone().into()
    }
}

/// It gives the path of the file to open, and what the format cannot hold. Only baking needs a device.
pub fn write(
    source: &LoadedProject,
    target: &ExportTarget,
    (folder, force): (&Path, bool),
    gpu: Option<Gpu>,
) -> anyhow::Result<(PathBuf, Vec<String>)> {
    let (project, file) = (&source.project, source.storage.locate(&target.map));
    let failed = |cause: String| Diagnostic::error(&file, format!("cannot be exported: {cause}"));
    let map = project.maps.get(&target.map).ok_or_else(|| failed("it could not be read".into()))?;
    let bundle = match target.format {
        ExportFormat::Tiled => export::to_tiled(project, map).map_err(failed)?,
        ExportFormat::Rift => export::to_rift(project, map).map_err(failed)?,
        ExportFormat::Baked => bake(
            &mut Renderer::new(gpu.map_or_else(Gpu::headless, Ok)?),
            &mut Subject { project, map, cache: &mut MapCache::default() },
            &target.hours,
        )?,
    };
    progress::confirm("Writing the files")?;
    Ok((bundle.write(folder, &project.settings.name, force)?, bundle.notes))
}
