//! Every change to a project, as a function `fn(&mut Transaction, arguments) -> EditResult<T>`.
//!
//! An operation can call other operations, and if it fails, the transaction rolls back all of its changes. Tools,
//! menus, panels and the command line call the same operations.
//!
//! The folder may use `cells`, `history` and `inference`. It may not use `session` or `commands`, so an operation
//! knows nothing of the selection, the brushes or the status bar.

pub mod atmosphere;
pub mod cameras;
pub mod cliffs;
pub mod clips;
pub mod exchange;
pub mod ground;
pub mod items;
pub mod layers;
pub mod lighting;
mod list;
pub mod maps;
pub mod multi_edit;
pub mod objects;
pub mod structures;
pub mod terrains;
pub mod tiles;
pub mod tilesets;
