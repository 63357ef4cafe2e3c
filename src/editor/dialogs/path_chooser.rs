//! Asks for a path: through the system's dialog, or the built-in browser where there is none.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::Ui;

use super::browser::{Answer, Browser, Request, Wanted};
use super::{Stay, buttons};
use crate::editor::files::Purpose;
use crate::editor::studio::Studio;

/// With no portal and no zenity, rfd answers as if cancelled, but sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);

/// A request for a path.
pub struct PathChooser {
    purpose: Purpose,
    /// While the system's dialog is up: its answer, and how long that took.
    system: Option<Receiver<(Option<PathBuf>, Duration)>>,
    browser: Browser,
}

impl PathChooser {
    pub fn new(
        context: &egui::Context,
        purpose: Purpose,
        folder: PathBuf,
        request: Request,
        built_in: bool,
    ) -> Self {
        let system = (!built_in).then(|| {
            let (answer, receiver) = channel();
            let (context, request) = (context.clone(), request.clone());
            let dialog = rfd::FileDialog::new()
                .set_title(request.title)
                .set_directory(&folder)
                .set_can_create_directories(true);
            std::thread::spawn(move || {
                let asked = Instant::now();
                let path = match request.wanted {
                    Wanted::Existing(extensions, _) => dialog
                        .add_filter("Known files", extensions)
                        .add_filter("All files", &["*"])
                        .pick_file(),
                    Wanted::New(extensions) => dialog
                        .add_filter("Known files", extensions)
                        .set_file_name(request.suggestion())
                        .save_file(),
                    Wanted::Folder(_) => dialog.pick_folder(),
                };
                answer.send((path, asked.elapsed())).ok();
                context.request_repaint();
            });
            receiver
        });
        let browser = Browser::new(folder, request);
        Self { purpose, system, browser }
    }

    pub fn refuse(&mut self, why: String) {
        self.system = None;
        self.browser.refuse(why);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, studio: &mut Studio) -> Stay {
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
            None => Stay::Open,
            Some(Answer::Cancelled) => Stay::Closed,
            Some(Answer::Chosen(path)) => match studio.use_path(ui.ctx(), &self.purpose, &path) {
                Ok(()) => Stay::Closed,
                Err(why) => {
                    self.refuse(why);
                    Stay::Open
                }
            },
        }
    }
}
