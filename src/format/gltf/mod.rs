//! Writes binary glTF. [`mesh`](super::mesh) reads it.

pub mod document;
pub mod model;
