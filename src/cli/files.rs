//! The commands that only read and write files.

use std::path::{Path, PathBuf};

use super::{Reported, print, warn};
use crate::edit::checks::{self, Problem};
use crate::edit::collision;
use crate::format::diagnostic::{Diagnostic, FileResult, Severity};
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::file::{self, FileContents};
use crate::format::storage::project_storage::{self, PROJECT_FILE, ProjectStorage};
use crate::format::{native, starter};

pub fn new(folder: &Path) -> anyhow::Result<()> {
    let absolute = std::path::absolute(folder).unwrap_or_default();
    let (mut source, map) =
        starter::new_project(&absolute.file_name().unwrap_or_default().to_string_lossy())?;
    source.save_as(folder)?;
    print(source.storage.locate(&map).display());
    Ok(())
}

pub fn import(file: &Path, folder: &Path, turns_collision: bool, force: bool) -> anyhow::Result<()> {
    let (mut source, _) = LoadedProject::open(Some(file))?;
    source.load_all();
    for map in source.project.maps.values_mut() {
        for (id, name) in collision::candidates(map)
            .into_iter()
            .map(|layer| (layer.id, layer.name.clone()))
            .collect::<Vec<_>>()
        {
            let offer = Diagnostic::warning(
                file,
                format!(
                    "layer \"{name}\" looks like collision, and is left as it is. --collision turns it into that"
                ),
            );
            if turns_collision {
                collision::convert(map, id);
            } else if !source.diagnostics.contains(&offer) {
                source.diagnostics.push(offer);
            }
        }
    }
    source.write_into(folder, force)?;
    warn(&source.diagnostics);
    source.map_names().iter().for_each(|map| print(source.storage.locate(map).display()));
    Ok(())
}

pub fn check(path: &Path, json: bool) -> anyhow::Result<()> {
    let problems = match LoadedProject::open(Some(path)) {
        Ok((mut source, map)) => {
            if map.is_none() {
                source.load_all();
            }
            checks::check(&source, source.project.maps.keys().map(String::as_str))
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

/// A file that is already canonical is not touched.
fn format_file(path: &Path) -> FileResult<()> {
    let old = FileContents::read(path)?;
    let (write, mut unmatched) = (native::canonical(&old)?, Unmatched(&old.bytes));
    if write(&mut unmatched).is_ok() && unmatched.0.is_empty() {
        return Ok(());
    }
    file::write(path, write)
}

/// The rest of some bytes. It takes only what they go on with, so a large file is never held twice.
struct Unmatched<'a>(&'a [u8]);

impl std::io::Write for Unmatched<'_> {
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
    Ok(names.iter().map(|name| store.locate(name)).collect())
}
