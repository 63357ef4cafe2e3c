//! Every change to a project, as a function `fn(&mut Transaction, arguments) -> EditResult<T>`.
//!
//! An operation knows no selection, brush or status bar. It can call other operations, and if it fails,
//! the transaction takes back all that it did. Tools, menus, panels and the command line call the same ones.

pub mod atmosphere;
pub mod cliffs;
pub mod clips;
pub mod ground;
pub mod items;
pub mod layers;
mod list;
pub mod maps;
mod multi_edit;
pub mod objects;
pub mod structures;
pub mod terrains;
pub mod tiles;
pub mod tilesets;
