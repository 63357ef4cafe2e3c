//! Draws 3D models into the albedo and the G-buffer of the 3D view, so that they are lit as the map is.

use wgpu::{IndexFormat, PrimitiveTopology, TextureFormat};

use crate::render::frame_context::FrameContext;
use crate::render::gpu::Gpu;
use crate::render::gpu::layouts::meshes::MESH_BUFFERS;
use crate::render::gpu::render_pass::{self, Load};
use crate::render::gpu::shader::{DepthState, RasterState, Shader};
use crate::render::pass::Pass;
use crate::world::scene::DebugView;

pub struct MeshPass {
    shader: Shader,
}

impl Pass for MeshPass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("geometry/meshes") }
    }

    fn name(&self) -> &'static str {
        "Models"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.is_3d() && !frame.scene.meshes.batches.is_empty()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        let albedo = super::albedo::target(frame);
        let depth = Some((frame.target("depth"), wgpu::LoadOp::Load));
        let mut pass = if frame.scene.is_lit() {
            render_pass::begin(
                encoder,
                "models",
                ["albedo", "positions", "details"].map(|name| (frame.target(name), Load::Load)),
                depth,
            )
        } else {
            render_pass::begin(encoder, "models", [(&albedo, Load::Load)], depth)
        };
        draw(frame, &mut self.shader, &mut pass, &albedo, frame.scene.is_lit());
    }
}

/// Triangles that replace what is behind them in an albedo target, and in two targets like the G-buffer's.
pub fn gbuffer_state(albedo: &wgpu::TextureView) -> RasterState {
    RasterState {
        other_formats: &[TextureFormat::Rgba32Float, TextureFormat::Rgba16Uint],
        depth: Some(DepthState { format: TextureFormat::Depth32Float, is_tested: true, is_written: true }),
        topology: PrimitiveTopology::TriangleList,
        ..RasterState::replacing(albedo)
    }
}

/// Draws the scene's batches. The pass has an albedo target, and with `has_gbuffer` two more.
pub fn draw(
    frame: &FrameContext,
    shader: &mut Shader,
    pass: &mut wgpu::RenderPass,
    albedo: &wgpu::TextureView,
    has_gbuffer: bool,
) {
    let (scene, store) = (frame.scene, &frame.resources.meshes);
    pass.set_vertex_buffer(1, store.instances.buffer.slice(..));
    let mut state = RasterState { buffers: MESH_BUFFERS, ..gbuffer_state(albedo) };
    if !has_gbuffer {
        (state.fragment, state.other_formats) = ("fragment_without_gbuffer", &[]);
    }
    let mut current = None;
    for draws_edges in [false].into_iter().chain((scene.debug == Some(DebugView::Wireframe)).then_some(true))
    {
        let mut first = 0;
        for batch in &scene.meshes.batches {
            let (mesh, buffers) = (&batch.model.mesh, store.buffers_of(&batch.model));
            state.topology =
                if draws_edges { PrimitiveTopology::LineList } else { PrimitiveTopology::TriangleList };
            state.culls =
                mesh.materials.iter().all(|material| !material.is_double_sided).then_some(wgpu::Face::Back);
            let overrides = [
                ("IN_3D", scene.is_3d().into()),
                ("HAS_WINDOW", (scene.cutaway.radius > 0.0).into()),
                ("HAS_ALPHA", mesh.materials.iter().any(|material| material.has_alpha).into()),
                (
                    "HAS_IMAGES",
                    mesh.materials.iter().any(|material| material.images.iter().any(Option::is_some)).into(),
                ),
                ("HAS_FACE_STYLE", (!scene.faces.is_plain()).into()),
                ("SHOWS_GEOMETRY", scene.shows_geometry().into()),
                ("DRAWS_EDGES", draws_edges.into()),
            ];
            if current.replace((state, overrides)) != Some((state, overrides)) {
                frame.set_pipeline(pass, shader.render(frame.gpu, state, &overrides), &[]);
            }
            let (indices, factor) = buffers
                .edges
                .as_ref()
                .filter(|_| draws_edges)
                .map_or((&buffers.triangles, 1), |edges| (edges, 2));
            let (own, end) = (&mesh.levels[batch.level].indices, first + batch.instances.len() as u32);
            pass.set_vertex_buffer(0, buffers.vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
            pass.draw_indexed(factor * own.start..factor * own.end, 0, first..end);
            first = end;
        }
    }
}
