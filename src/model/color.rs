//! Colours, and conversions between their encodings.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A colour is red, green and blue, gamma-encoded, nominally from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline, extend("x-editor" = "color"))]
pub struct Rgb(pub [f32; 3]);

impl Rgb {
    pub const WHITE: Self = Self([1.0; 3]);

    pub const fn to_vec3(self) -> Vec3 {
        Vec3::from_array(self.0)
    }

    pub fn from_bytes(bytes: [u8; 3]) -> Self {
        Self(bytes.map(|byte| f32::from(byte) / 255.0))
    }
}

/// Converts a gamma-encoded colour to linear light.
pub fn to_linear(color: Vec3) -> Vec3 {
    color.map(
        |level| if level <= 0.04045 { level.max(0.0) / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) },
    )
}

/// Converts linear light to a gamma-encoded colour.
pub fn to_gamma(light: Vec3) -> Vec3 {
    light.map(|level| {
        if level <= 0.003_130_8 { level.max(0.0) * 12.92 } else { 1.055 * level.powf(1.0 / 2.4) - 0.055 }
    })
}

pub fn luma(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// The gamma-encoded colour of something that glows at a temperature, by Planck's law. 6500 K is white.
pub fn from_temperature(kelvin: f32) -> Vec3 {
    /// Planck's second radiation constant divided by the wavelengths of red, green and blue, in kelvins.
    const SCALES: Vec3 = Vec3::new(23_590.0, 26_160.0, 31_280.0);
    let light = ((SCALES / 6500.0).exp() - 1.0) / ((SCALES / kelvin.max(500.0)).exp() - 1.0);
    (light / light.max_element()).powf(1.0 / 2.2)
}
