//! Reads documents and images again when their files change. A thread looks, so that an idle window draws nothing.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::dialogs::Dialog;
use super::studio::Studio;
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

/// Takes in what has changed.
pub fn follow(context: &egui::Context, studio: &mut Studio) {
    let (watcher, workspace) = (&mut studio.watcher, &studio.session.workspace);
    let (lists, _) = watcher.thread.get_or_insert_with(|| {
        let ((list, lists), (read, readings), context) = (channel(), channel(), context.clone());
        std::thread::spawn(move || watch(&context, &lists, &read));
        (list, readings)
    });
    let now = Some((workspace.revision(), workspace.project().images.len() + workspace.project().maps.len()));
    if !workspace.is_in_gesture() && std::mem::replace(&mut watcher.listed, now) != now {
        let files = files_of(workspace.source());
        if files != watcher.files {
            watcher.files.clone_from(&files);
            lists.send(files).ok();
        }
    }

    // They wait while a save is writing the same files, and while the designer is in the middle of something.
    while studio.saving.is_none()
        && studio.dialog.is_none()
        && !studio.session.workspace.is_in_gesture()
        && let Some(Ok((name, seen))) =
            studio.watcher.thread.as_ref().map(|(_, readings)| readings.try_recv())
    {
        let (source, (path, fingerprint)) = (studio.session.workspace.source(), seen);
        let known = source
            .project
            .images
            .get(&name)
            .map(|image| Fingerprint::of(&image.file))
            .or(source.fingerprints.get(&name).copied());
        // It may have changed again since the thread looked.
        let Some(file) = (known != Some(fingerprint))
            .then(|| FileContents::read(&path).ok())
            .flatten()
            .filter(|file| Some(file.fingerprint()) != known)
        else {
            continue;
        };
        match source.document_named(&name) {
            Some(document) if studio.session.workspace.is_saved(&document) => load(studio, &document, &file),
            Some(document) => {
                studio.session.workspace.accept(&name, &file);
                studio.dialog = Some(Dialog::Conflict(document, file));
            }
            None => load_image(studio, &name, file),
        }
    }
}

/// Gives a document what its file now holds. If that cannot be read, it stays as it was.
pub fn load(studio: &mut Studio, document: &Document, file: &FileContents) {
    let had_one = studio.session.workspace.source().has(document);
    match studio.session.workspace.replace(document, "Load from disk", file) {
        Ok(()) => studio.say(format!("Reloaded {}", studio.session.workspace.source().name_of(document))),
        Err(error) if had_one => {
            studio.dialog = Some(Dialog::failure(
                "A file has changed, and cannot be read",
                error.with_consequence("What you had stays open"),
            ))
        }
        Err(_) => {}
    }
}

fn load_image(studio: &mut Studio, name: &str, file: FileContents) {
    let old = studio.session.project().images.get(name);
    match file.into_image() {
        Ok(image) if old.is_some_and(|old| old.file == image.file) => {}
        Ok(image) => {
            studio.session.workspace.reload_image(name, image);
            studio.say(format!("Reloaded {name}"));
        }
        Err(error) if old.is_some() => {
            studio.warn(error.with_consequence("The last good image is kept").to_string())
        }
        Err(_) => {}
    }
}
