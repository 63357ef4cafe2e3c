//! An open project: its documents, their histories, and which of them are unsaved.

use std::collections::BTreeMap;
use std::path::Path;

use undo::Record;

use super::step::{Edited, Step};
use super::swap::Edit;
use crate::format::diagnostic::Outcome;
use crate::format::source::Source;
use crate::format::store::{self, Store};
use crate::model::change::{ChangeSet, Document, Part};
use crate::model::map::Map;
use crate::model::project::Project;

/// An open project. Every change to its documents goes through here.
pub struct Workspace {
    edited: Edited,
    histories: BTreeMap<Document, Record<Step>>,
    /// The step of a gesture that has not ended.
    open: Option<Step>,
}

/// A document's history, as a panel shows it.
pub struct History<'a> {
    pub labels: Vec<&'a str>,
    /// How many of the steps are done.
    pub done: usize,
    /// How many were done when it was saved.
    pub saved: Option<usize>,
}

impl Workspace {
    pub fn new(source: Source) -> Self {
        Self {
            edited: Edited { source, changes: ChangeSet::new(), revision: 0 },
            histories: BTreeMap::new(),
            open: None,
        }
    }

    pub fn source(&self) -> &Source {
        &self.edited.source
    }

    pub fn project(&self) -> &Project {
        &self.source().project
    }

    pub fn revision(&self) -> u64 {
        self.edited.revision
    }

    /// The parts touched since the last call.
    pub fn take_changes(&mut self) -> ChangeSet {
        std::mem::take(&mut self.edited.changes)
    }

    pub fn load_map(&mut self, name: &str) -> Outcome<()> {
        self.edited.source.load_map(name)
    }

    /// Adds a map that is in no file yet, and gives its name.
    pub fn add_map(&mut self, map: Map) -> String {
        let taken = self.source().map_names();
        let taken: Vec<&str> = taken.iter().map(String::as_str).collect();
        let name = store::fresh_name("maps", &map.settings.name, store::MAP_SUFFIX, &taken);
        self.edited.source.project.maps.insert(name.clone(), map);
        self.histories.entry(Document::Map(name.clone())).or_default().clear_saved();
        name
    }

    /// Carries out edits as part of a gesture. Until [`Self::finish`], all with one label are one step.
    pub fn apply(&mut self, document: Document, label: &str, edits: impl IntoIterator<Item = Edit>) {
        if self.open.as_ref().is_some_and(|step| step.document != document || step.label != label) {
            self.finish();
        }
        let step = self.open.get_or_insert_with(|| Step::new(document, label));
        edits.into_iter().for_each(|edit| step.add(&mut self.edited, edit));
    }

    pub fn is_in_gesture(&self) -> bool {
        self.open.is_some()
    }

    /// Ends the gesture. One that changed nothing leaves no step.
    pub fn finish(&mut self) {
        if let Some(mut step) = self.open.take()
            && step.settle(&mut self.edited)
        {
            self.histories.entry(step.document.clone()).or_default().edit(&mut self.edited, step);
        }
    }

    /// Takes back the gesture.
    pub fn cancel(&mut self) {
        if let Some(mut step) = self.open.take() {
            undo::Edit::undo(&mut step, &mut self.edited);
        }
    }

    /// The step that undo, or else redo, would act on: the latest of a map and the shared documents.
    pub fn next_step(&self, map: &str, undoing: bool) -> Option<(&Document, &str)> {
        let in_view = self
            .histories
            .iter()
            .filter(|(document, _)| !matches!(document, Document::Map(other) if other != map));
        let steps =
            in_view.filter_map(|(_, record)| record.get_entry(record.head().checked_sub(undoing.into())?));
        steps
            .map(|entry| entry.as_ref())
            .max_by_key(|step| step.revision)
            .map(|step| (&step.document, step.label.as_str()))
    }

    /// Undoes or redoes one step, and gives its document and label.
    pub fn step(&mut self, map: &str, undoing: bool) -> Option<(Document, String)> {
        self.finish();
        let (document, label) =
            self.next_step(map, undoing).map(|(document, label)| (document.clone(), label.to_owned()))?;
        let done = self.history(&document).done;
        self.go_to(&document, if undoing { done - 1 } else { done + 1 });
        Some((document, label))
    }

    /// Undoes or redoes until `done` of a document's steps are done.
    pub fn go_to(&mut self, document: &Document, done: usize) {
        self.finish();
        if let Some(record) = self.histories.get_mut(document) {
            record.go_to(&mut self.edited, done);
        }
    }

    pub fn history(&self, document: &Document) -> History<'_> {
        self.histories.get(document).map_or(
            History { labels: Vec::new(), done: 0, saved: Some(0) },
            |record| History {
                labels: record.entries().map(|entry| entry.as_ref().label.as_str()).collect(),
                done: record.head(),
                saved: record.saved(),
            },
        )
    }

    /// The documents that have a history.
    pub fn edited_documents(&self) -> impl Iterator<Item = &Document> {
        self.histories.keys()
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Document> {
        self.histories.iter().filter(|(_, record)| !record.is_saved()).map(|(document, _)| document)
    }

    /// Whether saving needs a folder to be chosen first.
    pub fn needs_folder(&self) -> bool {
        !matches!(self.source().store, Store::Folder(_))
    }

    /// Writes the unsaved documents. Any that cannot be written stays marked unsaved.
    pub fn save(&mut self) -> Outcome<()> {
        self.finish();
        let unsaved = self.histories.iter_mut().filter(|(_, record)| !record.is_saved());
        let outcomes: Vec<_> = unsaved
            .map(|(document, record)| self.edited.source.save(document).map(|()| record.set_saved()))
            .collect();
        outcomes.into_iter().collect()
    }

    /// Writes the whole project into a new folder, and works there from now on.
    pub fn save_as(&mut self, folder: &Path) -> Outcome<()> {
        self.finish();
        let images: Vec<String> = self.project().images.keys().cloned().collect();
        self.edited.source.save_as(folder)?;
        // Earlier steps would bring back the old names of images that have moved.
        if images.iter().any(|name| !self.project().images.contains_key(name)) {
            self.histories.clear();
            let documents = self.source().documents();
            self.edited.changes.extend(documents.into_iter().map(|document| (document, Part::Settings)));
        }
        self.histories.values_mut().for_each(Record::set_saved);
        self.edited.revision += 1;
        Ok(())
    }
}
