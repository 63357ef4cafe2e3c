//! Lamplight's own JSON files, which `docs/programmers/format.md` describes.
//!
//! `documents` reads and writes each type of file, and `map` streams a map's chunks. The folder uses `model`
//! and the shared files of `format`, and no other tool's folder.

mod cells;
mod chunk;
mod documents;
pub(super) mod header;
mod layout;
mod map;
mod rows;
#[cfg(all(test, feature = "editor"))]
mod tests;
mod top_level;

#[cfg(feature = "editor")]
pub use self::documents::canonical;
pub use self::documents::{read_project, read_settings, read_tileset, verify, write_document};
pub use self::header::DocumentType;
pub use self::map::read_map;
