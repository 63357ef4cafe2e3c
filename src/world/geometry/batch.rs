//! Quads that are uploaded to the GPU together, and stay there.

use glam::Vec4Swizzles;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::quad::Quad;

/// Quads in drawing order, row by row.
#[derive(Debug, Default)]
pub struct Batch {
    pub quads: Vec<Quad>,
    /// For each row of cells, the index after its last quad.
    row_ends: Vec<u32>,
    /// Whether some art sticks out of its cell. The rows must then be interleaved with those of the neighbouring
    /// chunks.
    pub overhangs: bool,
    /// The least and the greatest corner of a box that holds the quads, for picking in 3D.
    pub bounds: [Vec3; 2],
    /// Each quad's [`Quad::extent`], for culling.
    pub extents: Vec<Vec4>,
    /// For each cluster of quads, the centre and the half size of a box that holds them.
    pub clusters: Vec<[Vec3; 2]>,
}

/// A run of quads.
#[derive(Clone, Debug)]
pub enum Draw {
    /// Quads of a batch, which lasts from frame to frame.
    Batch(Arc<Batch>, Range<u32>),
    /// Quads among the scene's own sprites.
    Sprites(Range<u32>),
}

/// The quads of one cluster, which are culled together.
pub const CLUSTER_QUADS: u32 = 32;
/// Quads join a draw list in spans of at most this many.
pub const SPAN_QUADS: u32 = 2048;

fn cluster_of(quads: &[Quad], extents: &[Vec4], in_3d: bool) -> [Vec3; 2] {
    let (mut least, mut most) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    for (quad, extent) in quads.iter().zip(extents) {
        let [mut low, high] = match in_3d {
            false => [extent.xyy() - extent.zww(), extent.xyy() + extent.zww()],
            true if quad.flags.has_relief => [extent.xyz() - extent.w, extent.xyz() + extent.w],
            true => quad.bounds(),
        };
        // A cutaway can lower a room's wall to its foot.
        if in_3d && quad.flags.room_wall != [false; 2] {
            low.y = low.y.min(quad.pivot.y);
        }
        (least, most) = (least.min(low), most.max(high));
    }
    [least.midpoint(most), (most - least) / 2.0]
}

impl Batch {
    /// A batch for the 3D view whose quads are not divided into rows.
    pub fn new(quads: Vec<Quad>) -> Arc<Self> {
        Self { quads, ..Self::default() }.finish(true)
    }

    pub fn finish(mut self, in_3d: bool) -> Arc<Self> {
        if in_3d {
            let boxes = self.quads.iter().map(Quad::bounds);
            let [least, most] = boxes.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |all, own| {
                [all[0].min(own[0]), all[1].max(own[1])]
            });
            self.bounds = [least - 1.0, most + 1.0];
        }
        self.measure(in_3d);
        let clusters =
            self.quads.chunks(CLUSTER_QUADS as usize).zip(self.extents.chunks(CLUSTER_QUADS as usize));
        self.clusters = clusters.map(|(quads, extents)| cluster_of(quads, extents, in_3d)).collect();
        self.quads.shrink_to_fit();
        Arc::new(self)
    }

    /// Where a span is among a batch's records on the GPU. Each span's quads are followed by a record for each of its clusters.
    pub fn records_of(span: &Range<u32>) -> Range<u32> {
        span.start + span.start / CLUSTER_QUADS..span.end + span.end.div_ceil(CLUSTER_QUADS)
    }

    /// Computes the extents of the quads that have none yet.
    fn measure(&mut self, in_3d: bool) {
        self.extents.extend(self.quads[self.extents.len()..].iter().map(|quad| quad.extent(in_3d)));
    }

    /// The quads of a row, counted in drawing order.
    pub fn row(&self, row: usize) -> Range<u32> {
        row.checked_sub(1).map_or(0, |above| self.row_ends[above])..self.row_ends[row]
    }

    pub fn all(&self) -> Range<u32> {
        0..self.quads.len() as u32
    }

    pub fn end_row(&mut self, overhangs: bool, in_3d: bool) {
        self.measure(in_3d);
        self.overhangs |= overhangs;
        self.row_ends.push(self.quads.len() as u32);
    }
}
