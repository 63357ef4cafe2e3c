//! The record that some of a map's cells and items are a copy of a prefab.

use std::collections::BTreeMap;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, placed_by_fields};
use crate::model::id::Id;
use crate::model::space::{WorldPoint, WorldRect};
use crate::model::transform::{GridTransform, Turn};
use crate::model::unknown::Unknown;

/// An id in a prefab, and the id of the map's copy of that layer or item.
pub type Link = [Id; 2];

/// An instance links a placed copy of a prefab to that prefab. The copy's cells and items are saved in the map as usual,
/// and those that are still as the prefab has them follow when it changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Instance {
    pub id: Id,
    /// Instances are listed in order of this number.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The prefab is saved in this file.
    #[schemars(extend("x-editor" = "hidden"))]
    pub prefab: String,
    /// The copy's west edge is this far east of the origin.
    #[schemars(extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub x: f32,
    /// The copy's north edge is this far south of the origin.
    #[schemars(extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub y: f32,
    /// The copy is this wide.
    #[schemars(extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub width: f32,
    /// The copy is this high.
    #[schemars(extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub height: f32,
    /// The copy has been flipped and turned in this order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub turns: Vec<Turn>,
    /// For `layers` and for each list of items, these pairs give an id in the prefab and the id of its copy in the map.
    #[schemars(extend("x-editor" = "hidden"))]
    pub links: BTreeMap<String, Vec<Link>>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

placed_by_fields!(Instance);

impl Instance {
    /// The cells that the copy covers, on a grid of `size` pixels.
    #[cfg(feature = "editor")]
    pub fn cells(&self, size: Vec2) -> crate::model::space::CellRect {
        self.extent().unwrap_or_default().grown(-0.5).cells(size)
    }
}

impl Item for Instance {
    const NOUN: &str = "prefab instance";
    const TITLE: &str = "Prefab instance";

    fn label(&self) -> &str {
        let file = self.prefab.rsplit('/').next().unwrap_or_default();
        file.split('.').next().unwrap_or_default()
    }

    fn extent(&self) -> Option<WorldRect> {
        Some(WorldRect::new(WorldPoint::new(self.x, self.y), Vec2::new(self.width, self.height)))
    }

    fn transform(&mut self, transform: &GridTransform) {
        let corner = Vec2::new(self.x, self.y);
        let size = Vec2::new(self.width, self.height);
        (self.x, self.y) = transform.point(corner).min(transform.point(corner + size)).into();
        (self.width, self.height) = transform.vector(size).abs().into();
        let Some(turn) = transform.turn else { return };
        let is_undone = |last: &mut Turn| last.matrix() * turn.matrix() == glam::Mat2::IDENTITY;
        if self.turns.pop_if(is_undone).is_none() {
            self.turns.push(turn);
        }
    }
}
