//! The pass that applies the effects and writes the picture to the caller's texture.

use std::collections::HashMap;
use std::sync::Arc;

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::util::DeviceExt;

use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, Raster, shader};
use crate::model::art::image::Image;
use crate::model::atmosphere::Look;
use crate::model::atmosphere::post::ToneMap;

/// Writes the finished picture.
pub struct PostPass {
    module: wgpu::ShaderModule,
    /// By the target's format, and the shader's constants.
    pipelines: HashMap<(wgpu::TextureFormat, [u8; 7]), wgpu::RenderPipeline>,
    /// The same for targets that a compute pass can write, which some GPUs do many times faster.
    storing: HashMap<[u8; 7], wgpu::ComputePipeline>,
    /// The last look-up table used, and the image that it is from.
    lut: (wgpu::TextureView, Option<Arc<Image>>),
}

impl PostPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            module: shader!(gpu, "post.wgsl"),
            pipelines: HashMap::new(),
            storing: HashMap::new(),
            lut: (cube(gpu, 1, &[0; 4]), None),
        }
    }

    pub fn draw(&mut self, frame: &FrameContext, target: &wgpu::Texture, encoder: &mut wgpu::CommandEncoder) {
        let (scene, format) = (frame.scene, target.format());
        if let Some(image) = scene
            .lut
            .as_ref()
            .filter(|image| !self.lut.1.as_ref().is_some_and(|last| Arc::ptr_eq(last, image)))
        {
            self.lut = (cube(frame.gpu, image.pixels.width(), &image.pixels), Some(image.clone()));
        }
        let (settings, is_lit_art) = (&scene.settings, scene.look != Look::Art && scene.debug.is_none());
        let constants: [(&str, u8); 7] = [
            ("EFFECTS", scene.effects.into()),
            (
                "WAVERS",
                (scene.effects && (settings.aberration != 0.0 || scene.environment.haze != 0.0)).into(),
            ),
            ("BLOOMS", scene.has_bloom().into()),
            ("HAS_LUT", (scene.effects && scene.lut.is_some()).into()),
            ("HAS_GRAIN", (scene.effects && settings.grain > 0.0).into()),
            ("TONE_MAP", if is_lit_art { settings.tone_map } else { ToneMap::Clip } as u8),
            ("TARGET_IS_SRGB", format.is_srgb().into()),
        ];
        let (key, constants) =
            (constants.map(|(_, value)| value), constants.map(|(name, value)| (name, value.into())));
        let source = if scene.look == Look::Art { frame.targets.albedo() } else { frame.targets.scene() };
        let bloom = if scene.has_bloom() { &frame.targets.bloom()[1][0] } else { source };
        let resources = [
            frame.uniforms.binding(),
            TextureView(source),
            Sampler(frame.bilinear),
            TextureView(bloom),
            TextureView(&self.lut.0),
        ];
        let view = target.create_view(&Default::default());
        if format == wgpu::TextureFormat::Rgba8Unorm
            && target.usage().contains(wgpu::TextureUsages::STORAGE_BINDING)
        {
            let pipeline = self
                .storing
                .entry(key)
                .or_insert_with(|| pipeline::compute(frame.gpu, &self.module, &constants));
            let (mut pass, resources) = (
                encoder.begin_compute_pass(&Default::default()),
                resources.into_iter().chain([TextureView(&view)]),
            );
            return pipeline::run(frame.gpu, &mut pass, pipeline, resources, frame.targets.size);
        }
        let pipeline = self.pipelines.entry((format, key)).or_insert_with(|| {
            Raster { blend: None, constants: &constants, ..Raster::new(&self.module, "post", format) }
                .build(frame.gpu)
        });
        let mut pass = pipeline::begin(encoder, "post", &[(&view, pipeline::CLEAR)], None);
        pipeline::bind_to(&mut pass, frame.gpu, pipeline, resources);
        pass.draw(0..4, 0..1);
    }
}

fn cube(gpu: &Gpu, side: u32, texels: &[u8]) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("look-up table"),
        size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: side },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D3,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, Default::default(), texels)
        .create_view(&Default::default())
}
