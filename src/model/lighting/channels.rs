//! The kinds of surface that a light touches.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::unknown::Unknown;

/// The channels say which kinds of surface a light touches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Channels {
    /// When this is on, the light touches what lies flat, such as the ground and roofs.
    pub ground: bool,
    /// When this is on, the light touches what stands, such as walls, trees and props.
    pub scenery: bool,
    /// When this is on, the light touches characters.
    pub characters: bool,
    /// When this is on, the light touches water.
    pub water: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Channels {
    fn default() -> Self {
        Self { ground: true, scenery: true, characters: true, water: true, unknown: Unknown::default() }
    }
}

impl Channels {
    pub const GROUND: u32 = 1;
    pub const SCENERY: u32 = 2;
    pub const CHARACTERS: u32 = 4;
    pub const WATER: u32 = 8;

    /// The bits of the channels that are off.
    pub fn excluded(&self) -> u32 {
        (u32::from(!self.ground) * Self::GROUND)
            | (u32::from(!self.scenery) * Self::SCENERY)
            | (u32::from(!self.characters) * Self::CHARACTERS)
            | (u32::from(!self.water) * Self::WATER)
    }
}
