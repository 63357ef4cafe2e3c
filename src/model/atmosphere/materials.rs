//! How tile materials, such as water and grass, behave in the lit look.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::color::Rgb;
use crate::model::defaults::{is_default, is_one};
use crate::model::unknown::Unknown;

/// These settings say how materials look, and what the weather does to them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Materials {
    /// These settings apply to tiles of water and deep water.
    pub water: Water,
    /// These settings apply to tiles of grass and foliage.
    pub plants: Plants,
    /// These settings apply to ground that a wet weather falls on.
    pub rain: Rain,
    /// These settings apply to lying snow, whether it comes from a weather or from the snow brush.
    pub snow: Snow,
    /// These settings apply to tiles of fire.
    pub fire: Fire,
    /// These settings outline and vary the faces of shaped bodies and of voxel models, and put lead into glass.
    #[schemars(title = "Seams and mosaic")]
    #[serde(skip_serializing_if = "is_default")]
    pub faces: Faces,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// These settings apply to tiles of water and deep water.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Water {
    /// A white surface has this colour under 16 px of water.
    pub color: Rgb,
    /// The first value is the depth of water tiles, and the second is the depth of deep water tiles.
    #[schemars(title = "Shallow, deep", inner(range(min = 0, max = 128)), extend("x-unit" = "px"))]
    pub depths: [f32; 2],
    /// The layers under the water show through down to this depth.
    #[schemars(range(min = 0, max = 128), extend("x-unit" = "px"))]
    pub clarity: f32,
    /// In the 3D view, water lies this far below its banks.
    #[schemars(title = "Bank height", range(min = 0, max = 16), extend("x-unit" = "px"))]
    pub bank: f32,
    /// Wind and rain ripple the water this much.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub ripples: f32,
    /// Water and puddles reflect this strongly.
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
            bank: 4.0,
            ripples: 1.0,
            reflection: 0.55,
            unknown: Unknown::default(),
        }
    }
}

const BLADE_RANGE: f32 = 480.0;

fn is_usual_blade_range(range: &f32) -> bool {
    *range == BLADE_RANGE
}

/// These settings apply to tiles of grass and foliage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Plants {
    /// A gust bends plants this far in a wind of strength 1.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "px"))]
    pub sway: f32,
    /// Grass bends this far away from a walker.
    #[schemars(title = "Bends for walkers", range(min = 0, max = 4), extend("x-unit" = "px"))]
    pub parting: f32,
    /// In 3D, standing grass thins out over this distance behind the camera's focus.
    #[schemars(title = "Grass distance", range(min = 64, max = 8192), extend("x-unit" = "px"))]
    pub range: f32,
    /// Tiles that have grass blades grow this many times the usual number.
    #[schemars(title = "Blade density", range(min = 0, max = 4), extend("x-unit" = "×", "x-zero" = "Off", "default" = 1))]
    #[serde(skip_serializing_if = "is_one")]
    pub blade_density: f32,
    /// Grass blades thin out, and end at this distance from the camera's focus.
    #[schemars(title = "Blade distance", range(min = 16, max = 2048), extend("x-unit" = "px", "default" = BLADE_RANGE))]
    #[serde(skip_serializing_if = "is_usual_blade_range")]
    pub blade_range: f32,
    /// Each season lasts this long. Summer starts on day 0.
    #[schemars(title = "Season length", range(min = 1, max = 365), extend("x-unit" = "days"))]
    pub season: u32,
    /// This colour multiplies the green pixels of plants in summer.
    pub summer: Rgb,
    /// This colour multiplies the green pixels of plants in autumn.
    pub autumn: Rgb,
    /// This colour multiplies the green pixels of plants in winter.
    pub winter: Rgb,
    /// This colour multiplies the green pixels of plants in spring.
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
            blade_density: 1.0,
            blade_range: BLADE_RANGE,
            season: 28,
            summer: Rgb::WHITE,
            autumn: Rgb([1.75, 0.92, 0.6]),
            winter: Rgb([1.25, 0.9, 1.15]),
            spring: Rgb([1.12, 1.1, 0.95]),
            unknown: Unknown::default(),
        }
    }
}

/// These settings apply to ground that a wet weather falls on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Rain {
    /// The ground takes the first time to soak, and the second time to dry.
    #[schemars(title = "Soak, dry", inner(range(min = 0, max = 3600)), extend("x-unit" = "s"))]
    pub soak_dry: [f32; 2],
    /// Soaked ground is this much darker.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub darkening: f32,
    /// Puddles cover this much of soaked, level ground.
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

/// These settings apply to lying snow, whether it comes from a weather or from the snow brush.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Snow {
    /// Snow takes the first time to cover the ground, and the second time to melt.
    #[schemars(title = "Settle, melt", inner(range(min = 0, max = 3600)), extend("x-unit" = "s"))]
    pub settle_melt: [f32; 2],
    /// Snow has this colour in white light.
    pub color: Rgb,
    /// A full cover of snow buries standing grass to this height.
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

/// These settings apply to tiles of fire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Fire {
    /// A flame follows the flicker of the nearest light this strongly.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub flicker: f32,
    /// The air above a flame wavers this far.
    #[schemars(title = "Heat shimmer", range(min = 0, max = 4), extend("x-unit" = "px"))]
    pub haze: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Fire {
    fn default() -> Self {
        Self { flicker: 1.5, haze: 1.0, unknown: Unknown::default() }
    }
}

/// These settings outline and vary the faces of shaped bodies and of voxel models, and put lead into glass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Faces {
    /// A line round each face glows this brightly.
    #[schemars(range(min = 0, max = 2), extend("x-unit" = "×", "x-zero" = "Off"))]
    pub seams: f32,
    /// The lines have this colour.
    #[schemars(title = "Seam colour")]
    pub seam_color: Rgb,
    /// The lines are this wide.
    #[schemars(range(min = 0.25, max = 4), extend("x-unit" = "px"))]
    pub seam_width: f32,
    /// Each face, and each pane of leaded glass, is lighter or darker by up to this fraction.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×", "x-zero" = "Off"))]
    pub mosaic: f32,
    /// Dark lead divides glass into diamond panes of this size, and shows in the light that comes through it.
    #[schemars(range(min = 0, max = 64), extend("x-unit" = "px", "x-zero" = "Off"))]
    pub leading: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Faces {
    fn default() -> Self {
        Self {
            seams: 0.0,
            seam_color: Rgb([0.4, 0.9, 1.0]),
            seam_width: 1.0,
            mosaic: 0.0,
            leading: 0.0,
            unknown: Unknown::default(),
        }
    }
}

impl Faces {
    pub fn is_plain(&self) -> bool {
        self.seams <= 0.0 && self.mosaic <= 0.0 && self.leading <= 0.0
    }
}
