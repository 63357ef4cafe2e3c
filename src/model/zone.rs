//! A rectangle that emits particles.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Id, placed_item};
use super::space::{WorldPoint, WorldRect};
use super::unknown::Unknown;

/// A rectangle that emits particles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Zone {
    pub id: Id,
    /// Its place in the list of zones.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The west edge.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The north edge.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// The size from west to east.
    #[schemars(range(min = 0), extend("x-unit" = "px"))]
    pub width: f32,
    /// The size from north to south.
    #[schemars(range(min = 0), extend("x-unit" = "px"))]
    pub height: f32,
    /// The atmosphere's particle type that it emits.
    #[schemars(extend("x-editor" = "particle"))]
    pub particle: String,
    /// Whether it emits at all.
    pub enabled: bool,
    /// In 3D its particles ride the face of what stands under its middle.
    pub on_facade: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Zone {
    fn default() -> Self {
        Self {
            id: Id::default(),
            order: 0,
            x: 0.0,
            y: 0.0,
            width: 32.0,
            height: 32.0,
            particle: "Firefly".into(),
            enabled: true,
            on_facade: false,
            unknown: Unknown::default(),
        }
    }
}

impl Zone {
    pub fn area(&self) -> WorldRect {
        WorldRect::new(WorldPoint::new(self.x, self.y), glam::Vec2::new(self.width, self.height))
    }
}

placed_item!(Zone, "zone");
