//! Packs a sprite registry's pictures into the pages of one texture array, when they are first shown.

use crate::world::art::picture::{Glow, ticks};
use crate::world::art::sprite_registry::Revision;
use std::ops::Range;
use std::sync::{Arc, Weak};

use etagere::{AllocId, AtlasAllocator, size2};
use foldhash::HashMap;
use glam::UVec2;

use super::mip_chain::MipChain;
use crate::model::art::image::{Cutout, Image};
use crate::render::gpu::Gpu;
use crate::render::gpu::layouts::records::{AtlasSlot, pack_pair};
use crate::render::gpu::ray_table::RayTable;
use crate::world::art::picture::MAX_PICTURE_SIDE;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::budgets::Budgets;

/// The side of a page in texels. The largest picture fits, with its mip levels beside it.
const PAGE_SIDE: u32 = 2 * MAX_PICTURE_SIDE;
/// The initial number of pages. The GL backend would not make an array of one layer.
const FIRST_PAGES: u32 = 2;
/// The most pages, which take 1 GiB.
const MAX_PAGES: u32 = 64;

/// Identifies a cutout: its image's address, its corner, its size and its colour key.
type CutoutKey = (usize, [u32; 2], [u32; 2], Option<[u8; 3]>);

struct Packed {
    /// The source image. The weak reference also keeps the address in the key from being reused.
    image: Weak<Image>,
    page: usize,
    allocation: AllocId,
    slot: AtlasSlot,
}

struct ChangingSlot {
    picture: usize,
    /// The ticks between which the slot has the right frame.
    span: Range<i128>,
    glow: Option<Glow>,
}

/// The pictures on the GPU.
pub struct Atlas {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    /// Where the current frame of each picture is, by picture id.
    pub slots: RayTable<AtlasSlot>,
    pages: Vec<AtlasAllocator>,
    /// The memory that the pages may take, in MiB.
    pub budget: u32,
    packed: HashMap<CutoutKey, Packed>,
    /// The registry's revision that `written` is up to date with, if all its pictures found room.
    revision: Option<Revision>,
    /// The slots as the GPU has them.
    written: Vec<AtlasSlot>,
    /// The pictures that animate or glow, whose slots change with the time.
    changing: Vec<ChangingSlot>,
    /// Whether an image may have been dropped since places were last freed.
    may_have_unused: bool,
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Self {
        let (texture, view) = create_pages(gpu, FIRST_PAGES);
        Self {
            texture,
            view,
            slots: RayTable::new(gpu, "atlas slots"),
            pages: Vec::new(),
            budget: Budgets::DEFAULT.art_memory,
            packed: HashMap::default(),
            may_have_unused: false,
            revision: None,
            written: Vec::new(),
            changing: Vec::new(),
        }
    }

