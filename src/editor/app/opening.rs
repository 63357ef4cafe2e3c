//! Opening and leaving projects and maps, and recovering work after a crash.

use std::time::Duration;

use super::state::EditorState;
use crate::edit::operations::exchange::import;
use crate::edit::session::EditSession;
use crate::editor::commands::path_purpose::CloseAction;
use crate::editor::commands::request::JobOutput;
use crate::editor::dialogs::Dialog;
use crate::editor::persistence::autosaver::Autosaver;
use crate::format::loaded_project::LoadedProject;
use crate::format::starter;
use crate::format::storage::project_storage::ProjectStorage;
use crate::format::storage::recovery::RecoveryDir;
use crate::format::storage::user_data;

/// A map file larger than this is read on another thread, because reading it would stall the window.
const LARGE_FILE_BYTES: u64 = 2 << 20;
/// After a restart for a lost GPU, unsaved work that is newer than this is recovered without asking.
const RESUME_WITHIN: Duration = Duration::from_secs(60);

impl EditorState {
    /// Replaces the open project with `loaded`, and shows the named map.
    pub fn open_project(&mut self, loaded: LoadedProject, map: String) {
        self.files.autosaver.end(None);
        self.files.autosaver = Autosaver::new(self.files.user_data.clone(), None);
        (self.files.watcher, self.files.sources) = Default::default();
        self.session = EditSession::new(loaded, map);
        (self.toolbox, self.panels, self.textures) = Default::default();
        self.view.reset(&self.session);
        self.lock_project();
        self.report_diagnostics();
    }

    pub fn open_map(&mut self, name: &str) {
        self.toolbox.abort(&mut self.session);
        let loaded = self.session.workspace.loaded();
        let is_large =
            || loaded.storage.path_of(name).metadata().is_ok_and(|file| file.len() > LARGE_FILE_BYTES);
        if !loaded.project.maps.contains_key(name) && !loaded.deleted.contains(name) && is_large() {
            return self.files.map_to_load = Some(name.into());
        }
        let known_diagnostics = loaded.diagnostics.len();
        if let Err(error) = self.session.open_map(name) {
            return self.fail("The map could not be opened", error);
        }
        self.view.sync(&mut self.session);
        if self.session.workspace.loaded().diagnostics.len() > known_diagnostics {
            self.report_diagnostics();
        }
    }

    /// Reads one of the project's maps on another thread, and then opens it.
    pub(super) fn load_and_open(&mut self, name: String) {
        let mut copy = self.session.workspace.loaded().clone();
        self.start_job(format!("Opening {name}"), true, move || {
            copy.load_map(&name)?;
            Ok(JobOutput::Map(copy, name))
        });
    }

    /// Closes the project, after asking about unsaved changes. Waits for any running save to finish first.
    pub fn leave(&mut self, close_action: CloseAction) {
        if self.files.saving.is_some() {
            return self.files.pending_leave = Some(close_action);
        }
        self.toolbox.abort(&mut self.session);
        self.session.workspace.end_gesture();
        self.find_missing_files();
        if self.session.workspace.unsaved().next().is_some() {
            self.dialog = Some(Dialog::Unsaved(close_action));
        } else {
            self.leave_without_saving(close_action);
        }
    }

    /// Quits or switches project, and discards unsaved changes. If the next project cannot be opened,
    /// the current project stays open.
    pub(super) fn leave_without_saving(&mut self, close_action: CloseAction) {
        if close_action == CloseAction::Quit {
            self.files.autosaver.end(None);
            return self.files.may_close = true;
        }
        self.start_job("Opening".into(), true, move || {
            let (loaded, map) = match close_action {
                CloseAction::Open(path) => import::open_map(path.as_deref())?,
                _ => starter::new_project("Untitled")?,
            };
            Ok(JobOutput::Project(loaded, map))
        });
    }

    /// Opens the project again from its files.
    pub(super) fn reload_project(&mut self) {
        let storage = &self.session.workspace.loaded().storage;
        // A map that was never saved has no file to reopen, so the project's folder is opened instead.
        let map = Some(storage.path_of(self.session.map_name())).filter(|map| map.exists());
        let path = storage.origin().map(|origin| map.unwrap_or(origin.into()));
        self.leave(CloseAction::Open(path));
    }

    /// Adds the project to the recent list and takes its lock file. Warns if another editor holds the lock.
    pub(super) fn lock_project(&mut self) {
        self.files.lock = None;
        let storage = &self.session.workspace.loaded().storage;
        if let ProjectStorage::Folder(path) | ProjectStorage::Imported(path) = storage {
            self.preferences.remember(path);
        }
        let ProjectStorage::Folder(folder) = storage else { return };
        match user_data::lock(&self.files.user_data.folder_for(folder).join("open")) {
            Ok(None) => self.fail(
                "This project is open in another editor",
                "Each reloads what the other saves, and asks first if it has changes of its own to the same file.",
            ),
            lock => self.files.lock = lock.ok().flatten(),
        }
    }

    /// Offers to recover unsaved work left by a crash. With `resumes`, recent work is recovered without asking.
    pub fn offer_recovery(&mut self, resumes: bool) {
        let mut abandoned = RecoveryDir::abandoned(&self.files.user_data);
        match abandoned.first() {
            Some((.., written)) if resumes && written.elapsed().is_ok_and(|age| age < RESUME_WITHIN) => {
                self.recover(abandoned.remove(0).0)
            }
            Some(_) => self.dialog = Some(Dialog::Abandoned(abandoned)),
            None => {}
        }
    }

    pub(super) fn recover(&mut self, recovery_dir: RecoveryDir) {
        match recovery_dir.read() {
            Ok(work) => {
                self.open_project(work.loaded, work.map);
                self.session.workspace.recover(work.documents.into_keys(), work.images);
                self.files.autosaver = Autosaver::new(self.files.user_data.clone(), Some(recovery_dir));
                self.say("Your unsaved work is back. Save to keep it");
            }
            Err(error) => self.fail("The work could not be recovered", error),
        }
    }

    /// Shows the first of the project's loading problems in the status bar.
    pub(super) fn report_diagnostics(&mut self) {
        if let [first, rest @ ..] = self.session.workspace.loaded().diagnostics.as_slice() {
            let more =
                if rest.is_empty() { String::new() } else { format!(" ({} more in Problems)", rest.len()) };
            let file = first.file.file_name().unwrap_or_default().to_string_lossy();
            self.warn(format!("{file}: {}{more}", first.message));
        }
    }
}
