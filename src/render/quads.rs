//! The pass that draws tiles and sprites: once for their colour, and once for their scene position.
//!
//! It takes two runs because colour blends at any alpha, while only solid texels may write a position.

use foldhash::HashMap;
use std::sync::{Arc, Weak};

use wgpu::util::DeviceExt;

use super::atlas::Atlas;
use super::buffer::FrameBuffer;
use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, Raster, shader};
use super::targets;
use crate::world::culling::Visible;
use crate::world::patch::Batch;
use crate::world::quad::Quad;
use crate::world::scene::{DepthUse, Draw, Scene};

const QUAD_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Quad>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3,
        6 => Float32x3, 7 => Float32x2, 8 => Float32x2, 9 => Uint32, 10 => Uint16x2, 11 => Uint32,
    ],
};

/// What a run of the pass writes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Output {
    Albedo,
    Positions,
}

/// What a pipeline is built for. A software driver pays for a branch even where it is not taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    output: Output,
    /// The flat view has none.
    depth_use: Option<DepthUse>,
    minifies: bool,
    /// Whether there are normal images, and emissive ones.
    surfaces: [bool; 2],
    /// Whether there are water or plants, and snow.
    materials: [bool; 2],
}

/// Draws a scene's quads.
pub struct QuadPass {
    module: wgpu::ShaderModule,
    /// Made when first needed.
    pipelines: HashMap<Variant, wgpu::RenderPipeline>,
    layers: FrameBuffer,
    sprites: FrameBuffer,
    pub visible: Visible,
    /// By address. Each batch is uploaded once, and kept for as long as the world keeps the batch.
    batches: HashMap<usize, (Weak<Batch>, wgpu::Buffer)>,
}

impl QuadPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            module: shader!(gpu, "climate.wgsl", "plants.wgsl", "quads.wgsl"),
            pipelines: HashMap::default(),
            layers: FrameBuffer::storage(gpu, "layers"),
            sprites: FrameBuffer::new(gpu, "sprites", wgpu::BufferUsages::VERTEX),
            visible: Visible::default(),
            batches: HashMap::default(),
        }
    }

    /// What the chunks on the GPU take.
    pub fn bytes(&self) -> u64 {
        self.batches.values().map(|(_, buffer)| buffer.size()).sum()
    }

    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene) {
        self.layers.fill(gpu, &scene.layers);
        self.visible = Visible::of(scene);
        self.sprites.fill(gpu, &self.visible.sprites);
        self.batches.retain(|_, (batch, _)| batch.strong_count() > 0);
        for (_, draw) in &self.visible.draws {
            if let Draw::Batch(batch, _) = draw {
                self.batches.entry(Arc::as_ptr(batch).addr()).or_insert_with(|| {
                    let contents = bytemuck::cast_slice(&batch.quads);
                    let descriptor = wgpu::util::BufferInitDescriptor {
                        label: Some("chunk"),
                        contents,
                        usage: wgpu::BufferUsages::VERTEX,
                    };
                    (Arc::downgrade(batch), gpu.device.create_buffer_init(&descriptor))
                });
            }
        }
    }

    pub fn draw(
        &mut self,
        frame: &FrameContext,
        atlas: &Atlas,
        output: Output,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let in_3d = frame.scene.projection.camera.orbit.is_some();
        let target: &[_] = match output {
            Output::Albedo => &[frame.targets.albedo()],
            Output::Positions => &[frame.targets.positions(), frame.targets.details()],
        };
        let mut pass = pipeline::begin(
            encoder,
            "quads",
            target,
            pipeline::CLEAR,
            in_3d.then(|| (frame.targets.depth(), wgpu::LoadOp::Clear(0.0))),
        );
        let (needs, mut bound) = (frame.scene.needs, None);
        for &(depth_use, ref draw) in &self.visible.draws {
            if bound.replace(depth_use) != Some(depth_use) {
                let surfaces = frame.scene.surfaces.map(|has| has && output == Output::Positions);
                let variant = Variant {
                    output,
                    depth_use: in_3d.then_some(depth_use),
                    minifies: frame.scene.minifies,
                    materials: [needs.water || needs.plants, needs.weathered && output == Output::Positions],
                    surfaces,
                };
                let pipeline =
                    self.pipelines.entry(variant).or_insert_with(|| build(frame.gpu, &self.module, variant));
                let resources = [
                    frame.uniforms.binding(),
                    self.layers.binding(),
                    atlas.slots.binding(),
                    wgpu::BindingResource::TextureView(&atlas.view),
                ];
                pipeline::bind_to(&mut pass, frame.gpu, pipeline, resources);
                pass.set_bind_group(
                    1,
                    &frame.climate.group(frame.gpu, &pipeline.get_bind_group_layout(1)),
                    &[],
                );
            }
            let (buffer, quads) = match draw {
                Draw::Batch(batch, quads) => (&self.batches[&Arc::as_ptr(batch).addr()].1, quads),
                Draw::Sprites(quads) => (&self.sprites.buffer, quads),
            };
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..4, quads.clone());
        }
    }
}

fn build(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    Variant { output, depth_use, minifies, surfaces, materials }: Variant,
) -> wgpu::RenderPipeline {
    let raster = match output {
        Output::Albedo => Raster::new(module, "albedo", targets::ALBEDO),
        Output::Positions => Raster {
            blend: None,
            second: Some(targets::DETAILS),
            ..Raster::new(module, "position", targets::POSITIONS)
        },
    };
    let alpha_cut = if depth_use == Some(DepthUse::Upright) { 0.5 } else { 1.0 / 255.0 };
    let depth = depth_use
        .map(|depth_use| depth_use != DepthUse::None)
        .map(|is_used| pipeline::depth(is_used, is_used));
    let constants = [
        ("IN_3D", depth.is_some().into()),
        ("ALPHA_CUT", alpha_cut),
        ("MINIFIES", minifies.into()),
        ("HAS_NORMALS", surfaces[0].into()),
        ("HAS_GLOW", surfaces[1].into()),
        ("HAS_MATERIALS", materials[0].into()),
        ("IS_WEATHERED", materials[1].into()),
    ];
    Raster { instances: Some(QUAD_LAYOUT), constants: &constants, depth, ..raster }.build(gpu)
}
