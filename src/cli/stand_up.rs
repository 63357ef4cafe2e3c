//! `lamplight stand-up`, and the `--stand-up` option of the other commands.

use std::path::Path;

use super::output::{print, warn};
use crate::edit::history::workspace::Workspace;
use crate::edit::inference::stand_up::{self, Scope};
use crate::edit::operations::exchange::stand_up::apply;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::project_storage::ProjectStorage;
use crate::runtime::level::Level;

/// Stands up a project, or one of its maps, and saves it.
pub fn in_place(path: &Path) -> anyhow::Result<()> {
    let (loaded, named) = LoadedProject::open(Some(path))?;
    anyhow::ensure!(
        matches!(loaded.storage, ProjectStorage::Folder(_)),
        "{0}: is another tool's map, which Lamplight does not change. Run: lamplight import \"{0}\" --stand-up -o DIR",
        path.display()
    );
    let maps = named.map_or_else(|| loaded.map_names(), |name| vec![name]);
    let mut workspace = Workspace::new(loaded, String::new());
    run(&mut workspace, maps.clone())?;
    warn(&workspace.loaded().diagnostics);
    workspace.begin_save().write(None)?;
    maps.iter().for_each(|map| print(workspace.loaded().storage.path_of(map).display()));
    Ok(())
}

/// Stands up all of a project's maps in memory.
pub fn in_memory(loaded: LoadedProject) -> anyhow::Result<LoadedProject> {
    let maps = loaded.map_names();
    let mut workspace = Workspace::new(loaded, String::new());
    run(&mut workspace, maps)?;
    Ok(workspace.into_loaded())
}

/// Opens a map, or the sample, and stands it up if that is asked for.
pub fn open_level(path: Option<&Path>, stands_up: bool) -> anyhow::Result<Level> {
    let (mut loaded, map) = LoadedProject::open_map(path)?;
    if stands_up {
        loaded = in_memory(loaded)?;
    }
    warn(&loaded.diagnostics);
    Ok(Level::new(loaded, map))
}

/// Stands up some maps, with all the others as evidence, and says what was done to each.
pub fn run(workspace: &mut Workspace, maps: Vec<String>) -> anyhow::Result<()> {
    workspace.load_all();
    let outcome = stand_up::stand_up(workspace.project(), &Scope::Maps(maps))?;
    for (map, report) in workspace.edit("Stand Up", |transaction| apply(transaction, outcome))? {
        eprintln!("stand-up: {map}: {report}");
    }
    Ok(())
}
