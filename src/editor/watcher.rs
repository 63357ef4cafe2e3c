//! Reads images again when their files change. A thread looks, so that an idle window draws nothing.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::studio::Studio;
use crate::format::diagnostic::Outcome;
use crate::format::file::Contents;
use crate::format::source::Source;
use crate::format::store::Store;
use crate::model::picture::Image;

const BETWEEN_LOOKS: Duration = Duration::from_millis(400);

/// Images' names in the project, each with a file that it may change in.
type Files = BTreeSet<(String, PathBuf)>;
type Reading = (String, Outcome<Contents>);

/// The files being watched. Dropping it ends its thread.
#[derive(Default)]
pub struct Watcher {
    files: Files,
    thread: Option<(Sender<Files>, Receiver<Reading>)>,
    /// The workspace's revision and its count of images when the files were listed.
    listed: Option<(u64, usize)>,
}

/// The project's own copy of each image, and the file that it was taken from.
fn files_of(source: &Source) -> Files {
    let project = &source.project;
    let origins = project
        .images
        .iter()
        .filter(|(_, image)| image.origin.is_absolute())
        .map(|(name, image)| (name.clone(), image.origin.clone()));
    let named =
        project.tilesets.values().flat_map(|tileset| tileset.image_paths()).chain(project.images.keys());
    named
        .filter(|_| matches!(source.store, Store::Folder(_)))
        .map(|name| (name.clone(), source.store.locate(name)))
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
        for (name, path) in &files {
            let Ok(now) = std::fs::metadata(path).map(|file| (file.modified().ok(), file.len())) else {
                continue;
            };
            let (last, read) = seen.entry(path.clone()).or_insert((now, None));
            if std::mem::replace(last, now) == now && read.replace(now) != Some(now) {
                readings.send((name.clone(), Contents::read(path))).ok();
                context.request_repaint();
            }
        }
    }
}

/// Takes in what has changed. An image that cannot be read stays as it last was.
pub fn reload_images(context: &egui::Context, studio: &mut Studio) {
    let (watcher, workspace) = (&mut studio.watcher, &studio.desk.workspace);
    let (lists, readings) = watcher.thread.get_or_insert_with(|| {
        let ((list, lists), (read, readings), context) = (channel(), channel(), context.clone());
        std::thread::spawn(move || watch(&context, &lists, &read));
        (list, readings)
    });
    let now = Some((workspace.revision(), workspace.project().images.len()));
    if !workspace.is_in_gesture() && std::mem::replace(&mut watcher.listed, now) != now {
        let files = files_of(workspace.source());
        if files != watcher.files {
            watcher.files.clone_from(&files);
            lists.send(files).ok();
        }
    }
    for (name, file) in readings.try_iter().collect::<Vec<_>>() {
        let old = studio.desk.project().images.get(&name);
        if file.as_ref().is_ok_and(|file| old.is_some_and(|old| old.file == *file.bytes)) {
            continue;
        }
        let (had_one, image): (bool, Outcome<Image>) = (old.is_some(), file.and_then(Contents::into_image));
        match image {
            Ok(image) if old.is_some_and(|old| old.file == image.file) => {}
            Ok(image) => {
                studio.desk.workspace.reload_image(&name, image);
                studio.say(format!("Reloaded {name}"));
            }
            Err(error) if had_one => {
                studio.warn(error.with_consequence("The last good image is kept").to_string())
            }
            Err(_) => {}
        }
    }
}
