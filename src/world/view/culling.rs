//! Culls a scene's quads against the view, and numbers those that are left.

use crate::world::geometry::batch::{Batch, CLUSTER_QUADS};
use glam::Vec3Swizzles;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::projection::Projection;
use super::relief;
use crate::world::scene::{DepthUse, Draw, Scene};

/// The margin round the view, in pixels. Plants bend by less than this.
const SLACK: f32 = 5.0;
/// Quads join a draw list in spans of at most this many.
const SPAN_QUADS: u32 = 2048;

/// How finely the CPU culls.
#[derive(Clone, Copy, PartialEq)]
pub enum Culling {
    Quads,
    /// Every quad of a cluster that may show is kept, for the GPU to cull.
    Clusters,
}

/// The quads of a scene that are in view.
pub struct VisibleQuads {
    /// There is always at least one draw list, and seldom more.
    pub draw_lists: Vec<DrawList>,
    /// For each visible quad from back to front, its index within its draw list. After each list come its
    /// [patches of relief](relief).
    pub order: Vec<u32>,
}

/// Quads that are drawn in one render pass.
#[derive(Default)]
pub struct DrawList {
    /// The spans that hold the quads, laid end to end. `count` is their total length.
    pub sources: Vec<Draw>,
    pub count: u32,
    /// The ranges of the frame's `order` that this list draws, each with its use of depth.
    pub runs: Vec<(DepthUse, Range<u32>)>,
    pub is_later: bool,
}

impl VisibleQuads {
    /// Culls `scene`. No draw list gets more than `most` quads, unless that is less than one span.
    pub fn new(scene: &Scene, sight: &Frustum, most: u32, culling: Culling) -> Self {
        let mut draw_lists = Vec::new();
        let mut draw_list = DrawList::default();
        let mut order = Vec::new();

        let in_3d = scene.projection.camera.orbit.is_some();
        // Where each span starts in the draw list, by its batch's address and its first quad.
        let mut starts = HashMap::default();
        let mut patches = Vec::new();
        let has_relief = relief::is_displaced(scene);
        for (depth_use, draw) in scene.draws_with_depth() {
            let (batch, quads, run) = match draw {
                Draw::Batch(batch, run) => (Some(batch), &batch.quads, run),
                Draw::Sprites(run) => (None, &scene.sprites, run),
            };
            for first in (run.start / SPAN_QUADS * SPAN_QUADS..run.end).step_by(SPAN_QUADS as usize) {
                let span = first..(first + SPAN_QUADS).min(quads.len() as u32);
                let mut before = order.len();
                let own = run.start.max(first)..run.end.min(span.end);
                let shift_of = |index: u32| scene.layers[usize::from(quads[index as usize].layer)].shift;
                match batch {
                    // All the quads of a batch belong to one layer.
                    Some(batch) => sight.add_visible(batch, own, shift_of(0), culling, &mut order),
                    None => order.extend(own.filter(|index| {
                        sight.may_show(quads[*index as usize].extent(in_3d), shift_of(*index))
                    })),
                }
                if order.len() == before {
                    continue;
                }
                let key = (batch.map(Arc::as_ptr), first);
                if draw_list.count + span.len() as u32 > most && !starts.contains_key(&key) {
                    let own = order.split_off(before);
                    draw_list.add_relief(&mut order, &mut patches);
                    before = order.len();
                    order.extend(own);
                    draw_lists.push(std::mem::replace(
                        &mut draw_list,
                        DrawList { is_later: true, ..DrawList::default() },
                    ));
                    starts.clear();
                }
                let start = *starts.entry(key).or_insert_with(|| draw_list.add(batch.cloned(), span));
                let displaced = if has_relief { &order[before..] } else { &[] };
                for index in displaced.iter().filter(|index| quads[**index as usize].flags.has_relief) {
                    let quad = &quads[*index as usize];
                    let zoom = scene.projection.scale() * sight.nearness(quad.extent(true));
                    patches
                        .extend(relief::patches(quad, zoom).flat_map(|patch| [index - first + start, patch]));
                }
                order[before..].iter_mut().for_each(|index| *index = *index - first + start);
                match draw_list.runs.last_mut() {
                    Some((last_use, last)) if *last_use == depth_use => last.end = order.len() as u32,
                    _ => draw_list.runs.push((depth_use, before as u32..order.len() as u32)),
                }
            }
        }
        draw_list.add_relief(&mut order, &mut patches);
        draw_lists.push(draw_list);
        Self { draw_lists, order }
    }
}

impl DrawList {
    /// Ends the list with its patches of relief, each of which is two words. The run counts cells, as if `order` had only patches.
    fn add_relief(&mut self, order: &mut Vec<u32>, patches: &mut Vec<u32>) {
        if !patches.is_empty() {
            order.resize(order.len().next_multiple_of(2), 0);
            let cell_at = |word: usize| word as u32 / 2 * relief::PATCH_SIDE.pow(2);
            self.runs.push((DepthUse::Relief, cell_at(order.len())..cell_at(order.len() + patches.len())));
            order.append(patches);
        }
    }

    /// Appends a span, and returns the index of its first quad. Without a batch, the span is of the scene's sprites.
    fn add(&mut self, batch: Option<Arc<Batch>>, span: Range<u32>) -> u32 {
        let start = self.count;
        self.count += span.len() as u32;
        self.sources.push(batch.map_or(Draw::Sprites(span.clone()), |batch| Draw::Batch(batch, span)));
        start
    }
}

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

    /// Appends the indices of those of a batch's `quads` that may show.
    fn add_visible(
        &self,
        batch: &Batch,
        quads: Range<u32>,
        shift: Vec2,
        culling: Culling,
        visible: &mut Vec<u32>,
    ) {
        for cluster in quads.start / CLUSTER_QUADS..quads.end.div_ceil(CLUSTER_QUADS) {
            let own = quads.start.max(cluster * CLUSTER_QUADS)..quads.end.min((cluster + 1) * CLUSTER_QUADS);
            match culling {
                _ if !self.may_show_box(batch.clusters[cluster as usize], shift) => {}
                Culling::Clusters => visible.extend(own),
                Culling::Quads => {
                    visible.extend(own.filter(|index| self.may_show(batch.extents[*index as usize], shift)))
                }
            }
        }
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
