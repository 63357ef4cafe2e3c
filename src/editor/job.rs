//! Long work on a thread of its own, with progress. Dropping the job stops it.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread::JoinHandle;

use super::dialogs::Dialog;
use super::studio::Studio;

/// What the window does with a job's result.
pub type Sequel = Box<dyn FnOnce(&mut Studio, &egui::Context) + Send>;

/// A sequel that says how it went: in the status bar, or if that takes several lines, in a dialog.
pub fn saying(report: String) -> Sequel {
    Box::new(|studio, _| {
        if report.contains('\n') {
            studio.dialog = Some(Dialog::failure("Done, with some things left behind", report))
        } else {
            studio.say(report)
        }
    })
}

/// Work that is going on.
pub struct Job {
    pub title: String,
    pub can_stop: bool,
    reports: Receiver<(usize, usize)>,
    progress: (usize, usize),
    thread: Option<JoinHandle<anyhow::Result<Sequel>>>,
}

impl Studio {
    /// `work` reports how many parts are done out of how many, and hears whether to go on.
    pub fn start_job(
        &mut self,
        context: &egui::Context,
        title: String,
        can_stop: bool,
        work: impl FnOnce(&dyn Fn(usize, usize) -> bool) -> anyhow::Result<Sequel> + Send + 'static,
    ) {
        let ((report, reports), context) = (channel(), context.clone());
        let thread = std::thread::spawn(move || {
            let outcome = work(&|done, count| {
                context.request_repaint();
                report.send((done, count)).is_ok()
            });
            // Hanging up says that the outcome is there.
            drop(report);
            context.request_repaint();
            outcome
        });
        self.dialog =
            Some(Dialog::Job(Job { title, can_stop, reports, progress: (0, 0), thread: Some(thread) }));
    }
}

impl Job {
    pub fn progress(&self) -> (usize, usize) {
        self.progress
    }

    /// What came of it, once it has ended.
    pub fn outcome(&mut self) -> Option<anyhow::Result<Sequel>> {
        loop {
            match self.reports.try_recv() {
                Ok(progress) => self.progress = progress,
                Err(TryRecvError::Empty) => return None,
                Err(_) => {
                    return Some(
                        self.thread
                            .take()?
                            .join()
                            .unwrap_or_else(|_| Err(anyhow::anyhow!("it stopped on a fault in Lamplight"))),
                    );
                }
            }
        }
    }
}
