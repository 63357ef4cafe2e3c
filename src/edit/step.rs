//! One entry of a document's history.

use std::collections::BTreeMap;

use super::swap::Edit;
use crate::format::loaded_project::LoadedProject;
use crate::model::change::{ChangeSet, Document, Part};

/// The project being edited, and what has been done to it.
pub struct Edited {
    pub source: LoadedProject,
    /// The parts touched since these were last taken.
    pub changes: ChangeSet,
    /// It goes up with every change, undoing included.
    pub revision: u64,
    /// The revision at which each document last changed.
    pub touched: BTreeMap<Document, u64>,
}

impl Edited {
    pub fn touch(&mut self, document: &Document, part: Part) {
        self.changes.entry((document.clone(), part)).or_default();
        self.revision += 1;
        self.touched.insert(document.clone(), self.revision);
    }
    /// Trades a value with a document, and says whether that changed it.
    pub fn swap(&mut self, document: &Document, edit: &mut Edit) -> bool {
        let changed = edit.swap(&mut self.source.project, document);
        if let (Document::Map(name), Part::Whole) = (document, edit.part()) {
            self.source.deleted.remove(name);
            self.source.deleted.extend((!self.source.project.maps.contains_key(name)).then(|| name.clone()));
        }
        if changed {
            self.touch(document, edit.part());
            let cells = self.changes.entry((document.clone(), edit.part())).or_default();
            *cells = cells.union(edit.cells_unlike(&self.source.project, document));
        }
        changed
    }
}

/// Everything that one gesture did to one document. It holds only the parts that it changed.
pub struct Step {
    pub label: String,
    pub document: Document,
    /// For each part, the value that the document does not have now.
    others: BTreeMap<Part, Edit>,
    /// The revision when it was last done or undone.
    pub revision: u64,
    /// Steps of one gesture in several documents have the same number.
    pub gesture: u64,
    /// How many steps that gesture has.
    pub parts: usize,
    /// The map that was open when it was made. Undo reaches it from there, and from its own map.
    pub tab: String,
}

impl Step {
    pub fn new(document: Document, label: &str) -> Self {
        Self {
            label: label.into(),
            document,
            others: BTreeMap::new(),
            revision: 0,
            gesture: 0,
            parts: 1,
            tab: String::new(),
        }
    }

    /// Carries out an edit as part of this step.
    pub fn add(&mut self, edited: &mut Edited, mut edit: Edit) {
        if edited.swap(&self.document, &mut edit) {
            self.others.entry(edit.part()).or_insert(edit);
        }
    }

    /// Whether it makes or deletes a map.
    pub fn is_of_whole_map(&self) -> bool {
        self.others.contains_key(&Part::Whole)
    }

    /// Drops the parts that are back where they began, and says whether any is left.
    pub fn settle(&mut self, edited: &mut Edited) -> bool {
        let project = &mut edited.source.project;
        self.others.retain(|_, edit| edit.swap(project, &self.document) & edit.swap(project, &self.document));
        !self.others.is_empty()
    }
}

impl undo::Edit for Step {
    type Target = Edited;
    type Output = ();

    // A step is carried out live, before it is recorded.
    fn edit(&mut self, edited: &mut Edited) {
        (self.revision, self.gesture) = (edited.revision, edited.revision);
    }

    fn undo(&mut self, edited: &mut Edited) {
        for edit in self.others.values_mut() {
            edited.swap(&self.document, edit);
        }
        self.revision = edited.revision;
    }

    fn redo(&mut self, edited: &mut Edited) {
        self.undo(edited);
    }
}
