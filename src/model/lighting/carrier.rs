//! The character or object that a light or a particle zone is attached to.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::id::Id;
use crate::model::unknown::Unknown;

/// A carrier takes a light or a particle zone wherever it goes. Each offset is east and south of the carrier's feet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Carrier {
    /// The carrier is the object that has this id. At 0 it is the player.
    pub object: Id,
    /// This offset applies while the carrier faces south, and always if it is no character.
    #[schemars(title = "Facing south", inner(range(min = -256, max = 256)), extend("x-unit" = "px"))]
    pub south: [f32; 2],
    /// This offset applies while the carrier faces north.
    #[schemars(title = "Facing north", inner(range(min = -256, max = 256)), extend("x-unit" = "px"))]
    pub north: [f32; 2],
    /// This offset applies while the carrier faces west.
    #[schemars(title = "Facing west", inner(range(min = -256, max = 256)), extend("x-unit" = "px"))]
    pub west: [f32; 2],
    /// This offset applies while the carrier faces east.
    #[schemars(title = "Facing east", inner(range(min = -256, max = 256)), extend("x-unit" = "px"))]
    pub east: [f32; 2],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Carrier {
    /// A lantern in the right hand, held a little ahead.
    fn default() -> Self {
        Self {
            object: Id::default(),
            south: [-5.0, 3.0],
            north: [5.0, -3.0],
            west: [-6.0, 1.0],
            east: [6.0, 1.0],
            unknown: Unknown::default(),
        }
    }
}

impl Carrier {
    /// The offset for the nearest of the four facings.
    pub fn offset(&self, facing: Vec2) -> Vec2 {
        Vec2::from(match facing.x.abs() > facing.y.abs() {
            true if facing.x < 0.0 => self.west,
            true => self.east,
            false if facing.y < 0.0 => self.north,
            false => self.south,
        })
    }
}
