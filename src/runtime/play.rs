//! The walk-through that `lamplight play` shows.

use std::path::PathBuf;

use glam::DVec2;

use super::camera::Camera;
use super::error::Error;
use super::level::Level;
use super::window::{Tick, run};
use crate::format::storage::watcher::FileWatcher;

/// The camera jumps to the player, instead of easing, if they move this many pixels in one frame.
const JUMP_DISTANCE: f64 = 64.0;

/// Lets the player walk a level in a window, until the window is closed or Esc is pressed. The level reloads when
/// its files change, and a failure to reload is reported on standard error.
pub fn play(level: Level) -> Result<(), Error> {
    let mut reloader = Reloader::new();
    let mut last: Option<(String, DVec2)> = None;
    run(level, move |tick: &mut Tick| {
        reloader.update(tick.level);
        tick.level.advance(tick.seconds.into());
        let origin = DVec2::from(tick.level.origin());
        let feet = DVec2::from(tick.level.walk(tick.input, tick.camera, tick.seconds));

        // The camera jumps in the first frame and after each door, but keeps its place in the world over an edge.
        let shift = origin - DVec2::from(tick.level.origin());
        let previous = last.replace((tick.level.file().into(), feet));
        let eases = previous.is_some_and(|(file, before)| {
            (file == tick.level.file() || shift != DVec2::ZERO)
                && (before + shift).distance(feet) < JUMP_DISTANCE
        });
        let mut camera = tick.camera.inner();
        camera.centre += shift;
        *tick.camera = Camera::from_inner(camera);
        let seconds = if eases { tick.seconds } else { f32::INFINITY };
        tick.level.follow(tick.camera, feet.into(), seconds, tick.size);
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
