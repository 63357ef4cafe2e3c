//! Particle zones: rectangles of a map that emit particles.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, placed_by_fields};
use crate::model::atmosphere::names::NameKind;
use crate::model::id::Id;
use crate::model::lighting::carrier::Carrier;
use crate::model::space::{WorldPoint, WorldRect};
use crate::model::unknown::Unknown;

/// A zone is a rectangle that emits particles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Zone {
    pub id: Id,
    /// Zones are listed in order of this number.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The zone's west edge is this far east of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The zone's north edge is this far south of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// The zone measures this much from west to east.
    #[schemars(range(min = 0), extend("x-unit" = "px"))]
    pub width: f32,
    /// The zone measures this much from north to south.
    #[schemars(range(min = 0), extend("x-unit" = "px"))]
    pub height: f32,
    /// The zone emits this particle type of the atmosphere.
    #[schemars(title = "Particles", extend("x-editor" = "particle"))]
    pub particle: String,
    /// When this is off, the zone emits nothing.
    pub enabled: bool,
    /// When this is on, the 3D view draws the zone's particles on the face of whatever stands under the
    /// zone's middle.
    #[schemars(title = "On the wall")]
    pub on_facade: bool,
    /// This character or object takes the zone along.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub carrier: Option<Carrier>,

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
            carrier: None,
            unknown: Unknown::default(),
        }
    }
}

impl Zone {
    pub fn area(&self) -> WorldRect {
        WorldRect::new(WorldPoint::new(self.x, self.y), self.size())
    }
}

placed_by_fields!(Zone);

impl Item for Zone {
    const NOUN: &str = "zone";
    const TITLE: &str = "Particle zone";
    const MAIN_KEY: &str = "particle";

    fn label(&self) -> &str {
        &self.particle
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn extent(&self) -> Option<WorldRect> {
        Some(self.area())
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    fn set_size(&mut self, size: Vec2) {
        (self.width, self.height) = size.into();
    }

    fn carrier_mut(&mut self) -> Option<&mut Carrier> {
        self.carrier.as_mut()
    }

    fn atmosphere_name_mut(&mut self, kind: NameKind) -> Option<&mut String> {
        (kind == NameKind::Particle).then_some(&mut self.particle)
    }
}
