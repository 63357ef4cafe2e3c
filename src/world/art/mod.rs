//! The pictures that quads show: tiles, images, characters and generated cladding, each under a small id.
//!
//! It may use `query`, and the plain shapes in `geometry`.

pub mod cladding;
pub mod frame_sprite;
pub mod game_images;
pub mod handle;
mod patterns;
pub mod picture;
mod shape_registration;
pub mod shapes;
pub mod silhouette;
pub mod sprite_registry;
