//! Divides the quads that have relief into cells, by their size on the screen.
//!
//! The cells are drawn over their plain quad, and are not displaced along its edges, so no crack can open.

use glam::{UVec2, Vec2};

use crate::model::atmosphere::Look;
use crate::world::geometry::quad::Quad;
use crate::world::scene::{Quality, Scene};

/// A patch has this many cells along each side.
pub const PATCH_SIDE: u32 = 4;
/// Relief rises from nothing to its full height between these many output pixels for each pixel of the art.
pub const ZOOM: [f32; 2] = [1.5, 3.0];
/// A cell is at least this many output pixels wide, and at least one pixel of the art.
const CELL_PIXELS: f32 = 4.0;

pub fn is_displaced(scene: &Scene) -> bool {
    scene.surfaces[2] && scene.is_3d() && scene.look == Look::Lit && scene.quality == Quality::Full
}

/// The patches of a quad that shows at `zoom` output pixels for each of its own. The bytes of each are its column and its
/// row, and then the numbers of columns and of rows.
pub fn patches(quad: &Quad, zoom: f32) -> impl Iterator<Item = u32> + use<> {
    let cells = Vec2::new(quad.across.length(), quad.down.length()) * (zoom / CELL_PIXELS).min(1.0);
    let is_plain = zoom <= ZOOM[0] || quad.turn != [0.0; 2] || quad.opacity < u16::MAX;
    let count = if is_plain {
        UVec2::ZERO
    } else {
        (cells / PATCH_SIDE as f32).ceil().as_uvec2().min(UVec2::splat(255))
    };
    (0..count.element_product()).map(move |index| {
        u32::from_le_bytes([index % count.x, index / count.x, count.x, count.y].map(|own| own as u8))
    })
}
