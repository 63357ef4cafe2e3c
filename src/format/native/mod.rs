//! Lamplight's own JSON files, which `docs/programmers/format.md` describes.
//!
//! `documents` reads and writes each type of file, and `map` streams a map's rows and items. `chunk` reads
//! the chunks of version 1. The folder uses `model` and the shared files of `format`, and no other tool's folder.

pub mod cells;
mod chunk;
mod contents;
mod documents;
pub(super) mod header;
mod layout;
mod map;
mod rows;
#[cfg(all(test, feature = "editor"))]
mod tests;
mod top_level;

pub use self::documents::{NativeFile, read_project, read_settings, read_tileset, write_document};
pub use self::header::DocumentType;
pub use self::map::read_map;
