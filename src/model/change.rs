//! Names for the parts of a project that an edit can touch.

use std::collections::BTreeMap;

use super::id::Id;
use super::items::collection::ItemKind;
use super::map::cell::TilesetId;
use super::space::{CellRect, ChunkPos};

/// One file of a project. Each document has its own undo history and its own unsaved state.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Document {
    Map(String),
    Tileset(TilesetId),
    Atmosphere(String),
    /// `lamplight.json`. This variant sorts last, so that the file is saved after the files that it names.
    Project,
}

/// The smallest piece of a document that an edit replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// A map's settings and layer tree, or all of a tileset or an atmosphere.
    Settings,
    /// The existence of a map, which creating or deleting it changes. An undo step with this part has no
    /// other part.
    Existence,
    /// Images or whole files were replaced from disk, so nothing derived from the project still holds.
    Reloaded,
    /// The pixels of one of the project's images, by the hash of its name.
    Image(u64),
    Tiles(Id, ChunkPos),
    Ground(ChunkPos),
    Item(ItemKind, Id),
}

/// The parts that edits touched, each with bounds on the changed cells if the part is a chunk. Data derived
/// from the model is rebuilt only for these parts.
pub type ChangeSet = BTreeMap<(Document, Part), CellRect>;