    /// Uploads the animation frames that show at `seconds`. Returns whether all of them found room.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        registry: &SpriteRegistry,
        seconds: f64,
        glow_levels: &[f32],
    ) -> bool {
        self.may_have_unused = true;
        if self.revision != Some(registry.revision) {
            self.written.clear();
            self.changing.clear();
        }
        let (mut changing, added) =
            (std::mem::take(&mut self.changing), self.written.len()..registry.pictures.len());
        self.written.resize(added.end, AtlasSlot::default());
        let mut fits = true;
        let mut first_changed = added.start;
        let now = ticks(seconds);
        let mut update = |own: &mut ChangingSlot| {
            let mut slot = self.written[own.picture];
            if !own.span.contains(&now) {
                let picture = &registry.pictures[own.picture];
                let (cutout, span) = picture.frame_and_span(seconds);
                let found = cutout.map_or(Some(AtlasSlot::default()), |cutout| self.slot(gpu, cutout));
                fits &= found.is_some();
                (slot, own.span) = (
                    AtlasSlot { surfaces: picture.surfaces.unwrap_or(0), ..found.unwrap_or_default() },
                    span,
                );
            }
            slot.surfaces =
                own.glow.map_or(slot.surfaces, |glow| (glow_levels[glow.schedule] * glow.strength).to_bits());
            if std::mem::replace(&mut self.written[own.picture], slot) != slot {
                first_changed = first_changed.min(own.picture);
            }
        };
        changing.iter_mut().for_each(&mut update);
        for index in added {
            let mut own =
                ChangingSlot { picture: index, span: now..now, glow: registry.pictures[index].glow };
            update(&mut own);
            changing.extend(registry.pictures[index].changes_with_time().then_some(own));
        }
        (self.changing, self.revision) = (changing, fits.then_some(registry.revision));
        let start = if self.slots.reserve(gpu, self.written.len()) { 0 } else { first_changed };
        self.slots.write(gpu, start, &self.written[start..]);
        fits
    }

    fn slot(&mut self, gpu: &Gpu, cutout: &Cutout) -> Option<AtlasSlot> {
        let key = (Arc::as_ptr(&cutout.image).addr(), cutout.corner, cutout.size, cutout.color_key);
        if let Some(packed) = self.packed.get(&key) {
            return Some(packed.slot);
        }
        self.free_unused();
        let mips = MipChain::new(cutout);
        let (page, allocation) = self.allocate(gpu, mips.size)?;
        let (x, y) = (allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32);
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: page as u32 },
                ..self.texture.as_image_copy()
            },
            mips.texels.as_flattened(),
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(4 * mips.size.x),
                rows_per_image: None,
            },
            wgpu::Extent3d { width: mips.size.x, height: mips.size.y, depth_or_array_layers: 1 },
        );
        let slot = AtlasSlot {
            corner: pack_pair([x, y]),
            size: pack_pair(cutout.size),
            page: page as u32,
            surfaces: 0,
        };
        self.packed.insert(
            key,
            Packed { image: Arc::downgrade(&cutout.image), page, allocation: allocation.id, slot },
        );
        Some(slot)
    }

    /// Frees the places of images that no longer exist, at most once in a frame. Only a frame that adds art needs that.
    fn free_unused(&mut self) {
        if !std::mem::take(&mut self.may_have_unused) {
            return;
        }

        self.packed.retain(|_, packed| {
            let is_alive = packed.image.strong_count() > 0;
            if !is_alive {
                self.pages[packed.page].deallocate(packed.allocation);
            }
            is_alive
        });
    }

    fn most_pages(&self) -> u32 {
        (self.budget / ((4 * PAGE_SIDE * PAGE_SIDE) >> 20)).clamp(1, MAX_PAGES)
    }

    fn allocate(&mut self, gpu: &Gpu, size: UVec2) -> Option<(usize, etagere::Allocation)> {
        let size = size2(size.x as i32, size.y as i32);
        let in_use = self
            .pages
            .iter_mut()
            .enumerate()
            .find_map(|(page, allocator)| Some((page, allocator.allocate(size)?)));
        let count = self.pages.len() as u32;
        if in_use.is_some() || count >= self.most_pages() {
            return in_use;
        }
        if count == self.texture.depth_or_array_layers() {
            tracing::debug!(pages = 2 * count, "growing the atlas");
            let (texture, view) = create_pages(gpu, (2 * count).min(self.most_pages()));
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_texture(
                self.texture.as_image_copy(),
                texture.as_image_copy(),
                self.texture.size(),
            );
            gpu.queue.submit([encoder.finish()]);
            self.texture = texture;
            self.view = view;
        }
        let mut page = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
        let allocation = page.allocate(size)?;
        self.pages.push(page);
        Some((count as usize, allocation))
    }
}

fn create_pages(gpu: &Gpu, count: u32) -> (wgpu::Texture, wgpu::TextureView) {
    let usage = gpu.read_usage() | wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::COPY_SRC;
    let texture =
        gpu.texture("atlas", UVec2::splat(PAGE_SIDE), count, wgpu::TextureFormat::Rgba8Unorm, usage);
    let view = texture.create_view(&Default::default());
    (texture, view)
}
