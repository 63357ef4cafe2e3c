//! The lit look's passes: the probes, and then the light on each sample of the picture.

use std::sync::OnceLock;

use wgpu::BindingResource::TextureView;

use super::atlas::Atlas;
use super::buffer::FrameBuffer;
use super::frame::{FrameContext, Samples};
use super::gpu::Gpu;
use super::pipeline::{self, shader};
use crate::world::lighting::MOST_PROBES_A_SIDE;

/// Fills the light target.
pub struct LightPass {
    /// For the probes and for the samples. They are slow to compile, and so are made when first needed.
    pipelines: [OnceLock<wgpu::ComputePipeline>; 2],
    casters: FrameBuffer,
    /// Two texels for each probe: on the ground, and on a deck.
    probes: wgpu::TextureView,
}

impl LightPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pipelines: Default::default(),
            casters: FrameBuffer::storage(gpu, "casters"),
            probes: gpu
                .texture(
                    "probes",
                    glam::UVec2::new(2, 1) * (MOST_PROBES_A_SIDE + 3),
                    1,
                    wgpu::TextureFormat::Rgba32Uint,
                    wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING,
                )
                .create_view(&Default::default()),
        }
    }

    pub fn draw(&mut self, frame: &FrameContext, atlas: &Atlas, encoder: &mut wgpu::CommandEncoder) {
        let (gpu, lights, targets) = (frame.gpu, &frame.scene.lights, frame.targets);
        let probes = lights.probes.count + 1;
        self.casters.fill(gpu, &lights.casters);

        let shared = [
            frame.uniforms.binding(),
            self.casters.binding(),
            frame.lists.binding(),
            atlas.slots.binding(),
            TextureView(&atlas.view),
            frame.lamps.binding(),
            TextureView(&self.probes),
        ];
        if lights.probes.side > 0.0 {
            let pipeline = self.pipelines[0].get_or_init(|| {
                pipeline::compute(gpu, &shader!(gpu, "trace.wgsl", "direct.wgsl", "probes.wgsl"), &[])
            });
            pipeline::dispatch(gpu, encoder, pipeline, shared.clone(), probes);
        }
        let pipeline = self.pipelines[1].get_or_init(|| {
            pipeline::compute(gpu, &shader!(gpu, "trace.wgsl", "direct.wgsl", "light.wgsl"), &[])
        });
        let own = [targets.positions(), targets.details(), targets.light()].map(TextureView);
        pipeline::dispatch(
            gpu,
            encoder,
            pipeline,
            shared.into_iter().chain(own),
            Samples::of(frame.scene).count,
        );
    }
}
