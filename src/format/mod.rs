//! Files to model and back.

pub mod cube;
pub mod diagnostic;
pub mod file;
mod import;
mod kind;
pub mod native;
pub mod pictures;
pub mod rift;
pub mod source;
pub mod starter;
pub mod store;
mod tiled;
