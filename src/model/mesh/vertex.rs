//! One corner of a model's triangles.

use glam::{Affine3A, Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// The position before any joint has moved it.
    pub position: Vec3,
    pub normal: Vec3,
    /// The place in the material's images. On a merged face of voxels, it counts voxels from the face's corner.
    pub uv: Vec2,
    /// Gamma-encoded, with straight alpha. It includes the material's own colour.
    pub color: [u8; 4],
    /// The joints that move the vertex, strongest first. `weights` add up to 1.
    pub joints: [u16; 4],
    pub weights: [f32; 4],
    pub material: u16,
    /// The width, the height and a number of the merged face of voxels that the vertex is on. Otherwise it is zeros.
    pub face: [u16; 3],
}

impl Default for Vertex {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            normal: Vec3::Y,
            uv: Vec2::ZERO,
            color: [255; 4],
            joints: [0; 4],
            weights: [1.0, 0.0, 0.0, 0.0],
            material: 0,
            face: [0; 3],
        }
    }
}

impl Vertex {
    /// The position under some joint matrices.
    pub fn skinned(&self, joints: &[Affine3A]) -> Vec3 {
        let pulls = self.joints.iter().zip(self.weights).take_while(|(_, weight)| *weight > 0.0);
        pulls
            .map(|(joint, weight)| joints[usize::from(*joint)].transform_point3(self.position) * weight)
            .sum()
    }
}
