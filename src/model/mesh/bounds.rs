//! Boxes along the axes.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use crate::model::space::WorldRect;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl FromIterator<Vec3> for Bounds {
    fn from_iter<T: IntoIterator<Item = Vec3>>(points: T) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    pub fn with(self, point: Vec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box round this one after a transform. This one must not be empty.
    pub fn transformed(self, transform: &Affine3A) -> Self {
        let centre = transform.transform_point3(self.centre());
        let half = transform.matrix3.abs() * self.size() / 2.0;
        Self { min: centre - half, max: centre + half }
    }

    /// The ground under a box of the scene.
    pub fn footprint(self) -> WorldRect {
        WorldRect { min: self.min.xz().into(), max: self.max.xz().into() }
    }

    /// The corners. The bits of a corner's index say whether it has the greatest x, y and z.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|index| {
            Vec3::select([1, 2, 4].map(|bit| index & bit != 0).into(), self.max, self.min)
        })
    }
}
