//! The only primitive of a map: a picture on a parallelogram, or on a triangle or a quadrilateral that is cut from one.

use glam::{Affine3A, Vec2, Vec3, Vec4};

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
    /// The part of the parallelogram that is drawn.
    pub outline: QuadOutline,
    /// The first picture of the surface map that places the quad's pixels in the scene, if its plane does not.
    pub surface_map: Option<PictureId>,
}

/// Four corners in the order of a triangle strip, each across a quad and down it in 65535ths. A triangle repeats one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QuadOutline(pub [[u16; 2]; 4]);

impl Default for QuadOutline {
    fn default() -> Self {
        Self::inside([0; 4])
    }
}

impl QuadOutline {
    /// The rectangle inside left, top, right and bottom margins, which are in 255ths.
    pub fn inside(margins: [u8; 4]) -> Self {
        let [left, top, right, bottom] = margins.map(|margin| u16::from(margin) * 257);
        Self([[left, top], [!right, top], [left, !bottom], [!right, !bottom]])
    }

    /// The outline with these corners in order round it, each from 0 to 1.
    pub fn from_ring([a, b, c, d]: [Vec2; 4]) -> Self {
        Self([a, b, d, c].map(|share| (share * f32::from(u16::MAX)).round().as_u16vec2().into()))
    }

    fn ring(self) -> [Vec2; 4] {
        [0, 1, 3, 2].map(|corner| glam::U16Vec2::from(self.0[corner]).as_vec2() / f32::from(u16::MAX))
    }

    pub fn contains(self, share: Vec2) -> bool {
        let ring = self.ring();
        let turns =
            [0, 1, 2, 3].map(|corner| (ring[(corner + 1) % 4] - ring[corner]).perp_dot(share - ring[corner]));
        turns.iter().all(|turn| *turn >= 0.0) || turns.iter().all(|turn| *turn <= 0.0)
    }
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
            outline: QuadOutline::default(),
            surface_map: None,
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

    /// The quad cut to an outline.
    pub fn clipped(self, outline: QuadOutline) -> Self {
        Self { outline, flags: ArtFlags { is_clipped: true, ..self.flags }, ..self }
    }

    /// The quad moved in the scene. Its place in the flat view stays.
    pub fn transformed(self, transform: &Affine3A) -> Self {
        let mut flags = self.flags;
        if transform.matrix3.determinant() < 0.0 {
            flags.hidden_sides.reverse();
        }
        Self {
            flags,
            corner: transform.transform_point3(self.corner),
            across: transform.transform_vector3(self.across),
            down: transform.transform_vector3(self.down),
            pivot: transform.transform_point3(self.pivot),
            ..self
        }
    }

    /// The corners in order round the quad, each from 0 to 1 across its parallelogram and down it.
    pub fn ring(&self) -> [Vec2; 4] {
        if self.flags.is_clipped { self.outline } else { QuadOutline::default() }.ring()
    }

    /// The corners in the scene, in order round the quad, before it turns.
    pub fn corners(&self) -> [Vec3; 4] {
        self.ring().map(|share| self.corner + self.across * share.x + self.down * share.y)
    }

    /// The quad's corner and two edges after it has turned toward a camera, as `shaders/quads/vertex.wgsl` turns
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
        let corners = self.corners();
        if self.turn == [0.0; 2] {
            return [Vec3::min, Vec3::max].map(|pick| corners.into_iter().fold(corners[0], pick));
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
        if self.flags.is_clipped {
            let [least, most] = self.bounds();
            return least.midpoint(most).extend(least.distance(most) / 2.0);
        }
        let own = self.corner + (self.across + self.down) / 2.0;
        let middle = if self.turn == [0.0; 2] { own } else { self.pivot };
        middle.extend((self.across.abs() + self.down.abs()).length() / 2.0 + middle.distance(own))
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: (opacity * f32::from(u16::MAX)).round() as u16, ..self }
    }
}
