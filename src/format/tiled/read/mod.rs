//! Imports a Tiled map. [`map::import`] is the entry point.
//!
//! `document` reads XML or JSON into types that have the shape of Tiled's JSON, and the other files
//! convert those types to the model. Nothing here uses `write/`.

mod classes;
mod data;
mod document;
mod images;
mod layers;
pub mod map;
mod objects;
mod properties;
mod restore;
mod shapes;
mod templates;
mod tilesets;
mod unknown_keys;
mod wang;
