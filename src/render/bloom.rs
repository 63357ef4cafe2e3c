//! The pass that fills the bloom's chain of levels. The first ends up with the sum of all.

use wgpu::BindingResource::{Sampler, TextureView};

use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, Load, Raster, shader};
use super::targets;

/// Blurs what glows.
pub struct BloomPass {
    select: wgpu::RenderPipeline,
    down: wgpu::RenderPipeline,
    up: wgpu::RenderPipeline,
}

impl BloomPass {
    pub fn new(gpu: &Gpu) -> Self {
        let module = shader!(gpu, "bloom.wgsl");
        let [select, down, up] =
            ["select_glow", "down", "up"].map(|step| Raster::new(&module, step, targets::SCENE).build(gpu));
        Self { select, down, up }
    }

    pub fn draw(&self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        let levels = frame.targets.bloom();
        let mut step = |pipeline: &wgpu::RenderPipeline, from, to, load| {
            let resources = [frame.uniforms.binding(), TextureView(from), Sampler(frame.bilinear)];
            // Only the first step reads the frame's settings.
            let entries: Vec<_> = (0..)
                .zip(resources)
                .skip((*pipeline != self.select).into())
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
                .collect();
            let bindings = frame.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &pipeline.get_bind_group_layout(0),
                entries: &entries,
            });
            let mut pass = pipeline::begin(encoder, "bloom", &[to], load, None);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.draw(0..4, 0..1);
        };
        step(&self.select, frame.targets.scene(), &levels[0], pipeline::CLEAR);
        levels.windows(2).for_each(|pair| step(&self.down, &pair[0], &pair[1], pipeline::CLEAR));
        levels.windows(2).rev().for_each(|pair| step(&self.up, &pair[1], &pair[0], Load::Load));
    }
}
