//! Files to model and back.

pub mod bundle;
pub mod cube;
pub mod diagnostic;
pub mod file;
mod import;
mod kind;
mod ldtk;
pub mod native;
mod numbers;
pub mod pictures;
pub mod progress;
pub mod recovery;
pub mod rift;
pub mod saving;
pub mod source;
pub mod starter;
pub mod store;
pub mod tiled;
pub mod transaction;
pub mod vault;
