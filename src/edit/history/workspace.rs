//! An open project, with the undo history of each of its documents.

use std::collections::BTreeMap;
use std::collections::BTreeSet;

use undo::Record;

use super::derived;
use super::project_state::ProjectState;
use super::step::{Step, UndoLog};
use super::transaction::Transaction;
use crate::edit::error::EditResult;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::project_storage;
use crate::model::change::ChangeSet;
use crate::model::change::Document;
use crate::model::project::Project;

/// An open project. Every change to its documents runs here, as a transaction.
pub struct Workspace {
    pub(super) state: ProjectState,
    pub(super) histories: BTreeMap<Document, Record<Step>>,
    /// For each document, the gesture number of the step that matches its file. A document with no entry matches
    /// its file at the start of its history, and `None` means that no step matches.
    pub(super) saved: BTreeMap<Document, Option<u64>>,
    /// The documents whose files have been deleted by something else. They count as unsaved.
    pub(super) missing: BTreeSet<Document>,
    /// The maps' files when the project was opened. A map that is renamed outside gets a name that is not among them.
    pub(super) original_maps: BTreeSet<String>,
    pub(super) gesture: Option<Gesture>,
    /// The target of transactions, and the map whose history Undo follows.
    active_map: String,
    /// For each map, the revision of the last new step that was made while that map was active.
    last_edits: BTreeMap<String, u64>,
    /// For each gesture that deleted the active map, the map that became active instead.
    successors: BTreeMap<u64, String>,
}

/// The transactions of a stroke or a drag that has not ended. They become one undo step.
pub(super) struct Gesture {
    source: GestureSource,
    label: String,
    pub log: UndoLog,
}

/// The origin of a gesture. A gesture ends when the other source starts one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GestureSource {
    /// A tool in a viewport, between a press and its release.
    Tool,
    /// A control in a panel, while it is dragged or typed into.
    Widget,
}

/// The direction in which to move through the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// A document's history, as the History panel shows it.
#[derive(Default)]
pub struct History<'a> {
    pub labels: Vec<&'a str>,
    /// How many of the steps are applied. The rest have been undone.
    pub done: usize,
    /// How many steps were applied when the document was saved, if any were.
    pub saved: Option<usize>,
}

impl Workspace {
    /// Creates a workspace with an empty history. `active_map` must be loaded.
    pub fn new(mut loaded: LoadedProject, active_map: String) -> Self {
        loaded.load_library();
        Self {
            missing: BTreeSet::new(),
            original_maps: loaded.map_names().into_iter().collect(),
            state: ProjectState::new(loaded),
            histories: BTreeMap::new(),
            saved: BTreeMap::new(),
            gesture: None,
            active_map,
            last_edits: BTreeMap::new(),
            successors: BTreeMap::new(),
        }
    }

    pub fn loaded(&self) -> &LoadedProject {
        &self.state.loaded
    }

    pub fn into_loaded(self) -> LoadedProject {
        self.state.loaded
    }

    pub fn project(&self) -> &Project {
        &self.loaded().project
    }

    pub fn active_map(&self) -> &str {
        &self.active_map
    }

    /// Ends any gesture, and makes a loaded map the active one.
    pub fn set_active_map(&mut self, name: String) {
        self.end_gesture();
        self.active_map = name;
    }

    /// A counter that goes up with every change, including undo.
    pub fn revision(&self) -> u64 {
        self.state.revision
    }

    /// The parts that changed since the last call.
    pub fn take_changes(&mut self) -> ChangeSet {
        std::mem::take(&mut self.state.changes)
    }

