//! A magnified view in draft quality is drawn small, and this pass then enlarges it.

use std::collections::HashMap;

use glam::{UVec2, Vec2};

use super::buffer::FrameBuffer;
use super::gpu::Gpu;
use super::pipeline::{self, Raster};

/// A px whose middle is exactly between two squares takes the one right of it or below it.
const UNTIE: f32 = 0.005;

/// Enlarges a small picture by whole px.
pub struct EnlargePass {
    pipelines: HashMap<wgpu::TextureFormat, wgpu::RenderPipeline>,
    placing: FrameBuffer,
    nearest: wgpu::Sampler,
    small: Option<wgpu::Texture>,
}

impl EnlargePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pipelines: HashMap::new(),
            placing: FrameBuffer::new(gpu, "placing", wgpu::BufferUsages::UNIFORM),
            nearest: gpu.device.create_sampler(&Default::default()),
            small: None,
        }
    }

    /// The texture to draw the small picture into.
    pub fn small(&mut self, gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> wgpu::Texture {
        let mut usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        usage.set(wgpu::TextureUsages::STORAGE_BINDING, format == wgpu::TextureFormat::Rgba8Unorm);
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
        let Some(small) = &self.small else { return };
        let [covered, size] =
            [small, target].map(|texture| UVec2::new(texture.width(), texture.height()).as_vec2());
        self.placing.fill(gpu, &[Vec2::splat(UNTIE) - corner, size].map(|px| px / (covered * side)));
        let small = small.create_view(&Default::default());
        let mut pass = pipeline::begin(
            encoder,
            "enlarge",
            &[(&target.create_view(&Default::default()), pipeline::CLEAR)],
            None,
        );
        pipeline::bind_to(
            &mut pass,
            gpu,
            pipeline,
            [
                self.placing.binding(),
                wgpu::BindingResource::TextureView(&small),
                wgpu::BindingResource::Sampler(&self.nearest),
            ],
        );
        pass.draw(0..4, 0..1);
    }
}
