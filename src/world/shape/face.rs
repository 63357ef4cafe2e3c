//! A flat face of a part.

use glam::{Vec2, Vec3};

use crate::model::art::part::Side;

/// What a face is made of, where the art does not show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skin {
    /// The same as the part's front.
    Wall,
    /// The same as the part's top, or its slope.
    Top,
    /// The same as the front of the part below.
    Gable,
}

/// A flat, convex face.
#[derive(Clone, Debug)]
pub struct Face {
    /// The corners, in order round the face.
    pub ring: Vec<Vec3>,
    /// The unit vector that points out of the part.
    pub normal: Vec3,
    pub side: Side,
    pub skin: Skin,
}

impl Face {
    /// Returns `None` if the face has no area. `outward` need only be roughly right.
    pub fn new(mut ring: Vec<Vec3>, outward: Vec3, skin: Skin) -> Option<Self> {
        ring.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-3));
        let area: Vec3 = ring.array_windows().map(|[a, b]| (*a - ring[0]).cross(*b - ring[0])).sum();
        let normal = Some(area).filter(|area| area.length() > 1e-2)?.normalize();
        let side = match outward {
            _ if outward == Vec3::Y => Side::Top,
            _ if outward.x.abs() > outward.z.abs() => {
                if outward.x > 0.0 {
                    Side::East
                } else {
                    Side::West
                }
            }
            _ => {
                if outward.z > 0.0 {
                    Side::Front
                } else {
                    Side::Back
                }
            }
        };
        Some(Self { normal: normal * normal.dot(outward).signum(), ring, side, skin })
    }

    /// The unit vectors to the right and down the face, as seen from outside.
    pub fn axes(&self) -> [Vec3; 2] {
        let right = Vec3::Y.cross(self.normal).try_normalize().unwrap_or(Vec3::X);
        [right, right.cross(self.normal)]
    }

    /// The least and the greatest of the corners' distances along the [axes](Self::axes).
    pub fn extent(&self) -> [Vec2; 2] {
        let [right, down] = self.axes();
        let places = || self.ring.iter().map(|point| Vec2::new(point.dot(right), point.dot(down)));
        [Vec2::min, Vec2::max].map(|pick| places().reduce(pick).unwrap_or_default())
    }

    /// The point of the face's plane at these distances along its axes.
    pub fn point(&self, place: Vec2) -> Vec3 {
        let [right, down] = self.axes();
        self.normal * self.normal.dot(self.ring[0]) + right * place.x + down * place.y
    }
}
