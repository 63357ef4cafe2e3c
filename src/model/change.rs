//! Names for the parts of a project that an edit can touch.

use std::collections::BTreeMap;

use super::id::Id;
use super::items::collection::ItemKind;
use super::map::cell::TilesetId;
use super::space::{CellRect, ChunkPos};

/// A file with a history and an unsaved marker of its own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Document {
    Map(String),
    Tileset(TilesetId),
    Atmosphere(String),
    /// `lamplight.json`. It comes last, so that it is saved after the files that it names.
    Project,
}

/// The smallest piece of a document that an edit replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// A map's settings and layer tree, or all of a tileset or an atmosphere.
    Settings,
    /// A map's being there at all. No step has this and another part.
    Whole,
    Tiles(Id, ChunkPos),
    Ground(ChunkPos),
    Item(ItemKind, Id),
}

/// What edits touched, and for a chunk, bounds on the cells that changed. Everything derived from the model is
/// rebuilt for these only.
pub type ChangeSet = BTreeMap<(Document, Part), CellRect>;
