//! One entry of a document's undo history.

use std::collections::BTreeMap;

use super::edit::Edit;
use super::project_state::ProjectState;
use crate::model::change::{Document, Part};

/// For each changed part of one document, the edit that reverses the change: an undo, or once undone, a redo.
pub type Inverse = BTreeMap<Part, Edit>;

/// The edits that would undo a transaction or a gesture, by document.
#[derive(Default)]
pub struct UndoLog(BTreeMap<Document, Inverse>);

impl UndoLog {
    /// Applies an edit and logs its inverse. Only the first old value of each part is kept.
    pub fn apply(&mut self, state: &mut ProjectState, document: &Document, mut edit: Edit) {
        if state.swap(document, &mut edit) {
            self.0.entry(document.clone()).or_default().entry(edit.part()).or_insert(edit);
        }
    }

    /// Merges in the log of a later transaction.
    pub fn append(&mut self, later: Self) {
        for (document, inverse) in later.0 {
            let own = self.0.entry(document).or_default();
            inverse.into_iter().for_each(|(part, edit)| _ = own.entry(part).or_insert(edit));
        }
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.0.keys()
    }

    /// The edits that would undo what has been done to a document.
    pub fn inverse_of(&self, document: &Document) -> impl Iterator<Item = &Edit> {
        self.0.get(document).into_iter().flat_map(BTreeMap::values)
    }

    pub fn roll_back(self, state: &mut ProjectState) {
        for (document, inverse) in self.0 {
            inverse.into_values().for_each(|mut edit| _ = state.swap(&document, &mut edit));
        }
    }

    /// The log without the parts whose value is the same as at the start.
    pub fn into_net_changes(mut self, state: &mut ProjectState) -> BTreeMap<Document, Inverse> {
        let project = &mut state.loaded.project;
        self.0.retain(|document, inverse| {
            // Swapping twice compares the two values and leaves both in place.
            inverse.retain(|_, edit| edit.swap(project, document) & edit.swap(project, document));
            !inverse.is_empty()
        });
        self.0
    }
}

/// Everything that one gesture did to one document. A step holds only the parts that changed.
pub struct Step {
    pub label: String,
    pub document: Document,
    pub inverse: Inverse,
    /// The project's revision when the step was last done or undone.
    pub revision: u64,
    /// A number shared by the steps that one gesture made in several documents.
    pub gesture: u64,
    /// How many documents that gesture changed.
    pub document_count: usize,
    /// The map that was active when the step was made. Undo finds the step from that map's tab.
    pub made_in: Option<String>,
}

impl Step {
    pub fn creates_or_deletes_a_map(&self) -> bool {
        self.inverse.contains_key(&Part::Existence)
    }
}

impl undo::Edit for Step {
    type Target = ProjectState;
    type Output = ();

    // A step has already been applied by the time that it is recorded.
    fn edit(&mut self, _: &mut ProjectState) {}

    fn undo(&mut self, state: &mut ProjectState) {
        for edit in self.inverse.values_mut() {
            state.swap(&self.document, edit);
        }
        self.revision = state.revision;
    }

    fn redo(&mut self, state: &mut ProjectState) {
        self.undo(state);
    }
}
