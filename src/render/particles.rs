//! The pass that draws particles: those on facades, then those that cover, then those that add.

use std::collections::HashMap;

use wgpu::BindingResource::TextureView;

use super::atlas::Atlas;
use super::buffer::FrameBuffer;
use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, Load, Raster, shader};
use super::targets;
use crate::world::emitter::{Card, Emitter};

/// Two triangles.
const PARTICLE_VERTICES: u32 = 6;

/// Draws each emitter with one call.
pub struct ParticlePass {
    module: wgpu::ShaderModule,
    /// Made when first needed: for the flat view, or in 3D by whether the scene can hide them, and by whether
    /// they follow the light and the surfaces behind them.
    pipelines: HashMap<(Option<bool>, bool), wgpu::RenderPipeline>,
    emitters: FrameBuffer,
}

impl ParticlePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            module: shader!(gpu, "particles.wgsl"),
            pipelines: HashMap::new(),
            emitters: FrameBuffer::storage(gpu, "emitters"),
        }
    }

    pub fn draw(&mut self, frame: &FrameContext, atlas: &Atlas, encoder: &mut wgpu::CommandEncoder) {
        let (emitters, in_3d) = (&frame.scene.emitters, frame.scene.projection.camera.orbit.is_some());
        if emitters.is_empty() {
            return;
        }
        let is_lit = frame.scene.has_climate;
        self.emitters.fill(frame.gpu, emitters);
        let is_on_facade = |emitter: &Emitter| emitter.card == Card::Facade as u32;
        let mut order: Vec<(u32, &Emitter)> = (0..).zip(emitters).collect();
        order.sort_by_key(|(_, emitter)| (!is_on_facade(emitter), emitter.additive));
        let depth = in_3d.then(|| (frame.targets.depth(), wgpu::LoadOp::Load));
        let mut pass = pipeline::begin(encoder, "particles", &[frame.targets.scene()], Load::Load, depth);
        for run in order.chunk_by(|(_, a), (_, b)| is_on_facade(a) == is_on_facade(b)) {
            let tested = in_3d.then(|| is_on_facade(run[0].1));
            let pipeline = self.pipelines.entry((tested, is_lit)).or_insert_with(|| {
                let (depth, constants) = (
                    tested.map(|tested| pipeline::depth(tested, false)),
                    [("IN_3D", in_3d.into()), ("IS_LIT", is_lit.into())],
                );
                Raster {
                    topology: wgpu::PrimitiveTopology::TriangleList,
                    depth,
                    constants: &constants,
                    ..Raster::new(&self.module, "sprite", targets::SCENE)
                }
                .build(frame.gpu)
            });
            let resources = [
                frame.uniforms.binding(),
                self.emitters.binding(),
                atlas.slots.binding(),
                TextureView(&atlas.view),
                TextureView(frame.targets.positions()),
                TextureView(frame.targets.light()),
                TextureView(frame.coat()[1]),
            ];
            pipeline::bind_to(&mut pass, frame.gpu, pipeline, resources);
            run.iter().for_each(|(index, emitter)| {
                pass.draw(0..emitter.count() * PARTICLE_VERTICES, *index..index + 1)
            });
        }
    }
}
