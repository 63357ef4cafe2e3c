//! Exports a map for Tiled. [`map::write`] is the entry point.
//!
//! The files here make Tiled's JSON, with the keys that Tiled itself writes, and `xml` can turn that into its XML.
//! Nothing here uses `read/`.

mod cells;
mod images;
mod json;
pub mod map;
mod objects;
pub mod options;
mod properties;
mod tileset;
mod wang;
mod xml;
