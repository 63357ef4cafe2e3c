//! The project being edited, with a record of what has changed in it.

use std::collections::BTreeMap;

use super::edit::Edit;
use crate::format::loaded_project::LoadedProject;
use crate::model::change::{ChangeSet, Document, Part};

/// The project being edited, with a record of what has changed in it.
pub struct ProjectState {
    pub loaded: LoadedProject,
    /// The parts that changed since the caches last took this set.
    pub changes: ChangeSet,
    /// A counter that goes up with every change, including undo.
    pub revision: u64,
    /// The revision at which each document last changed.
    pub document_revisions: BTreeMap<Document, u64>,
    /// Images and models that have been imported, and are not yet saved in the project's folder.
    pub new_assets: Vec<String>,
}

impl ProjectState {
    pub fn new(loaded: LoadedProject) -> Self {
        Self {
            loaded,
            changes: ChangeSet::new(),
            revision: 0,
            document_revisions: BTreeMap::new(),
            new_assets: Vec::new(),
        }
    }

    pub fn mark_changed(&mut self, document: &Document, part: Part) {
        self.changes.entry((document.clone(), part)).or_default();
        self.revision += 1;
        self.document_revisions.insert(document.clone(), self.revision);
    }

    /// Records that images or whole files were replaced, which invalidates everything in the caches.
    pub fn mark_reloaded(&mut self) {
        self.mark_changed(&Document::Project, Part::Reloaded);
    }

    /// Exchanges an edit's value with a document, and returns whether that changed the document.
    pub fn swap(&mut self, document: &Document, edit: &mut Edit) -> bool {
        let changed = edit.swap(&mut self.loaded.project, document);
        if let (Document::Map(name), Part::Existence) = (document, edit.part()) {
            if self.loaded.project.maps.contains_key(name) {
                self.loaded.deleted.remove(name);
            } else {
                self.loaded.deleted.insert(name.clone());
            }
        }
        if let Document::Atmosphere(name) = document {
            let loaded = &mut self.loaded;
            if loaded.project.atmospheres.contains_key(name) {
                loaded.deleted.remove(name);
            } else {
                loaded.deleted.insert(name.clone());
            }
        }
        if let Edit::Image(name, _) = edit
            && !self.new_assets.contains(name)
        {
            self.new_assets.push(name.clone());
        }
        if changed {
            self.mark_changed(document, edit.part());
            let cells = self.changes.entry((document.clone(), edit.part())).or_default();
            *cells = cells.union(edit.changed_cells(&self.loaded.project, document));
        }
        changed
    }
}
