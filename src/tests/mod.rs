//! Tests that cross the layers: files as they are found, saves as they are cut off, neighbouring maps, and pictures of shapes,
//! scenery and cameras, and on each kind of device.

mod camera;
mod culling;
mod damage;
mod devices;
mod layers;
mod light_cache;
mod neighbours;
mod redrawing;
mod room;
mod saving;
mod scenery;
pub mod shapes;
mod variants;
