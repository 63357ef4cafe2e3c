//! The outlines of mood zones and fill lights.

use glam::Vec2;

/// The most corners of an outline. Any further ones are ignored.
pub const MAX_CORNERS: usize = 64;

/// How far inside an outline a point is. The distance is negative outside. `shaders/lighting/regions.wgsl` computes the same.
pub fn depth_inside(corners: &[Vec2], point: Vec2) -> f32 {
    let mut nearest = f32::INFINITY;
    let mut is_inside = false;
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (side, away) = (to - from, point - from);
        nearest = nearest
            .min(away.distance(side * (away.dot(side) / side.length_squared().max(1e-6)).clamp(0.0, 1.0)));
        is_inside ^= (from.y > point.y) != (to.y > point.y) && away.x < side.x * away.y / side.y;
    }
    if is_inside { nearest } else { -nearest }
}

/// Drops the corners that change an outline least, until none changes it by less than `tolerance` pixels and at most
/// [`MAX_CORNERS`] are left.
pub fn simplified(mut corners: Vec<Vec2>, tolerance: f32) -> Vec<Vec2> {
    while corners.len() > 3 {
        let count = corners.len();
        let bulge = |index: usize| {
            let (before, after) = (corners[(index + count - 1) % count], corners[(index + 1) % count]);
            depth_inside(&[before, after], corners[index]).abs()
        };
        let least = (0..count).min_by(|a, b| bulge(*a).total_cmp(&bulge(*b))).unwrap_or_default();
        if bulge(least) >= tolerance && count <= MAX_CORNERS {
            break;
        }
        corners.remove(least);
    }
    corners
}
