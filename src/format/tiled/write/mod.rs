//! Exports a map as Tiled's JSON. [`map::write`] is the entry point. Nothing here uses `read/`.

mod images;
mod json;
pub mod map;
mod objects;
mod tileset;
mod wang;
