//! The pass that puts the albedo and the light together.

use std::collections::HashMap;

use wgpu::BindingResource::TextureView;

use super::frame::{FrameContext, Samples};
use super::gpu::Gpu;
use super::pipeline::{self, shader};
use crate::model::atmosphere::Look;

/// Fills the scene target.
pub struct ShadePass {
    module: wgpu::ShaderModule,
    /// By the shader's constants.
    pipelines: HashMap<[bool; 3], wgpu::ComputePipeline>,
}

impl ShadePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { module: shader!(gpu, "shade.wgsl"), pipelines: HashMap::new() }
    }

    pub fn draw(&mut self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        let (scene, targets) = (frame.scene, frame.targets);
        let constants = [
            ("IS_CLASSIC", scene.look == Look::Classic),
            ("IS_DEBUG", scene.debug.is_some()),
            ("SHARES_SAMPLES", Samples::of(scene).side > 1.0),
        ];
        let pipeline = self.pipelines.entry(constants.map(|(_, is_on)| is_on)).or_insert_with(|| {
            pipeline::compute(frame.gpu, &self.module, &constants.map(|(name, is_on)| (name, is_on.into())))
        });
        let inputs =
            [targets.albedo(), targets.positions(), targets.details(), targets.light()].map(TextureView);
        let resources = [frame.uniforms.binding()]
            .into_iter()
            .chain(inputs)
            .chain([frame.lists.binding(), TextureView(targets.scene())]);
        pipeline::dispatch(frame.gpu, encoder, pipeline, resources, targets.size);
    }
}
