//! Writes unsaved work to a recovery folder on a background thread, so that a crash loses only the latest edits.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::edit::history::workspace::Workspace;
use crate::format::diagnostic::Diagnostic;
use crate::format::storage::recovery::{RecoveryDir, UnsavedWork};
use crate::format::storage::user_data::UserDataDir;

const BETWEEN_SNAPSHOTS: Duration = Duration::from_secs(1);

/// Sends snapshots of unsaved work to the writer thread. Dropping the autosaver waits for the last write.
pub struct Autosaver {
    snapshots: Option<Sender<Option<UnsavedWork>>>,
    thread: Option<JoinHandle<()>>,
    failures: Receiver<Diagnostic>,
    /// The workspace's revision and count of unsaved documents at the last snapshot, and that snapshot's time.
    last: (Option<(u64, usize)>, Instant),
}

/// The writer thread's loop. If several snapshots are queued, only the latest is written.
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
    /// Starts the writer thread. Pass the `recovery_dir` that work was recovered from to keep writing there.
    pub fn new(user_data: UserDataDir, recovery_dir: Option<RecoveryDir>) -> Self {
        let ((send, snapshots), (fail, failures)) = (channel(), channel());
        let thread = std::thread::spawn(move || write_snapshots(&user_data, recovery_dir, &snapshots, &fail));
        Self { snapshots: Some(send), thread: Some(thread), failures, last: (None, Instant::now()) }
    }

    fn send(&self, work: Option<UnsavedWork>) {
        self.snapshots.iter().zip([work]).for_each(|(snapshots, work)| _ = snapshots.send(work));
    }

    /// Sends a snapshot if the workspace has changed, at most once per `BETWEEN_SNAPSHOTS` while there
    /// is unsaved work. Returns the error when writing starts to fail; repeated failures are not
    /// reported.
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

    /// Writes `work` as the last snapshot, or discards the recovery folder if `work` is `None`. Then
    /// stops the writer thread.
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
