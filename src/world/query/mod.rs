//! Answers about what is at a cell.

pub mod elevation_range;
pub mod map_query;
pub mod region_membership;
pub mod regions;
pub mod slope;
pub mod spatial_index;
