//! Props: 3D models that are placed on a map.

use glam::{EulerRot, Quat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, placed_by_fields};
use crate::model::atmosphere::names::NameKind;
use crate::model::defaults::is_default;
use crate::model::id::Id;
use crate::model::mesh::look::ModelLook;
use crate::model::transform::GridTransform;
use crate::model::unknown::Unknown;

/// The furthest that a prop or a volume can be above the ground or below it, in pixels.
pub const HIGHEST: f32 = 1024.0;

/// A prop is a 3D model that stands on the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Prop {
    pub id: Id,
    /// Props are listed in order of this number.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The prop is shown under this name in the editor.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The prop stands this far east of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The prop stands this far south of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// The prop is this far above the ground.
    #[schemars(range(min = -HIGHEST, max = HIGHEST), extend("x-unit" = "px"))]
    #[serde(skip_serializing_if = "is_default")]
    pub height: f32,
    /// The prop is turned this far clockwise, as seen from above. At 0 it faces south.
    #[schemars(range(min = 0, max = 360), extend("x-unit" = "°"))]
    #[serde(skip_serializing_if = "is_default")]
    pub turn: f32,
    /// The prop leans forward by the first angle, and to its own right by the second.
    #[schemars(inner(range(min = -180, max = 180)), extend("x-unit" = "°"))]
    #[serde(skip_serializing_if = "is_default")]
    pub lean: [f32; 2],
    /// When this is on, the cells under the prop's base stop walkers.
    #[schemars(title = "Blocks walkers")]
    pub solid: bool,
    /// When this is on, the prop casts no shadow.
    #[serde(skip_serializing_if = "is_default")]
    pub casts_no_shadow: bool,
    /// When this is on, a prop on a bridge's cell stands on the ground beneath the bridge.
    #[schemars(title = "Under bridge")]
    #[serde(skip_serializing_if = "is_default")]
    pub under_deck: bool,
    /// These settings say which model the prop shows.
    pub model: ModelLook,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Prop {
    fn default() -> Self {
        Self {
            id: Id::default(),
            order: 0,
            name: String::new(),
            x: 0.0,
            y: 0.0,
            height: 0.0,
            turn: 0.0,
            lean: [0.0; 2],
            solid: true,
            casts_no_shadow: false,
            under_deck: false,
            model: ModelLook::default(),
            unknown: Unknown::default(),
        }
    }
}

/// The rotation of a model that is turned clockwise, and leans forward and to its right, all in degrees.
pub fn rotation(turn: f32, [forward, right]: [f32; 2]) -> Quat {
    Quat::from_euler(EulerRot::YXZ, -turn.to_radians(), forward.to_radians(), right.to_radians())
}

/// A turn from the south, in degrees, after the map round it has been flipped or turned.
pub(super) fn turned(turn: f32, transform: &GridTransform) -> f32 {
    use crate::model::transform::Turn::FlipY;
    transform
        .turn
        .map_or(turn, |own| (own.angle(turn) + if own == FlipY { 180.0 } else { 0.0 }).rem_euclid(360.0))
}

placed_by_fields!(Prop);

impl Item for Prop {
    const NOUN: &str = "prop";
    const TITLE: &str = "Model prop";

    fn label(&self) -> &str {
        let file = self.model.file.rsplit('/').next().unwrap_or_default();
        if self.name.is_empty() { file.rsplit_once('.').map_or(file, |(stem, _)| stem) } else { &self.name }
    }

    fn transform(&mut self, transform: &GridTransform) {
        (self.x, self.y) = transform.point([self.x, self.y]).into();
        self.turn = turned(self.turn, transform);
        if transform.turn.is_some_and(|turn| !turn.swaps_sides()) {
            self.lean[1] = 0.0 - self.lean[1];
        }
    }

    fn atmosphere_name_mut(&mut self, kind: NameKind) -> Option<&mut String> {
        (kind == NameKind::Schedule && !self.model.schedule.is_empty()).then_some(&mut self.model.schedule)
    }
}
