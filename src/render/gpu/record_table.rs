//! An array of records that shaders read from a texture, through `shaders/common/tables.wgsl`.
//!
//! A texture stands in for a storage buffer because lavapipe reads a storage buffer one lane at a time.

use std::ops::Range;

use bytemuck::Pod;
use glam::UVec2;

use super::device::{Gpu, texture_bytes};
use super::layouts::constants::{RECORDS_PER_ROW, WORDS_PER_ROW};
use super::layouts::declare::TEXEL_BYTES;

/// A table that grows to hold whatever it is given. A record is one word, or else whole texels of four words.
pub struct RecordTable<T> {
    label: &'static str,
    view: wgpu::TextureView,
    /// The records of the last [`Self::fill_from`].
    filled: Vec<T>,
}

impl<T: Pod> RecordTable<T> {
    const HOLDS_WORDS: bool = size_of::<T>() == size_of::<u32>();
    /// Records in one row of the texture.
    pub const ROW: usize = if Self::HOLDS_WORDS { WORDS_PER_ROW } else { RECORDS_PER_ROW } as usize;
    const TEXELS_PER_RECORD: u32 = size_of::<T>().div_ceil(TEXEL_BYTES) as u32;
    const LAYOUT: wgpu::TexelCopyBufferLayout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some((Self::ROW * size_of::<T>()) as u32),
        rows_per_image: None,
    };

    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        const { assert!(Self::HOLDS_WORDS || size_of::<T>().is_multiple_of(TEXEL_BYTES)) };
        Self { label, view: Self::create(gpu, label, 1), filled: Vec::new() }
    }

    pub fn fill(&mut self, gpu: &Gpu, records: &[T]) {
        self.reserve(gpu, records.len());
        self.write(gpu, 0, records);
    }

    /// Fills the table with the GPU's form of `items`, unless it has them already. Nothing else may write to such a table.
    pub fn fill_from<S>(&mut self, gpu: &Gpu, items: &[S])
    where
        T: for<'a> From<&'a S>,
    {
        let records = Vec::from_iter(items.iter().map(T::from));
        if bytemuck::cast_slice::<T, u8>(&records) != bytemuck::cast_slice::<T, u8>(&self.filled) {
            self.fill(gpu, &records);
            self.filled = records;
        }
    }

    /// Writes records from index `start` on. The room must have been reserved.
    pub fn write(&self, gpu: &Gpu, mut start: usize, records: &[T]) {
        // A copy must be a rectangle: the rest of the first row, then whole rows, then the start of the last row.
        let (head, rest) = records.split_at(records.len().min(start.next_multiple_of(Self::ROW) - start));
        let (rows, tail) = rest.split_at(rest.len() / Self::ROW * Self::ROW);
        for part in [head, rows, tail].into_iter().filter(|part| !part.is_empty()) {
            let origin = wgpu::Origin3d {
                x: (start % Self::ROW) as u32 * Self::TEXELS_PER_RECORD,
                y: (start / Self::ROW) as u32,
                z: 0,
            };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.view.texture().as_image_copy() },
                bytemuck::cast_slice(part),
                Self::LAYOUT,
                Self::extent(part.len()),
            );
            start += part.len();
        }
    }

    /// Makes room for `count` records. Returns `true` if the table had to grow, which loses its contents.
    pub fn reserve(&mut self, gpu: &Gpu, count: usize) -> bool {
        let rows = count.div_ceil(Self::ROW) as u32;
        let grows = rows > self.view.texture().height();
        if grows {
            self.view = Self::create(gpu, self.label, rows.next_power_of_two());
        }
        grows
    }

    /// Copies some rows from the same place in a buffer.
    pub fn copy_rows(&self, encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer, rows: Range<usize>) {
        let offset = (rows.start * Self::ROW * size_of::<T>()) as u64;
        let origin = wgpu::Origin3d { y: rows.start as u32, ..wgpu::Origin3d::ZERO };
        encoder.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo {
                buffer,
                layout: wgpu::TexelCopyBufferLayout { offset, ..Self::LAYOUT },
            },
            wgpu::TexelCopyTextureInfo { origin, ..self.view.texture().as_image_copy() },
            Self::extent(rows.len() * Self::ROW),
        );
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(&self.view)
    }

    pub fn bytes(&self) -> u64 {
        texture_bytes(self.view.texture())
    }

    fn extent(count: usize) -> wgpu::Extent3d {
        wgpu::Extent3d {
            width: count.min(Self::ROW) as u32 * Self::TEXELS_PER_RECORD,
            height: count.div_ceil(Self::ROW) as u32,
            depth_or_array_layers: 1,
        }
    }

    fn create(gpu: &Gpu, label: &str, rows: u32) -> wgpu::TextureView {
        let format =
            if Self::HOLDS_WORDS { wgpu::TextureFormat::R32Uint } else { wgpu::TextureFormat::Rgba32Uint };
        let usage = gpu.read_usage() | wgpu::TextureUsages::COPY_DST;
        let size = UVec2::new(Self::ROW as u32 * Self::TEXELS_PER_RECORD, rows);
        gpu.texture(label, size, 1, format, usage).create_view(&Default::default())
    }
}
