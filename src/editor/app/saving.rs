//! Saving, which runs on another thread while editing continues.

use std::path::Path;

use super::state::BackgroundSave;
use super::state::EditorState;
use crate::editor::commands::path_purpose::CloseAction;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::request::ChangedFile;
use crate::editor::commands::request::JobOutput;
use crate::editor::dialogs::Dialog;
use crate::format::diagnostic::FileResult;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::saving::SaveError;

impl EditorState {
    /// Saves every unsaved document, after asking for a folder if the project has none. `then` is the
    /// action to resume once the save has succeeded.
    pub(super) fn save(&mut self, context: &egui::Context, then: Option<CloseAction>) {
        if self.session.workspace.needs_folder() {
            return self.choose_path(context, PathPurpose::SaveAs(then));
        }
        if let Some(saving) = &mut self.files.saving {
            return (saving.again, saving.then) = (true, then.or(saving.then.take()));
        }
        self.find_missing_files();
        let mut save = self.session.workspace.begin_save();
        let user_data = self.files.user_data.clone();
        let thread = std::thread::spawn(move || {
            let written = save.write(Some(&user_data));
            (save, written)
        });
        self.files.saving = Some(BackgroundSave { thread, then, again: false });
        self.say("Saving…");
    }

    /// Handles the result of the background save, if that save has finished.
    pub(super) fn poll_save(&mut self, context: &egui::Context) {
        let Some(BackgroundSave { thread, then, again }) =
            self.files.saving.take_if(|saving| saving.thread.is_finished())
        else {
            if self.files.saving.is_some() {
                context.request_repaint_after_secs(0.05);
            }
            return;
        };
        let cause = match thread.join() {
            Ok((save, Ok(written))) => {
                self.session.workspace.end_save(save, written);
                return if again { self.save(context, then) } else { self.after_saving(then) };
            }
            Ok((_, Err(SaveError::ChangedOnDisk(document, file)))) => {
                self.warn("Nothing has been saved yet");
                return self.dialog =
                    Some(Dialog::ChangedOnDisk(ChangedFile { document, file, save: Some(then) }));
            }
            Ok((_, Err(error))) => error.to_string(),
            Err(_) => "Lamplight had an internal error".into(),
        };
        self.status.set_notice(None);
        self.fail(
            "The project was not saved",
            format!("{cause}. Your changes are still open; try again, or Save As"),
        );
    }

    pub(super) fn save_as(&mut self, folder: &Path, then: Option<CloseAction>) {
        self.session.workspace.end_gesture();
        let mut copy = self.session.workspace.loaded().clone();
        let folder = folder.to_owned();
        self.start_job(format!("Saving into {}", folder.display()), false, move || {
            Ok(JobOutput::SavedAs(copy.save_as(&folder).map(|()| copy), then))
        });
    }

    /// Switches the project to its new folder. If Save As failed, asks the designer for another folder.
    pub(super) fn finish_save_as(&mut self, saved: FileResult<LoadedProject>, then: Option<CloseAction>) {
        match saved {
            Ok(loaded) => {
                self.session.workspace.finish_save_as(loaded);
                self.lock_project();
                self.after_saving(then)
            }
            Err(error) => self.choose_path_again(PathPurpose::SaveAs(then), error.to_string()),
        }
    }

    fn after_saving(&mut self, then: Option<CloseAction>) {
        let file = self.session.workspace.loaded().storage.path_of(self.session.map_name());
        self.say(format!("Saved {}", file.display()));
        let exports = &self.session.project().settings.exports;
        let targets: Vec<_> = exports.iter().filter(|target| target.on_save).cloned().collect();
        if !targets.is_empty() && self.dialog.is_none() {
            self.export(targets, false);
        }
        self.files.pending_leave = then.or(self.files.pending_leave.take());
    }
}
