//! Tilesets, their terrains, and the images that they cut up.

pub mod image;
pub mod terrain;
pub mod tileset;
