//! Where in a picture light is computed.

use glam::{UVec2, Vec2};

use super::projection::Projection;

/// A grid of squares over the picture. Light is computed once at the centre of each.
#[derive(Clone, Copy, Debug)]
pub struct SampleGrid {
    /// The output pixel at which the first square starts.
    pub corner: Vec2,
    /// The side of a square, in output pixels.
    pub side: f32,
    pub count: UVec2,
}

impl SampleGrid {
    /// A magnified flat view has a sample for each pixel of the art, and any other view for each output pixel. A
    /// draft has a quarter as many, except for a debug view of the magnified flat view. The flat view's squares move with the world.
    pub fn new(projection: &Projection, is_draft: bool, is_debug: bool) -> Self {
        let scale = projection.scale();
        let (start, side) = if projection.camera.orbit.is_none() && scale >= 1.0 {
            let art_pixels = if is_draft && !is_debug { 2.0 } else { 1.0 };
            let aligned =
                projection.origin + -projection.origin.to_vec2().rem_euclid(Vec2::splat(art_pixels));
            (projection.flat_pixel(aligned), art_pixels * scale)
        } else if projection.camera.orbit.is_none() {
            (projection.flat_pixel(Default::default()).round(), if is_draft { 2.0 } else { 1.0 })
        } else {
            (-projection.place_in_picture().0, if is_draft { 2.0 } else { 1.0 })
        };
        let corner = if side == 1.0 { Vec2::ZERO } else { -(-start).rem_euclid(Vec2::splat(side)) };
        Self { corner, side, count: ((projection.size.as_vec2() - corner) / side).ceil().as_uvec2() }
    }
}
