//! Sets and blocks of cells, as plain values. Nothing here changes a project.

pub mod autotile;
pub mod clip;
pub mod region;
pub mod shapes;
pub mod stamp;
pub mod weighted;
pub mod work_grid;
