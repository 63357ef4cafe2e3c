//! Asks for a path: through the system's dialog, or the built-in browser where there is none.

use super::browser::Answer;
use super::browser::Browser;
use super::controls::{DialogStatus, buttons};
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::path_purpose::PathRequest;
use crate::editor::commands::path_purpose::Wanted;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::Ui;

/// With no portal and no zenity, rfd answers as if cancelled, but sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);

/// A request for a path.
pub struct PathChooser {
    purpose: PathPurpose,
    /// While the system's dialog is up: its answer, and how long that took.
    system: Option<Receiver<(Option<PathBuf>, Duration)>>,
    folder: PathBuf,
    browser: Browser,
}

impl PathChooser {
    /// A chooser that shows the built-in browser, starting in `folder`.
    pub fn new(purpose: PathPurpose, folder: PathBuf, request: PathRequest) -> Self {
        Self { purpose, system: None, browser: Browser::new(folder.clone(), request), folder }
    }

    /// Shows the system's dialog instead. The built-in browser takes over if there is none.
    pub fn ask_system(&mut self, context: &egui::Context) {
        let (answer, receiver) = channel();
        let context = context.clone();
        let request = self.browser.request.clone();
        let dialog = rfd::FileDialog::new()
            .set_title(request.title)
            .set_directory(&self.folder)
            .set_can_create_directories(true);
        std::thread::spawn(move || {
            let asked = Instant::now();
            let path = match request.wanted {
                Wanted::Existing(extensions, _) => {
                    dialog.add_filter("Known files", extensions).add_filter("All files", &["*"]).pick_file()
                }
                Wanted::New(extensions) => dialog
                    .add_filter("Known files", extensions)
                    .set_file_name(request.suggestion())
                    .save_file(),
                Wanted::Folder(_) => dialog.pick_folder(),
            };
            answer.send((path, asked.elapsed())).ok();
            context.request_repaint();
        });
        self.system = Some(receiver);
    }

    /// Shows the built-in browser, with the reason why the last path would not do.
    pub fn refuse(&mut self, why: String) {
        self.system = None;
        self.browser.refuse(why);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) -> DialogStatus {
        ui.heading(self.browser.request.title);
        let answer = match self.system.as_ref().map(Receiver::try_recv) {
            None => self.browser.show(ui),
            Some(Ok((Some(path), _))) => Some(Answer::Chosen(path)),
            Some(Ok((None, took))) if took >= QUICKEST_CANCEL => Some(Answer::Cancelled),
            Some(Err(TryRecvError::Empty)) => {
                ui.label("Waiting for the system's file dialog.");
                let choice = buttons(ui, &["Browse Here Instead", "Cancel"]);
                self.system.take_if(|_| choice.is_some());
                (choice == Some(1)).then_some(Answer::Cancelled)
            }
            Some(Ok((None, _)) | Err(TryRecvError::Disconnected)) => {
                self.system = None;
                ui.ctx().request_repaint();
                None
            }
        };
        match answer {
            None => DialogStatus::Open,
            Some(Answer::Cancelled) => DialogStatus::Closed,
            Some(Answer::Chosen(path)) => {
                commands.request(Request::UsePath(self.purpose.clone(), path));
                DialogStatus::Open
            }
        }
    }
}
