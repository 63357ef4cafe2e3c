//! Reads textures and buffers back from the GPU.

use glam::UVec2;

use super::device::{Gpu, GpuError};

/// A texture, and the buffer that its texels come back through.
pub struct Readback {
    pub texture: wgpu::Texture,
    buffer: wgpu::Buffer,
    /// The bytes in one row of the texture. `stride` is the padded length of a row in the buffer.
    row: u32,
    stride: u32,
}

impl Readback {
    pub fn new(gpu: &Gpu, texture: wgpu::Texture) -> Self {
        let row = texture.format().block_copy_size(None).unwrap_or(4) * texture.width();
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        Self {
            buffer: create_buffer(gpu, u64::from(stride) * u64::from(texture.height())),
            texture,
            row,
            stride,
        }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.texture.width(), self.texture.height())
    }

    /// Waits for the GPU, and calls `take` with the index and the bytes of each row.
    pub fn rows(&self, gpu: &Gpu, mut take: impl FnMut(u32, &[u8])) -> Result<(), GpuError> {
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(self.stride), rows_per_image: None };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout },
            self.texture.size(),
        );
        submit_and_read(gpu, encoder, &self.buffer, |bytes| {
            (0..)
                .zip(bytes.chunks_exact(self.stride as usize))
                .for_each(|(y, row)| take(y, &row[..self.row as usize]))
        })
    }
}

/// Creates a buffer that the GPU can copy into and the CPU can read.
pub fn create_buffer(gpu: &Gpu, size: u64) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("readback"),
        size,
        usage,
        mapped_at_creation: false,
    })
}

/// Submits the commands that fill a buffer, waits for them, and reads it.
pub fn submit_and_read<T>(
    gpu: &Gpu,
    encoder: wgpu::CommandEncoder,
    buffer: &wgpu::Buffer,
    read: impl FnOnce(&[u8]) -> T,
) -> Result<T, GpuError> {
    let failed = |error: &dyn std::fmt::Display| GpuError::Readback(error.to_string());
    gpu.queue.submit([encoder.finish()]);
    let (mapped, wait) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(mapped.send(result)));
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
    wait.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
    let bytes = read(&buffer.get_mapped_range(..).map_err(|error| failed(&error))?);
    buffer.unmap();
    Ok(bytes)
}
