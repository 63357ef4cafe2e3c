//! Long work on a thread of its own, with progress. Dropping the job stops it.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::dialogs::Dialog;
use super::studio::Studio;
use crate::format::progress::{self, Step};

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
pub struct Job<T = Sequel> {
    pub title: String,
    pub can_stop: bool,
    pub step: Step,
    reports: Receiver<Step>,
    thread: Option<JoinHandle<anyhow::Result<T>>>,
}

impl Studio {
    /// Starts a job, and shows how far it is.
    pub fn start_job(
        &mut self,
        context: &egui::Context,
        title: String,
        can_stop: bool,
        work: impl FnOnce() -> anyhow::Result<Sequel> + Send + 'static,
    ) {
        self.dialog = Some(Dialog::Job(Job::start(title, can_stop, work)));
        context.request_repaint();
    }
}

impl<T: Send + 'static> Job<T> {
    /// `work` reports its steps through [`progress`].
    pub fn start(
        title: String,
        can_stop: bool,
        work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
    ) -> Self {
        let (report, reports) = channel();
        // Hanging up says that the outcome is there.
        let thread = std::thread::spawn(move || {
            progress::watched(move |step| report.send(step.clone()).is_ok() || !can_stop, work)?
        });
        Self { title, can_stop, step: Step::default(), reports, thread: Some(thread) }
    }

    /// What came of it, if it has ended or does so within some time.
    pub fn outcome(&mut self, patience: Duration) -> Option<anyhow::Result<T>> {
        let end = Instant::now() + patience;
        loop {
            match self.reports.recv_timeout(end.saturating_duration_since(Instant::now())) {
                Ok(step) => self.step = step,
                Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => {
                    let ended = self.thread.take()?.join();
                    return Some(
                        ended.unwrap_or_else(|_| Err(anyhow::anyhow!("it stopped on a fault in Lamplight"))),
                    );
                }
            }
        }
    }

    /// The same job, with something for the window to do when it has ended well.
    pub fn then(mut self, sequel: impl FnOnce(T) -> Sequel + Send + 'static) -> Job {
        let thread = self.thread.take().map(|work| {
            std::thread::spawn(move || {
                work.join().unwrap_or_else(|fault| std::panic::resume_unwind(fault)).map(sequel)
            })
        });
        Job { title: self.title, can_stop: self.can_stop, step: self.step, reports: self.reports, thread }
    }
}
