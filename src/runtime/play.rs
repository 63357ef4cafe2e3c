//! The walk-through that `lamplight play` shows.

use super::walk_through::WalkThrough;
use std::path::PathBuf;

use super::error::Error;
use super::level::Level;
use super::window::{Tick, run};
use crate::format::storage::watcher::FileWatcher;

/// Lets the player walk a level in a window, until the window is closed or Esc is pressed. The level reloads when
/// its files change, and a failure to reload is reported on standard error.
pub fn play(level: Level) -> Result<(), Error> {
    let mut reloader = Reloader::new();
    let mut walk_through = WalkThrough::default();
    run(level, move |tick: &mut Tick| {
        reloader.update(tick.level);
        tick.level.advance(tick.seconds.into());
        let (feet, seconds) = walk_through.step(tick.level, tick.camera, tick.input, tick.seconds);
        tick.level.follow(tick.camera, feet, seconds, tick.size);
    })
}

/// Reloads a level when its files change.
struct Reloader {
    watcher: FileWatcher,
    /// The files that the watcher was last given.
    files: Vec<PathBuf>,
}

impl Reloader {
    fn new() -> Self {
        // The window draws continuously, so the watcher needs no callback to wake it.
        Self { watcher: FileWatcher::new(|| {}), files: Vec::new() }
    }

    fn update(&mut self, level: &mut Level) {
        // A door or a reload can change which files the level has.
        if !self.files.iter().eq(level.stamps.paths()) {
            self.files = level.stamps.paths().cloned().collect();
            self.watcher.set_files(self.files.iter().cloned());
        }
        if !self.watcher.take_changes().is_empty()
            && let Err(error) = level.reload_if_changed()
        {
            eprintln!("warning: {error}. The map is shown as it last was");
        }
    }
}
