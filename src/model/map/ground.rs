//! The ground of a cell, which all layers share.

use glam::IVec2;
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
    /// A walker may not cross these edges of the cell, in either direction. Add 1 for north, 2 for east, 4 for south
    /// and 8 for west.
    #[serde(skip_serializing_if = "is_default")]
    pub edges: u8,
    /// This percentage of a full cover is added to the weather's snow. A negative value clears snow.
    #[serde(skip_serializing_if = "is_default")]
    pub snow: i8,
}

/// A side of a cell. Its number is its bit in [`Ground::edges`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    North = 1,
    East = 2,
    South = 4,
    West = 8,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The step east and south to the cell across the edge.
    pub fn step(self) -> IVec2 {
        match self {
            Self::North => IVec2::NEG_Y,
            Self::East => IVec2::X,
            Self::South => IVec2::Y,
            Self::West => IVec2::NEG_X,
        }
    }

    /// The edge that a step of one cell crosses.
    pub fn toward(step: IVec2) -> Option<Self> {
        Self::ALL.into_iter().find(|edge| edge.step() == step)
    }

    pub fn is_blocked(self, ground: Ground) -> bool {
        ground.edges & self as u8 != 0
    }
}

impl GridCell for Ground {
    type Rare = Unknown;
}
