//! Applies bloom, tone mapping, grading, vignette and grain, and writes the finished picture.

use crate::render::gpu::Encoder;
use std::sync::Arc;

use wgpu::BindingResource::TextureView;

use crate::model::art::image::Image;
use crate::model::atmosphere::Look;
use crate::model::atmosphere::post::ToneMap;
use crate::render::frame_context::FrameContext;
use crate::render::gpu::render_pass::CLEAR;
use crate::render::gpu::shader::{RasterState, Shader};
use crate::render::gpu::{Gpu, render_pass};
use crate::render::pass::Pass;
use crate::world::scene::Scene;
use wgpu::util::DeviceExt;

pub struct PostPass {
    shader: Shader,
    /// The look-up table that was used last.
    lut: wgpu::TextureView,
    /// The image that `lut` was made from.
    lut_image: Option<Arc<Image>>,
}

impl Pass for PostPass {
    fn new(gpu: &Gpu) -> Self {
        Self { shader: Shader::new("post/composite"), lut: create_lut(gpu, 1, &[0; 4]), lut_image: None }
    }

    fn name(&self) -> &'static str {
        "Post"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        !crate::render::passes::geometry::writes_output(frame)
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        // The output belongs to the caller, so no bind group may keep it.
        let frame = &FrameContext { bind_groups: &Default::default(), ..*frame };
        let scene = frame.scene;
        self.update_lut(frame);
        let output = frame.output.create_view(&Default::default());
        let source = frame.target(if scene.look == Look::Art { "albedo" } else { "scene" });
        let own = [
            ("source", TextureView(source)),
            ("bloom", TextureView(if scene.has_bloom() { frame.target("bloom") } else { source })),
            ("lut", TextureView(&self.lut)),
            ("picture_out", TextureView(&output)),
        ];
        let overrides = overrides(scene, frame.output.format());

        // Some GPUs run this pass many times faster in compute, which needs a target that it can store to.
        if frame.output.format() == wgpu::TextureFormat::Rgba8Unorm
            && frame.output.usage().contains(wgpu::TextureUsages::STORAGE_BINDING)
        {
            frame.dispatch(encoder, self.shader.compute(frame.gpu, &overrides), &own, frame.size());
        } else {
            let pipeline = self.shader.render(frame.gpu, RasterState::replacing(&output), &overrides);
            let mut pass = render_pass::begin(encoder, "post", [(&output, CLEAR)], None);
            frame.set_pipeline(&mut pass, pipeline, &own);
            pass.draw(0..4, 0..1);
        }
    }
}

impl PostPass {
    fn update_lut(&mut self, frame: &FrameContext) {
        if let Some(image) = &frame.scene.lut
            && !self.lut_image.as_ref().is_some_and(|last| Arc::ptr_eq(last, image))
        {
            self.lut = create_lut(frame.gpu, image.pixels.width(), &image.pixels);
            self.lut_image = Some(image.clone());
        }
    }
}

fn overrides(scene: &Scene, format: wgpu::TextureFormat) -> [(&'static str, f64); 8] {
    let settings = &scene.settings;
    let is_tone_mapped = scene.look != Look::Art && scene.debug.is_none();
    let tone_map = if is_tone_mapped { settings.tone_map } else { ToneMap::Clip };
    [
        ("EFFECTS", scene.effects.into()),
        ("FALSE_COLOR", scene.false_color.into()),
        ("WAVERS", (scene.effects && (settings.aberration != 0.0 || scene.environment.haze != 0.0)).into()),
        ("BLOOMS", scene.has_bloom().into()),
        ("HAS_LUT", (scene.effects && scene.lut.is_some()).into()),
        ("HAS_GRAIN", (scene.effects && settings.grain > 0.0).into()),
        ("TONE_MAP", (tone_map as u32).into()),
        ("TARGET_IS_SRGB", format.is_srgb().into()),
    ]
}

/// A 3D texture for a colour look-up table.
fn create_lut(gpu: &Gpu, side: u32, texels: &[u8]) -> wgpu::TextureView {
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
