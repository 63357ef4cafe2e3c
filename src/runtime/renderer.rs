//! Drawing a level, into a game's texture or into memory.

use glam::UVec2;

use super::camera::Camera;
use super::error::Error;
use super::level::Level;
use crate::render::gpu::Gpu;
use crate::render::renderer;
use crate::world::scene::{DebugView, Options, ViewParams};
use crate::world::view::camera::Orbit;

/// Draws levels.
pub struct Renderer {
    inner: renderer::Renderer,
    warnings: Vec<String>,
}

/// A frame in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// Four bytes for each pixel, row by row from the top: sRGB with straight alpha.
    pub rgba: Vec<u8>,
}

/// Where in the scene each pixel of a frame is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Depth {
    /// The scene point of each pixel, row by row from the top, in world pixels east, up and south. A pixel that
    /// shows only the sky has `None`.
    pub points: Vec<Option<[f32; 3]>>,
    /// For each pixel, how many world pixels further from the eye it is than the camera's centre. The sky's
    /// distance is infinite. The flat view looks straight down.
    pub distances: Vec<f32>,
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
        self.warnings = level
            .with_frame(projection, |map_view, params| map_view.draw(&mut self.inner, params, target).notes);
        level.end_frame();
    }

    /// Draws a picture of this width and height into memory. The picture may be larger than any texture.
    pub fn capture(&mut self, level: &mut Level, camera: &Camera, size: [u32; 2]) -> Result<Picture, Error> {
        let captured = level.with_frame(camera.projection(size.into()), |map_view, params| {
            map_view.capture(&mut self.inner, params)
        });
        level.end_frame();
        let (image, warnings) = captured.map_err(Error::new)?;
        self.warnings = warnings;
        Ok(Picture { width: image.width(), height: image.height(), rgba: image.into_raw() })
    }

    /// Like [`Self::capture`], and also returns the picture's depth.
    pub fn capture_with_depth(
        &mut self,
        level: &mut Level,
        camera: &Camera,
        size: [u32; 2],
    ) -> Result<(Picture, Depth), Error> {
        let mut points = Vec::new();
        level
            .with_frame(camera.projection(size.into()), |map_view, params| {
                map_view.capture_points(
                    &mut self.inner,
                    params,
                    |point| point,
                    |band| points.extend_from_slice(band),
                )
            })
            .map_err(Error::new)?;
        let eye = camera.inner().centre.as_vec2();
        let (right, up) = camera.inner().orbit.unwrap_or(Orbit::CLASSIC).billboard_axes([1.0; 2]);
        let distances = points
            .iter()
            .map(|point| {
                point.map_or(f32::INFINITY, |point| {
                    (glam::Vec3::new(eye.x, 0.0, eye.y) - point).dot(right.cross(up))
                })
            })
            .collect();
        Ok((
            self.capture(level, camera, size)?,
            Depth { distances, points: points.into_iter().map(|point| point.map(Into::into)).collect() },
        ))
    }

    /// The light on what the flat view shows at a point, including shadows and added lights. The result is linear
    /// red, green and blue, up to about 5, where 1 shows the art as it was painted. This call waits for the
    /// GPU, so make it a few times a frame at most.
    pub fn light_at(&mut self, level: &mut Level, [x, y]: [f32; 2]) -> Result<[f32; 3], Error> {
        let camera = Camera::new([x, y].map(|px| f64::from(px.floor()) + 0.5), 1.0);
        let options = Options {
            debug: Some(DebugView::LightMap),
            particles: false,
            sky: false,
            air: false,
            parallax: false,
            ..level.options.clone()
        };
        let (pixel, _) = level
            .with_frame(camera.projection(UVec2::ONE), |map_view, params| {
                map_view.capture(&mut self.inner, &ViewParams { options: &options, ..*params })
            })
            .map_err(Error::new)?;
        Ok(crate::model::color::to_linear(
            glam::U8Vec4::from(pixel.get_pixel(0, 0).0).as_vec4().truncate() * 2.0 / 255.0,
        )
        .into())
    }

    /// Warnings about anything that the last frame thinned out or omitted because a budget overflowed.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
