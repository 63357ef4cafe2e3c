//! The mesh of one chunk of one layer: its quads, lights and occluders.

use glam::{Vec2, Vec3};
use std::ops::Range;
use std::sync::Arc;

use super::batch::Batch;
use super::quad::Quad;
use crate::model::atmosphere::Look;
use crate::model::items::light::Light;
use crate::model::space::CellRect;
use crate::world::cache::dependencies::{CellDependencies, EditScope};
use crate::world::lighting::occluder::Occluder;
use crate::world::view::depth_sort::QueuedTile;

/// The look and the view that a chunk mesh is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeshVariant {
    pub look: Look,
    pub in_3d: bool,
}

impl MeshVariant {
    /// Whether tiles are drawn layer by layer, as Tiled draws them, whatever their stance.
    pub fn is_as_painted(self) -> bool {
        self.look == Look::Art && !self.in_3d
    }

    /// Whether buildings are boxes, and raised ground has sides.
    pub fn is_solid(self) -> bool {
        self.look == Look::Lit && self.in_3d
    }
}

/// The mesh of one chunk of one layer: its quads, lights and occluders.
#[derive(Debug)]
pub struct ChunkMesh {
    /// The tiles that are drawn with their layer.
    pub plain: Arc<Batch>,
    /// The tiles that are drawn after the plain ones: unsorted structures in the flat view, and everything that
    /// stands in 3D.
    pub upright: Arc<Batch>,
    /// The tiles that are sorted with characters. `queued` has the depth queue's entry for each quad.
    pub sorted: Arc<Batch>,
    pub queued: Vec<QueuedTile>,
    /// The lights that the tiles carry, in world pixels.
    pub lights: Vec<Light>,
    /// The light that the tiles' glowing pixels cast. `tile_glows` has it before neighbouring tiles were joined.
    pub glows: Vec<Light>,
    pub(super) tile_glows: Vec<Light>,
    /// The occluders of the tiles. Only the lit look has any.
    pub occluders: Vec<Occluder>,

    pub flames: Vec<Flame>,
    pub has_plants: bool,
    /// The rows of cells, in drawing order.
    pub(super) rows: Vec<Row>,
    /// Bounds on the cells that the rows read. With `None`, an edit anywhere matters.
    pub(super) bounds: Option<CellRect>,
    /// Whether the tiles may be painted onto a building on another layer, or may add that building's walls.
    pub(super) reads_other_layers: bool,
}

/// The middle of a quad whose material is fire.
#[derive(Clone, Copy, Debug)]
pub struct Flame {
    pub flat: Vec2,
    /// The scene point before it turns about `pivot`.
    pub middle: Vec3,
    pub pivot: Vec3,
    pub turn: [f32; 2],
}

impl From<&Quad> for Flame {
    fn from(quad: &Quad) -> Self {
        Self {
            flat: quad.flat_corner + (quad.flat_across + quad.flat_down) / 2.0,
            middle: quad.corner + (quad.across + quad.down) / 2.0,
            pivot: quad.pivot,
            turn: quad.turn,
        }
    }
}

/// One bit for each row of a chunk mesh, in drawing order.
pub type RowMask = u32;

/// One row of a chunk mesh's cells.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) dependencies: CellDependencies,
    /// The row's ranges in the mesh's queued tiles, lights, occluders and glows.
    pub(super) parts: [Range<usize>; 4],
    /// Whether the row's plain art, and its upright art, stick out of their cells.
    pub(super) overhangs: [bool; 2],
}

impl ChunkMesh {
    pub fn quad_count(&self) -> usize {
        self.plain.quads.len() + self.upright.quads.len() + self.queued.len()
    }

    pub fn has_same_lighting(&self, other: &Self) -> bool {
        (&self.lights, &self.glows, &self.occluders) == (&other.lights, &other.glows, &other.occluders)
    }

    /// The rows that an edit to `cells` invalidates.
    pub fn stale_rows(&self, scope: EditScope, cells: CellRect) -> RowMask {
        match self.bounds {
            _ if scope == EditScope::OtherLayer && !self.reads_other_layers => 0,
            None => RowMask::MAX,
            Some(bounds) if bounds.intersection(cells).is_empty() => 0,
            Some(_) => (0..)
                .zip(&self.rows)
                .map(|(bit, row)| RowMask::from(row.dependencies.is_stale(scope, cells)) << bit)
                .sum(),
        }
    }
}
