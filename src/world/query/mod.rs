//! Answers what is at a cell: its stance, its elevation, its slope, its region and the items near it.
//!
//! The rest of `world` builds on these answers. They use only `model`, and the depth queue's entry type.

pub mod cliff_faces;
pub mod elevation_range;
pub mod map_query;
mod prop_cells;
pub mod region_membership;
pub mod regions;
pub mod rims;
pub mod slope;
pub mod spatial_index;
pub mod tile_reads;
