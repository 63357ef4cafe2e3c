//! One element of the sky.

use glam::{Vec2, Vec3};

/// The shape that the shader draws on a sky quad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkyShape {
    Solid,
    Glow,
    Star,
    Halo,
    Streak,
    Ray,
    Curtain,
    Beam,
    /// A cloud's shadow, which lies on the ground and darkens it.
    Cloud,
}

/// One quad of the sky. Every shape but a cloud's shadow adds its colour to the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkyQuad {
    /// The centre in the flat view, in world pixels from the projection's origin.
    pub centre: Vec2,
    pub size: Vec2,
    pub color: Vec3,
    pub alpha: f32,
    /// The rotation, in radians clockwise.
    pub angle: f32,
    pub shape: SkyShape,
}
