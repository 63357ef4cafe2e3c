//! Marches through the fire and spell volumes, and blends them over the shaded picture.

use crate::render::frame_context::FrameContext;
use crate::render::gpu::Encoder;
use crate::render::gpu::Gpu;
use crate::render::gpu::layouts::meshes::GpuVolume;
use crate::render::gpu::record_table::RecordTable;
use crate::render::gpu::shader::{RasterState, Shader};
use crate::render::pass::Pass;

pub struct VolumePass {
    shader: Shader,
    volumes: RecordTable<GpuVolume>,
}

impl Pass for VolumePass {
    fn new(gpu: &Gpu) -> Self {
        Self { shader: Shader::new("passes/volumes"), volumes: RecordTable::new(gpu, "volumes") }
    }

    fn name(&self) -> &'static str {
        "Volumes"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.has_overlays() && !frame.scene.volumes.is_empty()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let (scene, target) = (frame.scene, frame.target("scene"));
        self.volumes.fill_from(frame.gpu, &scene.volumes);
        let overrides = [("IS_LIT", scene.is_lit().into()), ("IN_3D", scene.is_3d().into())];
        let pipeline = self.shader.render(frame.gpu, RasterState::blended_over(target), &overrides);
        let mut pass = frame.begin_over_scene(encoder, None);
        frame.set_pipeline(&mut pass, pipeline, &[("volumes", self.volumes.binding())]);
        pass.draw(0..4, 0..scene.volumes.len() as u32);
    }
}
