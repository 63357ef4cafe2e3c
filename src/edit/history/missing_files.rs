//! Deals with documents whose files something else has deleted or renamed.

use super::edit::Edit;
use super::workspace::Workspace;
use crate::format::native::NativeFile;
use crate::format::storage::project_storage::{self, ProjectStorage};
use crate::model::change::{Document, Part};
use crate::model::map::Map;

/// What happened to a document's file.
#[derive(Debug, PartialEq)]
pub enum MissingFile {
    /// The document is still in the editor, and counts as unsaved.
    Deleted(String),
    /// The map has followed its file.
    Renamed { old: String, new: String },
}

impl Workspace {
    /// Looks for every loaded document's file, and returns what has newly happened to those that matter. A map that
    /// has no changes, and for which `is_open` is false, is simply unloaded.
    pub fn find_missing_files(&mut self, is_open: impl Fn(&str) -> bool) -> Vec<MissingFile> {
        let loaded = self.loaded();
        if !matches!(loaded.storage, ProjectStorage::Folder(_)) {
            return Vec::new();
        }
        let mut gone = loaded.documents();
        gone.push(Document::Project);
        gone.retain(|document| {
            let name = loaded.name_of(document);
            loaded.fingerprints.contains_key(name) && !loaded.storage.path_of(name).exists()
        });
        let already_missing = std::mem::take(&mut self.missing);
        let mut events = Vec::new();
        for document in gone {
            let name = self.loaded().name_of(&document).to_owned();
            if matches!(document, Document::Map(_)) && !is_open(&name) && self.is_unedited(&document) {
                self.unload_map(&name);
            } else if let Some(new) = self.renamed_file(&name) {
                self.follow_rename(&name, &new);
                events.push(MissingFile::Renamed { old: name, new });
            } else {
                events.extend((!already_missing.contains(&document)).then_some(MissingFile::Deleted(name)));
                self.histories.entry(document.clone()).or_default();
                self.missing.insert(document);
            }
        }
        events
    }

    fn unload_map(&mut self, name: &str) {
        let document = Document::Map(name.into());
        self.state.loaded.project.maps.remove(name);
        self.state.loaded.fingerprints.remove(name);
        self.histories.remove(&document);
        self.saved.remove(&document);
        self.state.mark_changed(&document, Part::Existence);
    }

    /// The new file that holds a map whose own file is gone. It may have been changed too, as Rename Map changes it.
    fn renamed_file(&self, name: &str) -> Option<String> {
        let loaded = self.loaded();
        let map = loaded.project.maps.get(name).filter(|_| !project_storage::is_in_library(name))?;
        let mut new_names = loaded.map_names();
        new_names.retain(|new| !self.original_maps.contains(new) && !loaded.project.maps.contains_key(new));
        let likeness = |new: &String| {
            let file = loaded.storage.read(new).ok()?;
            if loaded.fingerprints.get(name) == Some(&file.fingerprint()) {
                return Some(f64::INFINITY);
            }
            let NativeFile::Map(other) = NativeFile::read(&file).ok()? else { return None };
            Some(shared_cells(map, &other)).filter(|share| *share > 0.5)
        };
        let candidates = new_names.into_iter().filter_map(|new| Some((likeness(&new)?, new)));
        candidates.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, new)| new)
    }

    /// Moves a map to the name that its file has now. The map keeps its old fingerprint, so that any other change to
    /// the file is then noticed in the usual way.
    fn follow_rename(&mut self, old: &str, new: &str) {
        let [from, to] = [old, new].map(|name| Document::Map(name.into()));
        let was_unedited = self.is_unedited(&from);
        let map = self.project().maps.get(old).cloned().map(Box::new);
        _ = self.edit_in_background("Rename on disk", |transaction| {
            transaction.apply(&to, [Edit::Map(map)]);
            transaction.apply(&from, [Edit::Map(None)]);
            Ok(())
        });
        self.saved.insert(from.clone(), Some(self.current_gesture(&from)));
        self.saved.insert(to.clone(), was_unedited.then(|| self.current_gesture(&to)));
        let fingerprints = &mut self.state.loaded.fingerprints;
        fingerprints.remove(old).into_iter().for_each(|known| _ = fingerprints.insert(new.into(), known));
        // The old name is free again, for a file that comes back under it.
        self.state.loaded.deleted.remove(old);
        self.original_maps.remove(old);
    }
}

/// The share of the fuller map's cells that the other has too, from 0 to 1.
fn shared_cells(a: &Map, b: &Map) -> f64 {
    let count = |map: &Map| map.tiles.values().map(|grid| grid.cells().count()).sum::<usize>();
    let shared = a
        .tiles
        .iter()
        .map(|(id, grid)| grid.cells().filter(|(at, cell)| b.cells(*id).get(*at) == *cell).count());
    shared.sum::<usize>() as f64 / count(a).max(count(b)).max(1) as f64
}
