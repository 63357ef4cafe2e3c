//! Guesses bodies and terrains from a tileset's art.
//!
//! Nothing here changes a project: an operation applies the guesses that the designer accepts. The
//! folder may not use `history`.

pub mod bodies;
pub mod terrain_layouts;

pub mod shape_presets;

pub mod rooms;
