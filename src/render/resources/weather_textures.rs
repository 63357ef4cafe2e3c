//! The textures that `shaders/weather/fields.wgsl` reads.

use glam::UVec2;

use super::noise;
use crate::render::gpu::Gpu;
use crate::render::gpu::layouts::constants::NOISE_SIDE;
use crate::world::atmosphere::cell_data::CELL_DATA_SIDE;
use crate::world::atmosphere::weather_params::FeatureFlags;
use crate::world::scene::Scene;

/// The noise texture and the cell data texture.
pub struct WeatherTextures {
    pub noise: wgpu::TextureView,
    pub cell_data: wgpu::TextureView,
    /// A bilinear sampler that wraps at the edges.
    pub repeating: wgpu::Sampler,
    has_noise: bool,
}

impl WeatherTextures {
    pub fn new(gpu: &Gpu) -> Self {
        let usage = gpu.read_usage() | wgpu::TextureUsages::COPY_DST;
        let create = |label, side| {
            gpu.texture(label, UVec2::splat(side), 1, wgpu::TextureFormat::Rgba8Unorm, usage)
                .create_view(&Default::default())
        };
        Self {
            noise: create("noise", NOISE_SIDE),
            cell_data: create("cell data", CELL_DATA_SIDE),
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
        if scene.features != FeatureFlags::default() && !std::mem::replace(&mut self.has_noise, true) {
            write(&self.noise, &noise::texels(), UVec2::splat(NOISE_SIDE));
        }
        if !scene.cell_data.texels.is_empty() {
            write(&self.cell_data, &scene.cell_data.texels, scene.cell_data.size());
        }
    }
}
