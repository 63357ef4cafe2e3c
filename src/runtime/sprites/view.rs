//! The view through which an overlay's positions are seen.

use glam::Vec2;

/// How an overlay's positions become pixels of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The pixel of the picture at which position 0, 0 is.
    pub origin: [f32; 2],
    /// The picture's pixels for each unit of a position or a size.
    pub scale: f32,
    /// The rotation about the origin, in degrees clockwise.
    pub rotation: f32,
    /// Whether y grows up the picture. Images and text stay the right way up.
    pub y_up: bool,
}

impl View {
    /// Positions in pixels from the picture's top left.
    pub const PIXELS: Self = Self::new([0.0; 2], 1.0);

    /// A view that is not rotated, in which y grows down the picture.
    pub const fn new(origin: [f32; 2], scale: f32) -> Self {
        Self { origin, scale, rotation: 0.0, y_up: false }
    }
}

/// A view, as it is applied to each sprite.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transform {
    origin: Vec2,
    /// Where a step of one unit to the right goes.
    pub(super) right: Vec2,
    y_sign: f32,
}

impl Transform {
    pub(super) fn new(view: View) -> Self {
        Self {
            origin: view.origin.into(),
            right: Vec2::from_angle(view.rotation.to_radians()) * view.scale,
            y_sign: if view.y_up { -1.0 } else { 1.0 },
        }
    }

    #[inline]
    pub(super) fn point(&self, [x, y]: [f32; 2]) -> Vec2 {
        self.origin + self.step(Vec2::new(x, y * self.y_sign))
    }

    /// A step to the right and down, in pixels.
    #[inline]
    pub(super) fn step(&self, step: Vec2) -> Vec2 {
        if self.right.y == 0.0 { self.right.x * step } else { self.right.rotate(step) }
    }
}
