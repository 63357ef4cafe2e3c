//! Writes what Stand Up has worked out into a copy of the project, as ordinary data.
//!
//! `map_writer` has the state for one map, `steps` has the order of the work, and the other files each add one step.

pub mod bodies;
mod glows;
mod ground;
pub mod map_writer;
pub mod outcome;
pub mod play;
mod rooms;
mod sprite_objects;
mod steps;
pub mod things;
