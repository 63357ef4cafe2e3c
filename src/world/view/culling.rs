//! Culls quads against the view.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::projection::Projection;
use crate::world::geometry::batch::{Batch, CLUSTER_QUADS};
use crate::world::geometry::quad::Quad;
use crate::world::scene::Scene;

/// The margin round the view, in pixels. Plants bend by less than this.
pub const SLACK: f32 = 5.0;

/// The volume that a picture shows.
#[allow(clippy::large_enum_variant, reason = "a frame has only a few")]
pub enum Frustum {
    /// The least and the greatest corner of the flat view.
    Flat([Vec2; 2]),
    /// Several pieces of the flat view.
    Pieces(Vec<Self>),
    /// The 3D view. `matrix` goes from the scene to clip space, and `spread` is how far a step of one pixel in any
    /// direction can move a point toward that space's sides.
    /// The rows of the first of `sides` are the planes of those sides, and the second has their absolute values.
    Orbit3d { origin: Vec2, matrix: Mat4, spread: Vec2, sides: [Mat4; 2] },
}

impl Frustum {
    pub fn new(projection: &Projection) -> Self {
        let matrix = projection.matrix();
        let flat = projection.flat_area().grown(SLACK);
        let spread =
            Vec2::from([0, 1].map(|axis| matrix.row(axis).xyz().length())) + matrix.row(3).xyz().length();
        let sides = Mat4::from_cols(
            Vec4::new(1.0, -1.0, 0.0, 0.0),
            Vec4::new(0.0, 0.0, 1.0, -1.0),
            Vec4::ZERO,
            Vec4::ONE,
        ) * matrix;
        match projection.camera.orbit {
            None => Self::Flat([flat.min.to_vec2(), flat.max.to_vec2()]),
            Some(_) => Self::Orbit3d {
                origin: projection.origin.to_vec2(),
                matrix,
                spread,
                sides: [sides, sides.abs()],
            },
        }
    }

    /// Appends the indices of those of some `quads` that may show. Without a batch, they are among the scene's sprites.
    pub fn add_visible(
        &self,
        scene: &Scene,
        batch: Option<&Batch>,
        quads: Range<u32>,
        visible: &mut Vec<u32>,
    ) {
        let shift_of = |quad: &Quad| scene.layers[usize::from(quad.layer)].shift;
        let Some(batch) = batch else {
            let may_show = |quad: &Quad| self.may_show(quad.extent(scene.is_3d()), shift_of(quad));
            return visible.extend(quads.filter(|index| may_show(&scene.sprites[*index as usize])));
        };
        let shift = shift_of(&batch.quads[0]);
        for own in self.clusters_in_view(scene, batch, &quads) {
            visible.extend(own.filter(|index| self.may_show(batch.extents[*index as usize], shift)));
        }
    }

    /// The parts of a run of a batch's quads whose clusters may show.
    pub fn clusters_in_view(
        &self,
        scene: &Scene,
        batch: &Batch,
        quads: &Range<u32>,
    ) -> impl Iterator<Item = Range<u32>> {
        // All the quads of a batch belong to one layer.
        let shift = scene.layers[usize::from(batch.quads[0].layer)].shift;
        (quads.start / CLUSTER_QUADS..quads.end.div_ceil(CLUSTER_QUADS))
            .filter(move |cluster| self.may_show_box(batch.clusters[*cluster as usize], shift))
            .map(|cluster| {
                quads.start.max(cluster * CLUSTER_QUADS)..quads.end.min((cluster + 1) * CLUSTER_QUADS)
            })
    }

    /// Whether anything may show in a box that has a centre and a half size.
    #[inline]
    pub fn may_show_box(&self, [centre, half]: [Vec3; 2], shift: Vec2) -> bool {
        let Self::Orbit3d { origin, sides, .. } = self else {
            return self.may_show((centre.xy(), half.xy()).into(), shift);
        };
        let step = shift - *origin;
        let centre = (centre + Vec3::new(step.x, 0.0, step.y)).extend(1.0);
        (sides[0] * centre + sides[1] * (half + SLACK).extend(0.0)).cmpge(Vec4::ZERO).all()
    }

    /// How many times as large something with this extent shows as it would at the focus.
    #[inline]
    pub fn nearness(&self, extent: Vec4) -> f32 {
        let Self::Orbit3d { origin, matrix, .. } = self else { return 1.0 };
        matrix.row(3).dot((extent.xyz() - Vec3::new(origin.x, 0.0, origin.y)).extend(1.0)).max(0.01).recip()
    }

    /// Whether a quad with this extent may show. The test is conservative.
    #[inline]
    pub fn may_show(&self, extent: Vec4, shift: Vec2) -> bool {
        match *self {
            Self::Flat([least, most]) => {
                let middle = extent.xy() + shift;
                let reach = extent.zw();
                (middle + reach).cmpge(least).all() && (middle - reach).cmple(most).all()
            }
            Self::Pieces(ref pieces) => pieces.iter().any(|piece| piece.may_show(extent, shift)),
            Self::Orbit3d { origin, matrix, spread, .. } => {
                let step = shift - origin;
                let clip = matrix * (extent.xyz() + Vec3::new(step.x, 0.0, step.y)).extend(1.0);
                clip.xy().abs().cmple(spread * (extent.w + SLACK) + clip.w).all()
            }
        }
    }
}
