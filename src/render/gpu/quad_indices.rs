//! Draws quads without a vertex buffer. The vertex shader finds its quad as the instance index plus a quarter of the
//! vertex index.
//!
//! Indexed quads fill the SIMD lanes of any driver, which instances of four vertices do not.

use std::ops::Range;

use wgpu::util::DeviceExt;

use super::device::Gpu;

/// The most quads in one draw call.
const QUADS_PER_CALL: u32 = 8192;
const TRIANGLES: [u16; 6] = [0, 1, 2, 2, 1, 3];

/// The index buffer that all quads share.
pub struct QuadIndices(wgpu::Buffer);

impl QuadIndices {
    pub fn new(gpu: &Gpu) -> Self {
        let indices: Vec<u16> =
            (0..QUADS_PER_CALL as u16).flat_map(|quad| TRIANGLES.map(|corner| 4 * quad + corner)).collect();
        Self(gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("quad indices"),
            contents: bytemuck::cast_slice(&indices),
            usage: wgpu::BufferUsages::INDEX,
        }))
    }

    /// The number of draw calls that `quads` take.
    pub fn calls(quads: &Range<u32>) -> usize {
        quads.len().div_ceil(QUADS_PER_CALL as usize)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, quads: Range<u32>) {
        pass.set_index_buffer(self.0.slice(..), wgpu::IndexFormat::Uint16);
        for first in quads.clone().step_by(QUADS_PER_CALL as usize) {
            pass.draw_indexed(
                0..(quads.end - first).min(QUADS_PER_CALL) * TRIANGLES.len() as u32,
                0,
                first..first + 1,
            );
        }
    }
}
