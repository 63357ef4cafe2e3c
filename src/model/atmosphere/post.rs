//! Post-processing: colour grades, tone mapping, bloom and other effects on the lit picture.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::unknown::Unknown;

/// A colour grade turns each of red, green and blue into `(colour * gain + lift) ^ (1 / gamma)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Grade {
    /// The grade applies in full at this hour. Only the grades of the day use the hour.
    #[schemars(range(min = 0, max = 24), extend("x-unit" = "h", "x-editor" = "hidden"))]
    pub hour: f32,
    /// Lift raises the shadows of red, green and blue.
    #[schemars(inner(range(min = -1, max = 1)))]
    pub lift: [f32; 3],
    /// Gamma brightens the midtones of red, green and blue.
    #[schemars(inner(range(min = 0.1, max = 4)))]
    pub gamma: [f32; 3],
    /// Gain scales the highlights of red, green and blue.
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

/// These settings belong to one look. Their defaults are those of the classic look.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct LookSettings {
    /// Each stop of exposure doubles the light. Exposure applies even when the effects are off.
    #[schemars(range(min = -4, max = 4), extend("x-unit" = "stops"))]
    pub exposure: f32,
    /// The tone map says what happens to light that is brighter than white.
    pub tone_map: ToneMap,
    /// When this is on, the weather's cloud shadows are drawn.
    pub cloud_shadows: bool,
    /// This switch turns the colour grade and all the effects below on or off.
    pub effects: bool,
    /// Red and blue separate toward the picture's edges by this fraction of the picture's size.
    #[schemars(title = "Colour fringes", range(min = 0, max = 0.05), extend("x-unit" = "×"))]
    pub aberration: f32,
    /// The bloom source says which pixels glow.
    pub bloom_from: BloomSource,
    /// Bloom glows this strongly.
    #[schemars(range(min = 0, max = 2), extend("x-unit" = "×"))]
    pub bloom: f32,
    /// Pixels bloom when their saturation or brightness is above this level.
    #[schemars(title = "Bloom above", range(min = 0, max = 2), extend("x-unit" = "×"))]
    pub threshold: f32,
    /// In the lit look, the air round each lamp glows this strongly.
    #[schemars(title = "Lamp halos", range(min = 0, max = 2), extend("x-unit" = "×"))]
    pub halo: f32,
    /// These settings blur what is out of focus.
    pub focus: Focus,
    /// When this is on, the lit 3D view is drawn at twice the size in full quality, so that its edges do not crawl as the
    /// camera moves. That takes up to four times as long.
    #[schemars(title = "Smooth edges")]
    pub supersample: bool,
    /// At 0 the picture is grey, and at 1 its colours are unchanged.
    #[schemars(range(min = 0, max = 3), extend("x-unit" = "×"))]
    pub saturation: f32,
    /// This look-up table recolours the picture. The image is N pixels wide and N x N high, with red across,
    /// then green and blue down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lut: Option<String>,
    /// The look-up table is applied this strongly.
    #[schemars(title = "Table strength", range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub lut_strength: f32,
    /// The first value darkens the picture's corners, and the second drains their colour.
    #[schemars(inner(range(min = 0, max = 1)), extend("x-unit" = "×"))]
    pub vignette: [f32; 2],
    /// Film grain shows this strongly.
    #[schemars(range(min = 0, max = 0.5), extend("x-unit" = "×"))]
    pub grain: f32,
    /// Above this level each colour channel eases toward white. At 1 the channels clip.
    #[schemars(title = "Roll off above", range(min = 0.5, max = 1), extend("x-unit" = "×"))]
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
            halo: 0.0,
            focus: Focus::default(),
            supersample: false,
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
    /// The lit look's defaults, which keep pixels crisp. The exposure brings the default noon up to the art's
    /// own colours.
    pub fn lit() -> Self {
        Self {
            exposure: 0.24,
            tone_map: ToneMap::KeepHue,
            cloud_shadows: true,
            aberration: 0.0,
            bloom_from: BloomSource::Brightness,
            bloom: 0.25,
            threshold: 1.0,
            halo: 0.6,
            saturation: 1.0,
            vignette: [0.1, 0.0],
            grain: 0.0,
            shoulder: 1.0,
            ..Self::default()
        }
    }
}

/// Focus blurs things by their distance, as a lens does, and toward the top and bottom of the picture, as a tilted lens does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Focus {
    /// In the lit look, depth of field blurs the nearest and furthest things by this much of the picture's height.
    #[schemars(range(min = 0, max = 3), extend("x-unit" = "%"))]
    pub depth_of_field: f32,
    /// The sharpest things are this far behind the ground at the picture's centre.
    #[schemars(range(min = -2048, max = 2048), extend("x-unit" = "px"))]
    pub distance: f32,
    /// Things stay sharp for this many heights of the picture in front of that distance, and behind it.
    #[schemars(title = "Sharp range", range(min = 0, max = 2), extend("x-unit" = "×"))]
    pub range: f32,
    /// Tilt-shift blurs the top and the bottom of the picture by this much of its height.
    #[schemars(range(min = 0, max = 3), extend("x-unit" = "%"))]
    pub tilt_shift: f32,
    /// Tilt-shift leaves this fraction of the picture sharp, in the middle.
    #[schemars(title = "Sharp band", range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub band: f32,
    /// A blurred point of light is a polygon with this many sides. Below 3 it is a disc.
    #[schemars(title = "Lens blades", range(max = 9))]
    pub blades: u32,
    /// Blurred points of light stand out this strongly.
    #[schemars(range(min = 0, max = 4), extend("x-unit" = "×"))]
    pub highlights: f32,
    /// When this is off, only the 3D view is blurred.
    pub in_flat_view: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Focus {
    fn default() -> Self {
        Self {
            depth_of_field: 0.0,
            distance: 0.0,
            range: 0.2,
            tilt_shift: 0.0,
            band: 0.4,
            blades: 6,
            highlights: 1.0,
            in_flat_view: true,
            unknown: Unknown::default(),
        }
    }
}

// The shaders depend on the order of the variants.
/// The tone map says what happens to light that is brighter than white.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ToneMap {
    /// Bright light is clipped to white, softened only by the shoulder.
    Clip,
    /// Bright light keeps its hue and pales a little. Everything darker is unchanged.
    KeepHue,
    /// The AgX film curve softens the whole picture.
    #[schemars(title = "AgX film")]
    Agx,
}

// The shaders depend on the order of the variants.
/// The bloom source says which pixels glow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum BloomSource {
    /// Saturated colours spread their hue, and add no brightness.
    Colour,
    /// Bright pixels spread their light.
    Brightness,
}
