//! Rasterises crowds of small, detailed models in compute shaders, into a layer that `meshes` merges with the other models.
//!
//! The hardware's rasteriser pays for each triangle, and for four pixels at the least. Triangles that are about as small as a
//! pixel are far cheaper with a thread for each.

use crate::render::gpu::Encoder;
use glam::UVec2;
use wgpu::TextureFormat;

use crate::render::frame_context::{FrameContext, workgroups_for};
use crate::render::gpu::Gpu;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::layouts::constants::CROWD_THREADS;
use crate::render::gpu::layouts::meshes::MeshCrowd;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};
use crate::world::mesh::instance::MeshBatch;
use crate::world::scene::Scene;

/// A crowd has at least this many triangles, because it costs a pass over the whole picture.
const FEWEST_TRIANGLES: usize = 16_384;
/// The crowds together have a triangle for each this many pixels of the picture, or else none of them is worth merging.
const PIXELS_PER_TRIANGLE: usize = 16;
/// These keep the buffers within wgpu's default limits.
const MOST_PIXELS: usize = 1 << 24;
const MOST_VERTICES: usize = 1 << 21;
const MOST_INSTANCES: usize = 65_535;

/// The bytes from one dispatch's uniforms to the next. Every device accepts this alignment.
const UNIFORM_STRIDE: usize = 256;

const fn layer(name: &'static str, format: TextureFormat) -> Target {
    Target { name, format, extent: Extent::Samples(1), written_by: WrittenBy::Compute }
}

const TARGETS: &[Target] = &[
    layer("crowd_albedo", TextureFormat::Rgba8Unorm),
    layer("crowd_positions", TextureFormat::Rgba32Float),
    layer("crowd_details", TextureFormat::Rgba16Uint),
];

fn size_of_layer(scene: &Scene) -> UVec2 {
    if scene.is_3d() { scene.projection.size } else { scene.art_grid().count }
}

/// Whether each of the scene's batches is a crowd. A software driver has none, because its rasteriser is the faster.
pub fn find(frame: &FrameContext) -> Vec<bool> {
    let (scene, batches) = (frame.scene, &frame.scene.meshes.batches);
    let is_large = |batch: &&MeshBatch| {
        let fits =
            batch.instances.len() <= MOST_INSTANCES && batch.model.mesh.vertices.len() <= MOST_VERTICES;
        batch.has_tiny_triangles && batch.triangles() >= FEWEST_TRIANGLES && fits
    };
    let total: usize = batches.iter().filter(is_large).map(MeshBatch::triangles).sum();
    let pixels = size_of_layer(scene).element_product() as usize;
    let is_worthwhile = (pixels / PIXELS_PER_TRIANGLE..u32::MAX as usize).contains(&total)
        && pixels <= MOST_PIXELS
        && size_of_layer(scene).max_element() <= frame.gpu.device.limits().max_texture_dimension_2d
        && !scene.shows_geometry()
        && !frame.gpu.is_software();
    batches.iter().map(|batch| is_worthwhile && is_large(&batch)).collect()
}

/// The crowds as the layer that the quads are drawn over, if they need no merging with other models. In the flat view they must be
/// its only models, and in 3D the quads must be tiled.
pub fn as_mesh_layer<'a>(frame: &FrameContext<'a>) -> Option<[(&'static str, wgpu::BindingResource<'a>); 3]> {
    let names = [("mesh_albedo", TARGETS[0]), ("mesh_positions", TARGETS[1]), ("mesh_details", TARGETS[2])];
    let bound =
        || names.map(|(name, target)| (name, wgpu::BindingResource::TextureView(frame.target(target.name))));
    let crowds = find(frame);
    let is_layer = if frame.scene.is_3d() { frame.is_tiled } else { !crowds.contains(&false) };
    (is_layer && crowds.contains(&true)).then(bound)
}

pub struct CrowdPass {
    covering: Shader,
    shading: Shader,
    /// For each pixel, the nearest depth and the number of the triangle that has it.
    nearest: DynamicBuffer,
    uniforms: DynamicBuffer,
}

