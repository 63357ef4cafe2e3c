//! Draws the landscape round the map into the albedo and the G-buffer, so that it is lit as the map is.

use crate::render::gpu::Encoder;
use std::sync::Arc;

use crate::render::frame_context::FrameContext;
use crate::render::gpu::layouts::constants::RING_CELLS;
use crate::render::gpu::layouts::records::{GpuRing, GpuTerrainSample};
use crate::render::gpu::record_table::RecordTable;
use crate::render::gpu::render_pass::Load;
use crate::render::gpu::shader::{RasterState, Shader};
use crate::render::gpu::{Gpu, render_pass};
use crate::render::pass::Pass;
use crate::world::edge::clipmap::Ring;

pub struct LandscapePass {
    shader: Shader,
    rings: RecordTable<GpuRing>,
    samples: RecordTable<GpuTerrainSample>,
    /// The rings that `samples` holds.
    uploaded: Vec<Arc<Ring>>,
}

impl Pass for LandscapePass {
    fn new(gpu: &Gpu) -> Self {
        Self {
            shader: Shader::new("geometry/landscape"),
            rings: RecordTable::new(gpu, "rings"),
            samples: RecordTable::new(gpu, "terrain"),
            uploaded: Vec::new(),
        }
    }

    fn name(&self) -> &'static str {
        "Landscape"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        !frame.scene.landscape.rings.is_empty()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let rings = &frame.scene.landscape.rings;
        if !self.uploaded.iter().map(Arc::as_ptr).eq(rings.iter().map(Arc::as_ptr)) {
            self.samples.fill_from(
                frame.gpu,
                &Vec::from_iter(rings.iter().flat_map(|ring| ring.samples.iter().copied())),
            );
            self.uploaded.clone_from(rings);
        }
        let origin = frame.scene.projection.origin.to_vec2();
        let placed = rings.iter().map(|ring| GpuRing {
            corner: ring.first.as_vec2() * ring.spacing - origin,
            spacing: ring.spacing,
            padding: 0,
        });
        self.rings.fill(frame.gpu, &Vec::from_iter(placed));

        let targets = ["albedo", "positions", "details"].map(|name| (frame.target(name), Load::Load));
        let depth = frame.target("depth");
        let state = RasterState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..super::meshes::gbuffer_state(targets[0].0)
        };
        let pipeline = self.shader.render(frame.gpu, state, &[]);
        let mut pass = render_pass::begin(encoder, "landscape", targets, Some((depth, wgpu::LoadOp::Load)));
        frame.set_pipeline(
            &mut pass,
            pipeline,
            &[("rings", self.rings.binding()), ("terrain", self.samples.binding())],
        );
        // Each instance is one row of one ring, as a strip.
        pass.draw(0..2 * (RING_CELLS + 1), 0..RING_CELLS * rings.len() as u32);
    }
}
