//! Drawing into memory.

use foldhash::HashMap;
use glam::{U8Vec4, UVec2};
use image::RgbaImage;

use super::state::Renderer;
use crate::model::art::image::Cutout;
use crate::render::capture::{self, picture_texture};
use crate::render::gpu::readback::Readback;
use crate::render::gpu::render_pass::CLEAR;
use crate::render::overlay::Destination;
use crate::runtime::camera::Camera;
use crate::runtime::error::Error;
use crate::runtime::level::Level;
use crate::runtime::sprites::overlay::Overlay;
use crate::world::scene::{DebugView, Options, ViewParams};
use crate::world::view::camera::Orbit;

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
    /// Draws a picture of this width and height into memory. The picture may be larger than any texture.
    pub fn capture(&mut self, level: &mut Level, camera: &Camera, size: [u32; 2]) -> Result<Picture, Error> {
        let captured = self.capture_level(level, camera, size.into());
        level.end_frame();
        Ok(picture_of(captured?))
    }

    fn capture_level(&mut self, level: &mut Level, camera: &Camera, size: UVec2) -> Result<RgbaImage, Error> {
        let (budgets, inner) = (self.budgets, self.for_levels()?);
        let captured = level.with_frame_in(camera.projection(size), budgets, |map_view, params| {
            map_view.capture(inner, params)
        });
        let (image, warnings) = captured.map_err(Error::new)?;
        self.begin_report(true, warnings);
        let tiles = level.overlay_art();
        self.blend_overlay(&mut level.overlay, &tiles, image)
    }

    /// Draws an overlay with no level into memory, and empties it. The picture is transparent where nothing covers it.
    pub fn capture_overlay(
        &mut self,
        overlay: &mut Overlay,
        size @ [width, height]: [u32; 2],
    ) -> Result<Picture, Error> {
        self.begin_report(false, Vec::new());
        let captured = capture::check_size(size.into())
            .map_err(Error::new)
            .and_then(|()| self.blend_overlay(overlay, &HashMap::default(), RgbaImage::new(width, height)));
        overlay.end_frame();
        Ok(picture_of(captured?))
    }

    /// Draws an overlay piece by piece, and blends each piece over `image`.
    fn blend_overlay(
        &mut self,
        overlay: &mut Overlay,
        tiles: &HashMap<u32, Cutout>,
        mut image: RgbaImage,
    ) -> Result<RgbaImage, Error> {
        const PIECE_SIDE: u32 = 2048;
        let whole = UVec2::from(image.dimensions());
        let is_empty = overlay.is_empty();
        self.prepare_overlay(overlay, tiles, whole, None);
        for (origin, size) in capture::pieces(whole, PIECE_SIDE).filter(|_| !is_empty) {
            let readback = Readback::new(&self.gpu, picture_texture(&self.gpu, size));
            self.overlays.draw(
                &self.gpu,
                &Destination { texture: &readback.texture, corner: UVec2::ZERO, size, origin, load: CLEAR },
            );
            let blend = |y: u32, row: &[u8]| {
                for (x, over) in (origin.x..).zip(row.as_chunks().0).filter(|(_, over)| **over != [0; 4]) {
                    let under = &mut image.get_pixel_mut(x, origin.y + y).0;
                    *under = blended(*over, *under);
                }
            };
            readback.rows(&self.gpu, blend).map_err(Error::new)?;
        }
        Ok(image)
    }

    /// Like [`Self::capture`], and also returns the picture's depth.
    pub fn capture_with_depth(
        &mut self,
        level: &mut Level,
        camera: &Camera,
        size: [u32; 2],
    ) -> Result<(Picture, Depth), Error> {
        let (mut points, inner) = (Vec::new(), self.for_levels().inspect_err(|_| level.end_frame())?);
        level
            .with_frame(camera.projection(size.into()), |map_view, params| {
                map_view.capture_points(inner, params, |point| point, |band| points.extend_from_slice(band))
            })
            .map_err(Error::new)
            .inspect_err(|_| level.end_frame())?;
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
    /// GPU, so make it a few times a frame at most. [`Level::probe_light`] does not wait.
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
        let inner = self.for_levels()?;
        let (pixel, _) = level
            .with_frame(camera.projection(UVec2::ONE), |map_view, params| {
                map_view.capture(inner, &ViewParams { options: &options, ..*params })
            })
            .map_err(Error::new)?;
        Ok(crate::model::color::to_linear(
            glam::U8Vec4::from(pixel.get_pixel(0, 0).0).as_vec4().truncate() * 2.0 / 255.0,
        )
        .into())
    }
}

fn picture_of(image: RgbaImage) -> Picture {
    Picture { width: image.width(), height: image.height(), rgba: image.into_raw() }
}

/// A premultiplied pixel over one with straight alpha. Added light makes a transparent pixel as opaque as it needs.
fn blended(over: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    let [over, under] = [over, under].map(|pixel| U8Vec4::from(pixel).as_vec4() / 255.0);
    let sum = (over + under.with_w(1.0) * under.w * (1.0 - over.w)).saturate();
    let alpha = sum.max_element();
    ((sum / alpha).with_w(alpha) * 255.0).round().as_u8vec4().into()
}
