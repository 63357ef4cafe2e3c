//! What the lit 3D view shows beyond the map: a diorama's base, or a landscape.
//!
//! `profile` reads the map's border, which `diorama` and `terrain` carry on. `clipmap` samples the terrain in rings
//! round the camera, `woods` plants the border's own trees on it, and `cache` keeps all that from frame to frame. The
//! folder may use `query`, `art`, `shape` and `geometry`.

pub mod cache;
pub mod clipmap;
mod diorama;
mod profile;
pub mod terrain;
pub mod woods;
