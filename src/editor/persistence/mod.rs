//! The editor's disk state and background threads: preferences, autosave, file watching and jobs.
//!
//! Nothing here draws, and this folder uses no other folder of the editor.

pub mod autosaver;
pub mod clipboard;
pub mod job;
pub mod preferences;
pub mod source_sync;
pub mod watcher;
