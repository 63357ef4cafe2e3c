//! The only primitive of a map: a picture on a parallelogram.

use glam::{Vec2, Vec3, Vec4};

use super::pose::Pose;
use crate::model::art::outline::Outline;
use crate::model::art::tileset::Material;
use crate::model::space::WorldPoint;
use crate::world::art::picture::{ArtFlags, PictureId};
use crate::world::view::camera::Orbit;

/// A picture with its place in the flat view and its place in the scene.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quad {
    pub flat_corner: Vec2,
    pub flat_across: Vec2,
    pub flat_down: Vec2,
    pub corner: Vec3,
    pub across: Vec3,
    pub down: Vec3,
    /// The point that the quad turns about. `turn` holds the fractions of the camera's yaw and pitch that it
    /// follows.
    pub pivot: Vec3,
    pub turn: [f32; 2],
    /// How many times the picture repeats across the quad and down it.
    pub repeat: Vec2,
    pub picture: PictureId,
    /// The index of the quad's layer in the scene's list of layer styles.
    pub layer: u16,
    /// The opacity, from transparent at 0 to opaque at 65535.
    pub opacity: u16,
    pub flags: ArtFlags,
    /// The picture's transparent margins, which are not drawn: left, top, right and bottom, in 255ths.
    pub margins: [u8; 4],
}

impl Quad {
    pub fn is(&self, material: Material) -> bool {
        self.flags.material == material
    }

    pub fn new(picture: PictureId, outline: Outline, pose: &Pose, layer: u16) -> Self {
        Self {
            flat_corner: outline.corner.to_vec2(),
            flat_across: outline.across,
            flat_down: outline.down,
            corner: pose.scene_point(outline.corner),
            across: pose.scene_step(outline.across),
            down: pose.scene_step(outline.down),
            pivot: pose.scene_anchor,
            turn: pose.turn,
            repeat: Vec2::ONE,
            picture,
            layer,
            opacity: u16::MAX,
            flags: ArtFlags::default(),
            margins: [0; 4],
        }
    }

    /// A face that only the 3D view has, from its corner and two edges. A click on the face picks `owner`.
    pub fn face(
        picture: PictureId,
        [corner, across, down]: [Vec3; 3],
        owner: WorldPoint,
        layer: u16,
    ) -> Self {
        Self {
            flat_corner: owner.to_vec2(),
            corner,
            across,
            down,
            repeat: Vec2::ONE,
            picture,
            layer,
            opacity: u16::MAX,
            ..Self::default()
        }
    }

    pub fn repeated(self, repeat: Vec2) -> Self {
        Self { repeat, ..self }
    }

    /// The quad's corner and two edges after it has turned toward a camera, as `shaders/passes/albedo.wgsl` turns
    /// it.
    pub fn seen_from(&self, orbit: Orbit) -> [Vec3; 3] {
        if self.turn == [0.0; 2] {
            return [self.corner, self.across, self.down];
        }
        let (right, up) = orbit.billboard_axes(self.turn);
        let turned = |step: Vec3| right * step.x + up * step.y;
        [self.pivot + turned(self.corner - self.pivot), turned(self.across), turned(self.down)]
    }

    /// The least and the greatest corner of a box that holds the quad, however it turns.
    pub fn bounds(&self) -> [Vec3; 2] {
        let corners =
            [Vec3::ZERO, self.across, self.down, self.across + self.down].map(|step| self.corner + step);
        if self.turn == [0.0; 2] {
            return [Vec3::min, Vec3::max].map(|pick| corners.into_iter().fold(self.corner, pick));
        }
        let reach = corners.iter().map(|corner| corner.distance(self.pivot)).fold(0.0, f32::max);
        [self.pivot - reach, self.pivot + reach]
    }

    /// The quad's bounds for culling. In the flat view they are its centre and its half size. In 3D they are the
    /// centre and the radius of a sphere that holds the quad, however it turns.
    pub fn extent(&self, in_3d: bool) -> Vec4 {
        if !in_3d {
            let middle = self.flat_corner + (self.flat_across + self.flat_down) / 2.0;
            return (middle, (self.flat_across.abs() + self.flat_down.abs()) / 2.0).into();
        }
        let own = self.corner + (self.across + self.down) / 2.0;
        let middle = if self.turn == [0.0; 2] { own } else { self.pivot };
        middle.extend((self.across.abs() + self.down.abs()).length() / 2.0 + middle.distance(own))
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: (opacity * f32::from(u16::MAX)).round() as u16, ..self }
    }
}
