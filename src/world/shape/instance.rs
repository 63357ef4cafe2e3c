//! One copy of a shape on a map.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use super::mesh::ShapeMesh;
use crate::model::space::{CellPos, WorldPoint};
use crate::world::geometry::pose::Pose;
use crate::world::geometry::quad::Quad;
use crate::world::lighting::occluder::Occluder;

/// A shape's mesh, and where it stands.
#[derive(Clone)]
pub struct ShapeInstance {
    pub mesh: Arc<ShapeMesh>,
    /// The middle of the art's bottom edge in the flat view.
    pub foot: WorldPoint,
    /// The height of the ground at `foot`, and its rise for each pixel east.
    pub base: f32,
    pub rise: f32,
    pub is_mirrored: bool,
}

impl ShapeInstance {
    fn east(&self) -> f32 {
        if self.is_mirrored { -1.0 } else { 1.0 }
    }

    fn to_scene(&self) -> Affine3A {
        let east = Vec3::new(1.0, self.rise, 0.0) * self.east();
        let origin = Vec3::new(self.foot.x, self.base, self.foot.y) - east * self.mesh.size.x / 2.0;
        Affine3A::from_cols(east.into(), Vec3::Y.into(), Vec3::Z.into(), origin.into())
    }

    /// A step in the art as a step in the flat view.
    fn flat_step(&self, step: Vec2) -> Vec2 {
        step * Vec2::new(self.east(), 1.0)
    }

    fn flat_point(&self, pixel: Vec2) -> WorldPoint {
        self.foot + self.flat_step(pixel - self.mesh.size * Vec2::new(0.5, 1.0))
    }

    /// The quads of the 3D view.
    pub fn quads(&self, layer: u16) -> impl Iterator<Item = Quad> {
        let to_scene = self.to_scene();
        self.mesh.quads.iter().map(move |quad| Quad {
            flat_corner: self.flat_point(quad.flat_corner).to_vec2(),
            flat_across: self.flat_step(quad.flat_across),
            flat_down: quad.flat_down,
            layer,
            ..quad.transformed(&to_scene)
        })
    }

    pub fn occluders(&self) -> impl Iterator<Item = Occluder> {
        let middle = self.mesh.size.x / 2.0;
        self.mesh.occluders.iter().map(move |own| {
            let own = own.moved(Vec2::NEG_X * middle);
            let mut placed = if self.is_mirrored { own.mirrored() } else { own };
            placed.slope.x += self.rise;
            placed
                .raised(self.base + self.rise * placed.low.x.midpoint(placed.high.x))
                .moved(self.foot.to_vec2())
        })
    }

    /// The pose of the flat view's quads, whose pixels then find their own places in the surface map.
    pub fn flat_pose(&self) -> Pose {
        Pose { right: Vec3::new(1.0, self.rise, 0.0), ..Pose::upright(self.foot, self.base) }
    }

    /// Makes a quad of the flat view take its place in the scene from the surface map.
    pub fn map_surface(&self, quad: &mut Quad) {
        quad.surface_map = Some(self.mesh.surface_map);
        quad.flags.is_mirrored = self.is_mirrored;
    }

    /// The pose in 3D of a tile that is painted onto a cell of the art.
    pub fn overlay_pose(&self, cell: CellPos) -> Pose {
        let to_scene = self.to_scene();
        self.mesh.plane_at(cell).map_or(self.flat_pose(), |plane| Pose {
            anchor: self.flat_point(plane.anchor.to_vec2()),
            scene_anchor: to_scene.transform_point3(plane.scene_anchor),
            right: to_scene.transform_vector3(plane.right) * self.east(),
            down: to_scene.transform_vector3(plane.down),
            turn: [0.0; 2],
        })
    }
}
