//! A GPU buffer that is refilled for each frame.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;

use super::device::Gpu;

/// The initial size. A binding may not be empty, or smaller than one element of its array.
const MIN_BYTES: u64 = 1024;

/// A buffer that grows to hold whatever it is given.
pub struct DynamicBuffer {
    label: &'static str,
    pub buffer: wgpu::Buffer,
}

impl DynamicBuffer {
    pub fn new(gpu: &Gpu, label: &'static str, usage: wgpu::BufferUsages) -> Self {
        Self { label, buffer: create(gpu, label, usage | wgpu::BufferUsages::COPY_DST, MIN_BYTES) }
    }

    pub fn storage(gpu: &Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, wgpu::BufferUsages::STORAGE)
    }

    /// Uploads `items`. They go straight into wgpu's staging memory, so converting them on the way costs no copy.
    pub fn fill<T: Pod>(&mut self, gpu: &Gpu, items: impl ExactSizeIterator<Item = T>) {
        self.fill_with(gpu, items.len(), |writer| items.for_each(|item| writer.push(item)));
    }

    /// Uploads what `write` pushes, which is at most `most` items.
    pub fn fill_with<T: Pod>(&mut self, gpu: &Gpu, most: usize, write: impl FnOnce(&mut BufferWriter<T>)) {
        self.reserve(gpu, (most * size_of::<T>()) as u64);
        self.write_with(gpu, 0..most, write);
    }

    /// Replaces a range of items with what `write` pushes. The room must have been reserved.
    pub fn write_with<T: Pod>(
        &self,
        gpu: &Gpu,
        items: Range<usize>,
        write: impl FnOnce(&mut BufferWriter<T>),
    ) {
        let [start, bytes] = [items.start, items.len()].map(|count| (count * size_of::<T>()) as u64);
        let staging = wgpu::BufferSize::new(bytes)
            .and_then(|size| gpu.queue.write_buffer_with(&self.buffer, start, size));
        if let Some(mut staging) = staging {
            write(&mut BufferWriter { bytes: staging.slice(..), count: 0, item: PhantomData });
        }
    }

    /// Makes room for `bytes`. Returns `true` if the buffer had to grow, which loses its contents.
    pub fn reserve(&mut self, gpu: &Gpu, bytes: u64) -> bool {
        let grows = bytes > self.buffer.size();
        if grows {
            self.buffer = create(gpu, self.label, self.buffer.usage(), bytes.next_power_of_two());
        }
        grows
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
    }
}

/// Appends items to staging memory.
pub struct BufferWriter<'a, T> {
    bytes: wgpu::WriteOnly<'a, [u8]>,
    pub count: u32,
    item: PhantomData<T>,
}

impl<T: Pod> BufferWriter<'_, T> {
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        let start = self.count as usize * size_of::<T>();
        self.bytes.slice(start..start + size_of::<T>()).copy_from_slice(bytemuck::bytes_of(&item));
        self.count += 1;
    }
}

fn create(gpu: &Gpu, label: &str, usage: wgpu::BufferUsages, size: u64) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}
