//! Changes several files of a folder atomically.
//!
//! Each new file is first written and synced beside the old one. Then a journal that names them all is
//! written, which commits the change. If the process dies after that, the next one to open the project
//! finishes the change.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::file::{self, FileContents, Fingerprint};
use super::project_storage;
use crate::format::diagnostic::{Diagnostic, FileResult};

const JOURNAL: &str = ".lamplight-save.json";
/// A rename or removal is tried this many times, because another program, such as a game, may hold a file
/// briefly.
const ATTEMPTS: u32 = 10;
const RETRY_DELAY: Duration = Duration::from_millis(50);

#[derive(Default, Serialize, Deserialize)]
struct Journal {
    replaced: Vec<String>,
    removed: Vec<String>,
}

/// A change to several files that has not been committed yet. Dropping the transaction rolls it back.
pub struct FileTransaction {
    folder: PathBuf,
    journal: Journal,
}

/// A file's real path, with links resolved, and the path beside it where its new content is staged.
fn target_and_staging_paths(folder: &Path, name: &str) -> (PathBuf, PathBuf) {
    let path = folder.join(name.replace('\\', "/"));
    let path = path.canonicalize().unwrap_or(path);
    let staging = path.with_file_name(format!(".{}.new", path.file_name().unwrap_or_default().display()));
    (path, staging)
}

impl FileTransaction {
    /// Starts a transaction, after finishing any earlier one that was interrupted.
    pub fn begin(folder: &Path) -> FileResult<Self> {
        finish(folder).map(|()| Self { folder: folder.into(), journal: Journal::default() })
    }

    /// Stages a file's new content, and returns its fingerprint. The file itself is unchanged until the commit.
    pub fn put(
        &mut self,
        name: &str,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> FileResult<Fingerprint> {
        const BUFFER_BYTES: usize = 1 << 18;
        let (path, staging) = target_and_staging_paths(&self.folder, name);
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
            // A staged file that an earlier attempt left may be a link, so it is removed instead of written
            // through.
            std::fs::remove_file(&staging).ok();
            let mut out =
                BufWriter::with_capacity(BUFFER_BYTES, flate2::CrcWriter::new(File::create_new(&staging)?));
            content(&mut out)?;
            let out = out.into_inner().map_err(io::IntoInnerError::into_error)?;
            old.map(|old| out.get_ref().set_permissions(old.permissions())).transpose()?;
            out.get_ref().sync_all().map(|()| Fingerprint::from(out.crc()))
        };
        attempt().map_err(|error| {
            Diagnostic::error(&self.folder.join(name), format!("cannot be written: {error}"))
        })
    }

    /// Reads back the content that has been staged for a file.
    pub fn staged(&self, name: &str) -> FileResult<FileContents> {
        FileContents::read(&target_and_staging_paths(&self.folder, name).1)
    }

    /// Stages a copy of a file in the trash. A different copy that is there already is kept under a numbered name.
    pub fn put_in_trash(&mut self, name: &str, content: &FileContents) -> FileResult<()> {
        let name = format!("{}/{name}", project_storage::TRASH);
        let earlier =
            FileContents::read(&self.folder.join(&name)).ok().filter(|old| old.bytes != content.bytes);
        if let Some(earlier) = earlier {
            let unused =
                (1..).map(|number| format!("{name}.{number}")).find(|name| !self.folder.join(name).exists());
            self.put(&unused.unwrap_or_default(), |out| out.write_all(&earlier.bytes))?;
        }
        self.put(&name, |out| out.write_all(&content.bytes)).map(drop)
    }

    pub fn remove(&mut self, name: &str) {
        self.journal.removed.push(name.into());
    }

    /// Applies the change. A change to a single file is atomic by itself, so it needs no journal.
    pub fn commit(mut self) -> FileResult<()> {
        if self.journal.replaced.len() + self.journal.removed.len() < 2 {
            return apply_journal(&self.folder, &self.journal);
        }
        file::write(&self.folder.join(JOURNAL), |out| Ok(serde_json::to_writer(out, &self.journal)?))?;
        apply_journal(&self.folder, &std::mem::take(&mut self.journal))
    }
}

impl Drop for FileTransaction {
    fn drop(&mut self) {
        self.journal
            .replaced
            .iter()
            .for_each(|name| _ = std::fs::remove_file(target_and_staging_paths(&self.folder, name).1));
    }
}

/// Runs a rename or a removal until it succeeds. A file that is not found means that the step is already
/// done.
fn with_retries(path: &Path, step: &dyn Fn() -> io::Result<()>) -> FileResult<()> {
    let mut attempts = 1;
    loop {
        match step() {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(error) if attempts == ATTEMPTS => {
                return Err(Diagnostic::error(path, format!("cannot be replaced: {error}")));
            }
            Err(_) => std::thread::sleep(RETRY_DELAY),
        }
        attempts += 1;
    }
}

/// Performs a journal's renames and removals. Steps that this process or another has already done are
/// skipped.
fn apply_journal(folder: &Path, journal: &Journal) -> FileResult<()> {
    let mut folders = std::collections::BTreeSet::new();
    for (path, staging) in journal.replaced.iter().map(|name| target_and_staging_paths(folder, name)) {
        with_retries(&path, &|| std::fs::rename(&staging, &path))?;
        folders.extend(path.parent().map(Path::to_owned));
    }
    journal
        .removed
        .iter()
        .map(|name| folder.join(name))
        .try_for_each(|path| with_retries(&path, &|| std::fs::remove_file(&path)))?;
    // Not every system can sync a folder.
    folders.into_iter().for_each(|folder| _ = File::open(folder).and_then(|folder| folder.sync_all()));
    with_retries(folder, &|| std::fs::remove_file(folder.join(JOURNAL)))
}

/// Finishes a transaction that was interrupted, if the folder has a journal.
///
/// The journal may come from someone else, so it may touch only files inside the folder, and may remove only
/// files that it also puts in the trash.
pub fn finish(folder: &Path) -> FileResult<()> {
    let Ok(file) = FileContents::read(&folder.join(JOURNAL)) else { return Ok(()) };
    let mut journal: Journal = file.json()?;
    let is_in_folder = |name: &String| {
        project_storage::is_inside(name) && file::inside(folder, &name.replace('\\', "/")).is_ok()
    };
    journal.replaced.retain(is_in_folder);
    journal.removed.retain(|name| {
        is_in_folder(name) && journal.replaced.contains(&format!("{}/{name}", project_storage::TRASH))
    });
    apply_journal(folder, &journal)
}
