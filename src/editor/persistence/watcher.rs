//! Reads documents and images again when their files change. A thread looks, so that an idle window draws nothing.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crate::edit::history::workspace::Workspace;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::file::{FileContents, Fingerprint};
use crate::format::storage::project_storage::ProjectStorage;
use crate::model::change::Document;

const BETWEEN_LOOKS: Duration = Duration::from_millis(400);

/// Names in the project, each with a file that it may change in.
type Files = BTreeSet<(String, PathBuf)>;
type Reading = (String, (PathBuf, Fingerprint));

/// The files being watched. Dropping it ends its thread.
#[derive(Default)]
pub struct Watcher {
    files: Files,
    thread: Option<(Sender<Files>, Receiver<Reading>)>,
    /// The workspace's revision and its count of images and maps when the files were listed.
    listed: Option<(u64, usize)>,
}

/// The project's own files, and those that its images were taken from.
fn files_of(source: &LoadedProject) -> Files {
    let project = &source.project;
    let origins = project
        .images
        .iter()
        .filter(|(_, image)| image.origin.is_absolute())
        .map(|(name, image)| (name.clone(), image.origin.clone()));
    let documents: Vec<_> = source.documents().into_iter().chain([Document::Project]).collect();
    let named = documents
        .iter()
        .map(|document| source.name_of(document))
        .chain(source.unread.iter().chain(project.images.keys()).map(String::as_str));
    named
        .filter(|_| matches!(source.storage, ProjectStorage::Folder(_)))
        .map(|name| (name.to_owned(), source.storage.locate(name)))
        .chain(origins)
        .collect()
}

/// A file is read when it is first seen, and whenever it has changed and then held still for one look.
fn watch(context: &egui::Context, lists: &Receiver<Files>, readings: &Sender<Reading>) {
    let (mut files, mut seen) = (Files::new(), HashMap::new());
    loop {
        match lists.recv_timeout(BETWEEN_LOOKS) {
            Ok(list) => files = list,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let found = files.iter().filter_map(|(name, path)| {
            Some((name, path, std::fs::metadata(path).map(|file| (file.modified().ok(), file.len())).ok()?))
        });
        // Of an image's two files, the one that was saved last counts.
        for (name, path, now) in found
            .collect::<Vec<_>>()
            .chunk_by(|a, b| a.0 == b.0)
            .filter_map(|own| own.iter().copied().max_by_key(|(.., (time, _))| *time))
        {
            let (last, read) = seen.entry(path.clone()).or_insert((now, None));
            if std::mem::replace(last, now) == now && read.replace(now) != Some(now) {
                FileContents::read(path)
                    .into_iter()
                    .for_each(|file| _ = readings.send((name.clone(), (path.clone(), file.fingerprint()))));
                context.request_repaint();
            }
        }
    }
}

impl Watcher {
    /// Keeps the list of watched files up to date with the project.
    pub fn sync(&mut self, context: &egui::Context, workspace: &Workspace) {
        let (lists, _) = self.thread.get_or_insert_with(|| {
            let ((list, lists), (read, readings), context) = (channel(), channel(), context.clone());
            std::thread::spawn(move || watch(&context, &lists, &read));
            (list, readings)
        });
        let now =
            Some((workspace.revision(), workspace.project().images.len() + workspace.project().maps.len()));
        if !workspace.is_in_gesture() && std::mem::replace(&mut self.listed, now) != now {
            let files = files_of(workspace.loaded());
            if files != self.files {
                self.files.clone_from(&files);
                lists.send(files).ok();
            }
        }
    }

    /// The next file whose content is not what the project last read or wrote, with its name in the project.
    pub fn next_change(&self, loaded: &LoadedProject) -> Option<(String, FileContents)> {
        self.thread.as_ref()?.1.try_iter().find_map(|(name, (path, fingerprint))| {
            let image = loaded.project.images.get(&name);
            let known =
                image.map(|image| Fingerprint::of(&image.file)).or(loaded.fingerprints.get(&name).copied());
            // The file may have changed again since the thread read it.
            let file = (known != Some(fingerprint)).then(|| FileContents::read(&path).ok())??;
            (Some(file.fingerprint()) != known).then_some((name, file))
        })
    }
}
