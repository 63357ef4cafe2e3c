//! What egui draws over a viewport's picture: the grid, handles, overlays and the tool's preview.

pub mod canvas;
pub mod handles;
pub mod marks;
pub mod objects;
pub mod overlay;
pub mod wipe;
