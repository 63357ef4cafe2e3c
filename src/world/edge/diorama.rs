//! The block of soil and rock that a diorama stands on.

use glam::{Vec2, Vec3};
use image::RgbaImage;

use super::profile::{BorderCell, Profile};
use crate::model::art::image::generated;
use crate::model::space::CellRect;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::geometry::quad::Quad;
use crate::world::query::map_query::MapQuery;
use crate::world::seeded_rng::SeededRng;

/// The strata repeat after this many pixels along a side.
const PATTERN_WIDTH: u32 = 128;
/// The colours of the strata from the top down, outdoors and under a room.
const SOIL: [[f32; 3]; 6] = [
    [104.0, 74.0, 54.0],
    [134.0, 96.0, 64.0],
    [160.0, 124.0, 84.0],
    [118.0, 98.0, 86.0],
    [104.0, 100.0, 108.0],
    [76.0, 74.0, 88.0],
];
const FOUNDATION: [[f32; 3]; 6] = [
    [92.0, 64.0, 48.0],
    [112.0, 106.0, 112.0],
    [98.0, 94.0, 104.0],
    [108.0, 100.0, 104.0],
    [88.0, 84.0, 96.0],
    [72.0, 70.0, 84.0],
];
/// How far down the side the ground's own colour goes, and the water's, in pixels.
const TURF: f32 = 3.0;
const WATER_DEPTH: f32 = 12.0;

/// The sides of the block, from the ground at each cell of the border down to `thickness` below the lowest.
pub fn quads(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    profile: &Profile,
    thickness: f32,
    layer: u16,
) -> Vec<Quad> {
    let grid = query.map.settings.tile_size();
    let heights = || profile.cells.iter().map(|cell| cell.height);
    let [top, bottom] =
        [heights().fold(0.0, f32::max), heights().fold(0.0, f32::min) - thickness.clamp(1.0, 512.0)];
    let palette = if query.map.settings.indoors { FOUNDATION } else { SOIL };
    let strata =
        registry.add_still(generated(strata(((top - bottom) as u32).min(1024), palette))).first_picture();
    let mut caps = foldhash::HashMap::default();
    let mut quads = Vec::new();
    let is_alike = |a: &BorderCell, b: &BorderCell| {
        (a.outward, a.height, a.color.is_some()) == (b.outward, b.height, b.color.is_some())
    };
    // The top edge of the side of some cells, a little outside the map so that it hides the ground's own sides.
    let edge = |cells: &[BorderCell], out: f32| {
        let area = CellRect::spanning(cells[0].cell, cells[cells.len() - 1].cell).in_world(grid).grown(out);
        let (outward, along) = (cells[0].outward, area.size() * cells[0].outward.perp().abs());
        let start = area.min + area.size() * outward.max(Vec2::ZERO);
        (
            Vec3::new(start.x, 0.0, start.y),
            Vec3::new(along.x, 0.0, along.y),
            cells[0].cell.corner(grid) + grid / 2.0,
        )
    };
    for run in profile.cells.chunk_by(is_alike).filter(|run| run[0].color.is_some()) {
        let (start, along, owner) = edge(run, 0.1);
        let face = Quad::face(strata, [start.with_y(top), along, Vec3::Y * (bottom - top)], owner, layer);
        let below = (top - run[0].height) / (top - bottom);
        let outline = crate::world::geometry::quad::QuadOutline::from_ring([
            Vec2::new(0.0, below),
            Vec2::new(1.0, below),
            Vec2::ONE,
            Vec2::Y,
        ]);
        quads.push(face.repeated(Vec2::new(along.length() / PATTERN_WIDTH as f32, 1.0)).clipped(outline));
    }
    for cell in &profile.cells {
        let Some(color) = cell.color else { continue };
        let (start, along, owner) = edge(std::slice::from_ref(cell), 0.2);
        // Nearly equal colours share a picture.
        let key = ((color / 8.0).round().as_u8vec3(), cell.is_water);
        let art = *caps
            .entry(key)
            .or_insert_with(|| registry.add_still(generated(cap(key.0.as_vec3() * 8.0, cell.is_water))));
        quads.push(Quad::face(
            art.first_picture(),
            [start.with_y(cell.height), along, Vec3::NEG_Y * art.size.y],
            owner,
            layer,
        ));
    }
    quads
}

/// Wavy bands of colour with stones in them.
fn strata(height: u32, palette: [[f32; 3]; 6]) -> RgbaImage {
    let roll = |x: u32, y: u32| SeededRng::new(u64::from(x), y.into()).roll(0.0, 1.0);
    RgbaImage::from_fn(PATTERN_WIDTH, height.max(1), |x, y| {
        let turn = std::f32::consts::TAU * x as f32 / PATTERN_WIDTH as f32;
        let share = y as f32 / height as f32;
        let wave = 1.6 * (2.0 * turn + 5.0 * share).sin() + 0.9 * (5.0 * turn - 9.0 * share).sin();
        let place = ((y as f32 + wave) / height as f32 * palette.len() as f32)
            .clamp(0.0, palette.len() as f32 - 0.01);
        let is_seam = place.fract() * (height as f32) < palette.len() as f32;
        let stone = roll((x + y / 3 * 3) % PATTERN_WIDTH / 4, y / 3);
        let shade = if is_seam {
            0.8
        } else if stone > 0.9 {
            [1.25, 1.1, 0.8][y as usize % 3]
        } else {
            0.96 + 0.08 * roll(x / 2, y)
        };
        (Vec3::from(palette[place as usize]) * shade).extend(255.0).as_u8vec4().to_array().into()
    })
}

/// The ground or the water, cut through.
fn cap(color: Vec3, is_water: bool) -> RgbaImage {
    let depth = if is_water { WATER_DEPTH } else { TURF };
    RgbaImage::from_fn(16, depth as u32 + 2, |x, y| {
        let is_shown = (y as f32) < depth + [0.0, 1.0, 2.0, 1.0, 0.0, 0.0, 1.0, 0.0][x as usize / 2];
        (color * (1.0 - 0.35 * y as f32 / depth))
            .extend(255.0 * f32::from(is_shown))
            .as_u8vec4()
            .to_array()
            .into()
    })
}
