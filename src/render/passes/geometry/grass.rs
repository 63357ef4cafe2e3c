//! Draws grass blades into the albedo and the G-buffer. The shader plants them, from one record for each cell.

use crate::render::frame_context::FrameContext;
use crate::render::gpu::Encoder;
use crate::render::gpu::Gpu;
use crate::render::gpu::layouts::meshes::GpuGrassPatch;
use crate::render::gpu::record_table::RecordTable;
use crate::render::gpu::render_pass::{self, Load};
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;

/// Patches share a draw call if their blades round up to the same multiple of this.
const BLADE_STEP: u32 = 16;

pub struct GrassPass {
    shader: Shader,
    patches: RecordTable<GpuGrassPatch>,
}

impl Pass for GrassPass {
    fn new(gpu: &Gpu) -> Self {
        Self { shader: Shader::new("geometry/grass"), patches: RecordTable::new(gpu, "grass") }
    }

    fn name(&self) -> &'static str {
        "Grass"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        !frame.scene.grass.is_empty()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        self.patches.fill_from(frame.gpu, &frame.scene.grass);
        let targets = ["albedo", "positions", "details"].map(|name| (frame.target(name), Load::Load));
        let pipeline = self.shader.render(frame.gpu, super::meshes::gbuffer_state(targets[0].0), &[]);
        let mut pass =
            render_pass::begin(encoder, "grass", targets, Some((frame.target("depth"), wgpu::LoadOp::Load)));
        frame.set_pipeline(&mut pass, pipeline, &[("patches", self.patches.binding())]);
        let rounded = |blades: f32| (blades.ceil() as u32).next_multiple_of(BLADE_STEP);
        let mut first = 0;
        for run in frame.scene.grass.chunk_by(|a, b| rounded(a.blades) == rounded(b.blades)) {
            pass.draw(0..3 * rounded(run[0].blades), first..first + run.len() as u32);
            first += run.len() as u32;
        }
    }
}
