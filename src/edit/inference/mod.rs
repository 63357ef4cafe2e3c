//! Guesses bodies, terrains and collision from a tileset's art and a map's layers.
//!
//! Nothing here changes a project: an operation applies the guesses that the designer accepts. The
//! folder may not use `history`.

pub mod bodies;
pub mod collision;
pub mod terrain_layouts;
