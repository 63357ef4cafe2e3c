//! A map as other 3D engines need it: triangles, an atlas, lamps, cameras, objects and walkable ground.
//!
//! The glTF export and the Godot export both start here. One tile is one metre, with x to the east, y up and z to the south.

pub mod atlas;
pub mod cameras;
mod coplanar;
pub mod faces;
pub mod geometry;
pub mod lamps;
pub mod mesh;
pub mod objects;
pub mod source;
pub mod sprite;
#[cfg(test)]
mod tests;
pub mod walkable;
