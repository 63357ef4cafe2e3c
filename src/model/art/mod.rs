//! The art that maps are painted with: images, tilesets and terrains.
//!
//! Tiles can carry lights, shapes and properties, so these files use other parts of `model`, and nothing
//! else.

pub mod character;
pub mod image;
pub mod outline;
pub mod part;
pub mod relief;
pub mod terrain;
pub mod tileset;
