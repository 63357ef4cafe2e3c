//! Draws a [`Scene`](crate::world::scene::Scene) with wgpu. It knows nothing of any UI.

mod atlas;
mod bloom;
mod buffer;
pub mod capture;
mod chunks;
mod climate;
mod coat;
mod corners;
mod enlarge;
mod frame;
pub mod gpu;
mod levels;
mod light;
mod noise;
mod particles;
mod pipeline;
mod pools;
mod positions;
mod post;
mod quads;
mod readback;
mod recording;
pub mod renderer;
#[cfg(feature = "editor")]
pub mod series;
mod shade;
mod sky;
pub mod statistics;
mod table;
mod targets;
#[cfg(all(test, feature = "editor"))]
mod tests;
