//! 3D models: their triangles, their materials, their joints and their clips, and the settings with which a map shows one.
//!
//! A model is in metres, with y up, and faces along z. The folder uses only `model`.

pub mod asset;
pub mod bounds;
pub mod clip;
mod fitting;
pub mod geometry;
pub mod look;
pub mod placeholder;
pub mod placement;
pub mod rig;
mod simplify;

pub mod vertex;
