//! Reloads documents, images and models that have changed on disk.

use super::state::EditorState;
use crate::edit::error::EditError;
use crate::edit::history::missing_files::MissingFile;
use crate::editor::commands::request::ChangedFile;
use crate::editor::dialogs::Dialog;
use crate::format::merge::conflict::Side;
use crate::format::mesh;
use crate::format::storage::file::FileContents;
use crate::model::change::Document;
use crate::model::mesh::asset;

impl EditorState {
    pub(super) fn reload_changed_files(&mut self, context: &egui::Context) {
        self.files.watcher.sync(context, &self.session.workspace);
        // Reloading waits while a save is writing the same files, a dialog is open or a gesture is in progress.
        let is_idle = |state: &Self| {
            state.files.saving.is_none() && state.dialog.is_none() && !state.session.workspace.is_in_gesture()
        };
        if is_idle(self) && self.files.watcher.take_activity() {
            self.find_missing_files();
        }
        if is_idle(self) && !self.preferences.syncs_by_hand {
            self.sync_changed_sources(context);
        }
        while is_idle(self)
            && let Some((name, file)) = self.files.watcher.next_change(self.session.workspace.loaded())
        {
            let workspace = &self.session.workspace;
            match workspace.loaded().document_named(&name) {
                Some(document) if workspace.is_saved(&document) => self.load_document(&document, &file),
                Some(document) => {
                    self.dialog = Some(Dialog::ChangedOnDisk(ChangedFile { document, file, save: None }))
                }
                None => {
                    self.load_models(&name, &file.path);
                    self.load_image(&name, file)
                }
            }
        }
    }

    /// Tells the designer about open documents whose files have been deleted or renamed.
    pub(super) fn find_missing_files(&mut self) {
        let session = &mut self.session;
        let active = session.map_name().to_owned();
        for event in session.workspace.find_missing_files(|name| session.tabs.names().any(|tab| tab == name))
        {
            match event {
                MissingFile::Deleted(name) => self.warn(format!(
                    "{name} was deleted on disk. It is still open here, and Save writes it again"
                )),
                MissingFile::Renamed { old, new } => {
                    _ = self.session.open_map(&new);
                    if old != active {
                        _ = self.session.open_map(&active);
                    }
                    self.warn(format!("{old} was renamed on disk, and is now {new}"));
                }
            }
        }
        self.session.prune();
    }

    pub(super) fn choose_version(&mut self, context: &egui::Context, changed: ChangedFile, side: Side) {
        let ChangedFile { document, file, save } = changed;
        let name = self.session.workspace.loaded().name_of(&document).to_owned();
        match side {
            Side::Ours => self.session.workspace.accept(&name, &file),
            Side::Theirs => self.load_document(&document, &file),
        }
        if let Some(then) = save.filter(|_| self.dialog.is_none()) {
            self.save(context, then);
        }
    }

    /// Replaces a document with the contents of its file. If the file is unreadable, the document is unchanged.
    fn load_document(&mut self, document: &Document, file: &FileContents) {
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

    /// Reads again the models that have a file of this name, which has changed at `path`.
    fn load_models(&mut self, name: &str, path: &std::path::Path) {
        let loaded = self.session.workspace.loaded();
        let is_original = path != loaded.storage.path_of(name);
        let users = loaded
            .project
            .models
            .iter()
            .filter(|(own, model)| model.files(own).any(|(file, _)| file == name));
        let users = users.map(|(own, model)| {
            (own.clone(), if is_original { model.origin.clone() } else { loaded.storage.path_of(own) })
        });
        let unread = loaded
            .unreadable
            .get(name)
            .filter(|own| asset::is_model_file(own))
            .map(|own| (own.clone(), path.to_owned()));
        for (own, path) in Vec::from_iter(users.chain(unread)) {
            match mesh::read_file(&path) {
                Ok(model) => {
                    self.session.workspace.reload_model(&own, model);
                    self.say(format!("Reloaded {own}"));
                }
                Err(error) => {
                    self.warn(error.with_consequence("The map shows what it did before").to_string())
                }
            }
        }
    }

    fn load_image(&mut self, name: &str, file: FileContents) {
        let old = self.session.project().images.get(name);
        if old.is_none() && !self.session.workspace.loaded().unreadable.contains(name) {
            return;
        }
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
