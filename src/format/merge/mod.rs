//! Three-way merges of Lamplight's own files, cell by cell and item by item.
//!
//! `json` merges settings, `map` merges maps with the help of `cells` and `layers`, and `conflict` records what both
//! sides changed. `git` sets the merge up as a git merge driver. The folder uses `model`, `native` and `storage`.

pub mod cells;
pub mod conflict;
pub mod git;
mod json;
mod layers;
mod map;
mod order;
pub mod resolve;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::conflict::Conflict;
use super::native::NativeFile;
use crate::format::numbers::as_json;
use crate::model::project::ProjectSettings;

/// Merges two versions of a file, and returns the result with the conflicts that it holds. `base` is their common
/// ancestor, and is `None` if both sides created the file.
pub fn merge(
    base: Option<NativeFile>,
    mut ours: NativeFile,
    mut theirs: NativeFile,
) -> Result<(NativeFile, Vec<Conflict>), String> {
    use NativeFile::{Atmosphere, Map, Project, Tileset};
    let has_base = base.is_some();
    let mut base = base.unwrap_or_else(|| ours.clone());
    let [in_base, in_ours, in_theirs] =
        [&mut base, &mut ours, &mut theirs].map(|file| conflict::take(file.unknown_mut()));
    let mut conflicts = conflict::still_open(if has_base { &in_base } else { &[] }, in_ours, in_theirs);
    let found = &mut conflicts;
    let mut merged = match (base, ours, theirs) {
        (Map(base), Map(ours), Map(theirs)) => {
            Map(map::merge(has_base.then_some(*base), *ours, *theirs, found)?.into())
        }
        (Tileset(base), Tileset(ours), Tileset(theirs)) => {
            Tileset(settings(has_base.then_some(base), ours, theirs, found)?)
        }
        (Atmosphere(base), Atmosphere(ours), Atmosphere(theirs)) => {
            Atmosphere(settings(has_base.then_some(base), ours, theirs, found)?)
        }
        (Project(base), Project(ours), Project(theirs)) => {
            Project(check_tilesets(settings(has_base.then_some(*base), *ours, *theirs, found)?)?.into())
        }
        _ => return Err("the versions are different kinds of file".into()),
    };
    conflict::store(merged.unknown_mut(), &conflicts);
    Ok((merged, conflicts))
}

/// Merges three versions of a tileset, an atmosphere or a project's settings.
pub fn settings<T: Serialize + DeserializeOwned>(
    base: Option<T>,
    ours: T,
    theirs: T,
    conflicts: &mut Vec<Conflict>,
) -> Result<T, String> {
    let base = base.as_ref().map(as_json).unwrap_or_default();
    json::into(json::merge_objects([&base, &as_json(&ours), &as_json(&theirs)], &[], conflicts))
}

fn check_tilesets(project: ProjectSettings) -> Result<ProjectSettings, String> {
    let mut paths = std::collections::BTreeSet::new();
    match project.tilesets.iter().find(|entry| !paths.insert(&entry.path)) {
        Some(entry) => {
            Err(format!("both sides added {} under different ids. Rename it on one side", entry.path))
        }
        None => Ok(project),
    }
}
