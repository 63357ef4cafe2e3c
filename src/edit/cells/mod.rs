//! Sets and blocks of cells as plain values: regions, shapes, stamps, clips, autotiling, rules and the copies of prefabs.
//!
//! Nothing here changes a project. The folder uses no other part of `edit`.

pub mod autotile;
pub mod clip;
pub mod instances;
pub mod region;
pub mod rules;
pub mod shapes;
pub mod stamp;
pub mod weighted;
pub mod work_grid;
