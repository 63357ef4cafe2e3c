//! Reading and writing a project's files safely: size limits, atomic saves, backups, lock files, crash
//! recovery, packed projects, export folders and file watching.
//!
//! This folder may use `model` and the rest of `format`, but no other layer, and not `clap`, `egui` or `wgpu`.

pub mod bundle;
#[cfg(feature = "editor")]
pub mod clipboard;
pub mod export_record;
pub mod file;
pub mod pack;
pub mod project_storage;
#[cfg(feature = "editor")]
pub mod recovery;
pub mod saving;
pub mod transaction;
pub mod user_data;
#[cfg(not(target_arch = "wasm32"))]
pub mod watcher;
