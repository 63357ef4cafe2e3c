//! The panels that the dock can hold.

use serde::Deserialize;
use serde::Serialize;

/// A panel. A designer's layout is saved with these names, so they must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    Viewport,
    SecondViewport,
    Maps,
    Layers,
    Tileset,
    Inspector,
    History,
    Timeline,
    Problems,
    Atmosphere,
    Lights,
    DaySheet,
    Scopes,
    Prefabs,
    ObjectTypes,
    Minimap,
    Statistics,
    Conflicts,
    Shape,
    Review,
    Console,
    Rules,
    Objects,
    Search,
    World,
    Surfaces,
}
