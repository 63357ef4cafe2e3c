//! Writes Godot 4's text scenes and resources.

pub mod array_mesh;
pub mod literal;
pub mod resource_file;
