//! Enlarges a draft that was drawn small to the size of the caller's texture, without blending its pixels, or averages a
//! supersampled picture down to that size.

use crate::render::gpu::Encoder;
use wgpu::BindingResource::TextureView;

use crate::render::frame_context::FrameContext;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::device::texture_size;
use crate::render::gpu::layouts::uniforms::UpscaleUniforms;
use crate::render::gpu::render_pass::CLEAR;
use crate::render::gpu::shader::{RasterState, Shader};
use crate::render::gpu::{Gpu, render_pass};
use crate::render::pass::Pass;

/// An offset in pixels, so that a pixel exactly between two texels takes the one to its right or below it.
const TIE_BREAK: f32 = 0.005;

pub struct UpscalePass {
    shader: Shader,
    uniforms: DynamicBuffer,
    nearest: wgpu::Sampler,
}

impl Pass for UpscalePass {
    fn new(gpu: &Gpu) -> Self {
        Self {
            shader: Shader::new("post/upscale"),
            uniforms: DynamicBuffer::new(gpu, "upscale", wgpu::BufferUsages::UNIFORM),
            nearest: gpu.device.create_sampler(&Default::default()),
        }
    }

    fn name(&self) -> &'static str {
        "Upscale"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.upscale.is_some()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let Some(upscale) = frame.scene.upscale else { return };
        let covered = texture_size(frame.output).as_vec2() * upscale.factor;
        let source_rect = UpscaleUniforms {
            corner: (TIE_BREAK - upscale.corner) / covered,
            size: texture_size(frame.final_output).as_vec2() / covered,
        };
        self.uniforms.fill(frame.gpu, std::iter::once(source_rect));

        let source = frame.output.create_view(&Default::default());
        let target = frame.final_output.create_view(&Default::default());
        let bilinear = frame.resources.binding("bilinear").filter(|_| frame.scene.is_supersampled());
        let own = [
            ("source_rect", self.uniforms.binding()),
            ("source", TextureView(&source)),
            ("resampler", bilinear.unwrap_or(wgpu::BindingResource::Sampler(&self.nearest))),
        ];
        let pipeline = self.shader.render(frame.gpu, RasterState::replacing(&target), &[]);
        let mut pass = render_pass::begin(encoder, "upscale", [(&target, CLEAR)], None);
        frame.set_pipeline(&mut pass, pipeline, &own);
        pass.draw(0..4, 0..1);
    }
}
