//! The panels that list the open map's items.

pub mod lights;
pub mod list;
pub mod objects;
