//! Guesses from a tileset's art and a map's layers. They change nothing: an operation writes down what
//! the designer accepts.

pub mod bodies;
pub mod collision;
pub mod terrain_layouts;
