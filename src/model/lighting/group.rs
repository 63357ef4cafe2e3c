//! Groups of lights that share one dimmer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::unknown::Unknown;

/// A light group dims and switches all the lights that name it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct LightGroup {
    /// Lights, triggers and the game refer to the group by this name.
    pub name: String,
    /// This value multiplies the intensity of the group's lights.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub dimmer: f32,
    /// When this is off, the group's lights are off until a trigger or the game switches them on.
    pub on: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for LightGroup {
    fn default() -> Self {
        Self { name: String::new(), dimmer: 1.0, on: true, unknown: Unknown::default() }
    }
}
