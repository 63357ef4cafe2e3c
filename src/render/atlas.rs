//! Packs a gallery's pictures into the pages of one texture, as they are first shown.

use foldhash::HashMap;
use std::sync::{Arc, Weak};

use etagere::{AllocId, AtlasAllocator, size2};
use glam::UVec2;

use super::gpu::Gpu;
use super::levels::Block;
use super::table::Table;
use crate::model::art::image::{Cutout, Image};
use crate::world::geometry::sprite_registry::{LARGEST_PICTURE, SpriteRegistry};

/// The largest picture fits, with its levels beside it.
const PAGE_SIDE: u32 = 2 * LARGEST_PICTURE;
/// With one layer, the GL backend would not make an array.
const FIRST_PAGES: u32 = 2;
/// A gibibyte of art.
const MOST_PAGES: u32 = 64;

/// What `slots` in `shaders/quad.wgsl` holds for a picture. With no size it draws nothing.
type Slot = [u32; 4];
/// An image's address, a rectangle of it and a colour key.
type CutoutKey = (usize, [u32; 2], [u32; 2], Option<[u8; 3]>);

struct Packed {
    /// It also keeps the address in the key from being used again.
    image: Weak<Image>,
    page: usize,
    allocation: AllocId,
    slot: Slot,
}

/// The pictures on the GPU.
pub struct Atlas {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    /// Where each picture of the gallery is, at the frame's time.
    pub slots: Table<Slot>,
    pages: Vec<AtlasAllocator>,
    packed: HashMap<CutoutKey, Packed>,
    /// What each picture of the last gallery showed.
    last: Vec<Option<(CutoutKey, Slot)>>,
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Self {
        let (texture, view) = create_pages(gpu, FIRST_PAGES);
        Self {
            texture,
            view,
            slots: Table::new(gpu, "atlas slots"),
            pages: Vec::new(),
            packed: HashMap::default(),
            last: Vec::new(),
        }
    }

    /// Uploads the frames that show at `seconds`. It says whether all of them found room.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        registry: &SpriteRegistry,
        seconds: f64,
        level_of: impl Fn(&str) -> f32,
    ) -> bool {
        self.packed.retain(|_, packed| {
            let is_alive = packed.image.strong_count() > 0;
            if !is_alive {
                self.pages[packed.page].deallocate(packed.allocation);
                self.last.clear();
            }
            is_alive
        });
        let (mut fits, mut levels) = (true, HashMap::default());
        let mut slots = Vec::with_capacity(registry.pictures.len());
        self.last.resize(registry.pictures.len(), None);
        for (index, picture) in registry.pictures.iter().enumerate() {
            let slot = picture
                .frame_at(seconds)
                .map_or(Some(Slot::default()), |cutout| self.slot_at(gpu, index, cutout));
            fits &= slot.is_some();
            let [corner, size, page, _] = slot.unwrap_or_default();
            let glow = picture.glow.as_ref().map(|(schedule, strength)| {
                *levels.entry(schedule).or_insert_with(|| level_of(schedule)) * strength
            });
            slots.push([corner, size, page, glow.map_or(picture.surfaces.unwrap_or(0), f32::to_bits)]);
        }
        self.slots.fill(gpu, &slots);
        fits
    }

    /// The slot for what the gallery's picture of some number shows. That seldom changes.
    fn slot_at(&mut self, gpu: &Gpu, index: usize, cutout: &Cutout) -> Option<Slot> {
        let key = (Arc::as_ptr(&cutout.image).addr(), cutout.corner, cutout.size, cutout.color_key);
        if self.last[index].is_none_or(|(last, _)| last != key) {
            self.last[index] = Some((key, self.slot(gpu, key, cutout)?));
        }
        self.last[index].map(|(_, slot)| slot)
    }

    fn slot(&mut self, gpu: &Gpu, key: CutoutKey, cutout: &Cutout) -> Option<Slot> {
        if let Some(packed) = self.packed.get(&key) {
            return Some(packed.slot);
        }
        let block = Block::of(cutout);
        let (page, allocation) = self.allocate(gpu, block.size)?;
        let (x, y) = (allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32);
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: page as u32 },
                ..self.texture.as_image_copy()
            },
            block.texels.as_flattened(),
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(4 * block.size.x),
                rows_per_image: None,
            },
            wgpu::Extent3d { width: block.size.x, height: block.size.y, depth_or_array_layers: 1 },
        );
        let slot = [x | y << 16, cutout.size[0] | cutout.size[1] << 16, page as u32, 0];
        self.packed.insert(
            key,
            Packed { image: Arc::downgrade(&cutout.image), page, allocation: allocation.id, slot },
        );
        Some(slot)
    }

    fn allocate(&mut self, gpu: &Gpu, size: UVec2) -> Option<(usize, etagere::Allocation)> {
        let size = size2(size.x as i32, size.y as i32);
        let in_use = self
            .pages
            .iter_mut()
            .enumerate()
            .find_map(|(page, allocator)| Some((page, allocator.allocate(size)?)));
        let count = self.pages.len() as u32;
        if in_use.is_some() || count == MOST_PAGES {
            return in_use;
        }
        if count == self.texture.depth_or_array_layers() {
            let (texture, view) = create_pages(gpu, 2 * count);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_texture(
                self.texture.as_image_copy(),
                texture.as_image_copy(),
                self.texture.size(),
            );
            gpu.queue.submit([encoder.finish()]);
            (self.texture, self.view) = (texture, view);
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
