//! Draws the flat view's models into a layer that has the art's pixels, and starts the albedo with that layer.
//!
//! The flat view's depth is height, because of two things at one pixel the higher stands further south. The layer leaves its
//! heights in the depth target, against which the albedo pass then tests each quad.

use crate::render::frame_context::set_scissor;
use crate::render::gpu::Encoder;
use glam::UVec2;
use wgpu::TextureFormat;

use super::meshes::MeshShaders;
use super::{albedo, crowds};
use crate::render::frame_context::FrameContext;
use crate::render::gpu::Gpu;
use crate::render::gpu::render_pass::{self, CLEAR, Load};
use crate::render::gpu::shader::{DepthState, RasterState, Shader};
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};

const fn layer(name: &'static str, format: TextureFormat) -> Target {
    Target { name, format, extent: Extent::Samples(1), written_by: WrittenBy::Raster }
}

const TARGETS: &[Target] = &[
    // Alpha is 0 where there is no model, 1 on a model that has an outline, and a half on any other.
    layer("mesh_albedo", TextureFormat::Rgba8Unorm),
    layer("mesh_positions", TextureFormat::Rgba32Float),
    layer("mesh_details", TextureFormat::Rgba16Uint),
    layer("mesh_depth", TextureFormat::Depth32Float),
];

pub struct MeshLayerPass {
    meshes: MeshShaders,
    composite: Shader,
}

impl Pass for MeshLayerPass {
    fn new(_: &Gpu) -> Self {
        Self { meshes: MeshShaders::default(), composite: Shader::new("geometry/mesh_composite") }
    }

    fn name(&self) -> &'static str {
        "Models"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.has_mesh_layer() && !frame.redraw.art.is_empty()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let crowds = crowds::as_mesh_layer(frame);
        if crowds.is_none() {
            self.draw_layer(frame, encoder);
        }

        if frame.is_tiled {
            return;
        }
        let (albedo, depth) = (albedo::target(frame), frame.target("depth"));
        let state = RasterState {
            depth: Some(DepthState { format: depth.texture().format(), is_tested: false, is_written: true }),
            ..RasterState::replacing(&albedo)
        };
        let mut pass = render_pass::begin(
            encoder,
            "model layer",
            [(&albedo, albedo::clear(frame))],
            Some((depth, wgpu::LoadOp::Clear(0.0))),
        );

        frame.set_pipeline(
            &mut pass,
            self.composite.render(frame.gpu, state, &[("IS_OUTLINED", crowds.is_some().into())]),
            crowds.as_slice().as_flattened(),
        );
        for window in &frame.redraw.art {
            set_scissor(&mut pass, *window);
            pass.draw(0..4, 0..1);
        }
    }
}

impl MeshLayerPass {
    fn draw_layer(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let [color, positions, details, depth] = [0, 1, 2, 3].map(|index| frame.target(TARGETS[index].name));
        // The other two targets are read only where the first has a model, so they need no clearing.
        let targets = [(color, CLEAR), (positions, Load::Load), (details, Load::Load)];
        let mut pass =
            render_pass::begin(encoder, "models", targets, Some((depth, wgpu::LoadOp::Clear(0.0))));
        let most = crate::render::gpu::device::texture_size(color.texture());
        render_pass::confine(&mut pass, UVec2::ZERO, frame.scene.art_grid().count.min(most));
        self.meshes.draw(frame, &mut pass, color, true);
    }
}
