//! Files to model and back.

pub mod cube;
pub mod diagnostic;
mod import;
mod kind;
mod ldtk;
pub mod loaded_project;
pub mod native;
mod numbers;
pub mod pictures;
pub mod progress;
pub mod rift;
pub mod starter;
pub mod storage;
pub mod tiled;
