//! A lamp.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::color::Rgb;
use super::item::{Id, placed_item};
use super::unknown::Unknown;

/// The smallest and largest radius of a light, in px.
pub const RADIUS_RANGE: (f32, f32) = (1.0, 4096.0);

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
    #[schemars(range(min = 0, max = 512), extend("x-unit" = "px"))]
    pub height: f32,
    /// How far it reaches along the ground.
    #[schemars(range(min = RADIUS_RANGE.0, max = RADIUS_RANGE.1), extend("x-unit" = "px"))]
    pub radius: f32,
    /// The light's colour.
    pub color: Rgb,
    /// Brightness, as a multiple of an ordinary lantern's.
    #[schemars(range(min = 0, max = 16), extend("x-unit" = "×"))]
    pub intensity: f32,
    /// The atmosphere's schedule that turns it on and off.
    #[schemars(extend("x-editor" = "schedule"))]
    pub schedule: String,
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
            schedule: "DuskToDawn".into(),
            unknown: Unknown::default(),
        }
    }
}

placed_item!(Light, "light");
