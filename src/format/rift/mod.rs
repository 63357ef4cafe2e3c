//! Imports and exports maps of the Rift engine. `read` and `write` are the entry points.
//!
//! The import accepts and skips the same things as Rift's own loader. Values that Lamplight has no use for
//! are preserved under the key `rift`. The folder uses `model` and the shared files of `format`, and no other
//! tool's folder.

mod atlas;
mod items;
mod layers;
mod project;
mod read;
#[cfg(all(test, feature = "editor"))]
pub mod tests;
mod values;
mod write;
mod write_atlas;
mod write_items;

pub use self::project::PROJECT_FILE;
pub use self::read::{import_map, import_project};
#[cfg(feature = "editor")]
pub use self::write::write;
#[cfg(feature = "editor")]
pub use self::write_atlas::atlas_columns;
