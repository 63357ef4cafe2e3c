//! Orthogonal maps from Tiled.
//!
//! `read/` imports Tiled's XML and JSON, or a mix of the two, and `write/` exports either. The files beside
//! them hold what both directions share, and use neither folder.

mod extra_properties;
mod gid;
mod marker_objects;
mod property_types;
mod read;
#[cfg(all(test, feature = "editor"))]
mod tests;
mod text;
mod wang_id;
mod write;

pub use self::read::map::{import, import_tileset};
#[cfg(feature = "editor")]
pub use self::write::{map::write, options::WriteOptions};
