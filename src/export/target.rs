//! Writes a map for another engine, for the editor and for the command line.

use super::{for_tiled, gltf, godot, web};
use crate::model::map::Map;
use std::path::{Path, PathBuf};

use super::bake::bake;
use crate::export;
use crate::format::diagnostic::Diagnostic;
use crate::format::loaded_project::LoadedProject;
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::format::storage::export_record::ExportRecord;
use crate::format::storage::file;
use crate::format::storage::project_storage::{self, MAP_SUFFIX, ProjectStorage};
use crate::format::tiled::WriteOptions;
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

/// Writes the export. Returns the paths of its main files, and notes on what the format cannot hold. The maps must have
/// been loaded. Baking, and the exports for Godot and the web, draw with `gpu`.
pub fn write(
    loaded: &LoadedProject,
    target: &ExportTarget,
    (folder, force): (&Path, bool),
    gpu: Option<Gpu>,
) -> anyhow::Result<(Vec<PathBuf>, Vec<String>)> {
    let project = &loaded.project;
    let failed = |name: &str, cause: String| {
        Diagnostic::error(&loaded.storage.path_of(name), format!("cannot be exported: {cause}"))
    };
    let names = if target.all_maps && target.format.takes_all_maps() {
        loaded.map_names()
    } else {
        vec![target.map.clone()]
    };
    let (names, unread): (Vec<String>, _) =
        names.into_iter().partition(|name| project.maps.contains_key(name));
    let map = names
        .first()
        .map(|name| &project.maps[name])
        .ok_or_else(|| failed(&target.map, "it could not be read".into()))?;
    let mut exports = ExportRecord::read(folder, &project.settings.name).exports;
    // The names that a deleted or renamed map had are free again.
    exports.retain(|export| {
        project.maps.contains_key(&export.map) || loaded.storage.path_of(&export.map).is_file()
    });
    let mut bundle = Bundle::new(&names, target.format, exports);
    unread.iter().for_each(|name| bundle.note(format!("{name} could not be read, and is left out")));
    let each_map = |mut bundle: Bundle,
                    suffix: &str,
                    fill: &mut dyn FnMut(&Map, &mut Bundle) -> anyhow::Result<()>| {
        // Every map gets its file's name first, so that doors can lead to it.
        for name in &names {
            bundle.switch_to(name);
            bundle.main_file(&project.maps[name].settings.name, suffix);
        }
        for name in &names {
            bundle.switch_to(name);
            fill(&project.maps[name], &mut bundle).map_err(|cause| {
                if cause.is::<progress::Cancelled>() { cause } else { failed(name, cause.to_string()).into() }
            })?;
        }
        bundle.switch_to(&target.map);
        anyhow::Ok(bundle)
    };
    let bundle = match target.format {
        ExportFormat::Tiled | ExportFormat::Tmx => {
            let options = WriteOptions {
                is_xml: target.format == ExportFormat::Tmx,
                embeds_tilesets: target.embed_tilesets,
            };
            let folders = loaded.storage.folder().map(|own| [own, folder]);
            each_map(bundle, options.map_suffix(), &mut |map, bundle| {
                for_tiled::fill(project, map, options, folders, bundle).map_err(anyhow::Error::msg)
            })?
        }
        ExportFormat::Gltf => {
            each_map(bundle, gltf::SUFFIX, &mut |map, bundle| gltf::fill(project, map, bundle))?
        }
        ExportFormat::Godot => {
            let mut exporter =
                godot::Exporter::new(project, folder, &target.hours, gpu.map_or_else(Gpu::headless, Ok)?);
            each_map(bundle, godot::SUFFIX, &mut |map, bundle| exporter.fill(map, bundle))?
        }
        ExportFormat::Web => {
            let site = web::Site::new(loaded, target, gpu)?;
            bundle.switch_to(&target.map);
            bundle.set_main_file(web::PAGE);
            site.files.into_iter().for_each(|(name, bytes)| bundle.put(&name, bytes));
            bundle.notes.extend(site.notes);
            bundle
        }
        ExportFormat::Rift => {
            export::fill_for_rift(project, map, bundle, folder).map_err(|cause| failed(&target.map, cause))?
        }
        ExportFormat::Baked => bake(
            &mut Renderer::new(gpu.map_or_else(Gpu::headless, Ok)?),
            &mut MapView { saves_memory: true, ..MapView::new(project, map, &mut MapCache::default()) },
            &target.hours,
            bundle,
        )?,
    };
    if bundle.has_clash() {
        let stem = target.map.rsplit('/').next().unwrap_or_default().trim_end_matches(MAP_SUFFIX);
        let own = folder.join(project_storage::unique_name(".", stem, "", &[]).trim_start_matches("./"));
        file::inside(folder, &own.file_name().unwrap_or_default().to_string_lossy())?;
        let (paths, mut notes) = write(loaded, target, (&own, force), None)?;
        notes.push("a Rift project has one set of tilesets, and another map in the folder needs a different set. This map has a folder of its own".into());
        return Ok((paths, notes));
    }
    progress::confirm("Writing the files")?;
    Ok((bundle.write(folder, &project.settings.name, force)?, bundle.notes))
}
