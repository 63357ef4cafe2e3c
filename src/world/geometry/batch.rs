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
    /// For each cluster of quads, the centre and the half size of a box that holds their extents.
    pub clusters: Vec<[Vec3; 2]>,
}

/// The quads of one cluster, which are culled together.
pub const CLUSTER_QUADS: u32 = 32;

fn cluster_of(extents: &[Vec4], in_3d: bool) -> [Vec3; 2] {
    let (mut least, mut most) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    for extent in extents {
        let (centre, half) = if in_3d { (extent.xyz(), extent.www()) } else { (extent.xyy(), extent.zww()) };
        (least, most) = (least.min(centre - half), most.max(centre + half));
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
        self.clusters =
            self.extents.chunks(CLUSTER_QUADS as usize).map(|extents| cluster_of(extents, in_3d)).collect();
        self.quads.shrink_to_fit();
        Arc::new(self)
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
