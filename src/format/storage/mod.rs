//! Reading and writing a project's files safely.

pub mod bundle;
pub mod file;
pub mod project_storage;
pub mod recovery;
pub mod saving;
pub mod transaction;
pub mod user_data;
pub mod watcher;
