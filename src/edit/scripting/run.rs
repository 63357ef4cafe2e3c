//! Runs a script in a sandbox, and applies what it changed.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, FLOAT, INT};

pub use super::host::Context;
use super::host::{Fallible, Host, register};
use super::{cells, items, maps};
use crate::edit::error::EditResult;
use crate::edit::history::edit::Edit;
use crate::edit::history::transaction::Transaction;
use crate::edit::history::workspace::Workspace;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::loaded_project::LoadedProject;
use crate::format::progress;
use crate::format::storage::file::FileContents;
use crate::model::change::Document;
use crate::model::project::Project;

/// The most bytes of text, and the most entries of lists and of maps, in one value of a script.
const TEXT_BYTES: usize = 16 << 20;
const ENTRIES: usize = 1 << 22;
/// How deep calls may nest. The usual stack of a thread has room for this many.
const CALL_DEPTH: usize = 48;
/// A script looks whether it has been cancelled after this many of its own steps.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 14;

/// The project as a script left it.
pub struct Outcome {
    project: Project,
    changed: Vec<Document>,
    /// The value of the script's last statement, if it has one.
    pub value: Option<String>,
}

/// Runs a script on a copy of a project. `print` is called with each line that the script prints.
pub fn run(
    loaded: LoadedProject,
    context: Context,
    script: &FileContents,
    print: impl Fn(&str) + 'static,
) -> FileResult<Outcome> {
    let workspace = Workspace::new(loaded, context.map.clone());
    let shared = Rc::new(RefCell::new(Host::new(workspace, context)));
    let mut engine = sandbox(print);
    register!(engine, &shared, "seed", |host, seed: INT| {
        host.random.seed(seed.cast_unsigned());
        Ok(())
    });
    register!(engine, &shared, "random", |host| Ok::<FLOAT, _>(host.random.f64()));
    [maps::register_all, cells::register_all, items::register_all]
        .iter()
        .for_each(|add| add(&mut engine, &shared));

    progress::begin("Running the script", || 0);
    let value: Dynamic = engine.eval(&script.text()?).map_err(|error| diagnostic(script, *error))?;
    let workspace = &mut shared.borrow_mut().workspace;
    workspace.end_gesture();
    Ok(Outcome {
        project: workspace.project().clone(),
        changed: workspace.edited_documents().cloned().collect(),
        value: (!value.is_unit()).then(|| value.to_string()),
    })
}

/// An engine with no way to reach files, the network or the clock. Rhai is built without its `import`.
fn sandbox(print: impl Fn(&str) + 'static) -> Engine {
    let mut engine = Engine::new();
    let print = Rc::new(print);
    let debug = print.clone();
    engine.on_print(move |text| print(text)).on_debug(move |text, _, _| debug(text));
    engine.on_progress(|steps| {
        (steps % STEPS_BETWEEN_CHECKS == 0 && progress::advance(1).is_err()).then_some(Dynamic::UNIT)
    });
    engine.set_max_string_size(TEXT_BYTES).set_max_array_size(ENTRIES).set_max_map_size(ENTRIES);
    engine.set_max_call_levels(CALL_DEPTH).set_max_expr_depths(64, 64).disable_symbol("eval");
    // A script that sleeps could not be cancelled.
    let refuse = || -> Fallible { Err("a script cannot sleep".into()) };
    engine.register_fn("sleep", move |_: INT| refuse()).register_fn("sleep", move |_: FLOAT| refuse());
    engine
}

/// An error with the line of its innermost cause.
fn diagnostic(script: &FileContents, mut error: EvalAltResult) -> Diagnostic {
    let line = error.take_position().line().unwrap_or(0);
    let found = match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => diagnostic(script, *inner),
        EvalAltResult::ErrorRuntime(thrown, _) => script.error(thrown),
        other => script.error(other),
    };
    if found.line.is_some() { found } else { found.at_line(line) }
}

/// Makes a script's changes to the project. It must not have been edited since the copy was made.
pub fn apply(transaction: &mut Transaction, Outcome { mut project, changed, .. }: Outcome) -> EditResult {
    for document in changed {
        let edit = match &document {
            Document::Map(name) => match project.maps.remove(name) {
                Some(map) if transaction.load_map(name).is_ok() => {
                    transaction.on_map(name, |transaction| transaction.write_map(|own| *own = map))?;
                    continue;
                }
                map => Edit::Map(map.map(Box::new)),
            },
            Document::Tileset(id) => Edit::Tileset(project.tilesets.remove(id).map(Box::new)),
            Document::Atmosphere(name) => Edit::Atmosphere(project.atmospheres.remove(name).map(Box::new)),
            Document::Project => Edit::Project(project.settings.clone().into()),
        };
        transaction.apply(&document, [edit]);
    }
    transaction.skip_derived_updates();
    Ok(())
}
