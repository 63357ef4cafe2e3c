//! Draws a [`Scene`](crate::world::scene::Scene) with wgpu. It may use `model` and `world`.
//!
//! The renderer is handed a finished scene, and never sees a project, a map or a cache. `renderer` uploads the scene
//! into `resources` and runs the `passes`, both built on `gpu`. `capture` reads pictures back.

pub mod capture;
mod frame_context;
pub mod gpu;
mod over_scene;
pub mod overlay;
mod pass;
mod passes;
pub mod rasteriser;
mod recording;
mod redraw;
pub mod renderer;
pub mod resources;
pub mod statistics;
#[cfg(all(test, feature = "editor"))]
pub mod tests;
