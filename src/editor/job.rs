//! Long work on a thread of its own, with progress. Dropping the job stops it.

use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;

/// Work that is going on.
pub struct Job {
    pub title: String,
    reports: Receiver<(usize, usize)>,
    progress: (usize, usize),
    thread: Option<JoinHandle<anyhow::Result<String>>>,
}

impl Job {
    /// `work` reports how many parts are done out of how many, and hears whether to go on. It gives a
    /// line for the status bar.
    pub fn start(
        context: &egui::Context,
        title: String,
        work: impl FnOnce(&dyn Fn(usize, usize) -> bool) -> anyhow::Result<String> + Send + 'static,
    ) -> Self {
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
        Self { title, reports, progress: (0, 0), thread: Some(thread) }
    }

    pub fn progress(&self) -> (usize, usize) {
        self.progress
    }

    /// What came of it, once it has ended.
    pub fn outcome(&mut self) -> Option<anyhow::Result<String>> {
        loop {
            match self.reports.try_recv() {
                Ok(progress) => self.progress = progress,
                Err(std::sync::mpsc::TryRecvError::Empty) => return None,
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
