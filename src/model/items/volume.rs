//! Volumes: small clouds of glowing or smoky gas, such as flames and spells.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, placed_by_fields};
use super::prop::{self, HIGHEST};
use crate::model::atmosphere::names::NameKind;
use crate::model::color::Rgb;
use crate::model::defaults::is_default;
use crate::model::id::Id;
use crate::model::transform::GridTransform;
use crate::model::unknown::Unknown;

/// The least and the greatest width or height of a volume, in pixels.
pub const SIZE_RANGE: (f32, f32) = (2.0, 256.0);

// The shaders depend on the order of the variants.
/// The kind says what shape a volume has, and how its gas moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum VolumeKind {
    /// Tongues of fire rise from the ground.
    #[default]
    Flame,
    /// A column of smoke rises, widens and leans with the wind. It is lit, and does not glow.
    Smoke,
    /// A shimmering dome stands on the ground.
    Shield,
    /// An upright ring swirls round a dark middle.
    Portal,
}

/// A volume is a small cloud of gas that lights what is round it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Volume {
    pub id: Id,
    /// Volumes are listed in order of this number.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The volume is shown under this name in the editor.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The kind says what shape the volume has, and how its gas moves.
    pub kind: VolumeKind,
    /// The volume is this far east of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The volume is this far south of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// The volume's bottom is this far above the ground.
    #[schemars(range(min = -HIGHEST, max = HIGHEST), extend("x-unit" = "px"))]
    #[serde(skip_serializing_if = "is_default")]
    pub height: f32,
    /// The volume has this width and height.
    #[schemars(inner(range(min = SIZE_RANGE.0, max = SIZE_RANGE.1)), extend("x-unit" = "px"))]
    pub size: [f32; 2],
    /// A portal is turned this far clockwise, as seen from above. At 0 it faces south.
    #[schemars(range(min = 0, max = 360), extend("x-unit" = "°"))]
    #[serde(skip_serializing_if = "is_default")]
    pub turn: f32,
    /// The thickest gas has this colour.
    #[schemars(title = "Core colour")]
    pub core: Rgb,
    /// The thinnest gas has this colour.
    #[schemars(title = "Edge colour")]
    pub edge: Rgb,
    /// The gas is this many times as thick as usual.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub density: f32,
    /// The gas is torn and stirred this much.
    #[schemars(range(min = 0, max = 2), extend("x-unit" = "×"))]
    pub turbulence: f32,
    /// The gas moves this many times as fast as usual.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub speed: f32,
    /// The gas and its light die down together by up to this fraction.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub flicker: f32,
    /// Volumes that have the same seed move and flicker alike.
    #[schemars(range(max = 9999))]
    pub seed: u32,
    /// The volume lights its surroundings this many times as brightly as an ordinary lantern.
    #[schemars(title = "Casts light", range(min = 0, max = 16), extend("x-unit" = "×", "x-zero" = "Off"))]
    pub light: f32,
    /// The light reaches this far along the ground.
    #[schemars(title = "Light radius", range(min = 1, max = 1024), extend("x-unit" = "px"))]
    pub radius: f32,
    /// This schedule turns the volume on and off. Without one it is always on.
    #[schemars(title = "On when", extend("x-editor" = "schedule?"))]
    #[serde(skip_serializing_if = "String::is_empty")]
    pub schedule: String,
    /// The volume is switched with the light group that has this name.
    #[schemars(extend("x-editor" = "hidden"))]
    #[serde(skip_serializing_if = "String::is_empty")]
    pub group: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Volume {
    fn default() -> Self {
        Self::usual(VolumeKind::Flame)
    }
}

impl Volume {
    /// The settings that a new volume of a kind has.
    pub fn usual(kind: VolumeKind) -> Self {
        let (size, core, edge, flicker, light, radius) = match kind {
            VolumeKind::Flame => ([18.0, 30.0], [1.0, 0.92, 0.55], [0.95, 0.25, 0.05], 0.35, 1.4, 88.0),
            VolumeKind::Smoke => ([36.0, 64.0], [0.45, 0.44, 0.47], [0.8, 0.8, 0.82], 0.0, 0.0, 64.0),
            VolumeKind::Shield => ([48.0, 34.0], [0.75, 0.95, 1.0], [0.15, 0.5, 1.0], 0.15, 0.8, 72.0),
            VolumeKind::Portal => ([32.0, 44.0], [1.0, 0.8, 1.0], [0.5, 0.15, 0.95], 0.2, 1.2, 80.0),
        };
        Self {
            id: Id::default(),
            order: 0,
            name: String::new(),
            kind,
            x: 0.0,
            y: 0.0,
            height: 0.0,
            size,
            turn: 0.0,
            core: Rgb(core),
            edge: Rgb(edge),
            density: 1.0,
            turbulence: 1.0,
            speed: 1.0,
            flicker,
            seed: 0,
            light,
            radius,
            schedule: String::new(),
            group: String::new(),
            unknown: Unknown::default(),
        }
    }
}

placed_by_fields!(Volume);

impl Item for Volume {
    const NOUN: &str = "volume";
    const TITLE: &str = "Fire or spell volume";
    const MAIN_KEY: &str = "kind";

    fn label(&self) -> &str {
        &self.name
    }

    fn transform(&mut self, transform: &GridTransform) {
        (self.x, self.y) = transform.point([self.x, self.y]).into();
        self.turn = prop::turned(self.turn, transform);
    }

    fn atmosphere_name_mut(&mut self, kind: NameKind) -> Option<&mut String> {
        (kind == NameKind::Schedule && !self.schedule.is_empty()).then_some(&mut self.schedule)
    }
}
