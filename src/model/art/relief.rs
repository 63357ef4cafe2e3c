//! How far each pixel of a tile stands out of its plane.

use glam::{IVec2, Vec3};
use image::RgbaImage;

use super::image::{Cutout, generated};
use crate::model::color::luma;

/// The deepest relief, in pixels. A relief picture's red runs from 0 up to this.
pub const DEEPEST: f32 = 8.0;

fn lightness(art: &Cutout, at: IVec2) -> f32 {
    // Tiles repeat, so the art goes on past its edges.
    let at = at.rem_euclid(glam::UVec2::from(art.size).as_ivec2()).as_uvec2();
    let [red, green, blue, alpha] = art.texel(at.x, at.y).map(|channel| f32::from(channel) / 255.0);
    luma(Vec3::new(red, green, blue)) * alpha
}

/// The relief picture of art that stands out by `depth` pixels where its height image is white. Without that image, pixels
/// that are lighter than those round them stand out.
pub fn picture(art: &Cutout, heights: Option<&Cutout>, depth: f32) -> Cutout {
    /// A pixel that is lighter than its surroundings by the inverse of twice this stands out fully.
    const CONTRAST: f32 = 5.0;
    let mean = |at: IVec2, reach: i32| {
        let steps = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y)));
        steps.map(|step| lightness(art, at + step)).sum::<f32>() / (2 * reach + 1).pow(2) as f32
    };
    generated(RgbaImage::from_fn(art.size[0], art.size[1], |x, y| {
        let at = IVec2::new(x as i32, y as i32);
        let guessed = || 0.5 + CONTRAST * (lightness(art, at).midpoint(mean(at, 1)) - mean(at, 3));
        let share = heights.map_or_else(guessed, |heights| lightness(heights, at)).clamp(0.0, 1.0);
        [(255.0 * share * depth / DEEPEST).round() as u8, 0, 0, 255 * u8::from(art.is_solid(x, y))].into()
    }))
}
