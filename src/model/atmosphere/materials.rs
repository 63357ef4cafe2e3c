//! How the materials that tiles are given behave in the lit look.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// How materials look, and what the weather does to them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Materials {
    /// Tiles of water and of deep water.
    pub water: Water,
    /// Tiles of grass and of foliage.
    pub plants: Plants,
    /// Ground that a wet weather falls on.
    pub rain: Rain,
    /// Snow that lies, from a weather or from the snow brush.
    pub snow: Snow,
    /// Tiles of fire.
    pub fire: Fire,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// Tiles of water and of deep water.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Water {
    /// What is left of white under 16 px of it.
    pub color: Rgb,
    /// How deep water is, and deep water.
    #[schemars(inner(range(min = 0, max = 128)), extend("x-unit" = "px"))]
    pub depths: [f32; 2],
    /// The depth down to which the layers under it show through.
    #[schemars(range(min = 0, max = 128), extend("x-unit" = "px"))]
    pub clarity: f32,
    /// How much wind and rain ruffle it.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub ripples: f32,
    /// How much it and puddles mirror.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub reflection: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Water {
    fn default() -> Self {
        Self {
            color: Rgb([0.62, 0.8, 0.88]),
            depths: [6.0, 20.0],
            clarity: 12.0,
            ripples: 1.0,
            reflection: 0.55,
            unknown: Unknown::default(),
        }
    }
}

/// Tiles of grass and of foliage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Plants {
    /// How far a gust bends them, in a wind of strength 1.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "px"))]
    pub sway: f32,
    /// How far grass bends away from a walker.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "px"))]
    pub parting: f32,
    /// In 3D, standing grass thins out over this distance behind the focus.
    #[schemars(range(min = 64, max = 8192), extend("x-unit" = "px"))]
    pub range: f32,
    /// How long each season is. Summer starts on day 0.
    #[schemars(range(min = 1, max = 365), extend("x-unit" = "days"))]
    pub season: u32,
    /// What their green px are multiplied by in summer.
    pub summer: Rgb,
    /// The same in autumn.
    pub autumn: Rgb,
    /// The same in winter.
    pub winter: Rgb,
    /// The same in spring.
    pub spring: Rgb,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Plants {
    fn default() -> Self {
        Self {
            sway: 2.0,
            parting: 3.0,
            range: 900.0,
            season: 28,
            summer: Rgb::WHITE,
            autumn: Rgb([1.75, 0.92, 0.6]),
            winter: Rgb([1.25, 0.9, 1.15]),
            spring: Rgb([1.12, 1.1, 0.95]),
            unknown: Unknown::default(),
        }
    }
}

/// Ground that a wet weather falls on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Rain {
    /// How long it takes to soak, and to dry.
    #[schemars(inner(range(min = 0, max = 3600)), extend("x-unit" = "s"))]
    pub soak_dry: [f32; 2],
    /// How much darker it is when soaked.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub darkening: f32,
    /// How much of soaked, level ground is under puddles.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub puddles: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Rain {
    fn default() -> Self {
        Self { soak_dry: [20.0, 60.0], darkening: 0.4, puddles: 0.3, unknown: Unknown::default() }
    }
}

/// Snow that lies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Snow {
    /// How long it takes to cover the ground, and to melt.
    #[schemars(inner(range(min = 0, max = 3600)), extend("x-unit" = "s"))]
    pub settle_melt: [f32; 2],
    /// Its colour in white light.
    pub color: Rgb,
    /// How much of standing grass a full cover buries.
    #[schemars(range(min = 0, max = 32), extend("x-unit" = "px"))]
    pub depth: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Snow {
    fn default() -> Self {
        Self {
            settle_melt: [45.0, 120.0],
            color: Rgb([0.92, 0.95, 1.0]),
            depth: 8.0,
            unknown: Unknown::default(),
        }
    }
}

/// Tiles of fire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Fire {
    /// How strongly a flame follows the flicker of the nearest light.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub flicker: f32,
    /// How far the air above a flame wavers.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "px"))]
    pub haze: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Fire {
    fn default() -> Self {
        Self { flicker: 1.5, haze: 1.0, unknown: Unknown::default() }
    }
}
