//! Lays a scene's quads end to end for the GPU, and lists those to draw.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::culling::Frustum;
use super::relief;
use crate::world::geometry::batch::{Batch, CLUSTER_QUADS, SPAN_QUADS};
use crate::world::scene::{DepthUse, Draw, Scene};

/// Where the quads are culled.
#[derive(Clone, Copy, PartialEq)]
pub enum Culling {
    Cpu,
    Gpu,
}

/// The quads of a scene that may be in view.
pub struct VisibleQuads {
    /// There is always at least one draw list, and seldom more.
    pub draw_lists: Vec<DrawList>,
    /// For each quad that the CPU has found in view, from back to front, its index within its draw list. After each list come its
    /// [patches of relief](relief).
    pub order: Vec<u32>,
}

/// Quads that are drawn in one render pass.
#[derive(Default)]
pub struct DrawList {
    /// The spans that hold the quads, laid end to end. Each span of a batch is followed by a record for each of its clusters. `count` is
    /// their total length.
    pub sources: Vec<Draw>,
    pub count: u32,
    /// The quads that the GPU is to cull, from back to front.
    pub ranges: Vec<QuadRange>,
    /// The ranges of the frame's `order` that this list draws after those, each with its use of depth.
    pub runs: Vec<(DepthUse, Range<u32>)>,
    pub is_later: bool,
}

/// Quads that follow each other in a draw list.
pub struct QuadRange {
    pub quads: Range<u32>,
    pub depth_use: DepthUse,
    /// The record of the cluster that has the first of them, and how many of its quads come before that. Sprites have no clusters.
    pub bounds: Option<(u32, u32)>,
}

impl VisibleQuads {
    /// Lists the quads of `scene`. No draw list gets more than `most` quads, unless that is less than one span.
    pub fn new(scene: &Scene, sight: &Frustum, most: u32, culling: Culling) -> Self {
        let mut visible = Self { draw_lists: Vec::new(), order: Vec::new() };
        let mut draw_list = DrawList::default();
        // Where each span starts in the draw list, by its batch's address and its first quad.
        let mut starts = HashMap::default();
        let (mut shown, mut patches) = (Vec::new(), Vec::new());
        let has_relief = relief::is_displaced(scene);
        for (depth_use, draw) in scene.draws_with_depth() {
            let (batch, quads, run) = match draw {
                Draw::Batch(batch, run) => (Some(batch), &batch.quads, run),
                Draw::Sprites(run) => (None, &scene.sprites, run),
            };
            for first in (run.start / SPAN_QUADS * SPAN_QUADS..run.end).step_by(SPAN_QUADS as usize) {
                let span = first..(first + SPAN_QUADS).min(quads.len() as u32);
                let own = run.start.max(first)..run.end.min(span.end);
                shown.clear();
                if culling == Culling::Cpu || has_relief {
                    sight.add_visible(scene, batch.map(Arc::as_ref), own.clone(), &mut shown);
                    if shown.is_empty() {
                        continue;
                    }
                }
                let key = (batch.map(Arc::as_ptr), first);
                if draw_list.count + Batch::records_of(&span).len() as u32 > most && !starts.contains_key(&key) {
                    let next = DrawList { is_later: true, ..DrawList::default() };
                    visible.finish(std::mem::replace(&mut draw_list, next), &mut patches);
                    starts.clear();
                }
                let start = *starts.entry(key).or_insert_with(|| draw_list.add(batch.cloned(), span.clone()));
                let listed = |index: u32| index - first + start;
                let displaced = if has_relief { &shown[..] } else { &[] };
                for index in displaced.iter().filter(|index| quads[**index as usize].flags.has_relief) {
                    let quad = &quads[*index as usize];
                    let zoom = scene.projection.scale() * sight.nearness(quad.extent(true));
                    patches.extend(relief::patches(quad, zoom).flat_map(|patch| [listed(*index), patch]));
                }
                if culling == Culling::Gpu {
                    let skipped = own.start - first;
                    let bounds = batch.map(|_| (listed(span.end) + skipped / CLUSTER_QUADS, skipped % CLUSTER_QUADS));
                    draw_list.ranges.push(QuadRange { quads: listed(own.start)..listed(own.end), depth_use, bounds });
                    continue;
                }
                let before = visible.order.len() as u32;
                visible.order.extend(shown.iter().copied().map(listed));
                match draw_list.runs.last_mut() {
                    Some((last_use, last)) if *last_use == depth_use => last.end = visible.order.len() as u32,
                    _ => draw_list.runs.push((depth_use, before..visible.order.len() as u32)),
                }
            }
        }
        visible.finish(draw_list, &mut patches);
        visible
    }

    /// Adds a list, and ends it with its patches of relief, each of which is two words. Their run counts cells, as if `order` had only
    /// patches.
    fn finish(&mut self, mut draw_list: DrawList, patches: &mut Vec<u32>) {
        let order = &mut self.order;
        if !patches.is_empty() {
            order.resize(order.len().next_multiple_of(2), 0);
            let cell_at = |word: usize| word as u32 / 2 * relief::PATCH_SIDE.pow(2);
            draw_list.runs.push((DepthUse::Relief, cell_at(order.len())..cell_at(order.len() + patches.len())));
            order.append(patches);
        }
        self.draw_lists.push(draw_list);
    }
}

impl DrawList {
    /// The quads and the cells of relief that the GPU is given.
    pub fn quad_count(&self) -> usize {
        let ranges = self.ranges.iter().map(|range| &range.quads);
        ranges.chain(self.runs.iter().map(|(_, quads)| quads)).map(Range::len).sum()
    }

    /// Appends a span, and returns the index of its first quad. Without a batch, the span is of the scene's sprites.
    fn add(&mut self, batch: Option<Arc<Batch>>, span: Range<u32>) -> u32 {
        let start = self.count;
        self.count += if batch.is_some() { Batch::records_of(&span).len() } else { span.len() } as u32;
        self.sources.push(batch.map_or(Draw::Sprites(span.clone()), |batch| Draw::Batch(batch, span)));
        start
    }
}
