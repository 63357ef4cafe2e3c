//! The user's data folder, which holds backups of project files and lock files, outside any project.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::file::{self, FileContents, Fingerprint};
use super::project_storage;

const VERSIONS_KEPT: usize = 5;

/// The folder where Lamplight keeps one user's data.
#[derive(Clone, Debug)]
pub struct UserDataDir(pub PathBuf);

/// A backup of a file as it was before a save.
pub struct Version {
    pub name: String,
    pub saved: SystemTime,
    pub path: PathBuf,
}

/// Locks a file, or returns `None` if the file is already locked. The lock ends when the file is closed or
/// the process ends.
pub fn lock(path: &Path) -> std::io::Result<Option<File>> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    // Windows cannot lock a file that is open only for appending.
    let file = File::options().create(true).read(true).append(true).open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(std::fs::TryLockError::WouldBlock) => Ok(None),
        Err(std::fs::TryLockError::Error(error)) => Err(error),
    }
}

impl UserDataDir {
    /// The subfolder that holds one project's data.
    pub fn folder_for(&self, project: &Path) -> PathBuf {
        let real = Path::new(".").join(project).canonicalize().unwrap_or(project.into());
        let suffix = format!("-{:08x}", Fingerprint::from_bytes(real.as_os_str().as_encoded_bytes()).0);
        self.0.join(project_storage::unique_name(
            "projects",
            &real.file_name().unwrap_or_default().to_string_lossy(),
            &suffix,
            &[],
        ))
    }

    /// Backs up a file that a save is about to replace. Errors are ignored, because a failed backup should
    /// not stop a save.
    pub fn keep(&self, project: &Path, name: &str, old: &FileContents) {
        let folder = self.folder_for(project).join("versions").join(name.replace('\\', "/"));
        let saved =
            std::fs::metadata(&old.path).and_then(|file| file.modified()).unwrap_or(SystemTime::now());
        file::write(
            &folder.join(saved.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros().to_string()),
            |out| out.write_all(&old.bytes),
        )
        .ok();
        self.versions(project)
            .into_iter()
            .filter(|version| version.name == name)
            .skip(VERSIONS_KEPT)
            .for_each(|version| _ = std::fs::remove_file(version.path));
    }

    /// The backups of a project's files, newest first.
    pub fn versions(&self, project: &Path) -> Vec<Version> {
        let folder = self.folder_for(project).join("versions");
        let found = walkdir::WalkDir::new(&folder)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .filter_map(|entry| {
                let saved = UNIX_EPOCH + Duration::from_micros(entry.file_name().to_str()?.parse().ok()?);
                Some(Version {
                    name: project_storage::name_of(entry.path().parent()?.strip_prefix(&folder).ok()?),
                    saved,
                    path: entry.into_path(),
                })
            });
        let mut versions: Vec<Version> = found.collect();
        versions.sort_by_key(|version| std::cmp::Reverse(version.saved));
        versions
    }
}
