//! A lamp.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, placed_by_fields};
use crate::model::atmosphere::names::Named;
use crate::model::color::{self, Rgb};
use crate::model::id::Id;
use crate::model::map::ground::is_default;
use crate::model::transform::{GridTransform, Turn};
use crate::model::unknown::Unknown;

/// The smallest and largest radius of a light, in px.
pub const RADIUS_RANGE: (f32, f32) = (1.0, 4096.0);

/// The narrowest and the widest cone, in degrees.
pub const CONE_RANGE: (f32, f32) = (1.0, 170.0);
/// How high a light can hang, in px.
pub const HIGHEST: f32 = 512.0;

/// Where a light's light goes. `shaders/direct.wgsl` knows their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum LightShape {
    /// All round.
    Point,
    /// In a cone.
    Spot,
    /// Out of an upright rectangle, into a patch that widens.
    Window,
}

/// A lamp. One that a tile carries is placed from the tile's top left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Light {
    pub id: Id,
    /// Its place in the list of lights.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// A label for the designer.
    pub name: String,
    /// The ground point under the light, east of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The ground point under the light, south of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// How far above the ground it hangs.
    #[schemars(range(min = 0, max = HIGHEST), extend("x-unit" = "px"))]
    pub height: f32,
    /// How far it reaches along the ground.
    #[schemars(range(min = RADIUS_RANGE.0, max = RADIUS_RANGE.1), extend("x-unit" = "px"))]
    pub radius: f32,
    /// The light's colour.
    pub color: Rgb,
    /// Its colour as a flame's or a filament's, instead. At 0 the colour above is used.
    #[schemars(range(min = 0, max = 12_000), extend("x-unit" = "K"))]
    #[serde(skip_serializing_if = "is_default")]
    pub temperature: f32,
    /// Brightness, as a multiple of an ordinary lantern's.
    #[schemars(range(min = 0, max = 16), extend("x-unit" = "×"))]
    pub intensity: f32,
    /// The atmosphere's schedule that turns it on and off.
    #[schemars(extend("x-editor" = "schedule"))]
    pub schedule: String,
    /// How far its light comes from its middle, which blurs its shadows.
    #[schemars(range(min = 0, max = 16), extend("x-unit" = "px"))]
    pub softness: f32,
    /// How much of its light comes and goes.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    #[serde(skip_serializing_if = "is_default")]
    pub flicker: f32,
    /// Whether things stop its light.
    pub shadows: bool,
    /// It shows as much by day as by night, whatever the exposure.
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    /// On a bridge's cell, it stands on the ground beneath.
    #[serde(skip_serializing_if = "is_default")]
    pub under_deck: bool,
    /// Where its light goes.
    pub shape: LightShape,
    /// The way that a spot or a window faces, clockwise from the east.
    #[schemars(range(min = 0, max = 360), extend("x-unit" = "°"))]
    pub direction: f32,
    /// How wide a spot's or a window's light spreads.
    #[schemars(range(min = CONE_RANGE.0, max = CONE_RANGE.1), extend("x-unit" = "°"))]
    pub cone: f32,
    /// How far below level a spot points.
    #[schemars(range(min = -90, max = 90), extend("x-unit" = "°"))]
    pub tilt: f32,
    /// A window's width and height.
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
    /// Its colour, gamma-encoded.
    pub fn tint(&self) -> glam::Vec3 {
        if self.temperature > 0.0 { color::of_temperature(self.temperature) } else { self.color.to_vec3() }
    }

    /// Whether a key of its own means anything for its shape.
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

    fn atmosphere_name_mut(&mut self, kind: Named) -> Option<&mut String> {
        (kind == Named::Schedule).then_some(&mut self.schedule)
    }
}
