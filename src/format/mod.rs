//! Converts between files and the model. This layer uses `model`, and nothing else in the crate.
//!
//! [`loaded_project`] opens any path. [`native`] has Lamplight's own files, and [`tiled`], `ldtk` and
//! [`rift`] have other tools' files. [`storage`] reads and writes the disk safely, and `merge` merges
//! two versions of a file. `sources` links an import to the files that it came from. [`mesh`] reads 3D models,
//! and `gltf` and `godot` write those two formats. The remaining files handle images,
//! look-up tables, diagnostics and progress reports.

pub mod aseprite;
pub mod collision;
pub mod cube;
pub mod diagnostic;
#[cfg(feature = "editor")]
pub mod gltf;
#[cfg(feature = "editor")]
pub mod godot;
mod image_decoding;
mod import;
pub mod kind;
pub mod lazy_json;
pub mod ldtk;
pub mod loaded_project;
#[cfg(feature = "editor")]
pub mod merge;
pub mod mesh;
mod model_preview;
pub mod native;
pub mod numbers;
pub mod pictures;
pub mod progress;
pub mod rift;
#[cfg(feature = "editor")]
pub mod sources;
pub mod starter;
pub mod storage;
pub mod tiled;
