//! 3D models in the scene: the tables that shaders read, the trees that cast their shadows, and a frame's instances.
//!
//! It may use `art`, `query` and the occluders of `lighting`.

pub mod instance;
pub mod posing;
pub mod props;
pub mod registry;
pub mod shadow_maps;
mod shadow_tree;
