//! What the editor keeps on disk or does on other threads. Nothing here draws.

pub mod autosaver;
pub mod job;
pub mod preferences;
pub mod watcher;