impl Pass for CrowdPass {
    fn new(gpu: &Gpu) -> Self {
        Self {
            covering: Shader::new("geometry/crowd_cover"),
            shading: Shader::new("geometry/crowd_shade"),
            nearest: DynamicBuffer::storage(gpu, "crowds"),
            uniforms: DynamicBuffer::new(gpu, "crowd", wgpu::BufferUsages::UNIFORM),
        }
    }

    fn name(&self) -> &'static str {
        "Crowds"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        find(frame).contains(&true)
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let (store, size) = (&frame.resources.meshes, size_of_layer(frame.scene));
        let bytes = u64::from(size.element_product()) * size_of::<UVec2>() as u64;
        self.nearest.reserve(frame.gpu, bytes);
        encoder.raw().clear_buffer(&self.nearest.buffer, 0, Some(bytes));
        let crowds = describe(frame, size);
        let is_outlined = frame.scene.has_mesh_layer() && as_mesh_layer(frame).is_some();
        let steps = Vec::from_iter((0..3).flat_map(|step| crowds.iter().map(move |crowd| (step, crowd))));
        self.uniforms.fill(
            frame.gpu,
            steps.iter().map(|(step, (_, crowd))| {
                [MeshCrowd { finds_triangle: *step, ..*crowd }; UNIFORM_STRIDE / size_of::<MeshCrowd>()]
            }),
        );
        for (offset, (step, (batch, crowd))) in (0..).step_by(UNIFORM_STRIDE).zip(steps) {
            let uniforms = wgpu::BufferBinding {
                buffer: &self.uniforms.buffer,
                offset,
                size: wgpu::BufferSize::new(UNIFORM_STRIDE as u64),
            };
            let buffers = store.buffers_of(&batch.model);
            let own = [
                ("crowd", wgpu::BindingResource::Buffer(uniforms)),
                ("vertices", buffers.vertices.as_entire_binding()),
                ("indices", buffers.triangles.as_entire_binding()),
                ("instances", store.instances.binding()),
                ("nearest", self.nearest.binding()),
            ];
            let mut overrides = Vec::from(super::mesh_surface::overrides(frame.scene, &batch.model.mesh));
            if step < 2 {
                overrides.push(("IS_DOUBLE_SIDED", batch.model.mesh.is_double_sided().into()));
                let workgroups = UVec2::new(crowd.triangles.div_ceil(CROWD_THREADS), crowd.instances);
                frame.dispatch_workgroups(
                    encoder,
                    self.covering.compute(frame.gpu, &overrides),
                    &own,
                    workgroups,
                );
            } else {
                // The holes have been left out already.
                overrides.retain(|(name, _)| !["HAS_ALPHA", "HAS_WINDOW"].contains(name));
                overrides.push(("IS_OUTLINED", is_outlined.into()));
                frame.dispatch_workgroups(
                    encoder,
                    self.shading.compute(frame.gpu, &overrides),
                    &own,
                    workgroups_for(size),
                );
            }
        }
    }
}

/// Each crowd's batch, with its place among the frame's instances and among the crowds' triangles.
fn describe<'a>(frame: &FrameContext<'a>, size: UVec2) -> Vec<(&'a MeshBatch, MeshCrowd)> {
    let (mut crowds, mut first_instance, mut first_number) = (Vec::new(), 0, 1);
    for (batch, is_crowd) in frame.scene.meshes.batches.iter().zip(find(frame)) {
        let (indices, instances) =
            (&batch.model.mesh.levels[batch.level].indices, batch.instances.len() as u32);
        if is_crowd {
            let triangles = indices.len() as u32 / 3;
            crowds.push((
                batch,
                MeshCrowd {
                    size,
                    first_instance,
                    instances,
                    first_index: indices.start,
                    triangles,
                    first_number,
                    finds_triangle: 0,
                },
            ));
            first_number += instances * triangles;
        }
        first_instance += instances;
    }
    crowds
}
