//! The public API that a game uses, the `play` window, and the step from a map to a drawn frame (`map_view`).
//!
//! The folder may use `model`, `format`, `world` and `render`. Only what `lib.rs` re-exports is public.

pub mod actors;
pub mod camera;
mod camera_control;
pub mod changes;
pub mod content;
pub mod error;
mod file_stamps;
pub mod input;
pub mod level;
pub mod map_view;
pub mod models;
#[cfg(not(target_arch = "wasm32"))]
pub mod play;
pub mod questions;
mod reload;
pub mod renderer;
pub mod sprites;
pub mod target;
pub mod walk_through;
#[cfg(not(target_arch = "wasm32"))]
pub mod window;
