//! An open project: its documents, their histories, and which of them are unsaved.

mod files;

use std::collections::BTreeMap;
use std::path::Path;

use undo::Record;

pub use self::files::Save;
use super::step::{Edited, Step};
use super::swap::Edit;
use crate::format::diagnostic::FileResult;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::project_storage::{self, ProjectStorage};
use crate::model::art::image::Image;
use crate::model::change::{ChangeSet, Document};
use crate::model::map::Map;
use crate::model::project::Project;

/// An open project. Every change to its documents goes through here.
pub struct Workspace {
    edited: Edited,
    histories: BTreeMap<Document, Record<Step>>,
    /// The gesture of the step that each document's file is at. Left out, 0 for its start; with none, no step's.
    saved: BTreeMap<Document, Option<u64>>,
    /// The steps of a gesture that has not ended: one for each document that it touched.
    open: Vec<Step>,
    /// Images that have been brought in, and are in no file of the project yet.
    new_images: Vec<String>,
    /// The map that is open.
    pub tab: String,
    /// The revision of the last new step that was made with each map open.
    last_edits: BTreeMap<String, u64>,
    /// For gestures that took the open map away, the one that opened instead.
    heirs: BTreeMap<u64, String>,
}

/// A document's history, as a panel shows it.
pub struct History<'a> {
    pub labels: Vec<&'a str>,
    /// How many of the steps are done.
    pub done: usize,
    /// How many were done when it was saved, if any were.
    pub saved: Option<usize>,
}

impl Workspace {
    pub fn new(mut source: LoadedProject) -> Self {
        source.load_library();
        Self {
            edited: Edited { source, changes: ChangeSet::new(), revision: 0, touched: BTreeMap::new() },
            saved: BTreeMap::new(),
            histories: BTreeMap::new(),
            open: Vec::new(),
            new_images: Vec::new(),
            tab: String::new(),
            last_edits: BTreeMap::new(),
            heirs: BTreeMap::new(),
        }
    }

