//! Characters, walking and doors. Nothing here changes the map.
//!
//! It may use `query`, and the camera in `view`.

pub mod actor;
pub mod carrying;
pub mod doors;
mod npc;
pub mod paths;
pub mod saved_walk;
pub mod sight;
pub mod tile_shapes;
pub mod triggers;
pub mod walk;
pub mod walk_surface;
pub mod walker;
