//! The public API that a game uses, and the `play` window.

pub mod camera;
pub mod content;
pub mod error;
pub mod input;
pub mod level;
pub mod play;
pub mod renderer;
pub mod window;
