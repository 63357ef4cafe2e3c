//! Notices that files have changed, from their modification times and lengths.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Files, each with the modification time and the length that it had, if it existed.
pub(super) struct FileStamps(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl FileStamps {
    pub fn new(files: Vec<PathBuf>) -> Self {
        Self(files.into_iter().map(|path| (path.clone(), stamp(&path))).collect())
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().map(|(path, _)| path)
    }

    /// Reads each file's modification time and length again, and returns whether any has changed.
    pub fn refresh(&mut self) -> bool {
        let mut has_changed = false;
        for (path, last) in &mut self.0 {
            has_changed |= std::mem::replace(last, stamp(path)) != *last;
        }
        has_changed
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    std::fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok()
}
