//! The landscape's mesh: square grids round the camera's focus, each twice as coarse as the one inside it.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};

use super::terrain::{Terrain, TerrainSample};
use crate::model::space::WorldRect;
use crate::world::view::projection::Projection;

/// The cells along a side of a ring.
pub const RING_CELLS: u32 = 64;
const MOST_RINGS: usize = 10;
/// The finest ring has at least this many cells for each height of the picture, and none narrower than this many pixels.
const FINEST: (f32, f32) = (56.0, 8.0);

/// One grid of the clipmap. The part that the next finer ring covers is not drawn.
#[derive(Debug)]
pub struct Ring {
    /// The north-west corner, in cells from the world's origin. It is even, so it is a vertex of the next coarser ring.
    pub first: IVec2,
    /// The width of a cell, in pixels.
    pub spacing: f32,
    /// The terrain at each vertex, row by row.
    pub samples: Vec<TerrainSample>,
}

/// The landscape of one frame.
#[derive(Clone, Debug, Default)]
pub struct Landscape {
    /// The rings from the finest outward. There are none if the map has no landscape.
    pub rings: Vec<Arc<Ring>>,
    /// The colours of water and of the woods' canopy, gamma-encoded from 0 to 1.
    pub water_color: Vec3,
    pub canopy_color: Vec3,
}

/// The rings that cover `area` of a view. Those among `known` are reused.
pub fn rings(
    terrain: &Terrain,
    projection: &Projection,
    area: WorldRect,
    known: &[Arc<Ring>],
) -> Vec<Arc<Ring>> {
    let focus = projection.centre.to_vec2();
    let reach = (area.min.to_vec2() - focus).abs().max((area.max.to_vec2() - focus).abs()).max_element();
    let finest = (projection.visible_height() / FINEST.0).max(FINEST.1).log2().round().exp2();
    let spacings = std::iter::successors(Some(finest), |spacing| {
        (spacing * ((RING_CELLS / 2 - 2) as f32) < reach).then_some(spacing * 2.0)
    });
    let ring = |spacing: f32| {
        let first = 2 * (focus / spacing / 2.0).round().as_ivec2() - RING_CELLS as i32 / 2;
        known.iter().find(|ring| (ring.first, ring.spacing) == (first, spacing)).cloned().unwrap_or_else(
            || {
                let vertices = (0..=RING_CELLS)
                    .flat_map(|y| (0..=RING_CELLS).map(move |x| Vec2::new(x as f32, y as f32)));
                Arc::new(Ring {
                    first,
                    spacing,
                    samples: vertices
                        .map(|vertex| terrain.sample((first.as_vec2() + vertex) * spacing))
                        .collect(),
                })
            },
        )
    };
    spacings.take(MOST_RINGS).map(ring).collect()
}
