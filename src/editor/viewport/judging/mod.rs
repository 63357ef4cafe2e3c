//! Ways to judge the light: each viewport's own preview settings, the wipe between two states, and the list of the lights
//! that reach a pixel.
//!
//! Like the rest of `viewport`, this folder may not use `app`.

pub mod light_report;
pub mod preview;
pub mod probe;
