//! The parts of raised ground that the art does not show, for the lit 3D view.
//!
//! It may use `pose` and `quad`.

mod deck_edges;
pub mod grass;
mod pixel_runs;
pub mod sides;
pub mod stairs;
pub mod terrace_edges;
