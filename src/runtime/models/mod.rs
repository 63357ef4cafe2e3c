//! The 3D models, and the fire and spell volumes, that a game adds to a frame.

pub mod model;
pub mod prop;
pub mod volume;
