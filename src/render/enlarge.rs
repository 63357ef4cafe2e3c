//! A magnified view in draft quality is drawn small, and this pass then enlarges it.

use std::collections::HashMap;

use glam::{UVec2, Vec2};

use super::buffer::FrameBuffer;
use super::gpu::Gpu;
use super::pipeline::{self, Raster};

/// Enlarges a small picture by whole px.
pub struct EnlargePass {
    pipelines: HashMap<wgpu::TextureFormat, wgpu::RenderPipeline>,
    placing: FrameBuffer,
    small: Option<wgpu::Texture>,
}

impl EnlargePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pipelines: HashMap::new(),
            placing: FrameBuffer::new(gpu, "placing", wgpu::BufferUsages::UNIFORM),
            small: None,
        }
    }

    /// The texture to draw the small picture into.
    pub fn small(&mut self, gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> wgpu::Texture {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        self.small.take_if(|old| (UVec2::new(old.width(), old.height()), old.format()) != (size, format));
        self.small.get_or_insert_with(|| gpu.texture("small", size, 1, format, usage)).clone()
    }

    /// Each px of it becomes a square of `side` px, and the first starts at `corner`.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        (corner, side): (Vec2, f32),
        target: &wgpu::Texture,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let pipeline = self.pipelines.entry(target.format()).or_insert_with(|| {
            let module = gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/enlarge.wgsl"));
            Raster { blend: None, ..Raster::new(&module, "enlarge", target.format()) }.build(gpu)
        });
        self.placing.fill(gpu, &[corner, Vec2::splat(side)]);
        let Some(small) = self.small.as_ref().map(|small| small.create_view(&Default::default())) else {
            return;
        };
        let mut pass = pipeline::begin(
            encoder,
            "enlarge",
            &[&target.create_view(&Default::default())],
            pipeline::CLEAR,
            None,
        );
        pipeline::bind_to(
            &mut pass,
            gpu,
            pipeline,
            [self.placing.binding(), wgpu::BindingResource::TextureView(&small)],
        );
        pass.draw(0..4, 0..1);
    }
}
