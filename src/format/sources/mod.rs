//! Keeps a project in step with the Tiled and LDtk files that it was imported from.
//!
//! `linking` records where an import came from, `reading` imports many files at once, and `tiled_world` lists the maps of
//! a world. `rebasing` prepares the three versions of a map for the merge, with the help of `alignment`. The folder may
//! use the rest of `format`.

mod alignment;
pub mod linking;
pub mod reading;
pub mod rebasing;
mod tiled_world;
