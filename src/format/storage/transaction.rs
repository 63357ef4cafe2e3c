//! Changes to several files of a folder that all happen, or none.
//!
//! Each new file is written and synced beside the old one. Then a journal that names them all is written, and from
//! there on the change is certain: if its process dies, whoever opens the project next finishes it.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::file::{self, FileContents, Fingerprint};
use super::project_storage;
use crate::format::diagnostic::{Diagnostic, FileResult};

const JOURNAL: &str = ".lamplight-save.json";
/// Another program, such as a game that reloads, may hold a file for a moment.
const RETRIES: (u32, Duration) = (10, Duration::from_millis(50));

#[derive(Default, Serialize, Deserialize)]
struct Journal {
    replaced: Vec<String>,
    removed: Vec<String>,
}

/// A change that is being got ready. Dropping it takes it back.
pub struct FileTransaction {
    folder: PathBuf,
    journal: Journal,
}

/// Where a file is, through any link, and where its next content waits.
fn places(folder: &Path, name: &str) -> (PathBuf, PathBuf) {
    let path = folder.join(name.replace('\\', "/"));
    let path = path.canonicalize().unwrap_or(path);
    let waiting = path.with_file_name(format!(".{}.new", path.file_name().unwrap_or_default().display()));
    (path, waiting)
}

impl FileTransaction {
    pub fn begin(folder: &Path) -> FileResult<Self> {
        finish(folder).map(|()| Self { folder: folder.into(), journal: Journal::default() })
    }

    pub fn put(
        &mut self,
        name: &str,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> FileResult<Fingerprint> {
        const BUFFER_BYTES: usize = 1 << 18;
        let (path, waiting) = places(&self.folder, name);
        if !project_storage::is_inside(name) {
            return Err(Diagnostic::error(&path, "is outside the project's folder, and is not written"));
        }
        self.journal.replaced.push(name.into());
        let attempt = || {
            let old = path.metadata().ok();
            if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
                return Err(io::Error::other("it is read-only, or is no file"));
            }
            path.parent().map(std::fs::create_dir_all).transpose()?;
            // What an earlier try left may be a link.
            std::fs::remove_file(&waiting).ok();
            let mut out =
                BufWriter::with_capacity(BUFFER_BYTES, flate2::CrcWriter::new(File::create_new(&waiting)?));
            content(&mut out)?;
            let out = out.into_inner().map_err(io::IntoInnerError::into_error)?;
            old.map(|old| out.get_ref().set_permissions(old.permissions())).transpose()?;
            out.get_ref().sync_all().map(|()| Fingerprint::from(out.crc()))
        };
        attempt().map_err(|error| {
            Diagnostic::error(&self.folder.join(name), format!("cannot be written: {error}"))
        })
    }

    /// What a file is about to be.
    pub fn staged(&self, name: &str) -> FileResult<FileContents> {
        FileContents::read(&places(&self.folder, name).1)
    }

    pub fn remove(&mut self, name: &str) {
        self.journal.removed.push(name.into());
    }

    pub fn commit(mut self) -> FileResult<()> {
        if self.journal.replaced.len() + self.journal.removed.len() < 2 {
            return carry_out(&self.folder, &self.journal);
        }
        file::write(&self.folder.join(JOURNAL), |out| Ok(serde_json::to_writer(out, &self.journal)?))?;
        carry_out(&self.folder, &std::mem::take(&mut self.journal))
    }
}

impl Drop for FileTransaction {
    fn drop(&mut self) {
        self.journal.replaced.iter().for_each(|name| _ = std::fs::remove_file(places(&self.folder, name).1));
    }
}

/// What is done already, by this process or another, is passed over.
fn carry_out(folder: &Path, journal: &Journal) -> FileResult<()> {
    let retried = |path: &Path, step: &dyn Fn() -> io::Result<()>| {
        let mut tries = (0..RETRIES.0)
            .map(|done| {
                std::thread::sleep(RETRIES.1 * done.min(1));
                step()
            })
            .map(|outcome| outcome.err().filter(|error| error.kind() != io::ErrorKind::NotFound));
        let error = tries.try_fold(None, |_, error| error.map(Some)).flatten();
        error.map_or(Ok(()), |error| Err(Diagnostic::error(path, format!("cannot be replaced: {error}"))))
    };
    let mut folders = std::collections::BTreeSet::new();
    for (path, waiting) in journal.replaced.iter().map(|name| places(folder, name)) {
        retried(&path, &|| std::fs::rename(&waiting, &path))?;
        folders.extend(path.parent().map(Path::to_owned));
    }
    journal
        .removed
        .iter()
        .map(|name| folder.join(name))
        .try_for_each(|path| retried(&path, &|| std::fs::remove_file(&path)))?;
    // Not every system can sync a folder.
    folders.into_iter().for_each(|folder| _ = File::open(folder).and_then(|folder| folder.sync_all()));
    retried(folder, &|| std::fs::remove_file(folder.join(JOURNAL)))
}

/// Finishes a change that was cut off. The journal may be someone else's, so it is held to its folder, and removes
/// only what is in the trash.
pub fn finish(folder: &Path) -> FileResult<()> {
    let Ok(file) = FileContents::read(&folder.join(JOURNAL)) else { return Ok(()) };
    let mut journal: Journal = file.json()?;
    let is_own = |name: &String| {
        project_storage::is_inside(name) && file::inside(folder, &name.replace('\\', "/")).is_ok()
    };
    journal.replaced.retain(is_own);
    journal.removed.retain(|name| {
        is_own(name) && journal.replaced.contains(&format!("{}/{name}", project_storage::TRASH))
    });
    carry_out(folder, &journal)
}
