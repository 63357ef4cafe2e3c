//! Runs a script as a background job, and applies its changes as one undo step.

use super::state::EditorState;
use crate::edit::scripting::library;
use crate::edit::scripting::run::{self, Context, Outcome};
use crate::editor::commands::request::{JobOutput, Request};
use crate::editor::commands::tab::Tab;
use crate::format::diagnostic::FileResult;
use crate::format::storage::file::FileContents;
use crate::model::items::collection::ItemKind;

impl EditorState {
    pub(super) fn run_script(&mut self, script: FileContents) {
        self.session.workspace.end_gesture();
        let session = &self.session;
        let context = Context {
            map: session.map_name().into(),
            layer: session.layer,
            region: session.region.clone(),
            objects: session.selected(ItemKind::Object).into(),
        };
        let (loaded, revision) = (session.workspace.loaded().clone(), session.workspace.revision());
        let title = library::title(&script.path.file_name().unwrap_or_default().to_string_lossy());
        let log = self.panels.console.log.clone();
        self.start_job(format!("Running {title}"), true, move || {
            let outcome = run::run(loaded, context, &script, move |line| log.add(line, false));
            Ok(JobOutput::ScriptEnded { outcome, title, revision })
        });
    }

    pub(super) fn finish_script(&mut self, outcome: FileResult<Outcome>, title: &str, revision: u64) {
        let log = self.panels.console.log.clone();
        let applied = outcome.map_err(|error| error.to_string()).and_then(|outcome| {
            if revision != self.session.workspace.revision() {
                return Err("The project changed while the script ran. Run it again".into());
            }
            outcome.value.iter().for_each(|value| log.add(value, false));
            self.session
                .edit(title, |transaction| run::apply(transaction, outcome))
                .map_err(|error| error.to_string())
        });
        match applied {
            Ok(()) if revision != self.session.workspace.revision() => self.say(format!("{title}: done")),
            Ok(()) => {
                self.say(format!("{title}: nothing was changed"));
                self.commands.request(Request::ShowPanel(Tab::Console));
            }
            Err(message) => {
                log.add(&message, true);
                self.warn(format!("{message}. Nothing was changed"));
                self.commands.request(Request::ShowPanel(Tab::Console));
            }
        }
    }
}
