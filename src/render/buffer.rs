//! A buffer that is filled afresh for each frame.

use bytemuck::Pod;

use super::gpu::Gpu;

/// No binding may be empty, or smaller than one element of its array.
const SMALLEST_BYTES: u64 = 1024;

/// A buffer that grows to hold whatever it is given.
pub struct FrameBuffer {
    label: &'static str,
    pub buffer: wgpu::Buffer,
}

impl FrameBuffer {
    pub fn new(gpu: &Gpu, label: &'static str, usage: wgpu::BufferUsages) -> Self {
        Self { label, buffer: create(gpu, label, usage | wgpu::BufferUsages::COPY_DST, SMALLEST_BYTES) }
    }

    pub fn storage(gpu: &Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, wgpu::BufferUsages::STORAGE)
    }

    pub fn fill<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        self.reserve(gpu, bytes.len() as u64);
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
    }

    /// Makes room for some bytes. What it held may be lost.
    pub fn reserve(&mut self, gpu: &Gpu, bytes: u64) {
        if bytes > self.buffer.size() {
            self.buffer = create(gpu, self.label, self.buffer.usage(), bytes.next_power_of_two());
        }
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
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
