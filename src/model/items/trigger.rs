//! Triggers: rectangles of a map in which the player switches a group of lights.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, placed_by_fields};
use crate::model::id::Id;
use crate::model::space::{WorldPoint, WorldRect};
use crate::model::unknown::Unknown;

/// A trigger is a rectangle in which the player switches a group of lights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Trigger {
    pub id: Id,
    /// Triggers are listed in order of this number.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The trigger switches the light group that has this name.
    #[schemars(extend("x-editor" = "hidden"))]
    pub group: String,
    /// The kind says what the player does to switch the group.
    pub kind: TriggerKind,
    /// The lights take this long to fade up or down.
    #[schemars(range(min = 0, max = 60), extend("x-unit" = "s"))]
    pub fade: f32,
    /// The trigger's west edge is this far east of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The trigger's north edge is this far south of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// The trigger measures this much from west to east.
    #[schemars(range(min = 0), extend("x-unit" = "px"))]
    pub width: f32,
    /// The trigger measures this much from north to south.
    #[schemars(range(min = 0), extend("x-unit" = "px"))]
    pub height: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// The kind says what the player does to switch a trigger's group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum TriggerKind {
    /// Each press of E in the rectangle switches the group on or off.
    #[default]
    Lever,
    /// The group is on while any character stands in the rectangle, and goes off when the last one leaves.
    #[schemars(title = "Pressure plate")]
    Plate,
    /// The group goes on when the player walks into the rectangle, and stays on.
    #[schemars(title = "On when entered")]
    EntryOn,
    /// The group goes off when the player walks into the rectangle, and stays off.
    #[schemars(title = "Off when entered")]
    EntryOff,
}

impl Default for Trigger {
    fn default() -> Self {
        Self {
            id: Id::default(),
            order: 0,
            group: String::new(),
            kind: TriggerKind::Lever,
            fade: 0.4,
            x: 0.0,
            y: 0.0,
            width: 32.0,
            height: 32.0,
            unknown: Unknown::default(),
        }
    }
}

placed_by_fields!(Trigger);

impl Item for Trigger {
    const NOUN: &str = "trigger";
    const TITLE: &str = "Light trigger";
    const MAIN_KEY: &str = "group";

    fn label(&self) -> &str {
        &self.group
    }

    fn is_enabled(&self) -> bool {
        !self.group.is_empty()
    }

    fn extent(&self) -> Option<WorldRect> {
        Some(WorldRect::new(WorldPoint::new(self.x, self.y), self.size()))
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    fn set_size(&mut self, size: Vec2) {
        (self.width, self.height) = size.into();
    }
}
