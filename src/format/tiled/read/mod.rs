//! Imports a Tiled map. [`map::import`] is the entry point.
//!
//! `xml` converts XML to the shape of Tiled's JSON, `document` has the types that this JSON is read into, and
//! the other files convert those types to the model. Nothing here uses `write/`.

mod data;
mod document;
mod layers;
pub mod map;
mod objects;
mod parse;
mod properties;
mod restore;
mod shapes;
mod tilesets;
mod unknown_keys;
mod wang;
mod xml;
