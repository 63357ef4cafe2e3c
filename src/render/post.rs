//! The pass that grades the picture and writes it to the caller's texture.

use std::collections::HashMap;

use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, Raster, shader};
use crate::model::atmosphere::Look;

/// Writes the finished picture.
pub struct PostPass {
    module: wgpu::ShaderModule,
    /// By the target's format, and whether the grade applies.
    pipelines: HashMap<(wgpu::TextureFormat, bool), wgpu::RenderPipeline>,
}

impl PostPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { module: shader!(gpu, "post.wgsl"), pipelines: HashMap::new() }
    }

    pub fn draw(&mut self, frame: &FrameContext, target: &wgpu::Texture, encoder: &mut wgpu::CommandEncoder) {
        let (scene, format) = (frame.scene, target.format());
        let graded = scene.post && scene.look != Look::Art && scene.debug.is_none();
        let pipeline = self.pipelines.entry((format, graded)).or_insert_with(|| {
            let constants = [("GRADED", graded.into()), ("TARGET_IS_SRGB", format.is_srgb().into())];
            Raster { blend: None, constants: &constants, ..Raster::new(&self.module, "post", format) }
                .build(frame.gpu)
        });
        let source = if scene.look == Look::Art { frame.targets.albedo() } else { frame.targets.scene() };
        let resources = [frame.uniforms.binding(), wgpu::BindingResource::TextureView(source)];
        let mut pass =
            pipeline::begin(encoder, "post", &target.create_view(&Default::default()), pipeline::CLEAR, None);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(
            0,
            &pipeline::bind(frame.gpu, &pipeline.get_bind_group_layout(0), resources),
            &[],
        );
        pass.draw(0..4, 0..1);
    }
}
