//! `lamplight script`.

use std::path::Path;

use super::import::open_native;
use super::output::{print, warn};
use crate::edit::history::workspace::Workspace;
use crate::edit::scripting::run::{self, Context};
use crate::format::storage::file::FileContents;

/// Runs a script on a map, or on a project's first map, and saves what it changed.
pub fn script(file: &Path, path: &Path) -> anyhow::Result<()> {
    let script = FileContents::read(file)?;
    let (mut loaded, named) = open_native(path)?;
    let map = loaded.load_named_or_first(named)?;
    warn(&loaded.diagnostics);
    let context = Context { map: map.clone(), ..Context::default() };
    let outcome = run::run(loaded.clone(), context, &script, |line| print(line))?;
    let mut workspace = Workspace::new(loaded, map);
    workspace.edit("Script", |transaction| run::apply(transaction, outcome))?;
    workspace.begin_save().write(None)?;
    Ok(())
}
