//! Draws tiles with egui, for the palette, thumbnails and the stamp's preview.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, Painter, Pos2, TextureFilter, TextureHandle, TextureOptions, pos2};

use crate::model::art::image::{Cutout, Image};
use crate::model::art::outline::Outline;
use crate::model::map::cell::Cell;
use crate::model::project::Project;
use crate::model::space::{CellPos, WorldPoint};

/// The texture cache's key: an image's memory address, and its colour key.
type ImageKey = (usize, Option<[u8; 3]>);

/// A cache with an egui texture for each image that has been shown. Each entry keeps its image alive, so
/// that no other image can reuse the address.
#[derive(Default)]
pub struct Textures(HashMap<ImageKey, (Arc<Image>, TextureHandle)>);

impl Textures {
    /// Draws a cutout centred in `room`, as large as fits. Returns the rectangle that the cutout covers.
    pub fn fit(&mut self, painter: &Painter, cutout: &Cutout, room: egui::Rect) -> egui::Rect {
        let size = egui::vec2(cutout.size[0] as f32, cutout.size[1] as f32);
        let rect = egui::Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
        self.paint(
            painter,
            cutout,
            [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()],
            Color32::WHITE,
        );
        rect
    }
    /// Draws a cutout with its corners, clockwise from its top left, at these points.
    pub fn paint(&mut self, painter: &Painter, cutout: &Cutout, corners: [Pos2; 4], tint: Color32) {
        // Evict the images that only this cache holds, such as the old version of a reloaded image.
        self.0.retain(|_, (image, _)| Arc::strong_count(image) > 1);
        let key = (Arc::as_ptr(&cutout.image).addr(), cutout.color_key);
        let (_, texture) =
            self.0.entry(key).or_insert_with(|| (cutout.image.clone(), upload(painter.ctx(), cutout)));
        // The UVs are inset by this many texels, so that rounding never samples the neighbouring tile.
        const INSET: f32 = 0.02;
        let whole = cutout.image.size();
        let span = |axis: usize| {
            [INSET, cutout.size[axis] as f32 - INSET]
                .map(|px| (cutout.corner[axis] as f32 + px) / whole[axis] as f32)
        };
        let ([left, right], [top, bottom]) = (span(0), span(1));
        let places = [pos2(left, top), pos2(right, top), pos2(right, bottom), pos2(left, bottom)];
        let vertices = corners.into_iter().zip(places).map(|(pos, uv)| Vertex { pos, uv, color: tint });
        painter.add(Mesh {
            indices: vec![0, 1, 2, 0, 2, 3],
            vertices: vertices.collect(),
            texture_id: texture.id(),
        });
    }
}

/// A cell's tile image, and the world positions of its corners on a grid whose cells are `size` pixels.
pub fn tile_art(
    project: &Project,
    size: glam::Vec2,
    (position, cell, angle): (CellPos, Cell, Option<f32>),
) -> Option<(Cutout, [WorldPoint; 4])> {
    let (tileset, cutout) = (project.tilesets.get(&cell.tile()?.tileset), project.cutout(cell.tile()?)?);
    let outline = Outline::of_tile(
        tileset,
        position,
        size,
        glam::UVec2::from(cutout.size).as_vec2(),
        cell.orientation(),
        angle,
    );
    Some((cutout, outline.corners()))
}

/// Uploads a cutout's whole image as a texture. An image that is too large for a texture is downsampled to fit.
fn upload(context: &egui::Context, cutout: &Cutout) -> TextureHandle {
    let whole = Cutout::whole(&cutout.image, cutout.color_key);
    let largest = context.input(|input| input.max_texture_side) as u32;
    let [width, height] = whole.size.map(|side| side.min(largest));
    let pixels = (0..width * height).map(|index| {
        let [red, green, blue, alpha] =
            whole.texel(index % width * whole.size[0] / width, index / width * whole.size[1] / height);
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    });
    let options = TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
    context.load_texture(
        "tileset",
        ColorImage::new([width as usize, height as usize], pixels.collect()),
        options,
    )
}
