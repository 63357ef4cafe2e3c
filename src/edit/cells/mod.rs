//! Sets and blocks of cells as plain values: regions, shapes, stamps, clips and autotiling.
//!
//! Nothing here changes a project. The folder uses no other part of `edit`.

pub mod autotile;
pub mod clip;
pub mod region;
pub mod shapes;
pub mod stamp;
pub mod weighted;
pub mod work_grid;
