//! Lights that are placed on a map or carried by a tile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, placed_by_fields};
use crate::model::atmosphere::names::NameKind;
use crate::model::color::{self, Rgb};
use crate::model::defaults::is_default;
use crate::model::id::Id;
use crate::model::transform::{GridTransform, Turn};
use crate::model::unknown::Unknown;

/// The smallest and largest radius of a light, in pixels.
pub const RADIUS_RANGE: (f32, f32) = (1.0, 4096.0);

/// The narrowest and the widest cone, in degrees.
pub const CONE_RANGE: (f32, f32) = (1.0, 170.0);
/// The greatest height of a light, in pixels.
pub const HIGHEST: f32 = 512.0;

// The shaders depend on the order of the variants.
/// The shape says in which directions a light shines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum LightShape {
    /// The light shines in all directions.
    Point,
    /// The light shines in a cone.
    Spot,
    /// The light shines out of an upright rectangle, into a patch that widens.
    Window,
}

/// A light shines on the map around it. A light that a tile carries is placed from the tile's top left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Light {
    pub id: Id,
    /// Lights are listed in order of this number.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The light is shown under this name in the editor.
    pub name: String,
    /// The point on the ground under the light is this far east of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The point on the ground under the light is this far south of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// The light hangs this far above the ground.
    #[schemars(range(min = 0, max = HIGHEST), extend("x-unit" = "px"))]
    pub height: f32,
    /// The light reaches this far along the ground.
    #[schemars(range(min = RADIUS_RANGE.0, max = RADIUS_RANGE.1), extend("x-unit" = "px"))]
    pub radius: f32,
    /// The light has this colour, unless it has a temperature.
    pub color: Rgb,
    /// A temperature gives the light the colour of a flame or a filament. At 0 the colour above is used.
    #[schemars(range(min = 0, max = 12_000), extend("x-unit" = "K"))]
    #[serde(skip_serializing_if = "is_default")]
    pub temperature: f32,
    /// The light is this many times as bright as an ordinary lantern.
    #[schemars(range(min = 0, max = 16), extend("x-unit" = "×"))]
    pub intensity: f32,
    /// This schedule of the atmosphere turns the light on and off.
    #[schemars(extend("x-editor" = "schedule"))]
    pub schedule: String,
    /// The light's source has this radius. A larger source casts softer shadows.
    #[schemars(range(min = 0, max = 16), extend("x-unit" = "px"))]
    pub softness: f32,
    /// This fraction of the light's brightness flickers.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    #[serde(skip_serializing_if = "is_default")]
    pub flicker: f32,
    /// When this is on, the light casts shadows.
    pub shadows: bool,
    /// When this is on, the light shows as strongly by day as by night, whatever the exposure.
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    /// When this is on, a light on a bridge's cell stands on the ground beneath the bridge.
    #[serde(skip_serializing_if = "is_default")]
    pub under_deck: bool,
    /// The shape says in which directions the light shines.
    pub shape: LightShape,
    /// A spot or a window faces this direction, measured clockwise from the east.
    #[schemars(range(min = 0, max = 360), extend("x-unit" = "°"))]
    pub direction: f32,
    /// The light of a spot or a window spreads over this angle.
    #[schemars(range(min = CONE_RANGE.0, max = CONE_RANGE.1), extend("x-unit" = "°"))]
    pub cone: f32,
    /// A spot points this far below the horizontal.
    #[schemars(range(min = -90, max = 90), extend("x-unit" = "°"))]
    pub tilt: f32,
    /// A window has this width and height.
    #[schemars(inner(range(min = 0, max = 256)), extend("x-unit" = "px"))]
    pub pane: [f32; 2],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            id: Id::default(),
            order: 0,
            name: String::new(),
            x: 0.0,
            y: 0.0,
            height: 16.0,
            radius: 64.0,
            color: Rgb([1.0, 0.85, 0.55]),
            intensity: 1.0,
            temperature: 0.0,
            schedule: "DuskToDawn".into(),
            softness: 2.0,
            flicker: 0.0,
            shadows: true,
            magical: false,
            under_deck: false,
            shape: LightShape::Point,
            direction: 90.0,
            cone: 60.0,
            tilt: 25.0,
            pane: [12.0, 10.0],
            unknown: Unknown::default(),
        }
    }
}

impl Light {
    /// The light's gamma-encoded colour, which comes from its temperature if it has one.
    pub fn tint(&self) -> glam::Vec3 {
        if self.temperature > 0.0 { color::from_temperature(self.temperature) } else { self.color.to_vec3() }
    }

    /// Whether the field with this JSON key has any effect on a light of this shape.
    pub fn uses(&self, key: &str) -> bool {
        match key {
            "direction" | "cone" => self.shape != LightShape::Point,
            "tilt" => self.shape == LightShape::Spot,
            "pane" => self.shape == LightShape::Window,
            _ => true,
        }
    }
}

placed_by_fields!(Light);

impl Item for Light {
    const NOUN: &str = "light";
    const TITLE: &str = "Light";
    const MAIN_KEY: &str = "radius";

    fn label(&self) -> &str {
        &self.name
    }

    fn transform(&mut self, transform: &GridTransform) {
        (self.x, self.y) = transform.point([self.x, self.y]).into();
        if let Some(turn) = transform.turn.filter(|_| self.uses("direction")) {
            let half_turn = if turn == Turn::FlipX { 180.0 } else { 0.0 };
            self.direction = (turn.angle(self.direction) + half_turn).rem_euclid(360.0);
        }
    }

    fn atmosphere_name_mut(&mut self, kind: NameKind) -> Option<&mut String> {
        (kind == NameKind::Schedule).then_some(&mut self.schedule)
    }
}
