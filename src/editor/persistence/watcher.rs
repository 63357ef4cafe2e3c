//! Finds the project's documents, images and models whose files have changed on disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::edit::history::workspace::Workspace;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::file::{FileContents, Fingerprint};
use crate::format::storage::project_storage::ProjectStorage;
use crate::format::storage::watcher::FileWatcher;
use crate::model::change::Document;
use crate::model::references;

/// The watched files, as pairs of a name in the project and a path on disk. An imported image has two
/// paths: the project's copy and the original.
type Files = BTreeSet<(String, PathBuf)>;

/// A file that was reported as changed, with the fingerprint of its contents.
struct Reading {
    name: String,
    path: PathBuf,
    fingerprint: Fingerprint,
}

/// The name under which the files of other tools are listed.
const SOURCE: &str = "";

/// Flags that the thread sets.
#[derive(Default)]
struct Activity {
    /// Any file has been written, created or deleted.
    any: AtomicBool,
    /// One of the files that the project was imported from has.
    source: AtomicBool,
}

enum Message {
    SetFiles(Files),
    FilesChanged,
    Stop,
}

/// Watches the project's files, and reads them on another thread so that a large file never stalls the window.
#[derive(Default)]
pub struct Watcher {
    files: Files,
    thread: Option<(Sender<Message>, Receiver<Reading>)>,
    activity: Arc<Activity>,
    /// The workspace's revision, and its count of images, models and maps, when the files were last listed.
    listed: Option<(u64, usize)>,
}

/// The project's own files, and the original files that its images were imported from.
fn project_files(loaded: &LoadedProject) -> Files {
    let images = &loaded.project.images;
    let is_linked =
        |name: &String| loaded.project.settings.sources.images.iter().any(|link| link.path == *name);
    let imported = images.iter().filter(|(name, image)| image.origin.is_absolute() && !is_linked(name));
    let mut files: Files = imported.map(|(name, image)| (name.clone(), image.origin.clone())).collect();
    for (name, model) in &loaded.project.models {
        let names = || model.files(name).map(|(own, _)| own);
        files.extend(names().zip(model.origins()).filter(|(_, origin)| origin.is_absolute()));
        let is_in_folder = matches!(loaded.storage, ProjectStorage::Folder(_));
        files.extend(names().filter(|_| is_in_folder).map(|own| (own.clone(), loaded.storage.path_of(&own))));
    }
    let sources: BTreeSet<&String> = references::source_files(&loaded.project).collect();
    files.extend(
        sources
            .into_iter()
            .map(|name| (SOURCE.into(), loaded.storage.folder().unwrap_or(Path::new("")).join(name))),
    );
    if matches!(loaded.storage, ProjectStorage::Folder(_)) {
        let documents: Vec<_> = loaded.documents().into_iter().chain([Document::Project]).collect();
        let others = loaded.unreadable.iter().chain(images.keys()).map(String::as_str);
        let names = documents.iter().map(|document| loaded.name_of(document)).chain(others);
        files.extend(names.map(|name| (name.to_owned(), loaded.storage.path_of(name))));
    }
    files
}

/// Reads and fingerprints the changed files. Of an imported image's two files, only the newer is considered.
fn read_changes(files: &Files, changed: &BTreeSet<PathBuf>) -> Vec<Reading> {
    let names: BTreeSet<&String> = files
        .iter()
        .filter(|(name, path)| name != SOURCE && changed.contains(path))
        .map(|(name, _)| name)
        .collect();
    let read = |name: &String| {
        let candidates = files.range((name.clone(), PathBuf::new())..).take_while(|(own, _)| own == name);
        let (_, path) =
            candidates.max_by_key(|(_, path)| path.metadata().and_then(|file| file.modified()).ok())?;
        let fingerprint = changed.contains(path).then(|| FileContents::read(path).ok())??.fingerprint();
        Some(Reading { name: name.clone(), path: path.clone(), fingerprint })
    };
    names.into_iter().filter_map(read).collect()
}

fn spawn_reader(context: egui::Context, activity: Arc<Activity>) -> (Sender<Message>, Receiver<Reading>) {
    let (messages, inbox) = channel();
    let (report, readings) = channel();
    let wake = messages.clone();
    std::thread::spawn(move || {
        let watcher = FileWatcher::new(move || _ = wake.send(Message::FilesChanged));
        let mut files = Files::new();
        for message in inbox {
            match message {
                Message::SetFiles(new) => {
                    files = new;
                    watcher.set_files(files.iter().map(|(_, path)| path.clone()));
                }
                Message::FilesChanged => {
                    let changed = watcher.take_changes();
                    let has_source =
                        files.iter().any(|(name, path)| name == SOURCE && changed.contains(path));
                    activity.any.store(true, Ordering::Relaxed);
                    activity.source.fetch_or(has_source, Ordering::Relaxed);
                    read_changes(&files, &changed).into_iter().for_each(|reading| _ = report.send(reading));
                    context.request_repaint();
                }
                Message::Stop => return,
            }
        }
    });
    (messages, readings)
}

impl Watcher {
    /// Whether any file has been written, created or deleted since the last call.
    pub fn take_activity(&self) -> bool {
        self.activity.any.swap(false, Ordering::Relaxed)
    }

    /// Whether any file that the project was imported from has changed since the last call.
    pub fn take_source_activity(&self) -> bool {
        self.activity.source.swap(false, Ordering::Relaxed)
    }

    /// Keeps the list of watched files up to date with the project.
    pub fn sync(&mut self, context: &egui::Context, workspace: &Workspace) {
        let (messages, _) =
            self.thread.get_or_insert_with(|| spawn_reader(context.clone(), self.activity.clone()));
        let project = workspace.project();
        let now =
            Some((workspace.revision(), project.images.len() + project.models.len() + project.maps.len()));
        if !workspace.is_in_gesture() && std::mem::replace(&mut self.listed, now) != now {
            let files = project_files(workspace.loaded());
            if files != self.files {
                self.files.clone_from(&files);
                _ = messages.send(Message::SetFiles(files));
            }
        }
    }

    /// The next file whose contents differ from what the project last read or wrote, with its name in the project.
    pub fn next_change(&self, loaded: &LoadedProject) -> Option<(String, FileContents)> {
        self.thread.as_ref()?.1.try_iter().find_map(|Reading { name, path, fingerprint }| {
            let of_models = || {
                loaded
                    .project
                    .models
                    .iter()
                    .flat_map(|(own, model)| model.files(own))
                    .find(|(own, _)| *own == name)?
                    .1
            };
            let bytes =
                loaded.project.images.get(&name).map(|image| image.file.as_slice()).or_else(of_models);
            let known = bytes.map(Fingerprint::from_bytes).or(loaded.fingerprints.get(&name).copied());
            // The file may have changed again since the thread read it.
            let file = (known != Some(fingerprint)).then(|| FileContents::read(&path).ok())??;
            (Some(file.fingerprint()) != known).then_some((name, file))
        })
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.thread.iter().for_each(|(messages, _)| _ = messages.send(Message::Stop));
    }
}
