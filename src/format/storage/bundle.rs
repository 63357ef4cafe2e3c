//! The files of an export. They are written only inside the chosen folder, and overwrite only an earlier
//! export.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::{self, FileContents};
use super::project_storage;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::pictures;

/// The file that lists which files of a folder an export wrote, and so may overwrite.
const MANIFEST: &str = ".lamplight-export.json";

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    project: String,
    files: BTreeSet<String>,
}

/// The files of an export, held in memory by name.
#[derive(Default)]
pub struct Bundle {
    files: BTreeMap<String, Vec<u8>>,
    /// The name of the file that the other tool opens.
    pub main: String,
    /// Messages about what the other format cannot hold.
    pub notes: Vec<String>,
}

impl Bundle {
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Reserves an unused file name based on `text`. An empty `folder` means the top of the export.
    pub fn reserve(&mut self, folder: &str, text: &str, suffix: &str) -> String {
        let taken: Vec<String> = self
            .files
            .keys()
            .map(|name| if name.contains('/') { name.clone() } else { format!("/{name}") })
            .collect();
        let name = project_storage::unique_name(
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

    /// Adds a JSON file. Keys are sorted, so that the same map gives the same bytes.
    pub fn put_json(&mut self, name: &str, mut json: serde_json::Value) {
        json.sort_all_objects();
        self.put(name, format!("{json:#}").into_bytes());
    }

    /// Adds a PNG under an unused name based on `text`, and returns the name.
    pub fn add_picture(&mut self, folder: &str, text: &str, pixels: image::RgbaImage) -> String {
        let name = self.reserve(folder, text, ".png");
        self.put(&name, pictures::as_png(pixels).file);
        name
    }

    /// Writes the files that have changed, and returns the main file's path. With `force`, any file may be
    /// overwritten.
    pub fn write(&self, folder: &Path, project: &str, force: bool) -> FileResult<PathBuf> {
        let earlier = FileContents::read(&folder.join(MANIFEST))
            .and_then(|file| file.json::<Manifest>())
            .ok()
            .filter(|manifest| manifest.project == project);
        let mut manifest = earlier.unwrap_or(Manifest { project: project.into(), ..Manifest::default() });
        let is_new = |(name, bytes): &(&String, &Vec<u8>)| {
            !FileContents::read(&folder.join(name)).is_ok_and(|old| *old.bytes == ***bytes)
        };
        let changed: Vec<_> = self.files.iter().filter(is_new).collect();
        for name in changed.iter().map(|(name, _)| name.as_str()).chain([MANIFEST]) {
            let path = file::inside(folder, name)?;
            if path.exists() && !force && name != MANIFEST && !manifest.files.contains(name) {
                return Err(Diagnostic::error(
                    &path,
                    "is not from an export of this project, and would be overwritten. Choose another folder, or force it",
                ));
            }
        }
        // An identical file that was already there, such as an image of the project itself, stays out of the
        // manifest.
        manifest.files.extend(changed.iter().map(|(name, _)| (*name).clone()));
        file::write(&folder.join(MANIFEST), |out| Ok(serde_json::to_writer_pretty(out, &manifest)?))?;
        // The main file is written last, so that a game which watches it finds the other files in place.
        let (main, others): (Vec<_>, Vec<_>) = changed.into_iter().partition(|(name, _)| **name == self.main);
        others
            .into_iter()
            .chain(main)
            .try_for_each(|(name, bytes)| file::write(&folder.join(name), |out| out.write_all(bytes)))?;
        Ok(folder.join(&self.main))
    }
}
