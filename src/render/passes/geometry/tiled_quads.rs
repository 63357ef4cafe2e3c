//! Fills the albedo pass's targets with the tiled rasteriser.

use crate::render::gpu::Encoder;
use glam::UVec4;

use super::crowds;
use crate::render::frame_context::FrameContext;
use crate::render::gpu::Gpu;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::layouts::tiled::{PlacedQuad, QuadRuns};
use crate::render::gpu::shader::{Overrides, Shader};
use crate::render::gpu::tile_masks::TileMasks;
use crate::world::scene::DepthUse;
use crate::world::view::culling::DrawList;

/// The most quads and cells of relief. Their records fit wgpu's default limit for a buffer.
const MOST_QUADS: usize = (128 << 20) / size_of::<PlacedQuad>();

/// Whether the tiled rasteriser can draw a frame's quads.
pub fn fits_tiles(draw_lists: &[DrawList]) -> bool {
    let count = |list: &DrawList| list.runs.iter().map(|(_, quads)| quads.len()).sum::<usize>();
    matches!(draw_lists, [only] if only.runs.len() <= UVec4::AXES.len() && count(only) <= MOST_QUADS)
}

pub struct TiledQuads {
    shader: Shader,
    masks: TileMasks,
    runs: DynamicBuffer,
}

impl TiledQuads {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            shader: Shader::new("geometry/albedo_tiled"),
            masks: TileMasks::new::<PlacedQuad>(gpu),
            runs: DynamicBuffer::new(gpu, "quad runs", wgpu::BufferUsages::UNIFORM),
        }
    }

    /// Draws the quads over the flat view's models, or over the 3D view's crowds.
    pub fn draw(&mut self, frame: &FrameContext, encoder: &mut Encoder, shared: Overrides) {
        let (mut runs, mut count) = (QuadRuns::default(), 0);
        for (lane, (depth_use, quads)) in frame.draw_list.runs.iter().enumerate() {
            runs.offsets[lane] = quads.start.wrapping_sub(count);
            runs.depth_uses[lane] = *depth_use as u32;
            count += quads.len() as u32;
            runs.ends[lane] = count;
        }
        self.runs.fill(frame.gpu, std::iter::once(runs));
        let crowds = crowds::as_mesh_layer(frame);
        let has_relief = frame.draw_list.runs.iter().any(|(depth_use, _)| *depth_use == DepthUse::Relief);
        let overrides = [
            ("HAS_RELIEF", has_relief.into()),
            ("HAS_MESH_LAYER", (frame.scene.has_mesh_layer() || crowds.is_some()).into()),
            ("IS_OUTLINED", crowds.is_some().into()),
        ];
        let mut own = vec![("runs", self.runs.binding())];
        own.extend(crowds.into_iter().flatten());
        if own.len() == 1 && !frame.scene.has_mesh_layer() {
            // The shader then reads no layer, so any targets of the same formats stand in for it.
            own.extend([
                ("mesh_albedo", frame.resource("noise", &[])),
                ("mesh_positions", frame.resource("positions", &[])),
            ]);
        }
        let overrides = [shared, &overrides].concat();
        self.masks.draw(
            (frame.gpu, frame.bind_groups),
            encoder,
            (&mut self.shader, &overrides),
            (0..count, frame.size()),
            |name| frame.resource(name, &own),
        );
    }
}
