//! Imports files into the open project, and syncs its maps with the files that they came from.

use std::path::PathBuf;

use super::state::EditorState;
use crate::edit::operations::exchange::import::{self, Mode};
use crate::editor::commands::request::{JobOutput, Request};
use crate::editor::commands::tab::Tab;
use crate::format::merge::conflict;
use crate::format::sources::reading::{self, Imports};

/// What started an import.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Import,
    Sync,
    Watcher,
}

impl EditorState {
    pub(super) fn import_files(&mut self, paths: Vec<PathBuf>) {
        self.start_job("Importing".into(), true, move || {
            Ok(JobOutput::Imported(reading::read(&paths)?, Mode::Add))
        });
    }

    pub(super) fn sync_project(&mut self) {
        let mut loaded = self.session.workspace.loaded().clone();
        self.start_job("Reading the sources".into(), true, move || {
            loaded.load_all();
            Ok(JobOutput::Imported(
                reading::read_again(&loaded, &Vec::from_iter(loaded.project.maps.keys().cloned()), true)?,
                Mode::Sync,
            ))
        });
    }

    /// Syncs the maps whose sources the watcher has seen change, once those have been read.
    pub(super) fn sync_changed_sources(&mut self, context: &egui::Context) {
        if let Some(imports) = self.files.sources.take_changes(context, &self.files.watcher, &self.session) {
            self.add_imports(imports, Cause::Watcher);
        }
    }

    pub(super) fn finish_import(&mut self, imports: Imports, mode: Mode) {
        self.add_imports(imports, if mode == Mode::Add { Cause::Import } else { Cause::Sync });
    }

    fn add_imports(&mut self, imports: Imports, cause: Cause) {
        let (label, mode) = if cause == Cause::Import { ("Import", Mode::Add) } else { ("Sync", Mode::Sync) };
        let is_linked = !imports.projects.is_empty() || !imports.failures.is_empty();
        let steps = |state: &Self| state.session.workspace.step_count();
        let before = steps(self);
        let report = match self.session.edit(label, |transaction| import::add_all(transaction, imports, mode))
        {
            Ok(report) => report,
            Err(error) => return self.fail("Nothing was brought in", error),
        };
        if let Some(first) = report.maps.first().filter(|_| cause == Cause::Import) {
            self.commands.request(Request::OpenMap(first.clone()));
        }
        let workspace = &self.session.workspace;
        let conflicts: usize =
            workspace.edited_documents().map(|own| conflict::list(workspace.project(), own).len()).sum();
        let maps = |count: usize| if count == 1 { "1 map".into() } else { format!("{count} maps") };
        match cause {
            _ if conflicts > 0 => {
                self.commands.request(Request::ShowPanel(Tab::Conflicts));
                self.warn(
                    "Some things were changed both here and in the source. Choose in the Conflicts panel",
                );
            }
            Cause::Import if report.maps.is_empty() && !report.others.is_empty() => {
                self.say("Imported. Map › Run Automapping applies rule maps")
            }
            Cause::Import if report.maps.is_empty() => self.say("The tilesets are in the Tileset panel"),
            Cause::Import => self.say(format!("Imported {}", maps(report.maps.len()))),
            _ if !report.updated.is_empty() => self.say(format!("Synced {}", maps(report.updated.len()))),
            _ if steps(self) != before => self.say("Synced the tilesets"),
            Cause::Sync if is_linked => self.say("Nothing has changed in the sources"),
            Cause::Sync => self.say("No map of this project is linked to a Tiled or LDtk file"),
            Cause::Watcher => {}
        }
        let problems =
            Vec::from_iter(report.failures.iter().chain(&report.warnings).map(ToString::to_string));
        match report.failures.first() {
            Some(failure) if cause == Cause::Watcher => {
                self.warn(failure.clone().with_consequence("The map is left as it is").to_string())
            }
            Some(_) => self.fail("Some files were left out", problems.join("\n")),
            None if cause == Cause::Import && !problems.is_empty() => {
                self.fail("Imported, with some things left out", problems.join("\n"))
            }
            None => {}
        }
    }
}
