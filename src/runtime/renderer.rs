//! Drawing a level, into a game's texture or into memory.

use glam::UVec2;

use super::camera::Camera;
use super::error::Error;
use super::level::Level;
use crate::render::gpu::Gpu;
use crate::render::{capture, renderer};

/// Draws levels.
pub struct Renderer {
    inner: renderer::Renderer,
    warnings: Vec<String>,
}

/// A frame in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Four bytes a px, row by row from the top: sRGB with straight alpha.
    pub rgba: Vec<u8>,
}

impl Renderer {
    /// A renderer on a game's own device, which needs wgpu's default limits and no optional feature.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            inner: renderer::Renderer::new(Gpu { device: device.clone(), queue: queue.clone() }),
            warnings: Vec::new(),
        }
    }

    /// A renderer on a device of its own, which needs no display.
    pub fn headless() -> Result<Self, Error> {
        let gpu = Gpu::headless().map_err(Error::new)?;
        Ok(Self::new(&gpu.device, &gpu.queue))
    }

    /// Fills a 2D colour texture that has one level and the usage `RENDER_ATTACHMENT`.
    ///
    /// The texture ends up with sRGB bytes, whether or not its format is an sRGB one.
    pub fn draw(&mut self, level: &mut Level, camera: &Camera, target: &wgpu::Texture) {
        let projection = camera.projection(UVec2::new(target.width(), target.height()));
        self.warnings = level.shoot(projection, |subject, shot| self.inner.draw(subject, shot, target).notes);
    }

    /// Draws a picture of this width and height into memory. It may be larger than any texture.
    pub fn capture(&mut self, level: &mut Level, camera: &Camera, size: [u32; 2]) -> Result<Picture, Error> {
        let captured = level.shoot(camera.projection(size.into()), |subject, shot| {
            capture::capture(&mut self.inner, subject, shot)
        });
        let (image, warnings) = captured.map_err(Error::new)?;
        self.warnings = warnings;
        Ok(Picture { width: image.width(), height: image.height(), rgba: image.into_raw() })
    }

    /// What the last frame thinned or left out, because a budget overflowed.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
