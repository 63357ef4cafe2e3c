//! Imports LDtk projects. `levels` is the entry point, and `document` has the types of LDtk's JSON.
//!
//! The folder uses `model` and the shared files of `format`, and no other tool's folder.

mod art;
mod document;
mod entities;
mod entity_picture;
mod layers;
mod levels;
mod rules;
#[cfg(all(test, feature = "editor"))]
mod tests;
pub mod tile_stacker;

pub use self::levels::import;
