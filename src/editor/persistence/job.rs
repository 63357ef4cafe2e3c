//! Long-running work on a background thread, with progress reports. Dropping a stoppable job cancels the work.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::format::progress::{self, Step};

/// Work that is running on another thread.
pub struct Job<T> {
    pub title: String,
    pub can_stop: bool,
    pub step: Step,
    reports: Receiver<Step>,
    thread: Option<JoinHandle<anyhow::Result<T>>>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work` on a new thread. `work` reports its steps through [`progress`].
    pub fn start(
        title: String,
        can_stop: bool,
        work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
    ) -> Self {
        let (report, reports) = channel();
        // The channel closes when the work ends, which tells `outcome` that the result is ready.
        let thread = std::thread::spawn(move || {
            progress::with_observer(move |step| report.send(step.clone()).is_ok() || !can_stop, work)?
        });
        Self { title, can_stop, step: Step::default(), reports, thread: Some(thread) }
    }

    /// The job's result, if it has ended or ends within `timeout`.
    pub fn outcome(&mut self, timeout: Duration) -> Option<anyhow::Result<T>> {
        let end = Instant::now() + timeout;
        loop {
            match self.reports.recv_timeout(end.saturating_duration_since(Instant::now())) {
                Ok(step) => self.step = step,
                Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => {
                    let ended = self.thread.take()?.join();
                    return Some(
                        ended.unwrap_or_else(|_| Err(anyhow::anyhow!("Lamplight had an internal error"))),
                    );
                }
            }
        }
    }

    /// The same job, with its result converted.
    pub fn map<U: Send + 'static>(mut self, convert: impl FnOnce(T) -> U + Send + 'static) -> Job<U> {
        let thread = self.thread.take().map(|work| {
            std::thread::spawn(move || {
                work.join().unwrap_or_else(|fault| std::panic::resume_unwind(fault)).map(convert)
            })
        });
        Job { title: self.title, can_stop: self.can_stop, step: self.step, reports: self.reports, thread }
    }
}
