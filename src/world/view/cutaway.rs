//! Keeps the player in sight in the lit 3D view. `shaders/quads/cutaway.wgsl` draws what this describes.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::camera::Orbit;
use crate::world::geometry::quad::Quad;

/// A wall that is cut away stays this many pixels high.
pub const STUB_HEIGHT: f32 = 10.0;
/// A wall is cut only if the camera faces it at least this squarely, as a cosine.
const LEAST_FACING: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cutaway {
    /// The player's feet, or without a player, the point that the camera looks at.
    pub target: Vec3,
    /// A room's walls are cut on these sides of the target: 1 for east and south, -1 for west and north, and 0 for neither.
    pub sides: Vec2,
    /// The radius of the window that shows the player through anything else, in pixels. It is 0 without a player.
    pub radius: f32,
}

impl Cutaway {
    /// `player` is the player's feet and height.
    pub fn new(orbit: Orbit, focus: Vec3, player: Option<(Vec3, f32)>) -> Self {
        let toward_eye = Vec2::from_angle(orbit.yaw.to_radians());
        let sides = Vec2::new(toward_eye.y, toward_eye.x)
            .map(|share| if share.abs() < LEAST_FACING { 0.0 } else { share.signum() });
        Self {
            target: player.map_or(focus, |(feet, _)| feet),
            sides,
            radius: player.map_or(0.0, |(_, height)| height),
        }
    }

    /// Whether a point of a quad is cut away.
    pub fn removes(&self, quad: &Quad, height: f32) -> bool {
        let is_nearer = ((quad.pivot - self.target).xz() * self.sides).cmpgt(Vec2::ZERO);
        (is_nearer & glam::BVec2::from(quad.flags.room_wall)).any() && height > quad.pivot.y + STUB_HEIGHT
    }
}
