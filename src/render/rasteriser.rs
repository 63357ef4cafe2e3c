//! Chooses how a frame's quads and sprites are rasterised.

use crate::render::gpu::Gpu;

/// The two give one picture, but for the rounding of a few pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rasteriser {
    /// The driver's own, after the CPU has culled each quad.
    Hardware,
    /// Compute shaders, which cull the quads and draw them tile by tile. They draw only the lit look.
    Tiled,
}

impl Rasteriser {
    /// A discrete GPU has compute power to spare, and one from a data centre has almost no raster hardware. An integrated GPU and a
    /// software driver are better at rasterising than at running workgroups.
    pub fn for_device(gpu: &Gpu) -> Self {
        if gpu.device.adapter_info().device_type == wgpu::DeviceType::DiscreteGpu {
            Self::Tiled
        } else {
            Self::Hardware
        }
    }
}
