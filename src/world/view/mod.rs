//! Cameras, culling, depth order and picking.

pub mod camera;
pub mod culling;
pub mod depth_sort;
pub mod picking;
pub mod projection;
