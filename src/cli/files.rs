//! The commands that only read and write files: `new`, `import`, `check` and `fmt`.

use std::path::{Path, PathBuf};

use super::output::{Reported, print, warn};
use crate::edit::checks::{self, Problem};
use crate::edit::history::workspace::Workspace;
use crate::edit::inference::collision;
use crate::edit::operations::ground;
use crate::format::diagnostic::{Diagnostic, FileResult, Severity};
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::file::{self, FileContents};
use crate::format::storage::project_storage::{self, PROJECT_FILE, ProjectStorage};
use crate::format::{native, starter};
use crate::model::id::Id;
use crate::model::project::Project;

pub fn new(folder: &Path) -> anyhow::Result<()> {
    let absolute = std::path::absolute(folder).unwrap_or_default();
    let (mut loaded, map) =
        starter::new_project(&absolute.file_name().unwrap_or_default().to_string_lossy())?;
    loaded.save_as(folder)?;
    print(loaded.storage.path_of(&map).display());
    Ok(())
}

pub fn import(file: &Path, folder: &Path, turns_collision: bool, force: bool) -> anyhow::Result<()> {
    let (mut loaded, _) = LoadedProject::open(Some(file))?;
    loaded.load_all();
    let candidates = collision_candidates(&loaded.project);
    if turns_collision {
        let mut workspace = Workspace::new(loaded, String::new());
        for (map, layer, _) in candidates {
            workspace.set_active_map(map);
            workspace.edit("Turn into collision", |transaction| {
                ground::collision_from_layer(transaction, layer)
            })?;
        }
        loaded = workspace.into_loaded();
    } else {
        for (.., name) in candidates {
            let advice = format!(
                "layer \"{name}\" looks like collision, and is left as it is. --collision turns it into that"
            );
            let offer = Diagnostic::warning(file, advice);
            if !loaded.diagnostics.contains(&offer) {
                loaded.diagnostics.push(offer);
            }
        }
    }
    loaded.save_into(folder, force)?;
    warn(&loaded.diagnostics);
    loaded.map_names().iter().for_each(|map| print(loaded.storage.path_of(map).display()));
    Ok(())
}

/// The map, the id and the name of each layer that looks like collision.
fn collision_candidates(project: &Project) -> Vec<(String, Id, String)> {
    let layers = project
        .maps
        .iter()
        .flat_map(|(name, map)| collision::candidates(map).into_iter().map(move |layer| (name, layer)));
    layers.map(|(map, layer)| (map.clone(), layer.id, layer.name.clone())).collect()
}

pub fn check(path: &Path, json: bool) -> anyhow::Result<()> {
    let problems = match LoadedProject::open(Some(path)) {
        Ok((mut loaded, map)) => {
            if map.is_none() {
                loaded.load_all();
            }
            checks::check(&loaded, loaded.project.maps.keys().map(String::as_str))
        }
        Err(diagnostic) => vec![Problem { diagnostic, cell: None }],
    };
    let errors = problems.iter().filter(|problem| problem.diagnostic.severity == Severity::Error).count();
    if json {
        let report =
            serde_json::json!({"errors": errors, "warnings": problems.len() - errors, "problems": problems});
        print(format_args!("{report:#}"));
    } else if problems.is_empty() {
        print(format_args!("{}: no problems", path.display()));
    } else {
        for Problem { diagnostic, .. } in &problems {
            eprintln!(
                "{}: {diagnostic}",
                if diagnostic.severity == Severity::Error { "error" } else { "warning" }
            );
        }
    }
    if errors == 0 { Ok(()) } else { Err(Reported.into()) }
}

pub fn format(path: &Path) -> anyhow::Result<()> {
    let files = if path.is_dir() { native_files(path)? } else { vec![path.into()] };
    let failures: Vec<_> = files.iter().filter_map(|file| format_file(file).err()).collect();
    failures.iter().for_each(|failure| eprintln!("error: {failure}"));
    if failures.is_empty() { Ok(()) } else { Err(Reported.into()) }
}

/// Rewrites a file in canonical form. A file that is already canonical is not touched.
fn format_file(path: &Path) -> FileResult<()> {
    let old = FileContents::read(path)?;
    let (write, mut comparer) = (native::canonical(&old)?, ComparingWriter(&old.bytes));
    if write(&mut comparer).is_ok() && comparer.0.is_empty() {
        return Ok(());
    }
    file::write(path, write)
}

/// A writer that compares its input with the expected bytes, and fails at the first difference. It holds the bytes
/// that are not matched yet. Comparing as a stream keeps a second copy of a large file out of memory.
struct ComparingWriter<'a>(&'a [u8]);

impl std::io::Write for ComparingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0 = self.0.strip_prefix(bytes).ok_or(std::io::ErrorKind::InvalidData)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

fn native_files(folder: &Path) -> FileResult<Vec<PathBuf>> {
    let store = ProjectStorage::Folder(folder.into());
    let project = store.read(PROJECT_FILE)?;
    native::canonical(&project).map(drop)?;
    let tilesets = native::read_project(&project)?
        .tilesets
        .into_iter()
        .map(|entry| entry.path)
        .filter(|name| project_storage::is_inside(name));
    let by_suffix = store.names_ending(&[
        project_storage::MAP_SUFFIX,
        project_storage::PREFAB_SUFFIX,
        project_storage::STAMP_SUFFIX,
        project_storage::TILESET_SUFFIX,
        project_storage::ATMOSPHERE_SUFFIX,
    ]);
    let names: std::collections::BTreeSet<String> =
        tilesets.chain(by_suffix).chain([PROJECT_FILE.into()]).collect();
    Ok(names.iter().map(|name| store.path_of(name)).collect())
}