    pub fn source(&self) -> &LoadedProject {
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

    pub fn load_map(&mut self, name: &str) -> FileResult<()> {
        self.edited.source.load_map(name)
    }

    /// Takes a map that a copy of the project has loaded, unless it is loaded here by now.
    pub fn take_map(&mut self, mut copy: LoadedProject, name: &str) {
        let source = &mut self.edited.source;
        if !source.project.maps.contains_key(name) {
            source.project.maps.extend(copy.project.maps.remove_entry(name));
            source.fingerprints.extend(copy.fingerprints.remove_entry(name));
            source.load_dependencies();
        }
    }

    /// A name for a new file that nothing in the project has, or had.
    pub fn fresh_name(&self, folder: &str, title: &str, suffix: &str) -> String {
        let LoadedProject { project, storage: store, deleted, .. } = self.source();
        let on_disk = store.names_ending(&[suffix]);
        let taken = on_disk
            .iter()
            .chain(project.maps.keys())
            .chain(deleted)
            .chain(project.settings.tilesets.iter().map(|entry| &entry.path));
        project_storage::fresh_name(folder, title, suffix, &taken.map(String::as_str).collect::<Vec<_>>())
    }

    /// Adds a map that is in no file yet, and gives its name.
    pub fn add_map(&mut self, map: Map) -> String {
        let name = self.fresh_name("maps", &map.settings.name, project_storage::MAP_SUFFIX);
        self.edited.source.project.maps.insert(name.clone(), map);
        self.mark_unsaved(Document::Map(name.clone()));
        name
    }

    /// Carries out edits as part of a gesture. Until [`Self::finish`], all with one label are one step.
    pub fn apply(&mut self, document: Document, label: &str, edits: impl IntoIterator<Item = Edit>) {
        if self.open.first().is_some_and(|step| step.label != label) {
            self.finish();
        }
        let index = self.open.iter().position(|step| step.document == document).unwrap_or_else(|| {
            self.open.push(Step::new(document, label));
            self.open.len() - 1
        });
        edits.into_iter().for_each(|edit| self.open[index].add(&mut self.edited, edit));
    }

    /// Takes a copy of an image into the project, and gives its name there. It is written by the first
    /// save at which something uses it.
    pub fn add_image(&mut self, origin: &Path, image: Image) -> String {
        let LoadedProject { project, storage: store, .. } = &mut self.edited.source;
        // One that is in the project's folder is used where it is.
        let real = |path: &Path| path.canonicalize().ok();
        let inside = real(&image.origin)
            .zip(real(&store.locate(".")).filter(|_| matches!(store, ProjectStorage::Folder(_))))
            .and_then(|(file, folder)| Some(project_storage::name_of(file.strip_prefix(folder).ok()?)));
        if let Some(name) = inside.or_else(|| {
            project.images.iter().find(|(_, other)| other.file == image.file).map(|(name, _)| name.clone())
        }) {
            project.images.entry(name.clone()).or_insert(image.into());
            return name;
        }
        let on_disk = store.names_ending(&[""]);
        let taken: Vec<&str> = project.images.keys().chain(&on_disk).map(String::as_str).collect();
        let name = project_storage::fresh_image_name(origin, &taken);
        project.images.insert(name.clone(), image.into());
        self.new_images.push(name.clone());
        name
    }

    /// The map that was last made, renamed or edited, or else any that is loaded.
    pub fn latest_map(&self) -> Option<String> {
        let touched = |name: &&String| {
            let steps =
                self.histories.get(&Document::Map((*name).clone())).into_iter().flat_map(Record::entries);
            steps.map(|entry| entry.as_ref()).map(|step| (step.is_of_whole_map(), step.revision)).max()
        };
        self.project()
            .maps
            .keys()
            .filter(|name| !project_storage::is_in_library(name))
            .max_by_key(touched)
            .cloned()
    }

    /// Loads every map, for an edit that reaches into all of them.
    pub fn load_all(&mut self) {
        self.edited.source.load_all();
    }

    pub fn is_in_gesture(&self) -> bool {
        !self.open.is_empty()
    }

    /// Ends the gesture. One that changed nothing leaves no step.
    pub fn finish(&mut self) {
        let mut steps = std::mem::take(&mut self.open);
        steps.retain_mut(|step| step.settle(&mut self.edited));
        let parts = steps.len();
        for mut step in steps {
            (step.parts, step.tab) = (parts, self.tab.clone());
            self.last_edits.insert(self.tab.clone(), self.edited.revision);
            self.histories.entry(step.document.clone()).or_default().edit(&mut self.edited, step);
        }
    }

    /// Ends a gesture that Undo is to pass over.
    pub fn finish_aside(&mut self) {
        let tab = std::mem::take(&mut self.tab);
        self.finish();
        self.tab = tab;
    }

    /// Lets another map's tab undo the deleting of the open one.
    pub fn hand_over(&mut self, to: &str) {
        let gone = Document::Map(self.tab.clone());
        self.heirs.extend(
            self.histories
                .get(&gone)
                .and_then(|record| record.get_entry(record.head().saturating_sub(1)))
                .map(|entry| (entry.as_ref().gesture, to.into())),
        );
    }

    /// Takes back the gesture.
    pub fn cancel(&mut self) {
        for mut step in std::mem::take(&mut self.open) {
            undo::Edit::undo(&mut step, &mut self.edited);
        }
    }

    /// The step that undo, or else redo, would act on: the latest that is a map's own or was made with it open.
    /// New work ends redo. A gesture that reached several documents waits until it is the next step in all.
    pub fn next_step(&self, map: &str, undoing: bool) -> Option<&Step> {
        let is_in_view = |step: &&Step| {
            step.tab == map
                || matches!(&step.document, Document::Map(own) if own == map)
                || self.heirs.get(&step.gesture).is_some_and(|heir| heir == map)
        };
        let is_current = |step: &&Step| {
            undoing
                || self.last_edits.iter().all(|(tab, revision)| {
                    *revision <= step.revision || (tab != map && !step.is_of_whole_map()) || tab.is_empty()
                })
        };
        let is_whole = |step: &&Step| {
            self.next_steps(undoing).filter(|other| other.gesture == step.gesture).count() == step.parts
        };
        self.next_steps(undoing)
            .filter(is_in_view)
            .filter(is_current)
            .filter(is_whole)
            .max_by_key(|step| step.revision)
    }

    /// The same for each document.
    fn next_steps(&self, undoing: bool) -> impl Iterator<Item = &Step> {
        self.histories.values().filter_map(move |record| {
            Some(record.get_entry(record.head().checked_sub(undoing.into())?)?.as_ref())
        })
    }

    /// Undoes or redoes one gesture, and gives its label.
    pub fn step(&mut self, map: &str, undoing: bool) -> Option<String> {
        self.finish();
        let (gesture, label) = self.next_step(map, undoing).map(|step| (step.gesture, step.label.clone()))?;
        let steps = self.next_steps(undoing).filter(|step| step.gesture == gesture);
        for document in steps.map(|step| step.document.clone()).collect::<Vec<_>>() {
            let done = self.history(&document).done;
            self.go_to(&document, if undoing { done - 1 } else { done + 1 });
        }
        Some(label)
    }

    /// Undoes or redoes until `done` of a document's steps are done.
    pub fn go_to(&mut self, document: &Document, done: usize) {
        self.finish();
        if let Some(record) = self.histories.get_mut(document) {
            record.go_to(&mut self.edited, done);
        }
    }

    pub fn history(&self, document: &Document) -> History<'_> {
        self.histories.get(document).map_or(History { labels: Vec::new(), done: 0, saved: None }, |record| {
            History {
                labels: record.entries().map(|entry| entry.as_ref().label.as_str()).collect(),
                done: record.head(),
                saved: record
                    .entries()
                    .position(|entry| self.saved.get(document) == Some(&Some(entry.as_ref().gesture)))
                    .map(|index| index + 1),
            }
        })
    }

    /// The documents that have a history.
    pub fn edited_documents(&self) -> impl Iterator<Item = &Document> {
        self.histories.keys()
    }
}
