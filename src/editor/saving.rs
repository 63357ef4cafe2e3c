//! Saving, which goes on beside the editing.

use std::path::Path;
use std::thread::JoinHandle;

use super::dialogs::Dialog;
use super::files::{Leaving, Purpose};
use super::studio::Studio;
use crate::edit::workspace::Save;
use crate::format::diagnostic::FileResult;
use crate::format::storage::saving::Written;

/// A save that is being written.
pub struct Saving {
    thread: JoinHandle<(Save, FileResult<Written>)>,
    then: Option<Leaving>,
    /// Another was asked for meanwhile.
    again: bool,
}

impl Studio {
    /// Saves every document, asking for a folder if the project has none.
    pub fn save(&mut self, context: &egui::Context, then: Option<Leaving>) {
        if self.session.workspace.needs_folder() {
            return self.choose_path(context, Purpose::SaveAs(then));
        }
        if let Some(saving) = &mut self.saving {
            return (saving.again, saving.then) = (true, then);
        }
        let (mut save, user_data) = (self.session.workspace.begin_save(), self.user_data.clone());
        self.saving = Some(Saving {
            then,
            again: false,
            thread: std::thread::spawn(move || {
                let written = save.write(Some(&user_data));
                (save, written)
            }),
        });
        self.say("Saving…");
    }

    /// Takes the outcome of a save that has ended.
    pub fn follow_saving(&mut self, context: &egui::Context) {
        let Some(Saving { thread, then, again }) = self.saving.take_if(|saving| saving.thread.is_finished())
        else {
            return self.saving.iter().for_each(|_| context.request_repaint_after_secs(0.05));
        };
        let cause = match thread.join() {
            Ok((save, Ok(written))) => {
                self.session.workspace.end_save(save, written);
                return if again { self.save(context, then) } else { self.after_saving(context, then) };
            }
            Ok((_, Err(error))) => error.to_string(),
            Err(_) => "It stopped on a fault in Lamplight".into(),
        };
        (self.notice, self.dialog) = (
            None,
            Some(Dialog::failure(
                "It was not saved",
                format!("{cause}. Your changes are still open; try again, or Save As"),
            )),
        );
    }

    /// If it fails, the folder is asked for again.
    pub fn save_as(&mut self, context: &egui::Context, folder: &Path, then: Option<Leaving>) {
        self.session.workspace.finish();
        let (mut source, folder) = (self.session.workspace.source().clone(), folder.to_owned());
        self.start_job(context, format!("Saving into {}", folder.display()), false, move || {
            let outcome = source.save_as(&folder);
            Ok(Box::new(move |studio, context| match outcome {
                Ok(()) => {
                    studio.session.workspace.moved_to(source);
                    studio.claim_project();
                    studio.after_saving(context, then)
                }
                Err(error) => studio.choose_path_again(context, Purpose::SaveAs(then), error.to_string()),
            }))
        });
    }

    fn after_saving(&mut self, context: &egui::Context, then: Option<Leaving>) {
        self.say(format!(
            "Saved {}",
            self.session.workspace.source().storage.locate(self.session.map_name()).display()
        ));
        let targets: Vec<_> =
            self.session.project().settings.exports.iter().filter(|target| target.on_save).cloned().collect();
        if !targets.is_empty() && self.dialog.is_none() {
            self.export(context, targets, false);
        }
        self.then = then.or(self.then.take());
    }
}
