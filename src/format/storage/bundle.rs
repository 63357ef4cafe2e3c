//! The files of an export. They go only inside the chosen folder, and over nobody else's.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::{self, FileContents};
use super::project_storage;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::pictures;

/// It says which files of a folder an export wrote, and so may write again.
const RECORD: &str = ".lamplight-export.json";

#[derive(Default, Serialize, Deserialize)]
struct Record {
    project: String,
    files: BTreeSet<String>,
}

/// The files of an export, by name.
#[derive(Default)]
pub struct Bundle {
    files: BTreeMap<String, Vec<u8>>,
    /// The one to open.
    pub main: String,
    /// What the other format cannot hold.
    pub notes: Vec<String>,
}

impl Bundle {
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// A name made of any text that no file has yet. An empty folder is the export's own.
    pub fn reserve(&mut self, folder: &str, text: &str, suffix: &str) -> String {
        let taken: Vec<String> = self
            .files
            .keys()
            .map(|name| if name.contains('/') { name.clone() } else { format!("/{name}") })
            .collect();
        let name = project_storage::fresh_name(
            folder,
            text,
            suffix,
            &taken.iter().map(String::as_str).collect::<Vec<_>>(),
        )
        .trim_start_matches('/')
        .to_owned();
        self.files.insert(name.clone(), Vec::new());
        name
    }

    pub fn put(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.insert(name.into(), bytes);
    }

    /// Keys are sorted, so that the same map gives the same bytes.
    pub fn put_json(&mut self, name: &str, mut json: serde_json::Value) {
        json.sort_all_objects();
        self.put(name, format!("{json:#}").into_bytes());
    }

    /// Adds a PNG, and gives its name.
    pub fn add_picture(&mut self, folder: &str, text: &str, pixels: image::RgbaImage) -> String {
        let name = self.reserve(folder, text, ".png");
        self.put(&name, pictures::as_png(pixels).file);
        name
    }

    /// Writes what has changed, and gives the main file's path. With `force`, it writes over any file.
    pub fn write(&self, folder: &Path, project: &str, force: bool) -> FileResult<PathBuf> {
        let earlier = FileContents::read(&folder.join(RECORD))
            .and_then(|file| file.json::<Record>())
            .ok()
            .filter(|record| record.project == project);
        let mut record = earlier.unwrap_or(Record { project: project.into(), ..Record::default() });
        let is_new = |(name, bytes): &(&String, &Vec<u8>)| {
            !FileContents::read(&folder.join(name)).is_ok_and(|old| *old.bytes == ***bytes)
        };
        let changed: Vec<_> = self.files.iter().filter(is_new).collect();
        for name in changed.iter().map(|(name, _)| name.as_str()).chain([RECORD]) {
            let path = file::inside(folder, name)?;
            if path.exists() && !force && name != RECORD && !record.files.contains(name) {
                return Err(Diagnostic::error(
                    &path,
                    "is not from an export of this project, and would be overwritten. Choose another folder, or force it",
                ));
            }
        }
        // A file that was there already, such as an image of the project itself, does not become the export's.
        record.files.extend(changed.iter().map(|(name, _)| (*name).clone()));
        file::write(&folder.join(RECORD), |out| Ok(serde_json::to_writer_pretty(out, &record)?))?;
        // The main file goes last, so that a game which watches it finds the rest there.
        let (main, others): (Vec<_>, Vec<_>) = changed.into_iter().partition(|(name, _)| **name == self.main);
        others
            .into_iter()
            .chain(main)
            .try_for_each(|(name, bytes)| file::write(&folder.join(name), |out| out.write_all(bytes)))?;
        Ok(folder.join(&self.main))
    }
}
