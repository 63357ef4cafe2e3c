//! Converts between files and the model. This layer uses `model`, and nothing else in the crate.
//!
//! [`loaded_project`] opens any path. [`native`] has Lamplight's own files, and [`tiled`], `ldtk` and
//! [`rift`] have other tools' files. [`storage`] reads and writes the disk safely, and `merge` merges
//! two versions of a file. The remaining files handle
//! images, look-up tables, diagnostics and progress reports.

mod aseprite;
pub mod collision;
pub mod cube;
pub mod diagnostic;
mod image_decoding;
mod import;
mod kind;
pub mod lazy_json;
mod ldtk;
pub mod loaded_project;
#[cfg(feature = "editor")]
pub mod merge;
pub mod native;
mod numbers;
pub mod pictures;
pub mod progress;
pub mod rift;
pub mod starter;
pub mod storage;
pub mod tiled;
