//! The vertices and the instances of models, and the records of grass and of volumes.

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::declare::gpu_struct;
use crate::model::mesh::vertex::Vertex;
use crate::world::atmosphere::volumes::VolumeInstance;
use crate::world::geometry::ground::grass::GrassPatch;
use crate::world::mesh::instance::MeshInstance;

/// A [`Vertex`].
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct GpuVertex {
    position: Vec3,
    normal: [i8; 4],
    uv: Vec2,
    color: [u8; 4],
    joints: [u16; 4],
    weights: [u16; 4],
    face: [u16; 3],
    material: u16,
}

impl From<&Vertex> for GpuVertex {
    fn from(&Vertex { position, normal, uv, color, joints, weights, material, face }: &Vertex) -> Self {
        let mut weights = weights.map(|weight| (weight * f32::from(u16::MAX)) as u16);
        // The first weight makes up for the rounding of the others.
        weights[0] = u16::MAX.saturating_sub(weights[1] + weights[2] + weights[3]);
        let normal = (127.0 * normal.extend(0.0)).round().as_i8vec4().into();
        Self { position, normal, uv, color, joints, weights, face, material }
    }
}

gpu_struct! {
    /// A [`MeshInstance`], in world pixels.
    GpuMeshInstance as MeshInstance in Table from(instance: MeshInstance) {
        rotation: Vec4,
        position: Vec3,
        scale: f32,
        ground: f32,
        joints: f32,
        glow: f32,
        padding: f32 = 0.0,
        materials: u32,
        flags: u32,
        sheen: u32 = u32::from_le_bytes(instance.sheen),
        rim: u32 = u32::from_le_bytes(instance.rim),
    }
}

/// The buffers that `shaders/geometry/meshes.wgsl` takes: vertices, and then instances.
pub const MESH_BUFFERS: &[Option<wgpu::VertexBufferLayout>] = &[
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<GpuVertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint16x4, 5 => Unorm16x4, 6 => Uint16x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<GpuMeshInstance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Uint32x4],
    }),
];

gpu_struct! {
    /// A [`GrassPatch`], in world pixels.
    GpuGrassPatch as GrassPatch in Table from(grass: GrassPatch) {
        corner: Vec3,
        picture: u32,
        to_picture: Vec4 = grass.to_picture.to_cols_array().into(),
        rise: Vec2,
        mask: UVec2 = bytemuck::cast(grass.mask),
        height: f32,
        blades: f32,
        padding: Vec2 = Vec2::ZERO,
    }
}

gpu_struct! {
    /// A [`VolumeInstance`], relative to the projection's origin.
    GpuVolume as Volume in Table from(volume: VolumeInstance) {
        centre: Vec3,
        kind: u32 = volume.kind as u32,
        core: Vec3,
        density: f32,
        edge: Vec3,
        turbulence: f32,
        /// `half` is a type in other shading languages.
        radii: Vec2 = volume.half,
        ground: f32,
        turn: f32,
        time: f32,
        seed: f32,
        strength: f32,
        padding: f32 = 0.0,
    }
}

gpu_struct! {
    /// A batch of models that is rasterised in compute shaders.
    MeshCrowd as MeshCrowd in Buffer {
        /// The size of the layer that it is drawn into.
        size: UVec2,
        first_instance: u32,
        instances: u32,
        first_index: u32,
        /// The triangles of one instance.
        triangles: u32,
        /// The number of the first triangle, among those of all the crowds. No triangle has 0.
        first_number: u32,
        finds_triangle: u32,
    }
}
