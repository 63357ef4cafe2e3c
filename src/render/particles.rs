//! The pass that draws particles.

use super::buffer::FrameBuffer;
use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, Load, Raster, shader};
use super::targets;

/// Two triangles.
const PARTICLE_VERTICES: u32 = 6;

/// Draws each emitter with one call.
pub struct ParticlePass {
    pipeline: wgpu::RenderPipeline,
    emitters: FrameBuffer,
}

impl ParticlePass {
    pub fn new(gpu: &Gpu) -> Self {
        let module = shader!(gpu, "particles.wgsl");
        let raster = Raster {
            topology: wgpu::PrimitiveTopology::TriangleList,
            ..Raster::new(&module, "sprite", targets::SCENE)
        };
        Self { pipeline: raster.build(gpu), emitters: FrameBuffer::storage(gpu, "emitters") }
    }

    pub fn draw(&mut self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        let emitters = &frame.scene.emitters;
        if emitters.is_empty() {
            return;
        }
        self.emitters.fill(frame.gpu, emitters);
        let resources = [frame.uniforms.binding(), self.emitters.binding()];
        let mut pass = pipeline::begin(encoder, "particles", frame.targets.scene(), Load::Load, None);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(
            0,
            &pipeline::bind(frame.gpu, &self.pipeline.get_bind_group_layout(0), resources),
            &[],
        );
        for (index, emitter) in (0..).zip(emitters) {
            pass.draw(0..emitter.count() * PARTICLE_VERTICES, index..index + 1);
        }
    }
}
