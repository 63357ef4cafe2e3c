//! Shows art with its glow as at night, or with its normals under a lamp.

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions};
use glam::{Vec2, Vec3};
use image::RgbaImage;

use crate::editor::widgets::live_picture::WHOLE;
use crate::editor::widgets::theme;
use crate::model::art::image::Cutout;

/// The picture, and the lamp's place that it was drawn for.
#[derive(Default)]
pub struct Preview(Option<(TextureHandle, Option<egui::Vec2>)>);

impl Preview {
    pub fn invalidate(&mut self) {
        self.0 = None;
    }

    /// `surface` is laid out like the art's whole image. With a `lamp`, which is in the art's pixels, it holds normals.
    pub fn paint(
        &mut self,
        painter: &Painter,
        rect: Rect,
        art: &Cutout,
        surface: &RgbaImage,
        lamp: Option<egui::Vec2>,
    ) {
        self.0.take_if(|(_, drawn_for)| *drawn_for != lamp);
        let upload = || {
            (
                painter.ctx().load_texture("surfaces", picture(art, surface, lamp), TextureOptions::NEAREST),
                lamp,
            )
        };
        painter.rect_filled(rect, 0, Color32::from_gray(34));
        painter.image(self.0.get_or_insert_with(upload).0.id(), rect, WHOLE, Color32::WHITE);
    }
}

fn picture(art: &Cutout, surface: &RgbaImage, lamp: Option<egui::Vec2>) -> ColorImage {
    /// Larger art is shown with some of its pixels left out.
    const LARGEST_SIDE: u32 = 1024;
    const NIGHT: Vec3 = Vec3::new(0.45, 0.48, 0.6);
    let step = art.size[0].max(art.size[1]).div_ceil(LARGEST_SIDE);
    let [width, height] = art.size.map(|side| side.div_ceil(step));
    let shares = |texel: [u8; 4]| Vec3::from([0, 1, 2].map(|channel| f32::from(texel[channel]) / 255.0));
    let color_at = |x: u32, y: u32| {
        let (own, other) = (art.texel(x, y), surface.get_pixel(art.corner[0] + x, art.corner[1] + y).0);
        let color = match lamp {
            None => (shares(own) * NIGHT).max(shares(other) * f32::from(other[3] > 0)),
            Some(lamp) => {
                let toward = Vec2::new(lamp.x - x as f32, y as f32 - lamp.y)
                    .extend(0.3 * art.size[1] as f32 + 6.0)
                    .normalize();
                shares(own) * (0.3 + 0.95 * (shares(other) * 2.0 - 1.0).dot(toward).max(0.0))
            }
        };
        theme::color(color.saturate()).gamma_multiply_u8(own[3])
    };
    let pixels = (0..width * height).map(|index| color_at(index % width * step, index / width * step));
    ColorImage::new([width as usize, height as usize], pixels.collect())
}
