//! What a game draws itself: its images, sprites in the world, and the overlay with its tilemaps and text.

pub mod additions;
mod glyphs;
pub mod images;
pub mod overlay;
pub mod sprite;
pub mod text;
pub mod tilemap;
pub mod view;
