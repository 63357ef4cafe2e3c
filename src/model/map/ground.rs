//! The ground of a cell, which all layers share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::grid::GridCell;
use crate::model::defaults::is_default;
use crate::model::unknown::Unknown;

/// The ground says how high a cell is, and who may walk there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Ground {
    /// The cell is at this height in pixels. Up is positive.
    #[serde(skip_serializing_if = "is_default")]
    pub elevation: i32,
    /// When this is on, the ground continues beneath the elevation, as under a bridge. Otherwise the
    /// elevation is solid.
    #[serde(skip_serializing_if = "is_default")]
    pub deck: bool,
    /// When this is on, the cell's raised tiles slope between the heights of their neighbours.
    #[serde(skip_serializing_if = "is_default")]
    pub ramp: bool,
    /// Collision says whether the cell stops walkers. When collision is not set, the cell's tiles decide.
    #[serde(skip_serializing_if = "is_default")]
    pub collision: Option<bool>,
    /// When this is on, NPCs may wander onto the cell.
    #[serde(skip_serializing_if = "is_default")]
    pub navigation: bool,
    /// A walker may not cut these corners. Add 1 for north-west, 2 for north-east, 4 for south-west and 8 for
    /// south-east.
    #[serde(skip_serializing_if = "is_default")]
    pub corners: u8,
    /// This percentage of a full cover is added to the weather's snow. A negative value clears snow.
    #[serde(skip_serializing_if = "is_default")]
    pub snow: i8,
}

impl GridCell for Ground {
    type Rare = Unknown;
}
