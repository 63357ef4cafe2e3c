//! Generates a normal map from art: its silhouette is bevelled, and its lighter pixels stand out.

use glam::{IVec2, Vec2, Vec3};
use image::RgbaImage;

use crate::model::art::image::Cutout;
use crate::model::art::tileset::Tileset;
use crate::model::color::luma;
use crate::model::space::CellRect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relief {
    /// The art is rounded off over this many pixels inside its silhouette.
    pub bevel: f32,
    /// White stands this many pixels in front of black.
    pub shading: f32,
}

impl Default for Relief {
    fn default() -> Self {
        Self { bevel: 4.0, shading: 3.0 }
    }
}

/// Writes the normals of some of a sheet's tiles into `normals`. A body is shaped as one thing, and any other tile alone.
pub fn for_tiles(
    normals: &mut RgbaImage,
    sheet: &Cutout,
    tileset: &Tileset,
    tiles: CellRect,
    relief: Relief,
) {
    let [columns, rows] = tileset.grid_in(sheet.size);
    let whole = CellRect::new(0, 0, columns, rows);
    let size = [tileset.tile_width, tileset.tile_height];
    let mut done = Vec::new();
    for at in tiles.intersection(whole).cells() {
        let body =
            tileset.body_at(at.x as u16, at.y as u16).map(|(_, body)| body.tiles().intersection(whole));
        if body.is_some_and(|body| done.contains(&body)) {
            continue;
        }
        done.extend(body);
        let thing = body.unwrap_or(CellRect::single(at));
        let in_sheet = |x: u32, y: u32| {
            let corner = tileset
                .corner_of(thing.x as u16 + (x / size[0]) as u16, thing.y as u16 + (y / size[1]) as u16);
            (corner[0] + x % size[0], corner[1] + y % size[1])
        };
        let art = RgbaImage::from_fn(thing.width * size[0], thing.height * size[1], |x, y| {
            let (x, y) = in_sheet(x, y);
            sheet.texel(x, y).into()
        });
        for (x, y, normal) in generate(&art, relief, body.is_some()).enumerate_pixels() {
            let (x, y) = in_sheet(x, y);
            normals.put_pixel(x, y, *normal);
        }
    }
}

/// The normals of one picture. Art that `is_whole` ends at its sides and its top, and any other goes on into the next tile.
pub fn generate(art: &RgbaImage, relief: Relief, is_whole: bool) -> RgbaImage {
    let size = IVec2::new(art.width() as i32, art.height() as i32);
    let depths = distances_to_edge(art, is_whole);
    let index = |at: IVec2| at.clamp(IVec2::ZERO, size - 1).dot(IVec2::new(1, size.x)) as usize;
    let texels = art.as_chunks::<4>().0;
    let lightness =
        |at: IVec2| luma(Vec3::from([0, 1, 2].map(|channel| f32::from(texels[index(at)][channel]) / 255.0)));
    let bevel =
        |depth: f32| relief.bevel * (1.0 - (1.0 - (depth / relief.bevel.max(1e-3)).min(1.0)).powi(2)).sqrt();
    RgbaImage::from_fn(art.width(), art.height(), |x, y| {
        let at = IVec2::new(x as i32, y as i32);
        let height = |step: IVec2| {
            let is_past = is_whole
                && (at + step).with_y((at + step).y.min(size.y - 1))
                    != (at + step).clamp(IVec2::ZERO, size - 1);
            let depth = if is_past { 0.0 } else { depths[index(at + step)] };
            bevel(depth) + relief.shading * lightness(if depth > 0.0 { at + step } else { at })
        };
        // The Sobel operator.
        let slope = |way: IVec2| {
            let across = |side: i32| height(way + way.perp() * side) - height(-way + way.perp() * side);
            (across(-1) + 2.0 * across(0) + across(1)) / 8.0
        };
        let normal = Vec2::new(-slope(IVec2::X), slope(IVec2::Y)).extend(1.0).normalize();
        let [red, green, blue] = (normal * 127.0 + 128.0).round().as_u8vec3().into();
        if depths[index(at)] > 0.0 { [red, green, blue, 255] } else { [0; 4] }.into()
    })
}

/// Each pixel's distance to the nearest transparent one, by a chamfer transform.
fn distances_to_edge(art: &RgbaImage, is_whole: bool) -> Vec<f32> {
    const FAR: f32 = 1e6;
    let (width, height) = (art.width() as i32, art.height() as i32);
    let mut depths: Vec<f32> = art.pixels().map(|pixel| if pixel[3] >= 128 { FAR } else { 0.0 }).collect();
    for way in [1, -1] {
        for step in 0..width * height {
            let index = if way > 0 { step } else { width * height - 1 - step };
            for (east, south) in [(-1, 0), (-1, -1), (0, -1), (1, -1)] {
                let (x, y) = (index % width + way * east, index / width + way * south);
                let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
                let beyond = if is_whole && y < height { 0.0 } else { FAR };
                let other = if is_inside { depths[(y * width + x) as usize] } else { beyond };
                depths[index as usize] =
                    depths[index as usize].min(other + (east as f32).hypot(south as f32));
            }
        }
    }
    depths
}
