//! Measures the solid pixels of a picture.

use glam::{UVec2, Vec2, Vec3};

use crate::model::art::image::Cutout;

/// How many of the lowest solid rows count as the base.
const BASE_ROWS: u32 = 3;

/// A summary of a picture's solid pixels, over all its frames. Positions are fractions of the picture's size.
#[derive(Clone, Copy, Debug)]
pub struct Silhouette {
    /// The top left and the bottom right of the box round the solid pixels.
    pub bounds: [Vec2; 2],
    /// The fraction of that box that is solid, in the emptiest frame.
    pub cover: f32,
    /// The fraction of the picture's width that the lowest solid rows fill.
    pub base: f32,
    /// The mean colour of the solid pixels, gamma-encoded, from 0 to 255.
    pub color: Vec3,
}

impl Silhouette {
    /// Returns `None` if no pixel has at least `least_alpha`.
    pub fn from_frames<'a>(frames: impl Iterator<Item = &'a Cutout>, least_alpha: u8) -> Option<Self> {
        frames.filter_map(|frame| Self::of_frame(frame, least_alpha)).reduce(|all, next| Self {
            bounds: [all.bounds[0].min(next.bounds[0]), all.bounds[1].max(next.bounds[1])],
            // If the frames differ in outline, the cover stays below 1, so that shadows test the picture pixel by
            // pixel.
            cover: all.cover.min(next.cover).min(if all.bounds == next.bounds { 1.0 } else { 0.99 }),
            ..all
        })
    }

    fn of_frame(cutout: &Cutout, least_alpha: u8) -> Option<Self> {
        let size = UVec2::from(cutout.size);
        let mut least = UVec2::MAX;
        let mut most = UVec2::ZERO;
        let mut count = 0_u32;
        let mut sum = Vec3::ZERO;
        for place in (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
            let [red, green, blue, alpha] = cutout.texel(place.x, place.y);
            if alpha >= least_alpha {
                least = least.min(place);
                most = most.max(place + 1);
                count += 1;
                sum += Vec3::from([red, green, blue].map(f32::from));
            }
        }
        let is_in_base = |x: &u32| (most.y.saturating_sub(BASE_ROWS)..most.y).any(|y| cutout.is_solid(*x, y));
        (count > 0).then(|| Self {
            bounds: [least, most].map(|corner| corner.as_vec2() / size.as_vec2()),
            cover: count as f32 / (most - least).element_product() as f32,
            base: (0..size.x).filter(is_in_base).count() as f32 / size.x as f32,
            color: sum / count as f32,
        })
    }
}
