//! The panels' link to the application: the state of each command, and a queue of requests.

use egui::KeyboardShortcut;

use super::command::Command;
use super::request::Request;
use super::table::TABLE;
use crate::edit::error::EditResult;
use crate::edit::notice::Feedback;
use crate::edit::notice::Notice;

/// How a command's button or menu item looks in this frame.
#[derive(Clone, Default)]
pub struct CommandState {
    pub is_enabled: bool,
    /// Whether the command is a toggle that is on.
    pub is_on: bool,
    pub shortcut: Option<KeyboardShortcut>,
    /// The label of the step that Undo or Redo would act on.
    pub step: Option<String>,
}

/// The state of each command, and the requests that have been made in this frame.
#[derive(Default)]
pub struct Commands {
    /// Each command's state, in the order of [`TABLE`].
    states: Vec<CommandState>,
    requests: Vec<Request>,
}

impl Commands {
    pub fn set_states(&mut self, states: Vec<CommandState>) {
        debug_assert_eq!(states.len(), TABLE.len());
        self.states = states;
    }

    pub fn state(&self, command: Command) -> CommandState {
        command.index().and_then(|index| self.states.get(index)).cloned().unwrap_or_default()
    }

    /// A command's first shortcut, formatted for the current platform.
    pub fn shortcut_text(&self, context: &egui::Context, command: Command) -> Option<String> {
        let text = context.format_shortcut(&self.state(command).shortcut?);
        Some(text.replace("OpenBracket", "[").replace("CloseBracket", "]"))
    }

    pub fn request(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Shows a line in the status bar.
    pub fn notify(&mut self, notice: Notice) {
        self.request(Request::Notice(Some(notice)));
    }

    /// Shows a command's notice or its error in the status bar.
    pub fn report(&mut self, feedback: Feedback) {
        Notice::from_feedback(feedback).into_iter().for_each(|notice| self.notify(notice));
    }

    /// Returns the value of a successful operation, or shows the error in the status bar and returns `None`.
    pub fn check<T>(&mut self, result: EditResult<T>) -> Option<T> {
        result.map_err(|error| self.report(Err(error))).ok()
    }
}
