//! Draws 3D models into the albedo and the G-buffer of the 3D view, so that they are lit as the map is.

use super::{crowds, mesh_surface};
use crate::render::gpu::Encoder;
use wgpu::{IndexFormat, PrimitiveTopology, TextureFormat};

use crate::render::frame_context::FrameContext;
use crate::render::gpu::Gpu;
use crate::render::gpu::layouts::meshes::MESH_BUFFERS;
use crate::render::gpu::render_pass::{self, Load};
use crate::render::gpu::shader::{DepthState, RasterState, Shader};
use crate::render::pass::Pass;
use crate::world::scene::DebugView;

pub struct MeshPass {
    shaders: MeshShaders,
}

impl Pass for MeshPass {
    fn new(_: &Gpu) -> Self {
        Self { shaders: MeshShaders::default() }
    }

    fn name(&self) -> &'static str {
        "Models"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.is_3d() && has_any(frame)
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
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
        self.shaders.draw(frame, &mut pass, &albedo, frame.scene.is_lit());
    }
}

/// Whether any models are left for the hardware's rasteriser to draw, or to merge.
pub fn has_any(frame: &FrameContext) -> bool {
    crowds::find(frame).iter().any(|is_crowd| !(*is_crowd && frame.is_tiled))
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

/// The shaders that draw a scene's batches.
pub struct MeshShaders {
    meshes: Shader,
    crowds: Shader,
}

impl Default for MeshShaders {
    fn default() -> Self {
        Self { meshes: Shader::new("geometry/meshes"), crowds: Shader::new("geometry/crowd_merge") }
    }
}

impl MeshShaders {
    /// Draws the scene's batches. The pass has an albedo target, and with `has_gbuffer` two more.
    pub fn draw(
        &mut self,
        frame: &FrameContext,
        pass: &mut wgpu::RenderPass,
        albedo: &wgpu::TextureView,
        has_gbuffer: bool,
    ) {
        let (scene, store, crowds) = (frame.scene, &frame.resources.meshes, crowds::find(frame));
        let mut state = gbuffer_state(albedo);
        if !has_gbuffer {
            (state.fragment, state.other_formats) = ("fragment_without_gbuffer", &[]);
        }
        if crowds.contains(&true) && crowds::as_mesh_layer(frame).is_none() {
            let state = RasterState { topology: PrimitiveTopology::TriangleStrip, ..state };
            frame.set_pipeline(
                pass,
                self.crowds.render(frame.gpu, state, &[("IN_3D", scene.is_3d().into())]),
                &[],
            );
            pass.draw(0..4, 0..1);
        }
        state.buffers = MESH_BUFFERS;
        pass.set_vertex_buffer(1, store.instances.buffer.slice(..));
        let mut current = None;
        for draws_edges in
            [false].into_iter().chain((scene.debug == Some(DebugView::Wireframe)).then_some(true))
        {
            let mut end = 0;
            for (batch, is_crowd) in scene.meshes.batches.iter().zip(&crowds) {
                let instances = end..end + batch.instances.len() as u32;
                end = instances.end;
                if *is_crowd {
                    continue;
                }
                let (mesh, buffers) = (&batch.model.mesh, store.buffers_of(&batch.model));
                state.topology =
                    if draws_edges { PrimitiveTopology::LineList } else { PrimitiveTopology::TriangleList };
                state.culls = (!mesh.is_double_sided()).then_some(wgpu::Face::Back);
                let surface = mesh_surface::overrides(scene, mesh);
                if current.replace((state, surface)) != Some((state, surface)) {
                    let views = [
                        ("SHOWS_GEOMETRY", scene.shows_geometry().into()),
                        ("DRAWS_EDGES", draws_edges.into()),
                    ];
                    frame.set_pipeline(
                        pass,
                        self.meshes.render(frame.gpu, state, &[&surface[..], &views].concat()),
                        &[],
                    );
                }
                let (indices, factor) = buffers
                    .edges
                    .as_ref()
                    .filter(|_| draws_edges)
                    .map_or((&buffers.triangles, 1), |edges| (edges, 2));
                let own = &mesh.levels[batch.level].indices;
                pass.set_vertex_buffer(0, buffers.vertices.slice(..));
                pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
                pass.draw_indexed(factor * own.start..factor * own.end, 0, instances);
            }
        }
    }
}
