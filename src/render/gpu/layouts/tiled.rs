//! What the compute shaders that rasterise in tiles read and write.

use glam::{UVec2, UVec4, Vec2, Vec3, Vec4};

use super::constants::CLUSTER_QUADS;
use super::declare::gpu_struct;
use crate::world::view::draw_list::QuadRange;

gpu_struct! {
    /// A picture, and a range of items that are sorted into its tiles.
    #[derive(PartialEq)]
    Tiling as Tiling in Buffer {
        size: UVec2,
        first: u32,
        count: u32,
        /// The tiles in one row.
        columns: u32,
        padding: u32,
    }
}

gpu_struct! {
    /// How a pixel becomes a place on a sprite. Only the GPU writes these.
    SpriteInverse as SpriteInverse in Buffer {
        corner: Vec2,
        /// The dot products of these with a step from the corner are the fractions across the sprite and down it.
        across: Vec2,
        down: Vec2,
    }
}

gpu_struct! {
    /// One phase of the culling of a frame's clusters.
    ClusterCulling as ClusterCulling in Buffer {
        /// The picture's size, and the tiles in one of its rows.
        size: UVec2,
        columns: u32,
        range_count: u32,
        cluster_count: u32,
        phase: u32,
        phase_count: u32,
        padding: u32,
    }
}

gpu_struct! {
    /// Quads that follow each other in the table of quads, or cells of relief.
    GpuQuadRange as QuadRange in Buffer {
        /// The number of its first cluster among those of all the ranges.
        first_cluster: u32,
        first: u32,
        count: u32,
        depth_use: u32,
        /// The record of that cluster's box, or 0 if it has none, and how many of its quads come before the range.
        bounds: u32,
        skipped: u32,
    }
}

/// The numbers of some ranges of quads, and of their clusters.
#[derive(Clone, Copy, Default)]
pub struct RangeCounts {
    pub ranges: u32,
    pub clusters: u32,
}

impl RangeCounts {
    /// Counts one more range, and returns its record.
    pub fn add(&mut self, QuadRange { quads, depth_use, bounds }: &QuadRange) -> GpuQuadRange {
        let ((bounds, skipped), count) = (bounds.unwrap_or_default(), quads.len() as u32);
        let first_cluster = self.clusters;
        self.ranges += 1;
        self.clusters += (skipped + count).div_ceil(CLUSTER_QUADS);
        GpuQuadRange {
            first_cluster,
            first: quads.start,
            count,
            depth_use: *depth_use as u32,
            bounds,
            skipped,
        }
    }
}

gpu_struct! {
    /// The part of a cluster that is in one range. Only the GPU writes these.
    PlacedCluster as PlacedCluster in Buffer {
        /// The first and the last tile that it covers, and its nearest depth.
        tiles: UVec4,
        depth: f32,
        first: u32,
        /// This is 0 if the cluster is out of view.
        count: u32,
        depth_use: u32,
        /// The quads in view that come before it, among those of its workgroup.
        quads_before: u32,
        padding: [u32; 3],
    }
}

gpu_struct! {
    /// A quad on the screen. Only the GPU writes these. From `xs` to `points`, each vector has one lane for each corner.
    PlacedQuad as PlacedQuad in Buffer {
        /// The least and the greatest corner, in pixels.
        bounds: Vec4,
        /// Homogeneous coordinates in pixels, which have been multiplied by `factors`.
        xs: Vec4,
        ys: Vec4,
        zs: Vec4,
        ws: Vec4,
        factors: Vec4,
        /// These are the fields of `Fragment` in `shaders/quads/vertex.wgsl`.
        units: [Vec4; 3],
        points: [Vec4; 3],
        slot: UVec4,
        color: Vec4,
        sizes: Vec4,
        from_foot: Vec4,
        bend: Vec3,
        depth_use: u32,
    }
}
