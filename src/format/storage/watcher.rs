//! Reports changes to a set of files, once each file has stopped changing.
//!
//! The system's notifications only say when to look. What changed is decided from each file's metadata, so a lost,
//! merged or oddly spelled event cannot cause a wrong report. Folders are watched instead of files, because a program
//! that saves by renaming a new file over the old one would end a watch on the file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// A file is reported when it has stayed the same for this long, so that it is not read half-written.
const SETTLE_TIME: Duration = Duration::from_millis(150);
/// Events are gathered for this long before a look, so that a busy folder cannot keep the thread busy too.
const DEBOUNCE: Duration = Duration::from_millis(50);
/// How often files are looked at if the system refuses a watch, as it does when its limit on watches is reached.
const FALLBACK_INTERVAL: Duration = Duration::from_millis(400);

/// Watches files on a thread of its own, which ends when the watcher is dropped.
pub struct FileWatcher {
    messages: Sender<Message>,
    changes: Receiver<PathBuf>,
}

enum Message {
    SetFiles(BTreeSet<PathBuf>),
    /// Something changed in a watched folder.
    FolderChanged,
    Stop,
}

impl FileWatcher {
    /// `wake` is called on the watcher's thread whenever [`Self::take_changes`] has something new.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (messages, inbox) = channel();
        let (report, changes) = channel();
        let events = messages.clone();
        std::thread::spawn(move || Worker::new(events).run(&inbox, &report, wake));
        Self { messages, changes }
    }

    /// Replaces the set of watched files. Neither a file nor its folder needs to exist yet.
    ///
    /// A file that is new to the set is reported once if it exists, because it may have changed between being read
    /// and being watched.
    pub fn set_files(&self, files: impl IntoIterator<Item = PathBuf>) {
        _ = self.messages.send(Message::SetFiles(files.into_iter().collect()));
    }

    /// The files that were written, created or deleted since the last call, spelled as they were given.
    pub fn take_changes(&self) -> BTreeSet<PathBuf> {
        self.changes.try_iter().collect()
    }
}

impl Drop for FileWatcher {
    fn drop(&mut self) {
        _ = self.messages.send(Message::Stop);
    }
}

/// A file's modification time and length, or `None` if it does not exist.
type Stamp = Option<(Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).ok().map(|file| (file.modified().ok(), file.len()))
}

#[derive(Default)]
struct FileState {
    /// The stamp at the last look.
    seen: Stamp,
    /// The stamp when the file was last reported.
    reported: Stamp,
}

struct Worker {
    files: BTreeMap<PathBuf, FileState>,
    system: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
}

impl Worker {
    fn new(events: Sender<Message>) -> Self {
        let system = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading a file must not wake the thread. An error may mean lost events, so it does.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                _ = events.send(Message::FolderChanged);
            }
        });
        let system =
            system.inspect_err(|error| tracing::warn!(%error, "files will be polled for changes")).ok();
        Self { files: BTreeMap::new(), system, folders: BTreeSet::new() }
    }

    fn run(mut self, inbox: &Receiver<Message>, report: &Sender<PathBuf>, wake: impl Fn()) {
        // While nothing is due, the thread sleeps until a message comes.
        let mut next_look: Option<Instant> = None;
        loop {
            let message = match next_look {
                Some(due) if due <= Instant::now() => Err(RecvTimeoutError::Timeout),
                Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => inbox.recv().map_err(Into::into),
            };
            match message {
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(Message::SetFiles(files)) => self.set_files(files),
                Ok(Message::FolderChanged) => {}
                Err(RecvTimeoutError::Timeout) => {
                    next_look = self.look(report, &wake).map(|delay| Instant::now() + delay);
                    continue;
                }
            }
            next_look.get_or_insert_with(|| Instant::now() + DEBOUNCE);
        }
    }

    fn set_files(&mut self, files: BTreeSet<PathBuf>) {
        self.files.retain(|path, _| files.contains(path));
        for path in files {
            self.files.entry(path).or_default();
        }
    }

    /// Reports the files that have changed and settled. Returns how soon to look again without being prompted.
    fn look(&mut self, report: &Sender<PathBuf>, wake: impl Fn()) -> Option<Duration> {
        // The watches come first, so that no change can fall between a look and a watch.
        let is_watched = self.watch_folders();
        let mut is_settling = false;
        let mut has_reported = false;
        for (path, state) in &mut self.files {
            let now = stamp(path);
            if std::mem::replace(&mut state.seen, now) != now {
                is_settling = true;
            } else if std::mem::replace(&mut state.reported, now) != now {
                tracing::debug!(path = %path.display(), "a watched file has settled");
                has_reported |= report.send(path.clone()).is_ok();
            }
        }
        if has_reported {
            wake();
        }
        is_settling.then_some(SETTLE_TIME).or((!is_watched).then_some(FALLBACK_INTERVAL))
    }

    /// Watches the folders in which the files can change. Returns whether the system accepted all of them.
    fn watch_folders(&mut self) -> bool {
        let Some(system) = &mut self.system else { return false };
        let wanted: BTreeSet<PathBuf> = self.files.keys().flat_map(|file| folders_of(file)).collect();
        for unwanted in self.folders.difference(&wanted) {
            // This fails for a deleted folder, whose watch has already ended.
            _ = system.unwatch(unwanted);
        }
        // Every watch is renewed, because a folder may have been replaced by another of the same name.
        let refused =
            wanted.iter().filter(|folder| system.watch(folder, RecursiveMode::NonRecursive).is_err()).count();
        self.folders = wanted;
        refused == 0
    }
}

