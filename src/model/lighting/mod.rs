//! The parts of a light that go beyond its place and its colour: how it moves, what carries it, its group and its preset.
//!
//! The light itself is an item, in `items/light.rs`. The folder uses only `model`.

pub mod animation;
pub mod carrier;
pub mod channels;
pub mod group;
pub mod pattern;
pub mod polygon;
pub mod preset;
