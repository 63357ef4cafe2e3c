//! The public API that a game uses, and the `play` window.

pub mod actors;
pub mod additions;
pub mod camera;
pub mod content;
pub mod error;
pub mod input;
pub mod level;
pub mod play;
mod reload;
pub mod renderer;
pub mod window;
