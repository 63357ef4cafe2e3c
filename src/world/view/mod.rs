//! Cameras, projections, culling, depth order and picking.
//!
//! Cameras and projections use only `model`. Culling and picking read a finished scene.

pub mod camera;
mod camera_path;
pub mod cover;
pub mod culling;
pub mod cutaway;
pub mod damage;
pub mod depth_queue;
pub mod depth_sort;
pub mod draw_list;
pub mod picking;
pub mod projection;
pub mod relief;
pub mod sample_grid;
