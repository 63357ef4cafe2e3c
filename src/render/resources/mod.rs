//! What lives on the GPU between passes and between frames: the atlas, quads, light tables and targets.
//!
//! It may use `gpu` and `world`, and knows nothing of any particular pass.

pub mod atlas;
pub mod light_cache;
pub mod mesh_store;
mod mip_chain;
pub mod noise;
pub mod quad_store;
pub mod scene_resources;
pub mod targets;
pub mod weather_textures;
