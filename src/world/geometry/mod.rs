//! Cells and bodies as quads and occluders.

pub mod batch;
pub mod building;
pub mod building_mesh;
pub mod chunk_mesh;
pub mod ground_sides;
pub mod pose;
pub mod quad;
pub mod sprite_registry;
pub mod sprites;
pub mod tile_occluders;
