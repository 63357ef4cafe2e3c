//! The panels that are about the whole project, and not about the open map.

pub mod console;
pub mod maps;
pub mod object_types;
pub mod prefabs;
pub mod search;
pub mod world;