/// The nearest existing folder above a file, and for a symbolic link, the folder of its target too.
fn folders_of(file: &Path) -> impl Iterator<Item = PathBuf> {
    let spellings = [std::path::absolute(file), file.canonicalize()].into_iter().flatten();
    spellings.filter_map(|path| path.ancestors().skip(1).find(|folder| folder.is_dir())?.canonicalize().ok())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// A watcher on files in a temporary folder.
    struct Watched {
        folder: tempfile::TempDir,
        watcher: FileWatcher,
        woken: Receiver<()>,
    }

    impl Watched {
        fn new(names: &[&str]) -> Self {
            let (wake, woken) = channel();
            let watched = Self {
                folder: tempfile::tempdir().unwrap(),
                watcher: FileWatcher::new(move || _ = wake.send(())),
                woken,
            };
            watched.watch(names);
            watched
        }

        fn path(&self, name: &str) -> PathBuf {
            self.folder.path().join(name)
        }

        fn watch(&self, names: &[&str]) {
            self.watcher.set_files(names.iter().map(|name| self.path(name)));
        }

        #[track_caller]
        fn expect(&self, name: &str) {
            self.woken.recv_timeout(Duration::from_secs(20)).unwrap();
            assert_eq!(self.watcher.take_changes(), [self.path(name)].into());
        }

        #[track_caller]
        fn expect_nothing(&self) {
            assert_eq!(self.woken.recv_timeout(4 * SETTLE_TIME), Err(RecvTimeoutError::Timeout));
        }
    }

    #[test]
    fn a_file_is_reported_when_it_is_created_replaced_rewritten_and_deleted() {
        let watched = Watched::new(&["map.json"]);
        let file = watched.path("map.json");
        watched.expect_nothing();
        fs::write(&file, "1").unwrap();
        watched.expect("map.json");
        fs::write(watched.path("staged"), "22").unwrap();
        fs::rename(watched.path("staged"), &file).unwrap();
        watched.expect("map.json");
        fs::write(&file, "333").unwrap();
        watched.expect("map.json");
        fs::remove_file(&file).unwrap();
        watched.expect("map.json");
    }

    #[test]
    fn a_file_is_found_in_folders_that_come_later_or_are_made_again() {
        let watched = Watched::new(&["art/trees/oak.png"]);
        let file = watched.path("art/trees/oak.png");
        watched.expect_nothing();
        for _ in 0..2 {
            fs::create_dir_all(watched.path("art/trees")).unwrap();
            watched.expect_nothing();
            fs::write(&file, "1").unwrap();
            watched.expect("art/trees/oak.png");
            fs::remove_dir_all(watched.path("art")).unwrap();
            watched.expect("art/trees/oak.png");
        }
    }

    #[test]
    fn only_the_current_set_is_reported_and_reading_is_no_change() {
        let watched = Watched::new(&["a"]);
        fs::write(watched.path("b"), "1").unwrap();
        watched.expect_nothing();
        watched.watch(&["b"]);
        watched.expect("b");
        fs::write(watched.path("a"), "1").unwrap();
        fs::read(watched.path("b")).unwrap();
        watched.expect_nothing();
    }

    #[test]
    fn a_file_is_not_reported_while_it_keeps_changing() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("growing");
        let (report, changes) = channel();
        let mut worker = Worker::new(channel().0);
        worker.set_files([file.clone()].into());
        for length in 1..4 {
            fs::write(&file, vec![0; length]).unwrap();
            assert_eq!(worker.look(&report, || {}), Some(SETTLE_TIME));
            assert!(changes.try_recv().is_err());
        }
        worker.look(&report, || {});
        assert_eq!(changes.try_recv(), Ok(file));
    }

    #[test]
    fn dropping_the_watcher_ends_its_thread() {
        let Watched { watcher, woken, .. } = Watched::new(&[]);
        drop(watcher);
        assert_eq!(woken.recv_timeout(Duration::from_secs(20)), Err(RecvTimeoutError::Disconnected));
    }
}
