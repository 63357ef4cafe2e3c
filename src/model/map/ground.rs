//! What belongs to a cell whatever its layer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::grid::GridCell;
use crate::model::unknown::Unknown;

/// The height of a cell, and who may walk there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Ground {
    /// Height in px; up is positive.
    #[serde(skip_serializing_if = "is_default")]
    pub elevation: i32,
    /// The ground goes on beneath the elevation, as under a bridge. Otherwise it is solid.
    #[serde(skip_serializing_if = "is_default")]
    pub deck: bool,
    /// Raised tiles here slope between their neighbours.
    #[serde(skip_serializing_if = "is_default")]
    pub ramp: bool,
    /// Whether the cell stops walkers. Left out, its tiles decide.
    #[serde(skip_serializing_if = "is_default")]
    pub collision: Option<bool>,
    /// NPCs may wander here.
    #[serde(skip_serializing_if = "is_default")]
    pub navigation: bool,
    /// Corners that a walker may not clip: 1 north-west, 2 north-east, 4 south-west, 8 south-east.
    #[serde(skip_serializing_if = "is_default")]
    pub corners: u8,
    /// Snow added to the weather's, or cleared from it, in percent of a full cover.
    #[serde(skip_serializing_if = "is_default")]
    pub snow: i8,
}

/// Whether a value can be left out of a file.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl GridCell for Ground {
    type Rare = Unknown;
}
