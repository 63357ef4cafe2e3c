//! The commands that only read and write files: `new`, `check` and `fmt`.

use std::path::{Path, PathBuf};

use super::output::{Reported, print};
use crate::edit::checks::{self, Problem};
use crate::format::diagnostic::{FileResult, Severity};
use crate::format::loaded_project::LoadedProject;
use crate::format::native::NativeFile;
use crate::format::storage::file::{self, FileContents};
use crate::format::storage::project_storage::{self, PROJECT_FILE, ProjectStorage};
use crate::format::{native, starter};

pub fn new(folder: &Path) -> anyhow::Result<()> {
    let absolute = std::path::absolute(folder).unwrap_or_default();
    let (mut loaded, map) =
        starter::new_project(&absolute.file_name().unwrap_or_default().to_string_lossy())?;
    loaded.save_as(folder)?;
    print(loaded.storage.path_of(&map).display());
    Ok(())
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
    let content = NativeFile::read(&FileContents::read(path)?)?;
    if file::holds(path, |out| content.write(out)) {
        Ok(())
    } else {
        file::write(path, |out| content.write(out))
    }
}

fn native_files(folder: &Path) -> FileResult<Vec<PathBuf>> {
    let store = ProjectStorage::Folder(folder.into());
    let project = store.read(PROJECT_FILE)?;
    NativeFile::read(&project)?;
    let tilesets = native::read_project(&project)?
        .tilesets
        .into_iter()
        .map(|entry| entry.path)
        .filter(|name| project_storage::is_inside(name));
    let by_suffix = store.names_ending(&[
        project_storage::MAP_SUFFIX,
        project_storage::PREFAB_SUFFIX,
        project_storage::RULES_SUFFIX,
        project_storage::SOURCE_SUFFIX,
        project_storage::STAMP_SUFFIX,
        project_storage::TILESET_SUFFIX,
        project_storage::ATMOSPHERE_SUFFIX,
    ]);
    let names: std::collections::BTreeSet<String> =
        tilesets.chain(by_suffix).chain([PROJECT_FILE.into()]).collect();
    Ok(names.iter().map(|name| store.path_of(name)).collect())
}
