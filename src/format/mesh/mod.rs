//! Reads 3D models: glTF and GLB in `gltf`, and MagicaVoxel's files in `vox`. `links` finds the files that a model names.
//!
//! The folder may use `storage`, and the image decoder.

mod accessors;
mod gltf;
mod greedy;
mod links;
mod materials;
mod nodes;
mod primitives;
#[cfg(all(test, feature = "editor"))]
pub mod tests;
mod vox;

use std::path::Path;

use self::links::Links;
use super::diagnostic::{Diagnostic, FileResult};
use super::storage::file::FileContents;
use super::storage::project_storage::{self, ProjectStorage};
use crate::model::mesh::asset::{self, Model};

/// Reads a model from anywhere on the disk.
pub fn read_file(path: &Path) -> FileResult<Model> {
    let mut links = Links::beside(path);
    let file = links.read_model(path)?;
    parse(file, links)
}

/// Reads one of a project's models.
pub fn read(storage: &ProjectStorage, name: &str) -> FileResult<Model> {
    let path = storage.path_of(name);
    match storage {
        _ if !project_storage::is_inside(name) => {
            Err(Diagnostic::error(&path, "is outside the project's folder. Import it"))
        }
        ProjectStorage::Folder(_) => read_file(&path),
        _ => parse(
            storage.read(name)?,
            Links::from_source(|link| storage.read(&asset::linked_name(name, link))),
        ),
    }
}

fn parse(file: FileContents, mut links: Links) -> FileResult<Model> {
    let mut warnings = Vec::new();
    let is_vox = file.path.extension().is_some_and(|own| own.eq_ignore_ascii_case("vox"));
    let mesh = if is_vox {
        vox::read(&file.bytes).map_err(|cause| file.error(cause))?
    } else {
        gltf::read(&file, &mut links, &mut warnings)?
    };
    warnings.sort();
    warnings.dedup();
    Ok(Model { mesh, file: file.bytes.into_owned(), links: links.read, origin: file.path, warnings })
}
