//! What is kept for the designer apart from any project: earlier versions of files, and locks.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::file::{self, FileContents, Fingerprint};
use super::project_storage;

const VERSIONS_KEPT: usize = 5;

/// A folder of the designer's own.
#[derive(Clone, Debug)]
pub struct UserDataDir(pub PathBuf);

/// A file as it was before a save.
pub struct Version {
    pub name: String,
    pub saved: SystemTime,
    pub path: PathBuf,
}

/// The file, if nobody else has locked it. The lock ends with the file or the process.
pub fn lock(path: &Path) -> std::io::Result<Option<File>> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let file = File::options().create(true).append(true).open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(std::fs::TryLockError::WouldBlock) => Ok(None),
        Err(std::fs::TryLockError::Error(error)) => Err(error),
    }
}

impl UserDataDir {
    /// Its folder for a project.
    pub fn folder_for(&self, project: &Path) -> PathBuf {
        let real = Path::new(".").join(project).canonicalize().unwrap_or(project.into());
        let suffix = format!("-{:08x}", Fingerprint::of(real.as_os_str().as_encoded_bytes()).0);
        self.0.join(project_storage::fresh_name(
            "projects",
            &real.file_name().unwrap_or_default().to_string_lossy(),
            &suffix,
            &[],
        ))
    }

    /// Keeps a file that a save is about to replace. A failure here is no reason not to save.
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

    /// The latest first.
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
