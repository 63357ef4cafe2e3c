//! Draws an overlay's sprites, with one instanced call for each run that shares a texture.

use std::ops::Range;

use glam::{UVec2, Vec2};
use wgpu::BindingResource::{Sampler, TextureView};

use super::textures::Textures;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::device::{Gpu, texture_size};
use crate::render::gpu::layouts::sprites::{GpuOverlaySprite, OverlayView};
use crate::render::gpu::render_pass::{self, Load};
use crate::render::gpu::shader::{RasterState, Shader};
use crate::world::budgets::Budgets;
use crate::world::overlay::{OverlayList, OverlaySprite, OverlayTexture, SortKey};

/// Where an overlay is drawn.
pub struct Destination<'a> {
    pub texture: &'a wgpu::Texture,
    /// The top left of the part that is drawn into. `size` is that part's size.
    pub corner: UVec2,
    pub size: UVec2,
    /// The pixel of the overlay that is at `corner`.
    pub origin: UVec2,
    pub load: Load,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct OverlayStatistics {
    pub added: usize,
    pub drawn: usize,
    pub draws: usize,
    pub uploaded: u64,
    pub memory: u64,
}

pub struct OverlayRenderer {
    shader: Shader,
    sprites: DynamicBuffer,
    view: DynamicBuffer,
    bilinear: wgpu::Sampler,
    textures: Textures,
    order: Vec<(SortKey, u32)>,
    runs: Vec<(wgpu::TextureView, Range<u32>)>,
}

impl OverlayRenderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            shader: Shader::new("overlay/sprites"),
            sprites: DynamicBuffer::storage(gpu, "overlay sprites"),
            view: DynamicBuffer::new(gpu, "overlay view", wgpu::BufferUsages::UNIFORM),
            bilinear: gpu.bilinear_sampler(),
            textures: Textures::default(),
            order: Vec::new(),
            runs: Vec::new(),
        }
    }

    /// Culls, sorts and uploads the sprites for a picture of `size`. `source` finds a texture by its number. `backdrop` is
    /// drawn under them all. Budgets that overflow are added to `notes`.
    pub fn prepare<'a>(
        &mut self,
        gpu: &Gpu,
        (list, source): (&OverlayList, impl Fn(u32) -> Option<OverlayTexture<'a>>),
        (size, backdrop): (UVec2, Option<&wgpu::Texture>),
        budgets: &Budgets,
        notes: &mut Vec<String>,
    ) -> OverlayStatistics {
        list.cull_and_sort(size.as_vec2(), &mut self.order);
        let fitting =
            gpu.device.limits().max_storage_buffer_binding_size as usize / size_of::<GpuOverlaySprite>();
        // The first sprite in the buffer is the backdrop.
        let most = (budgets.overlay_sprites as usize).min(fitting - 1);
        if self.order.len() > most {
            self.order.truncate(most);
            notes.push(format!("only {most} of the overlay's sprites are drawn"));
        }
        let whole = whole_picture(backdrop.map_or(UVec2::ZERO, texture_size));
        let sprite = |place: usize| {
            place.checked_sub(1).map_or(&whole, |place| &list.sprites[self.order[place].1 as usize])
        };
        self.sprites.fill(gpu, (0..self.order.len() + 1).map(|place| GpuOverlaySprite::from(sprite(place))));

        self.textures.begin_frame();
        self.runs = Vec::from_iter(backdrop.map(|texture| (texture.create_view(&Default::default()), 0..1)));
        let (mut start, mut views) = (1, foldhash::HashMap::default());
        for run in self.order.chunk_by(|a, b| a.0.texture() == b.0.texture()) {
            let number = run[0].0.texture();
            let view = views.entry(number).or_insert_with(|| {
                self.textures
                    .view(gpu, &source(number)?, budgets.overlay_memory)
                    .map_err(|note| notes.push(note))
                    .ok()
            });
            self.runs.extend(view.clone().map(|view| (view, start..start + run.len() as u32)));
            start += run.len() as u32;
        }
        self.textures.end_frame();
        let own = &self.runs[usize::from(backdrop.is_some())..];
        OverlayStatistics {
            added: list.sprites.len(),
            drawn: own.iter().map(|(_, run)| run.len()).sum(),
            draws: own.len(),
            uploaded: self.textures.uploaded,
            memory: self.textures.bytes(),
        }
    }

    /// Draws what was last prepared.
    pub fn draw(&mut self, gpu: &Gpu, to: &Destination) {
        if self.runs.is_empty() && to.load == Load::Load {
            return;
        }
        self.view
            .fill(gpu, std::iter::once(OverlayView { corner: to.origin.as_vec2(), size: to.size.as_vec2() }));
        let target = to.texture.create_view(&Default::default());
        let pipeline = self.shader.render(
            gpu,
            RasterState::blended_over(&target),
            &[("TARGET_IS_SRGB", to.texture.format().is_srgb().into())],
        );
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = render_pass::begin(&mut encoder, "overlay", [(&target, to.load)], None);
        render_pass::confine(&mut pass, to.corner, to.size);
        pass.set_pipeline(&pipeline.raw);
        #[allow(clippy::mutable_key_type, reason = "a view is hashed by its identity, which never changes")]
        let mut groups = foldhash::HashMap::default();
        for (view, run) in &self.runs {
            let group = groups.entry(view).or_insert_with(|| {
                pipeline.bind_group(gpu, |name| match name {
                    "sprites" => self.sprites.binding(),
                    "view" => self.view.binding(),
                    "image" => TextureView(view),
                    _ => Sampler(&self.bilinear),
                })
            });
            pass.set_bind_group(0, group.as_ref(), &[]);
            pass.draw(0..4, run.clone());
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}

fn whole_picture(size: UVec2) -> OverlaySprite {
    OverlaySprite {
        corner: Vec2::ZERO,
        across: size.as_vec2() * Vec2::X,
        down: size.as_vec2() * Vec2::Y,
        source: [0, 0, size.x as u16, size.y as u16],
        color: [255; 4],
        is_additive: false,
        is_smooth: false,
    }
}
