//! What follows from the model, with no GPU: how tiles stand, their order, cameras and the hour's light.
//!
//! A map point (x, y) at height h is the scene point (x, h, y), and scene points are `Vec3`.

pub mod actor;
pub mod almanac;
pub mod batch;
mod building;
pub mod camera;
mod casting;
pub mod climate;
pub mod compose;
pub mod cover;
pub mod culling;
pub mod depth;
pub mod dice;
pub mod doors;
pub mod emitter;
pub mod environment;
pub mod field;
pub mod footing;
pub mod gallery;
mod heights;
pub mod lighting;
pub mod membership;
pub mod moment;
mod nearby;
mod overview;
pub mod particles;
pub mod patch;
pub mod picking;
pub mod pose;
pub mod projection;
pub mod quad;
mod reads;
pub mod regions;
pub mod scene;
mod shell;
mod sides;
pub mod sky;
pub mod slope;
mod sprites;
pub mod stage;
pub mod survey;
#[cfg(all(test, feature = "editor"))]
pub mod tests;
pub mod walk;
pub mod walker;
pub mod wind;
