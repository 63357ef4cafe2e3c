//! The files of an export. They are written only inside the chosen folder, overwrite only an earlier export, and
//! never replace a file that another map's export still needs.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::export_record::{Export, ExportRecord};
use super::{file, project_storage};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::lazy_json::LazyJson;
use crate::format::pictures;
use crate::model::export::ExportFormat;

/// A function that writes one file.
type Content = Box<dyn Fn(&mut dyn Write) -> io::Result<()>>;

/// The files of an export of one map or several, by name, before they are written.
#[derive(Default)]
pub struct Bundle {
    files: BTreeMap<String, Content>,
    /// The files that are written only where they are missing.
    initial: BTreeSet<String>,
    /// The export of the map that is being written. `other_maps` has those of the bundle's other maps.
    export: Export,
    other_maps: BTreeMap<String, Export>,
    /// The main file of each of the bundle's maps.
    mains: BTreeMap<String, String>,
    /// The source of each file that the bundle or another export needs, by the file's name in lower case.
    claims: BTreeMap<String, String>,
    /// The names that each source has, in the bundle or in any export of the folder.
    known_names: BTreeMap<String, BTreeSet<String>>,
    /// The sources of the files that other exports in the folder need.
    others: BTreeMap<String, String>,
    /// Messages about what the other format cannot hold.
    pub notes: Vec<String>,
}

impl Bundle {
    /// An empty bundle for some maps, which keeps clear of the `exports` that its folder already holds.
    pub fn new(maps: &[String], format: ExportFormat, exports: Vec<Export>) -> Self {
        let other_maps = maps
            .iter()
            .map(|map| (map.clone(), Export { map: map.clone(), format, ..Export::default() }))
            .collect();
        let mut bundle = Self { other_maps, ..Self::default() };
        for earlier in exports {
            let is_replaced = earlier.format == format && bundle.other_maps.contains_key(&earlier.map);
            for (name, source) in earlier.sources {
                bundle.known_names.entry(source.clone()).or_default().insert(name.clone());
                // A map's own files keep their names while the maps before it are written.
                if !is_replaced || source == earlier.map {
                    bundle.claims.insert(name.to_lowercase(), source.clone());
                }
                bundle.others.extend((!is_replaced).then_some((name, source)));
            }
        }
        bundle.export = maps.first().and_then(|map| bundle.other_maps.remove(map)).unwrap_or_default();
        bundle
    }

    /// Makes another of the bundle's maps the one that is being written.
    pub fn switch_to(&mut self, map: &str) {
        if let Some(next) = self.other_maps.remove(map) {
            let last = std::mem::replace(&mut self.export, next);
            self.other_maps.insert(last.map.clone(), last);
        }
    }

    /// The name of the file that the other tool opens for this map. The first call reserves it.
    pub fn main_file(&mut self, title: &str, suffix: &str) -> String {
        let name =
            self.mains.get(&self.export.map).cloned().unwrap_or_else(|| self.reserve("", title, suffix));
        self.mains.insert(self.export.map.clone(), name.clone());
        name
    }

    /// Makes a name that the format dictates the main file. It replaces any other export's file of that name.
    pub fn set_main_file(&mut self, name: &str) {
        self.export.sources.insert(name.into(), String::new());
        self.mains.insert(self.export.map.clone(), name.into());
    }

    /// The main file that a map has in the bundle, or else from an earlier export into the folder.
    pub fn main_file_of(&self, map: &str, suffix: &str) -> Option<&String> {
        self.mains.get(map).or_else(|| self.known_names.get(map)?.iter().find(|name| name.ends_with(suffix)))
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
        let is_taken = |name: &str| {
            let name = name.trim_start_matches('/').to_lowercase();
            self.claims.get(&name).is_some_and(|claim| {
                *claim != source || self.export.sources.keys().any(|own| own.to_lowercase() == name)
            })
        };
        let unique = |is_taken: &dyn Fn(&str) -> bool| {
            project_storage::unique_name_by(folder, text, suffix, is_taken).trim_start_matches('/').to_owned()
        };
        // A file that once needed a number keeps it, because a game may know it by that name.
        let plain = unique(&|_| false);
        let is_numbered = |name: &str| {
            let number =
                name.strip_prefix(plain.trim_end_matches(suffix)).and_then(|rest| rest.strip_suffix(suffix));
            number.is_some_and(|number| number.is_empty() || number.parse::<i32>().is_ok())
        };
        let known = self
            .known_names
            .get(&source)
            .and_then(|names| names.iter().find(|name| is_numbered(name) && !is_taken(name)));
        let name = known.cloned().unwrap_or_else(|| unique(&is_taken));
        self.reserve_exactly(&name, source);
        name
    }

    /// Reserves a name that the format dictates. See [`Self::has_clash`].
    pub fn reserve_exactly(&mut self, name: &str, source: String) {
        self.claims.insert(name.to_lowercase(), source.clone());
        self.known_names.entry(source.clone()).or_default().insert(name.into());
        self.export.sources.insert(name.into(), source);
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

    /// Adds a file that `write` makes only when it is needed. It may be called more than once.
    pub fn put_with(&mut self, name: &str, write: impl Fn(&mut dyn Write) -> io::Result<()> + 'static) {
        self.files.insert(name.into(), Box::new(write));
    }

    pub fn put(&mut self, name: &str, bytes: Vec<u8>) {
        self.put_with(name, move |out| out.write_all(&bytes));
    }

    /// Adds a file that belongs to the user, or to their engine, from the moment that it exists. It is never overwritten.
    pub fn put_once(&mut self, name: &str, bytes: Vec<u8>) {
        self.initial.insert(name.into());
        self.put(name, bytes);
    }

    pub fn put_json(&mut self, name: &str, json: impl Into<LazyJson>) {
        let json = json.into();
        self.put_with(name, move |out| Ok(serde_json::to_writer_pretty(out, &json)?));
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

    /// Writes the files that have changed, and returns the paths of the main files, with the current map's first. With
    /// `force`, any file may be overwritten.
    pub fn write(&self, folder: &Path, project: &str, force: bool) -> FileResult<Vec<PathBuf>> {
        let mut record = ExportRecord::read(folder, project);
        let is_new = |(name, content): &(&String, &Content)| {
            let path = folder.join(name);
            if self.initial.contains(*name) { !path.exists() } else { !file::holds(&path, content) }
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
        let mains: BTreeSet<&String> = self.mains.values().collect();
        let is_replaced =
            |other: &Export| other.format == self.export.format && self.mains.contains_key(&other.map);
        record
            .exports
            .retain(|other| !is_replaced(other) && !other.sources.keys().any(|name| mains.contains(name)));
        record.exports.extend(self.other_maps.values().chain([&self.export]).cloned());
        record.exports.sort_by_key(|export| (export.map.clone(), export.format.name()));
        record.write(folder)?;
        // The main file is written last, so that a game which watches it finds the other files in place.
        let (main, others): (Vec<_>, Vec<_>) =
            changed.into_iter().partition(|(name, _)| mains.contains(name));
        for (name, content) in others.into_iter().chain(main) {
            file::write(&folder.join(name), content)?;
        }
        let others = self.mains.iter().filter(|(map, _)| **map != self.export.map).map(|(_, main)| main);
        Ok(self.mains.get(&self.export.map).into_iter().chain(others).map(|main| folder.join(main)).collect())
    }
}