    /// Runs an operation as one undo step. If the operation fails, nothing changes.
    pub fn edit<T>(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Transaction) -> EditResult<T>,
    ) -> EditResult<T> {
        self.edit_in_tab(Some(self.active_map.clone()), label, operation)
    }

    /// Like [`Self::edit`], but Undo skips the step, unless the step changed the active map.
    pub fn edit_in_background<T>(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Transaction) -> EditResult<T>,
    ) -> EditResult<T> {
        self.edit_in_tab(None, label, operation)
    }

    fn edit_in_tab<T>(
        &mut self,
        tab: Option<String>,
        label: &str,
        operation: impl FnOnce(&mut Transaction) -> EditResult<T>,
    ) -> EditResult<T> {
        self.end_gesture();
        let (value, log) = Transaction::run(&mut self.state, &self.active_map, derived::after(operation))?;
        self.record(label, log, tab);
        Ok(value)
    }

    /// Runs an operation as part of a stroke or a drag, which lasts until [`Self::end_gesture`]. The first
    /// label names the step. If the operation fails, the earlier parts of the gesture stay.
    pub fn edit_in_gesture<T>(
        &mut self,
        source: GestureSource,
        label: &str,
        operation: impl FnOnce(&mut Transaction) -> EditResult<T>,
    ) -> EditResult<T> {
        if self.gesture.as_ref().is_some_and(|gesture| gesture.source != source) {
            self.end_gesture();
        }
        let (value, log) = Transaction::run(&mut self.state, &self.active_map, derived::after(operation))?;
        let gesture = self.gesture.get_or_insert_with(|| Gesture {
            source,
            label: label.into(),
            log: UndoLog::default(),
        });
        gesture.log.append(log);
        Ok(value)
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Records the gesture as an undo step, unless it changed nothing.
    pub fn end_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.record(&gesture.label, gesture.log, Some(self.active_map.clone()));
        }
    }

    /// Rolls back everything that the current gesture did.
    pub fn cancel_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            gesture.log.roll_back(&mut self.state);
        }
    }

    fn record(&mut self, label: &str, log: UndoLog, made_in: Option<String>) {
        let changes = log.into_net_changes(&mut self.state);
        let document_count = changes.len();
        let revision = self.state.revision;
        if document_count > 0 {
            tracing::debug!(label, document_count, revision, "recorded an undo step");
        }
        for (document, inverse) in changes {
            self.last_edits.extend(made_in.clone().map(|map| (map, revision)));
            let history = self.histories.entry(document.clone()).or_default();
            let step = Step {
                label: label.into(),
                document,
                inverse,
                revision,
                gesture: revision,
                document_count,
                made_in: made_in.clone(),
            };
            history.edit(&mut self.state, step);
        }
    }

    /// The map that was most recently created, renamed or edited, or else any that is loaded.
    pub fn latest_map(&self) -> Option<String> {
        let recency = |name: &&String| {
            let entries =
                self.histories.get(&Document::Map((*name).clone())).into_iter().flat_map(Record::entries);
            entries
                .map(|entry| entry.as_ref())
                .map(|step| (step.creates_or_deletes_a_map(), step.revision))
                .max()
        };
        self.project()
            .maps
            .keys()
            .filter(|name| !project_storage::is_in_library(name))
            .max_by_key(recency)
            .cloned()
    }

    /// Lets Undo in the tab of `successor` restore the active map, which has just been deleted.
    pub fn set_successor(&mut self, successor: &str) {
        let history = self.histories.get(&Document::Map(self.active_map.clone()));
        if let Some(entry) = history.and_then(|record| record.get_entry(record.head().saturating_sub(1))) {
            self.successors.insert(entry.as_ref().gesture, successor.into());
        }
    }

    /// The step that Undo or Redo would act on, unless it [has to wait](Self::blocker).
    pub fn next_step(&self, direction: Direction) -> Option<&Step> {
        self.wanted_step(direction).filter(|_| self.blocker(direction).is_none())
    }

    /// The step that stands in the way of Undo or Redo. A gesture that changed several documents can be undone or
    /// redone only when it is the next step in all of them.
    pub fn blocker(&self, direction: Direction) -> Option<&Step> {
        let wanted = self.wanted_step(direction).filter(|step| step.document_count > 1)?;
        let is_in = |step: &Step| {
            self.histories[&step.document].entries().any(|own| own.as_ref().gesture == wanted.gesture)
        };
        let mut next = self.next_steps(direction);
        let is_everywhere = self.next_steps(direction).filter(|step| step.gesture == wanted.gesture).count()
            == wanted.document_count;
        (!is_everywhere)
            .then(|| next.find(|step| step.gesture != wanted.gesture && is_in(step)).unwrap_or(wanted))
    }

    /// The latest step that changed the active map, or was made in it. New work ends Redo.
    pub fn wanted_step(&self, direction: Direction) -> Option<&Step> {
        let map = &self.active_map;
        let is_reachable = |step: &&Step| {
            step.made_in.as_ref() == Some(map)
                || matches!(&step.document, Document::Map(changed) if changed == map)
                || self.successors.get(&step.gesture) == Some(map)
        };
        let is_superseded = |step: &Step| {
            let mut later = self.last_edits.iter().filter(|(_, revision)| **revision > step.revision);
            direction == Direction::Redo
                && later.any(|(tab, _)| tab == map || step.creates_or_deletes_a_map())
        };
        self.next_steps(direction)
            .filter(is_reachable)
            .filter(|step| !is_superseded(step))
            .max_by_key(|step| step.revision)
    }

    /// The next step in each document's own history.
    fn next_steps(&self, direction: Direction) -> impl Iterator<Item = &Step> {
        let behind = usize::from(direction == Direction::Undo);
        self.histories
            .values()
            .filter_map(move |record| Some(record.get_entry(record.head().checked_sub(behind)?)?.as_ref()))
    }

    /// The map that Undo or Redo would bring back, if that map was the active one when it went.
    pub fn returning_map(&self, direction: Direction) -> Option<&str> {
        let gesture = self
            .next_step(direction)
            .map(|step| step.gesture)
            .filter(|own| self.successors.contains_key(own))?;
        self.next_steps(direction).filter(|step| step.gesture == gesture).find_map(|step| {
            match &step.document {
                Document::Map(name) if !self.project().maps.contains_key(name) => Some(name.as_str()),
                _ => None,
            }
        })
    }

    /// Undoes or redoes one gesture, and returns its label.
    pub fn step(&mut self, direction: Direction) -> Option<String> {
        self.end_gesture();
        let (gesture, label) = self.next_step(direction).map(|step| (step.gesture, step.label.clone()))?;
        let steps = self.next_steps(direction).filter(|step| step.gesture == gesture);
        for document in steps.map(|step| step.document.clone()).collect::<Vec<_>>() {
            let done = self.histories[&document].head();
            self.go_to(&document, if direction == Direction::Undo { done - 1 } else { done + 1 });
        }
        Some(label)
    }

    /// Undoes or redoes until exactly `done` of a document's steps are applied.
    pub fn go_to(&mut self, document: &Document, done: usize) {
        self.end_gesture();
        if let Some(record) = self.histories.get_mut(document) {
            record.go_to(&mut self.state, done);
        }
    }

    pub fn history(&self, document: &Document) -> History<'_> {
        let Some(record) = self.histories.get(document) else { return History::default() };
        let saved_gesture = self.saved.get(document).copied().flatten();
        History {
            labels: record.entries().map(|entry| entry.as_ref().label.as_str()).collect(),
            done: record.head(),
            saved: record
                .entries()
                .position(|entry| Some(entry.as_ref().gesture) == saved_gesture)
                .map(|index| index + 1),
        }
    }

    /// How many steps have been applied to all the documents together.
    pub fn step_count(&self) -> usize {
        self.histories.values().map(Record::head).sum()
    }

    /// The documents that have a history.
    pub fn edited_documents(&self) -> impl Iterator<Item = &Document> {
        self.histories.keys()
    }
}
