//! The textures that `shaders/climate.wgsl` reads, as a bind group of their own.

use glam::UVec2;

use super::gpu::Gpu;
use super::noise::{self, NOISE_SIDE};
use super::pipeline;
use crate::world::atmosphere::cell_data::FIELD_SIDE;
use crate::world::atmosphere::climate::Needs;
use crate::world::scene::Scene;

/// The noise and the field.
pub struct ClimateTextures {
    textures: [wgpu::TextureView; 2],
    repeating: wgpu::Sampler,
    has_noise: bool,
}

impl ClimateTextures {
    pub fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        Self {
            textures: [("noise", NOISE_SIDE), ("field", FIELD_SIDE)].map(|(label, side)| {
                gpu.texture(label, UVec2::splat(side), 1, wgpu::TextureFormat::Rgba8Unorm, usage)
                    .create_view(&Default::default())
            }),
            repeating: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            has_noise: false,
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene) {
        let write = |view: &wgpu::TextureView, texels: &[[u8; 4]], size: UVec2| {
            gpu.queue.write_texture(
                view.texture().as_image_copy(),
                texels.as_flattened(),
                wgpu::TexelCopyBufferLayout {
                    offset: 0,
                    bytes_per_row: Some(4 * size.x),
                    rows_per_image: None,
                },
                wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            );
        };
        if scene.needs != Needs::default() && !std::mem::replace(&mut self.has_noise, true) {
            write(&self.textures[0], &noise::texels(), UVec2::splat(NOISE_SIDE));
        }
        if !scene.field.texels.is_empty() {
            write(&self.textures[1], &scene.field.texels, scene.field.size());
        }
    }

    /// Group 1 of a pipeline.
    pub fn group(&self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let textures = self.textures.iter().map(wgpu::BindingResource::TextureView);
        pipeline::bind(gpu, layout, textures.chain([wgpu::BindingResource::Sampler(&self.repeating)]))
    }
}
