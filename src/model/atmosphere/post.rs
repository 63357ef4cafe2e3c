//! What is done to the picture after it is lit.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::unknown::Unknown;

/// A colour grade: `(colour * gain + lift) ^ (1 / gamma)` for red, green and blue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Grade {
    /// When the key holds. Only the day's own grades use it.
    #[schemars(range(min = 0, max = 24), extend("x-unit" = "h", "x-editor" = "hidden"))]
    pub hour: f32,
    /// Raises the shadows of red, green and blue.
    #[schemars(inner(range(min = -1, max = 1)))]
    pub lift: [f32; 3],
    /// Brightens the midtones of red, green and blue.
    #[schemars(inner(range(min = 0.1, max = 4)))]
    pub gamma: [f32; 3],
    /// Scales the highlights of red, green and blue.
    #[schemars(inner(range(min = 0, max = 4)))]
    pub gain: [f32; 3],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Grade {
    fn default() -> Self {
        Self { hour: 0.0, lift: [0.0; 3], gamma: [1.0; 3], gain: [1.0; 3], unknown: Unknown::default() }
    }
}

/// One look's settings. The defaults are the classic look's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct LookSettings {
    /// Brightens the lit art; each stop doubles the light. It applies even with the effects off.
    #[schemars(range(min = -4, max = 4), extend("x-unit" = "stops"))]
    pub exposure: f32,
    /// What becomes of light that is brighter than white.
    pub tone_map: ToneMap,
    /// Draw the weather's cloud shadows.
    pub cloud_shadows: bool,
    /// The master switch for the grade and all that follows here.
    pub effects: bool,
    /// How far red and blue part toward the picture's edges, as a share of it.
    #[schemars(range(min = 0, max = 0.05), extend("x-unit" = "×"))]
    pub aberration: f32,
    /// What glows.
    pub bloom_from: BloomSource,
    /// How strongly it glows.
    #[schemars(range(min = 0, max = 2), extend("x-unit" = "×"))]
    pub bloom: f32,
    /// The saturation or brightness above which it glows.
    #[schemars(range(min = 0, max = 2), extend("x-unit" = "×"))]
    pub threshold: f32,
    /// From grey at 0, through unchanged at 1.
    #[schemars(range(min = 0, max = 3), extend("x-unit" = "×"))]
    pub saturation: f32,
    /// A look-up table: an image N px wide and N x N high, red across, then green and blue down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lut: Option<String>,
    /// How much of the look-up table shows.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub lut_strength: f32,
    /// How much the corners darken, and how much they grey.
    #[schemars(inner(range(min = 0, max = 1)), extend("x-unit" = "×"))]
    pub vignette: [f32; 2],
    /// The strength of film grain.
    #[schemars(range(min = 0, max = 0.5), extend("x-unit" = "×"))]
    pub grain: f32,
    /// The level above which each channel eases toward white. At 1 it clips.
    #[schemars(range(min = 0.5, max = 1), extend("x-unit" = "×"))]
    pub shoulder: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for LookSettings {
    fn default() -> Self {
        Self {
            exposure: 0.0,
            tone_map: ToneMap::Clip,
            cloud_shadows: false,
            effects: true,
            aberration: 0.007,
            bloom_from: BloomSource::Colour,
            bloom: 0.22,
            threshold: 0.3,
            saturation: 1.15,
            lut: None,
            lut_strength: 1.0,
            vignette: [0.15, 0.12],
            grain: 0.025,
            shoulder: 0.85,
            unknown: Unknown::default(),
        }
    }
}

impl LookSettings {
    /// The lit look keeps px clean. Its exposure brings the default noon up to the art's own colours.
    pub fn lit() -> Self {
        Self {
            exposure: 0.24,
            tone_map: ToneMap::KeepHue,
            cloud_shadows: true,
            aberration: 0.0,
            bloom_from: BloomSource::Brightness,
            bloom: 0.25,
            threshold: 1.0,
            saturation: 1.0,
            vignette: [0.1, 0.0],
            grain: 0.0,
            shoulder: 1.0,
            ..Self::default()
        }
    }
}

/// What becomes of light that is brighter than white. `shaders/post.wgsl` knows their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ToneMap {
    /// Nothing, but for the shoulder.
    Clip,
    /// It keeps its hue and pales a little. Everything darker is untouched.
    KeepHue,
    /// The AgX film curve, which softens the whole picture.
    Agx,
}

/// What glows. `shaders/common.wgsl` knows their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum BloomSource {
    /// Saturated colours spread their hue, and add no brightness.
    Colour,
    /// Bright px spread their light.
    Brightness,
}
