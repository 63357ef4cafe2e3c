//! What egui draws over a viewport's picture: the grid, handles, overlays and the tool's preview.
//!
//! Like the rest of `viewport`, this folder may not use `app`.

pub mod canvas;
pub mod conflicts;
pub mod handles;
mod lights;
pub mod marks;
mod models;
pub mod objects;
pub mod overlay;
mod raster;
pub mod wipe;
