//! A list of records that shaders read from a texture.
//!
//! Lavapipe reads a storage buffer lane by lane, and is quicker with a storage texture.

use std::sync::Arc;

use bytemuck::Pod;
use glam::UVec2;

use super::gpu::Gpu;
use crate::world::lighting::bins::Lists;

const TEXEL_BYTES: u32 = 16;

/// A table that grows to hold whatever it is given. A record is one word, or else whole texels of four.
pub struct Table<T> {
    label: &'static str,
    view: wgpu::TextureView,
    /// The pieces that it was last given, each with its first record's place.
    held: Vec<(u32, Arc<Vec<T>>)>,
}

impl<T: Pod> Table<T> {
    const IS_OF_WORDS: bool = size_of::<T>() == 4;
    /// `word_at` and `record_at` in `shaders/common.wgsl` know it.
    pub const ROW: usize = if Self::IS_OF_WORDS { Lists::ROW as usize } else { 512 };
    const TEXELS: u32 = (size_of::<T>() as u32).div_ceil(TEXEL_BYTES);

    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        const { assert!(Self::IS_OF_WORDS || size_of::<T>().is_multiple_of(TEXEL_BYTES as usize)) };
        Self { label, view: Self::create(gpu, label, 1), held: Vec::new() }
    }

    pub fn fill(&mut self, gpu: &Gpu, records: &[T]) {
        self.reserve(gpu, records.len());
        self.write(gpu, 0, records);
    }

    /// Takes pieces that each start a row, and sends those that it does not have in that place.
    pub fn hold(&mut self, gpu: &Gpu, pieces: &[(u32, Arc<Vec<T>>)]) {
        self.reserve(gpu, pieces.last().map_or(0, |(start, piece)| *start as usize + piece.len()));
        for (start, piece) in pieces {
            if !self.held.iter().any(|(place, held)| place == start && Arc::ptr_eq(held, piece)) {
                self.write(gpu, *start as usize, piece);
            }
        }
        self.held = pieces.to_vec();
    }

    fn write(&self, gpu: &Gpu, start: usize, records: &[T]) {
        let (whole, rest) = records.split_at(records.len() / Self::ROW * Self::ROW);
        for (first, part) in
            [(0, whole), (whole.len(), rest)].into_iter().filter(|(_, part)| !part.is_empty())
        {
            let origin = wgpu::Origin3d { x: 0, y: ((start + first) / Self::ROW) as u32, z: 0 };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.view.texture().as_image_copy() },
                bytemuck::cast_slice(part),
                Self::LAYOUT,
                Self::extent(part.len()),
            );
        }
    }

    /// Makes room for some records. What it held may be lost.
    pub fn reserve(&mut self, gpu: &Gpu, count: usize) {
        let rows = count.div_ceil(Self::ROW) as u32;
        if rows > self.view.texture().height() {
            self.view = Self::create(gpu, self.label, rows.next_power_of_two());
            self.held.clear();
        }
    }

    /// Takes its first records from a buffer that is whole rows long.
    pub fn copy_from(&self, encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer, count: usize) {
        encoder.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer, layout: Self::LAYOUT },
            self.view.texture().as_image_copy(),
            Self::extent(count),
        );
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(&self.view)
    }

    pub fn bytes(&self) -> u64 {
        super::statistics::bytes_of(self.view.texture())
    }

    const LAYOUT: wgpu::TexelCopyBufferLayout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some((Self::ROW * size_of::<T>()) as u32),
        rows_per_image: None,
    };

    fn extent(count: usize) -> wgpu::Extent3d {
        wgpu::Extent3d {
            width: count.min(Self::ROW) as u32 * Self::TEXELS,
            height: count.div_ceil(Self::ROW) as u32,
            depth_or_array_layers: 1,
        }
    }

    fn create(gpu: &Gpu, label: &str, rows: u32) -> wgpu::TextureView {
        let format =
            if Self::IS_OF_WORDS { wgpu::TextureFormat::R32Uint } else { wgpu::TextureFormat::Rgba32Uint };
        let usage = gpu.read_usage() | wgpu::TextureUsages::COPY_DST;
        gpu.texture(label, UVec2::new(Self::ROW as u32 * Self::TEXELS, rows), 1, format, usage)
            .create_view(&Default::default())
    }
}
