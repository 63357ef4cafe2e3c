//! What the compute shaders that rasterise in tiles read and write.

use glam::{UVec2, UVec4, Vec2, Vec3, Vec4};

use super::declare::gpu_struct;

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
    /// Up to four runs of quads, laid end to end. Each vector has one lane for each run.
    QuadRuns as QuadRuns in Buffer {
        ends: UVec4,
        /// What turns the number of one of the run's quads into its place in the drawing order.
        offsets: UVec4,
        depth_uses: UVec4,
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
