//! The lit look's passes: the probes, and then the light on each sample of the picture.

use wgpu::BindingResource::TextureView;

use super::atlas::Atlas;
use super::frame::{FrameContext, Samples};
use super::gpu::Gpu;
use super::pipeline::{self, Variants, shader};
use crate::world::lighting::MOST_PROBES_A_SIDE;
use crate::world::scene::Quality;

/// Fills the light target.
pub struct LightPass {
    for_probes: Variants,
    for_samples: Variants,
    /// Two texels for each probe: on the ground, and on a deck.
    probes: wgpu::TextureView,
}

impl LightPass {
    pub fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let size = glam::UVec2::new(2, 1) * (MOST_PROBES_A_SIDE + 3);
        Self {
            for_probes: Variants::new(|gpu| shader!(gpu, heavy: "trace.wgsl", "direct.wgsl", "probes.wgsl")),
            for_samples: Variants::new(|gpu| shader!(gpu, heavy: "trace.wgsl", "direct.wgsl", "light.wgsl")),
            probes: gpu
                .texture("probes", size, 1, wgpu::TextureFormat::Rgba32Uint, usage)
                .create_view(&Default::default()),
        }
    }

    pub fn draw_probes(&mut self, frame: &FrameContext, atlas: &Atlas, encoder: &mut wgpu::CommandEncoder) {
        let [clouds, glass] = constants(frame);
        let pipeline = self
            .for_probes
            .with(frame.gpu, &[clouds, glass, ("IS_DRAFT", frame.scene.quality == Quality::Draft)]);
        let resources = frame.traced(atlas).into_iter().chain([TextureView(&self.probes)]);
        // A workgroup has eight probes of a row.
        let size = (frame.scene.lights.probes.count + 1) * pipeline::WORKGROUP / glam::UVec2::new(8, 1);
        pipeline::dispatch(frame, encoder, pipeline, resources, size);
    }

    pub fn draw(&mut self, frame: &FrameContext, atlas: &Atlas, encoder: &mut wgpu::CommandEncoder) {
        let ([clouds, glass], targets) = (constants(frame), frame.targets);
        let pipeline = self
            .for_samples
            .with(frame.gpu, &[clouds, glass, ("HAS_CASTERS", !frame.scene.lights.casters.is_empty())]);
        let own = [&self.probes, targets.positions(), targets.details(), targets.light()].map(TextureView);
        pipeline::dispatch(
            frame,
            encoder,
            pipeline,
            frame.traced(atlas).into_iter().chain(own),
            Samples::of(frame.scene).count,
        );
    }
}

fn constants(frame: &FrameContext) -> [(&'static str, bool); 2] {
    [("HAS_CLOUDS", frame.scene.needs.clouds), ("HAS_GLASS", frame.scene.lights.has_glass)]
}
