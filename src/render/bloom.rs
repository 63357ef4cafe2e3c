//! The pass that fills the bloom's chain of levels.

use wgpu::BindingResource::{Sampler, TextureView};

use super::frame::FrameContext;
use super::pipeline::{self, Variants, shader};

/// Blurs what glows.
pub struct BloomPass(Variants);

impl BloomPass {
    pub fn new() -> Self {
        Self(Variants::new(|gpu| shader!(gpu, "bloom.wgsl")))
    }

    pub fn draw(&mut self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        let ([halved, summed], mut from) = (frame.targets.bloom(), frame.targets.scene());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        let down = halved.iter().map(|to| (to, None));
        let up = summed.iter().zip(halved).rev().map(|(to, own)| (to, Some(own)));
        for (step, (to, own)) in down.chain(up).enumerate() {
            let pipeline = self.0.with(frame.gpu, &[("SELECTS", step == 0), ("GOES_UP", own.is_some())]);
            let resources = [
                frame.uniforms.binding(),
                TextureView(from),
                Sampler(frame.bilinear),
                TextureView(to),
                TextureView(own.unwrap_or(from)),
            ];
            let size = glam::UVec2::new(to.texture().width(), to.texture().height());
            pipeline::run(frame.gpu, &mut pass, pipeline, resources, size);
            from = to;
        }
    }
}
