//! A state of the weather.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::color::Rgb;
use super::unknown::Unknown;

/// A state of the weather.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Weather {
    /// What maps and the command line call it.
    pub name: String,
    /// A colour that multiplies the ambient light.
    pub tint: Rgb,
    /// The sky's colour by day. Left out, the hour's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sky: Option<Rgb>,
    /// How much of the night shows, from 0 to 1. Left out, the hour's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub night: Option<f32>,
    /// The particles that fill the air.
    pub streams: Vec<Stream>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Weather {
    fn default() -> Self {
        Self {
            name: "Clear".into(),
            tint: Rgb::WHITE,
            sky: None,
            night: None,
            streams: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

/// Particles of one type that a weather emits everywhere.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Stream {
    /// The particle type.
    #[schemars(extend("x-editor" = "particle"))]
    pub particle: String,
    /// Spawns a second in each 320x180 px of the map.
    #[schemars(range(min = 0, max = 5000), extend("x-unit" = "/s"))]
    pub rate: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}
