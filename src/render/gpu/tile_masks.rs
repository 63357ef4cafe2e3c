//! Rasterises in compute shaders, through `shaders/tiled/masks.wgsl`: one entry point sorts items into the picture's tiles, and
//! another draws each tile's items in their order.

use super::Encoder;
use std::ops::Range;

use glam::UVec2;
use wgpu::BindingResource;
use wgpu::util::DeviceExt;

use super::Gpu;
use super::bind_group_cache::BindGroupCache;
use super::buffer::DynamicBuffer;
use super::layouts::constants::{TILE_SIDE, TILE_THREADS};
use super::layouts::tiled::Tiling;
use super::shader::{Overrides, Shader};

/// The most items that are drawn at once. Their masks in the largest picture fit wgpu's default limit for a buffer.
pub const MAX_TILED_ITEMS: usize = 1 << 19;

/// The entry points of a tiled shader, in the order in which they run.
pub const ENTRY_POINTS: [&str; 2] = ["bin", "draw"];

pub struct TileMasks {
    /// For each column of tiles and then each row, one bit for each item that touches it.
    masks: DynamicBuffer,
    /// What `bin` works out about each item, for `draw`. Shaders call it `placed`.
    placed: DynamicBuffer,
    item_bytes: usize,
    tiling: Option<(Tiling, wgpu::Buffer)>,
}

impl TileMasks {
    /// `T` is what the shader keeps for each item.
    pub fn new<T>(gpu: &Gpu) -> Self {
        Self {
            masks: DynamicBuffer::storage(gpu, "tile masks"),
            placed: DynamicBuffer::storage(gpu, "placed items"),
            item_bytes: size_of::<T>(),
            tiling: None,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.masks.buffer.size() + self.placed.buffer.size()
    }

    /// Starts with empty masks, for `items` in a picture of `size`. Returns the numbers of its columns and rows of tiles.
    pub fn clear(&mut self, gpu: &Gpu, encoder: &mut Encoder, items: Range<u32>, size: UVec2) -> UVec2 {
        let tiles = size.map(|side| side.div_ceil(TILE_SIDE));
        let count = items.len() as u32;
        let mask_bytes = u64::from(tiles.element_sum() * count.div_ceil(u32::BITS)) * size_of::<u32>() as u64;
        self.masks.reserve(gpu, mask_bytes);
        self.placed.reserve(gpu, (items.len() * self.item_bytes) as u64);
        // A caller may draw twice before it submits, so a buffer is never written again.
        let tiling = Tiling { size, first: items.start, count, columns: tiles.x, padding: 0 };
        self.tiling.take_if(|(last, _)| *last != tiling);
        self.tiling.get_or_insert_with(|| {
            let descriptor = wgpu::util::BufferInitDescriptor {
                label: Some("tiling"),
                contents: bytemuck::bytes_of(&tiling),
                usage: wgpu::BufferUsages::UNIFORM,
            };
            (tiling, gpu.device.create_buffer_init(&descriptor))
        });
        encoder.raw().clear_buffer(&self.masks.buffer, 0, Some(mask_bytes));
        tiles
    }

    /// The resource that `shaders/tiled/masks.wgsl`, or a shader that imports it, declares under `name`.
    pub fn binding(&self, name: &str) -> Option<BindingResource<'_>> {
        match name {
            "tiling" => self.tiling.as_ref().map(|(_, buffer)| buffer.as_entire_binding()),
            "masks" | "masks_out" => Some(self.masks.binding()),
            "placed" | "placed_out" => Some(self.placed.binding()),
            _ => None,
        }
    }

    /// Runs a shader's `bin` for each of `items`, and its `draw` for each pixel of a picture. `find` gives the shader's other resources.
    pub fn draw<'a>(
        &mut self,
        (gpu, bind_groups): (&Gpu, &BindGroupCache),
        encoder: &mut Encoder,
        (shader, overrides): (&mut Shader, Overrides),
        (items, size): (Range<u32>, UVec2),
        find: impl Fn(&str) -> BindingResource<'a>,
    ) {
        let binning = UVec2::new((items.len() as u32).div_ceil(TILE_THREADS), 1);
        let tiles = self.clear(gpu, encoder, items, size);
        for (pipeline, workgroups) in
            shader.entry_points(gpu, ENTRY_POINTS, overrides).into_iter().zip([binning, tiles])
        {
            let group =
                bind_groups.get(gpu, pipeline, |name| self.binding(name).unwrap_or_else(|| find(name)));
            encoder.dispatch(&pipeline.raw, group.as_ref(), workgroups);
        }
    }
}
