//! New, Open, Save and Quit, and what has to be asked on the way.

use std::path::{Path, PathBuf};

use super::dialogs::{Dialog, PathChooser};
use super::studio::Studio;
use crate::format::source::Source;
use crate::format::starter;
use crate::format::store::Store;

/// Something that would drop the open project.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    Quit,
    NewProject,
    /// With no path, the sample.
    Open(Option<PathBuf>),
}

/// Why a path is being asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    /// With what follows once it is saved.
    SaveAs(Option<Leaving>),
}

impl Studio {
    /// Goes ahead, after asking about anything that is unsaved.
    pub fn leave(&mut self, leaving: Leaving) {
        self.toolbox.abort(&mut self.desk);
        self.desk.workspace.finish();
        if self.desk.workspace.unsaved().next().is_some() {
            self.dialog = Some(Dialog::Unsaved(leaving));
        } else {
            self.leave_now(leaving);
        }
    }

    /// Goes ahead. If the other project cannot be opened, this one stays.
    pub fn leave_now(&mut self, leaving: Leaving) {
        let opened = match leaving {
            Leaving::Quit => return self.may_close = true,
            Leaving::NewProject => starter::new_project("Untitled"),
            Leaving::Open(path) => Source::open_map(path.as_deref()),
        };
        match opened {
            Ok((source, map)) => self.open_project(source, map),
            Err(error) => self.dialog = Some(Dialog::failure("It could not be opened", error)),
        }
    }

    /// Saves every document, asking for a folder if the project has none.
    pub fn save(&mut self, context: &egui::Context, then: Option<Leaving>) {
        if self.desk.workspace.needs_folder() {
            return self.choose_path(context, Purpose::SaveAs(then));
        }
        match self.desk.workspace.save() {
            Ok(()) => self.after_saving(then),
            Err(error) => {
                self.dialog = Some(Dialog::failure(
                    "Not everything was saved",
                    error.with_consequence("Your changes are still open; try Save As"),
                ))
            }
        }
    }

    pub fn choose_path(&mut self, context: &egui::Context, purpose: Purpose) {
        let near = match &self.desk.workspace.source().store {
            Store::Folder(path) | Store::Imported(path) => {
                std::path::absolute(path.join("")).ok().and_then(|path| Some(path.parent()?.to_owned()))
            }
            Store::Sample | Store::New => None,
        };
        let folder = near.or_else(std::env::home_dir).unwrap_or_default();
        let name = &self.desk.project().settings.name;
        self.dialog = Some(Dialog::Path(PathChooser::new(
            context,
            purpose,
            folder,
            name,
            self.preferences.own_dialogs,
        )));
    }

    /// Acts on a chosen path. A folder that cannot be saved into gives the reason, for another try.
    pub fn use_path(&mut self, purpose: &Purpose, path: &Path) -> Result<(), String> {
        match purpose {
            Purpose::Open if !path.exists() => return Err(format!("{}: no such file", path.display())),
            Purpose::Open => self.leave(Leaving::Open(Some(path.into()))),
            Purpose::SaveAs(then) => {
                self.desk.workspace.save_as(path).map_err(|error| error.to_string())?;
                self.after_saving(then.clone());
            }
        }
        Ok(())
    }

    fn after_saving(&mut self, then: Option<Leaving>) {
        let path = self.desk.workspace.source().store.locate(self.desk.map_name());
        self.say(format!("Saved {}", path.display()));
        if let Some(leaving) = then {
            self.leave_now(leaving);
        }
    }
}
