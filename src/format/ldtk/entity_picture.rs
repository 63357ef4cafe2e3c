//! Fits an entity's tile to the entity's size, in each of LDtk's render modes.

use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::document::{Entity, EntityDefinition};
use crate::model::art::image::Cutout;

/// How a tile is laid out over an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// The sprite's size in the level. It is the entity's, unless the tile sticks out uncropped.
    pub size: Vec2,
    /// The part of the tile that the sprite shows, in the tile's pixels. It may reach past the tile.
    corner: Vec2,
    span: Vec2,
    /// The borders at the start and at the end of each axis, if the tile repeats between them.
    borders: Option<[UVec2; 2]>,
}

impl Layout {
    pub fn new(definition: &EntityDefinition, entity: &Entity, tile: Vec2) -> Self {
        let mode = definition.tile_render_mode.as_str();
        let own = Vec2::new(entity.width, entity.height).max(Vec2::ONE);
        let size = if mode == "FullSizeUncropped" { own.max(tile) } else { own };
        let span = match mode {
            "Cover" => size / (size / tile).max_element(),
            "FitInside" => size / (size / tile).min_element(),
            "FullSizeCropped" | "FullSizeUncropped" | "Repeat" | "NineSlice" => size,
            _ => tile,
        };
        let borders = match (mode, definition.nine_slice_borders.as_slice()) {
            ("NineSlice", &[top, right, bottom, left]) => {
                Some([UVec2::new(left, top), UVec2::new(right, bottom)])
            }
            ("NineSlice" | "Repeat", _) => Some([UVec2::ZERO; 2]),
            _ => None,
        };
        let corner = if borders.is_some() { Vec2::ZERO } else { (tile - span) * Vec2::from(entity.pivot) };
        Self { size, corner, span, borders }
    }

    /// Whether the sprite is the whole tile, stretched.
    pub fn is_whole(&self, tile: Vec2) -> bool {
        self.span.abs_diff_eq(tile, 1e-3)
    }

    /// The size of the picture: the tile's own resolution if its pixels fit exactly, and otherwise the level's.
    pub fn pixels(&self) -> UVec2 {
        let is_exact = [self.corner, self.span].iter().all(|part| part.abs_diff_eq(part.round(), 1e-3));
        if is_exact { self.span } else { self.size }.round().as_uvec2().max(UVec2::ONE)
    }

    pub fn draw(&self, tile: &Cutout) -> RgbaImage {
        let pixels = self.pixels();
        let side = UVec2::from(tile.size);
        RgbaImage::from_fn(pixels.x, pixels.y, |x, y| {
            let place =
                (self.corner + (UVec2::new(x, y).as_vec2() + 0.5) * self.span / pixels.as_vec2()).floor();
            let texel = match self.borders {
                Some([start, end]) => UVec2::from([0, 1].map(|axis| {
                    sliced(place[axis] as u32, pixels[axis], side[axis], [start[axis], end[axis]])
                })),
                None => place.as_ivec2().as_uvec2(),
            };
            if texel.cmplt(side).all() { tile.texel(texel.x, texel.y) } else { [0; 4] }.into()
        })
    }
}

/// The pixel of a tile of `side` that shows at `place` of `length`, when the part between its borders repeats.
fn sliced(place: u32, length: u32, side: u32, [start, end]: [u32; 2]) -> u32 {
    match length.saturating_sub(place) {
        left if left <= end => side.wrapping_sub(left),
        _ if place < start => place,
        _ => start + (place - start) % side.saturating_sub(start.saturating_add(end)).max(1),
    }
}
