//! Reloads documents and images that have changed on disk.

use super::state::EditorState;
use crate::edit::error::EditError;
use crate::editor::dialogs::Dialog;
use crate::format::storage::file::FileContents;
use crate::model::change::Document;

impl EditorState {
    pub(super) fn reload_changed_files(&mut self, context: &egui::Context) {
        self.files.watcher.sync(context, &self.session.workspace);
        // Reloading waits while a save is writing the same files, a dialog is open or a gesture is in progress.
        while self.files.saving.is_none()
            && self.dialog.is_none()
            && !self.session.workspace.is_in_gesture()
            && let Some((name, file)) = self.files.watcher.next_change(self.session.workspace.loaded())
        {
            let workspace = &mut self.session.workspace;
            match workspace.loaded().document_named(&name) {
                Some(document) if workspace.is_saved(&document) => self.load_document(&document, &file),
                Some(document) => {
                    workspace.accept(&name, &file);
                    self.dialog = Some(Dialog::Conflict(document, file));
                }
                None => self.load_image(&name, file),
            }
        }
    }

    /// Replaces a document with the contents of its file. If the file is unreadable, the document is unchanged.
    pub(super) fn load_document(&mut self, document: &Document, file: &FileContents) {
        let was_loaded = self.session.workspace.loaded().has(document);
        match self.session.workspace.replace(document, "Load from disk", file) {
            Ok(()) => self.say(format!("Reloaded {}", self.session.workspace.loaded().name_of(document))),
            Err(EditError::File(error)) if was_loaded => self.fail(
                "A file has changed, and cannot be read",
                error.with_consequence("What you had stays open"),
            ),
            Err(_) => {}
        }
    }

    fn load_image(&mut self, name: &str, file: FileContents) {
        let old = self.session.project().images.get(name);
        match file.into_image() {
            Ok(image) if old.is_some_and(|old| old.file == image.file) => {}
            Ok(image) => {
                self.session.workspace.reload_image(name, image);
                self.say(format!("Reloaded {name}"));
            }
            Err(error) if old.is_some() => {
                self.warn(error.with_consequence("The last good image is kept").to_string())
            }
            Err(_) => {}
        }
    }
}
