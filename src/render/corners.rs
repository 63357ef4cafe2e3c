//! Draws quads whose vertex shader finds its own: the instance index plus a quarter of the vertex index.
//!
//! Each has four vertices, and unlike instances they fill the lanes of any driver.

use std::ops::Range;

use wgpu::util::DeviceExt;

use super::gpu::Gpu;

/// The most quads in one call.
const MOST: u32 = 8192;
const TRIANGLES: [u16; 6] = [0, 1, 2, 2, 1, 3];

/// The index buffer that all such quads share.
pub struct Corners(wgpu::Buffer);

impl Corners {
    pub fn new(gpu: &Gpu) -> Self {
        let indices: Vec<u16> =
            (0..MOST as u16).flat_map(|quad| TRIANGLES.map(|corner| 4 * quad + corner)).collect();
        Self(gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("corners"),
            contents: bytemuck::cast_slice(&indices),
            usage: wgpu::BufferUsages::INDEX,
        }))
    }

    /// How many calls some quads take.
    pub fn calls(quads: &Range<u32>) -> usize {
        quads.len().div_ceil(MOST as usize)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, quads: Range<u32>) {
        pass.set_index_buffer(self.0.slice(..), wgpu::IndexFormat::Uint16);
        for first in quads.clone().step_by(MOST as usize) {
            pass.draw_indexed(0..(quads.end - first).min(MOST) * TRIANGLES.len() as u32, 0, first..first + 1);
        }
    }
}
