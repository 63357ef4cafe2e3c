//! What follows from the model, with no GPU: how tiles stand, their order, cameras and the hour's light.
//!
//! A map point (x, y) at height h is the scene point (x, h, y), and scene points are `Vec3`.

pub mod atmosphere;
pub mod cache;
pub mod compose;
pub mod geometry;
pub mod lighting;
pub mod query;
pub mod scene;
pub mod seeded_rng;
pub mod simulation;
#[cfg(all(test, feature = "editor"))]
pub mod tests;
pub mod view;
