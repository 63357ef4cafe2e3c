//! What is derived from a map and kept between frames.

pub mod dependencies;
pub mod map_cache;
pub mod overview;
