//! The files of an export. They are written only inside the chosen folder, overwrite only an earlier export, and
//! never replace a file that another map's export still needs.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use super::export_record::{Export, ExportRecord};
use super::{file, project_storage};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::lazy_json::LazyJson;
use crate::format::pictures;

enum Content {
    Bytes(Vec<u8>),
    Json(LazyJson),
    Temporary(File),
}

impl Content {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Bytes(bytes) => out.write_all(bytes),
            Self::Temporary(file) => {
                let mut file: &File = file;
                file.rewind().and_then(|()| io::copy(&mut file, out)).map(drop)
            }
            Self::Json(json) => Ok(serde_json::to_writer_pretty(out, json)?),
        }
    }
}

/// The files of an export by name, before they are written.
#[derive(Default)]
pub struct Bundle {
    files: BTreeMap<String, Content>,
    export: Export,
    /// The sources of the files of this map's last export into the folder.
    earlier: BTreeMap<String, String>,
    /// The sources of the files that other exports in the folder need.
    others: BTreeMap<String, String>,
    /// The name of the file that the other tool opens.
    pub main: String,
    /// Messages about what the other format cannot hold.
    pub notes: Vec<String>,
}

impl Bundle {
    /// An empty bundle that keeps clear of the `exports` that its folder already holds.
    pub fn new(export: Export, exports: Vec<Export>) -> Self {
        let mut bundle = Self { export, ..Self::default() };
        for other in exports {
            if other.is_same(&bundle.export) { &mut bundle.earlier } else { &mut bundle.others }
                .extend(other.sources);
        }
        bundle
    }

    /// The file name of the map that is being exported.
    pub fn map_name(&self) -> &str {
        &self.export.map
    }

    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Reserves a file name based on `text`, for this map alone. An empty `folder` means the top of the export.
    pub fn reserve(&mut self, folder: &str, text: &str, suffix: &str) -> String {
        self.reserve_shared(folder, text, suffix, self.export.map.clone())
    }

    /// Reserves a file name that other maps' exports may use too, if they give the same [source](Export::sources).
    pub fn reserve_shared(&mut self, folder: &str, text: &str, suffix: &str, source: String) -> String {
        let in_folder = |name: &String| if name.contains('/') { name.clone() } else { format!("/{name}") };
        let needed = self.others.iter().filter(|(_, other)| **other != source).map(|(name, _)| name);
        let taken: Vec<String> = needed.chain(self.files.keys()).map(in_folder).collect();
        let unique = |taken: &[&str]| {
            project_storage::unique_name(folder, text, suffix, taken).trim_start_matches('/').to_owned()
        };
        // A file that once needed a number keeps it, because a game may know it by that name.
        let plain = unique(&[]);
        let is_numbered = |name: &str| {
            let number =
                name.strip_prefix(plain.trim_end_matches(suffix)).and_then(|rest| rest.strip_suffix(suffix));
            number.is_some_and(|number| number.is_empty() || number.parse::<i32>().is_ok())
        };
        let mut known = self
            .earlier
            .iter()
            .chain(&self.others)
            .filter(|(_, known)| **known == source)
            .map(|(name, _)| name);
        let known = known.find(|name| is_numbered(name) && !taken.contains(&in_folder(name))).cloned();
        let name = known.unwrap_or_else(|| unique(&taken.iter().map(String::as_str).collect::<Vec<_>>()));
        self.reserve_exactly(&name, source);
        name
    }

    /// Reserves a name that the format dictates. See [`Self::has_clash`].
    pub fn reserve_exactly(&mut self, name: &str, source: String) {
        self.export.sources.insert(name.into(), source);
        self.put(name, Vec::new());
    }

    /// Whether another map's export needs a file of this name.
    pub fn is_shared(&self, name: &str) -> bool {
        self.others.contains_key(name)
    }

    /// Whether writing the bundle would break another map's export.
    pub fn has_clash(&self) -> bool {
        self.export
            .sources
            .iter()
            .any(|(name, source)| self.others.get(name).is_some_and(|other| other != source))
    }

    pub fn put(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.insert(name.into(), Content::Bytes(bytes));
    }

    /// Adds the content of a temporary file, for what is too large to keep in memory.
    pub fn put_temporary(&mut self, name: &str, file: File) {
        self.files.insert(name.into(), Content::Temporary(file));
    }

    pub fn put_json(&mut self, name: &str, json: impl Into<LazyJson>) {
        self.files.insert(name.into(), Content::Json(json.into()));
    }

    /// Adds a PNG that is made from the project's art `made_from`. Other maps share it while its size stays the same.
    pub fn add_shared_picture(
        &mut self,
        folder: &str,
        text: &str,
        made_from: &str,
        pixels: image::RgbaImage,
    ) -> String {
        let name =
            self.reserve_shared(folder, text, ".png", format!("{made_from} {:?}", pixels.dimensions()));
        self.put(&name, pictures::as_png(pixels).file);
        name
    }

    /// Writes the files that have changed, and returns the main file's path. With `force`, any file may be
    /// overwritten.
    pub fn write(&self, folder: &Path, project: &str, force: bool) -> FileResult<PathBuf> {
        let mut record = ExportRecord::read(folder, project);
        let is_new = |(name, content): &(&String, &Content)| {
            !file::holds(&folder.join(name), |out| content.write(out))
        };
        let changed: Vec<_> = self.files.iter().filter(is_new).collect();
        for (name, _) in &changed {
            let path = file::inside(folder, name)?;
            if path.exists() && !force && !record.files.contains(*name) {
                return Err(Diagnostic::error(
                    &path,
                    "is not from an export of this project, and would be overwritten. Choose another folder, or force it",
                ));
            }
        }
        // An identical file that was already there, such as an image of the project itself, is not recorded as ours.
        record.files.extend(changed.iter().map(|(name, _)| (*name).clone()));
        record
            .exports
            .retain(|other| !other.is_same(&self.export) && !other.sources.contains_key(&self.main));
        record.exports.push(self.export.clone());
        record.exports.sort_by_key(|export| (export.map.clone(), export.format.name()));
        record.write(folder)?;
        // The main file is written last, so that a game which watches it finds the other files in place.
        let (main, others): (Vec<_>, Vec<_>) = changed.into_iter().partition(|(name, _)| **name == self.main);
        for (name, content) in others.into_iter().chain(main) {
            file::write(&folder.join(name), |out| content.write(out))?;
        }
        Ok(folder.join(&self.main))
    }
}
