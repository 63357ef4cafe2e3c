//! Keeps unsaved work in the vault, on a thread of its own, so that a crash loses only the last moments.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::edit::history::workspace::Workspace;
use crate::format::diagnostic::Diagnostic;
use crate::format::storage::recovery::{RecoveryDir, UnsavedWork};
use crate::format::storage::user_data::UserDataDir;

const BETWEEN_SNAPSHOTS: Duration = Duration::from_secs(1);

/// Dropping it waits until the last snapshot is written.
pub struct Autosaver {
    snapshots: Option<Sender<Option<UnsavedWork>>>,
    thread: Option<JoinHandle<()>>,
    failures: Receiver<Diagnostic>,
    /// The workspace's revision and its count of unsaved documents at the last snapshot, and when that was.
    last: (Option<(u64, usize)>, Instant),
}

/// Only the latest of the snapshots that are waiting is written.
fn write_snapshots(
    user_data: &UserDataDir,
    mut recovery_dir: Option<RecoveryDir>,
    snapshots: &Receiver<Option<UnsavedWork>>,
    failures: &Sender<Diagnostic>,
) {
    let mut has_failed = false;
    while let Ok(snapshot) = snapshots.recv() {
        let outcome = match snapshots.try_iter().last().unwrap_or(snapshot) {
            None => {
                recovery_dir.take().into_iter().for_each(RecoveryDir::discard);
                Ok(())
            }
            Some(work) => recovery_dir
                .take()
                .map_or_else(|| RecoveryDir::new(user_data), Ok)
                .and_then(|own| recovery_dir.insert(own).write(work)),
        };
        let had_failed = std::mem::replace(&mut has_failed, outcome.is_err());
        outcome.err().filter(|_| !had_failed).into_iter().for_each(|error| _ = failures.send(error));
    }
}

impl Autosaver {
    /// It goes on with a shelf that work was recovered from.
    pub fn new(user_data: UserDataDir, recovery_dir: Option<RecoveryDir>) -> Self {
        let ((send, snapshots), (fail, failures)) = (channel(), channel());
        let thread = std::thread::spawn(move || write_snapshots(&user_data, recovery_dir, &snapshots, &fail));
        Self { snapshots: Some(send), thread: Some(thread), failures, last: (None, Instant::now()) }
    }

    fn send(&self, work: Option<UnsavedWork>) {
        self.snapshots.iter().zip([work]).for_each(|(snapshots, work)| _ = snapshots.send(work));
    }

    /// Hands over what has changed, unless it did so just now. It gives why keeping has begun to fail.
    pub fn sync(&mut self, context: &egui::Context, workspace: &Workspace) -> Option<Diagnostic> {
        let now = Some((workspace.revision(), workspace.unsaved().count()));
        match BETWEEN_SNAPSHOTS.checked_sub(self.last.1.elapsed()) {
            _ if now == self.last.0 => {}
            Some(wait) if now.is_some_and(|(_, unsaved)| unsaved > 0) || workspace.is_in_gesture() => {
                context.request_repaint_after(wait)
            }
            _ => {
                self.send(workspace.unsaved_work());
                self.last = (now, Instant::now());
            }
        }
        self.failures.try_recv().ok()
    }

    /// Writes this work, or with none, discards what it has; and stops.
    pub fn end(&mut self, work: Option<UnsavedWork>) {
        self.send(work);
        self.wait();
    }

    fn wait(&mut self) {
        self.snapshots = None;
        self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.wait();
    }
}
