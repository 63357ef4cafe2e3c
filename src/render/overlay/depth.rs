//! Hands a frame's depth to a game, by writing it into the game's own depth texture.

use crate::render::gpu::Encoder;
use glam::{UVec2, Vec2};

use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::device::Gpu;
use crate::render::gpu::layouts::sprites::DepthView;
use crate::render::gpu::render_pass;
use crate::render::gpu::shader::{DepthState, RasterState, Shader};
use crate::world::scene::Upscale;
use crate::world::view::projection::Projection;

pub struct DepthWriter {
    shader: Shader,
    view: DynamicBuffer,
}

impl DepthWriter {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            shader: Shader::new("overlay/depth"),
            view: DynamicBuffer::new(gpu, "depth view", wgpu::BufferUsages::UNIFORM),
        }
    }

    /// Fills the part of `depth` that starts at `corner` from the G-buffer's `positions`, which were drawn for `projection`.
    pub fn write(
        &mut self,
        gpu: &Gpu,
        (positions, upscale): (&wgpu::Texture, Option<Upscale>),
        projection: &Projection,
        depth: &wgpu::Texture,
        corner: UVec2,
    ) {
        let upscale = upscale.unwrap_or(Upscale { corner: Vec2::ZERO, factor: 1.0 });
        let view = DepthView {
            matrix: projection.depth_matrix(),
            corner: corner.as_vec2() + upscale.corner,
            factor: upscale.factor,
            padding: 0,
        };
        self.view.fill(gpu, std::iter::once(view));
        let [positions, target] = [positions, depth].map(|texture| texture.create_view(&Default::default()));
        let state = RasterState {
            target_count: 0,
            depth: Some(DepthState { format: depth.format(), is_tested: false, is_written: true }),
            ..RasterState::replacing(&target)
        };
        let pipeline = self.shader.render(gpu, state, &[]);
        let group = pipeline.bind_group(gpu, |name| {
            if name == "view" { self.view.binding() } else { wgpu::BindingResource::TextureView(&positions) }
        });
        let mut encoder = Encoder::new(gpu);
        let mut pass = render_pass::begin(&mut encoder, "depth", [], Some((&target, wgpu::LoadOp::Load)));
        render_pass::confine(&mut pass, corner, projection.size);
        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(0, group.as_ref(), &[]);
        pass.draw(0..4, 0..1);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}
