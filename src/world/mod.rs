//! Everything that follows from the model without a GPU. It may use `model`, and never `format` or wgpu.
//!
//! `compose` builds a `scene` for each frame, from the other folders and the `cache`. A map point (x, y) at height h
//! is the scene point (x, h, y), and scene points are `Vec3`.

pub mod art;
pub mod atmosphere;
pub mod budgets;
pub mod cache;
pub mod compose;
pub mod edge;
pub mod frame_items;
pub mod geometry;
pub mod lighting;
pub mod mesh;
pub mod neighbours;
pub mod overlay;
pub mod query;
pub mod scene;
pub mod seeded_rng;
pub mod shape;
pub mod simulation;
#[cfg(all(test, feature = "editor"))]
pub mod tests;
pub mod view;
