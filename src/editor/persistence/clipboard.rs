//! Shares what is copied with other projects, in this window and in others.

use std::thread::JoinHandle;
use std::time::SystemTime;

use crate::edit::cells::clip::Clip;
use crate::edit::error::EditResult;
use crate::edit::operations::exchange::import;
use crate::edit::session::EditSession;
use crate::format::storage::clipboard::SharedClipboard;
use crate::format::storage::user_data::UserDataDir;

#[derive(Default)]
pub struct ClipboardLink {
    /// The thread that is writing the session's clip. It returns the time of what it wrote.
    writing: Option<JoinHandle<Option<SystemTime>>>,
    /// The time of the shared piece that the session's own clip is the same as, or newer than.
    known: Option<SystemTime>,
}

fn shared(user_data: &UserDataDir) -> SharedClipboard {
    SharedClipboard(user_data.0.join("clipboard"))
}

impl ClipboardLink {
    fn finish_writing(&mut self) {
        self.known = self.writing.take().and_then(|thread| thread.join().ok()).unwrap_or(self.known);
    }

    /// Offers the session's clip to other projects.
    pub fn publish(&mut self, user_data: &UserDataDir, session: &EditSession) {
        self.finish_writing();
        let (shared, project) = (shared(user_data), session.project().clone());
        let Some(piece) = session.clipboard.as_ref().map(|clip| clip.map.clone()) else { return };
        self.writing = Some(std::thread::spawn(move || {
            if let Err(error) = shared.write(&project, &piece) {
                tracing::warn!(%error, "the copied piece could not be shared");
            }
            shared.time()
        }));
    }

    pub fn has_piece(user_data: &UserDataDir) -> bool {
        shared(user_data).time().is_some()
    }

    /// Gives the session the shared piece and its art, if that was copied after the session's own clip.
    pub fn fetch(&mut self, user_data: &UserDataDir, session: &mut EditSession) -> EditResult {
        self.finish_writing();
        let shared = shared(user_data);
        let time = shared.time();
        if time.is_some() && (time != self.known || session.clipboard.is_none()) {
            let other = shared.read()?;
            let piece =
                session.edit("Add the pasted art", |transaction| import::adopt_piece(transaction, other))?;
            (session.clipboard, self.known) = (Some(Clip::whole(&piece)), time);
        }
        Ok(())
    }
}
