//! Files to model and back.

pub mod bundle;
pub mod cube;
pub mod diagnostic;
pub mod file;
mod import;
mod kind;
mod ldtk;
pub mod native;
pub mod pictures;
pub mod rift;
pub mod source;
pub mod starter;
pub mod store;
pub mod tiled;
