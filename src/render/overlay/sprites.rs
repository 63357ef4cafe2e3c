//! Draws an overlay's sprites, in batches that share a texture and a blend.

use crate::render::gpu::Encoder;
use std::ops::Range;

use glam::{UVec2, Vec2};
use wgpu::BindingResource::{Sampler, TextureView};

use super::textures::Textures;
use super::tiled::{self, TiledBlender};
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::device::{Gpu, texture_size};
use crate::render::gpu::layouts::sprites::{GpuOverlaySprite, OverlayView};
use crate::render::gpu::quad_indices::QuadIndices;
use crate::render::gpu::render_pass::{self, Load};
use crate::render::gpu::shader::{RasterState, Shader};
use crate::world::budgets::Budgets;
use crate::world::overlay::SpriteRun;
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
    indices: QuadIndices,
    tiled: TiledBlender,
    batches: Vec<Batch>,
}

/// Sprites that are next to each other in drawing order, and share a texture and a blend.
struct Batch {
    image: wgpu::TextureView,
    sprites: Range<u32>,
}

impl OverlayRenderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            shader: Shader::new("overlay/sprites"),
            sprites: DynamicBuffer::storage(gpu, "overlay sprites"),
            view: DynamicBuffer::new(gpu, "overlay view", wgpu::BufferUsages::UNIFORM),
            bilinear: gpu.bilinear_sampler(),
            textures: Textures::default(),
            indices: QuadIndices::new(gpu),
            tiled: TiledBlender::new(gpu),
            batches: Vec::new(),
        }
    }

    /// Culls and uploads the sorted sprites for a picture of `size`. `source` finds a texture by its number. `backdrop` is
    /// drawn under them all. Budgets that overflow are added to `notes`.
    pub fn prepare<'a>(
        &mut self,
        gpu: &Gpu,
        (list, source): (&OverlayList, impl Fn(u32) -> Option<OverlayTexture<'a>>),
        (size, backdrop): (UVec2, Option<&wgpu::Texture>),
        budgets: &Budgets,
        notes: &mut Vec<String>,
    ) -> OverlayStatistics {
        let fitting =
            gpu.device.limits().max_storage_buffer_binding_size as usize / size_of::<GpuOverlaySprite>();
        let most = (budgets.overlay_sprites as usize).min(fitting - 1);
        let (ranges, all_fit) =
            self.upload(gpu, list, (size.as_vec2(), backdrop.map_or(UVec2::ZERO, texture_size)), most);
        if !all_fit {
            notes.push(format!("only {most} of the overlay's sprites are drawn"));
        }
        self.textures.begin_frame();
        let mut views = foldhash::HashMap::default();
        let batches = ranges.into_iter().filter_map(|(key, sprites)| {
            let image = views.entry(key.texture()).or_insert_with(|| {
                self.textures
                    .view(gpu, &source(key.texture())?, budgets.overlay_memory)
                    .map_err(|note| notes.push(note))
                    .ok()
            });
            Some(Batch { image: image.clone()?, sprites })
        });
        let backdrop =
            backdrop.map(|texture| Batch { image: texture.create_view(&Default::default()), sprites: 0..1 });
        let first = usize::from(backdrop.is_some());
        self.batches = backdrop.into_iter().chain(batches).collect();
        self.textures.end_frame();
        OverlayStatistics {
            added: list.len(),
            drawn: self.batches[first..].iter().map(|batch| batch.sprites.len()).sum(),
            draws: self.batches.len() - first,
            uploaded: self.textures.uploaded,
            memory: self.textures.bytes() + self.tiled.bytes(),
        }
    }

    /// Uploads the backdrop's sprite, and then up to `most` of those that show. Returns each batch, and whether all fitted.
    fn upload(
        &mut self,
        gpu: &Gpu,
        list: &OverlayList,
        (size, backdrop): (Vec2, UVec2),
        most: usize,
    ) -> (Vec<(SortKey, Range<u32>)>, bool) {
        let mut ranges = Vec::new();
        let mut all_fit = true;
        let state = |run: &SpriteRun| (run.key.texture(), run.key.is_additive());
        self.sprites.fill_with(gpu, list.len().min(most) + 1, |writer| {
            writer.push(GpuOverlaySprite::from(&whole_picture(backdrop)));
            for runs in list.runs().chunk_by(|a, b| state(a) == state(b)) {
                let start = writer.count;
                for run in runs {
                    for sprite in list.sprites(run).iter().filter(|sprite| sprite.shows_in(size)) {
                        if writer.count as usize > most {
                            all_fit = false;
                            break;
                        }
                        writer.push(sprite.into());
                    }
                }
                ranges.extend((writer.count > start).then(|| (runs[0].key, start..writer.count)));
            }
        });
        (ranges, all_fit)
    }

    /// Draws what was last prepared.
    pub fn draw(&mut self, gpu: &Gpu, to: &Destination) {
        if self.batches.is_empty() && to.load == Load::Load {
            return;
        }
        self.view
            .fill(gpu, std::iter::once(OverlayView { corner: to.origin.as_vec2(), size: to.size.as_vec2() }));
        let target = to.texture.create_view(&Default::default());
        let overrides = [("TARGET_IS_SRGB", to.texture.format().is_srgb().into())];
        let state = RasterState {
            topology: wgpu::PrimitiveTopology::TriangleList,
            ..RasterState::blended_over(&target)
        };
        let pipeline = self.shader.render(gpu, state, &overrides);
        let shared = |name: &str| match name {
            "sprites" => self.sprites.binding(),
            "view" => self.view.binding(),
            _ => Sampler(&self.bilinear),
        };
        let mut encoder = Encoder::new(gpu);
        let mut load = to.load;
        let is_crowd = |batch: &Batch| tiled::is_crowd(gpu, batch.sprites.len(), to.size);
        let mut groups = self.batches.chunk_by(|a, b| !is_crowd(a) && !is_crowd(b));
        // With nothing to draw, one pass still clears the target.
        for batches in [groups.next().unwrap_or_default()].into_iter().chain(groups) {
            let crowd = batches.first().filter(|batch| is_crowd(batch));
            if let Some(batch) = crowd {
                let find =
                    |name: &str| if name == "image" { TextureView(&batch.image) } else { shared(name) };
                self.tiled.blend(gpu, &mut encoder, (batch.sprites.clone(), to.size), &overrides, find);
            }
            let mut pass = render_pass::begin(
                &mut encoder,
                "overlay",
                [(&target, std::mem::replace(&mut load, Load::Load))],
                None,
            );
            render_pass::confine(&mut pass, to.corner, to.size);
            if crowd.is_some() {
                self.tiled.draw(gpu, &mut pass, &target, to.corner);
                continue;
            }
            pass.set_pipeline(&pipeline.raw);
            #[allow(
                clippy::mutable_key_type,
                reason = "a view is hashed by its identity, which never changes"
            )]
            let mut groups = foldhash::HashMap::default();
            for batch in batches {
                let group = groups.entry(&batch.image).or_insert_with(|| {
                    pipeline.bind_group(gpu, |name| {
                        if name == "image" { TextureView(&batch.image) } else { shared(name) }
                    })
                });
                pass.set_bind_group(0, group.as_ref(), &[]);
                self.indices.draw(&mut pass, batch.sprites.clone());
            }
        }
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
