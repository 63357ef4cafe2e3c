//! What is derived from a map and kept between frames, and the rules that invalidate it.
//!
//! The cache only saves work: a frame is the same with an empty one. It may use all of `world` but `compose`.

pub mod art_changes;
pub mod dependencies;
pub mod gathered_lights;
pub mod lamp_bins;
pub mod map_cache;
pub mod overview;
pub mod reach;
mod sorted_tiles;
pub mod upload_budget;
