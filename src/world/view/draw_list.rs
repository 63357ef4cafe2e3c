//! Lays a scene's quads end to end for the GPU, and lists those to draw.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::culling::Frustum;
use super::depth_queue::{DepthQueue, TileGroups};
use super::relief;
use crate::world::geometry::batch::{Batch, CLUSTER_QUADS, Draw, SPAN_QUADS};
use crate::world::geometry::quad::Quad;
use crate::world::scene::{DepthUse, Scene};

/// The most entries of a depth queue that the GPU sorts. A workgroup's memory holds two words for each.
pub const MOST_QUEUED: usize = 2000;

/// The quads of a scene that may be in view.
#[derive(Default)]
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
    pub queue: Option<UnsortedQueue>,
    /// The ranges of the frame's `order` that this list draws after those, each with its use of depth.
    pub runs: Vec<(DepthUse, Range<u32>)>,
    pub is_later: bool,
    /// Where each span starts, by its batch's address and its first quad.
    starts: HashMap<(Option<usize>, u32), u32>,
    /// The patches of relief so far, each of which is two words.
    patches: Vec<u32>,
}

/// Quads that follow each other in a draw list.
#[derive(Clone)]
pub struct QuadRange {
    pub quads: Range<u32>,
    pub depth_use: DepthUse,
    /// The record of the cluster that has the first of them, and how many of its quads come before that. Sprites have no clusters.
    pub bounds: Option<(u32, u32)>,
}

/// The scene's depth queue, if it is left for the GPU to sort. Its tiles' batches are the first in the draw list.
pub struct UnsortedQueue {
    /// The index of the range that its quads come before.
    pub place: usize,
    pub depth_use: DepthUse,
    /// Where the scene's sprites start in the draw list.
    pub first_sprite: u32,
    quad_count: usize,
}

/// The part of a run of quads that lies in one span.
struct Piece<'a> {
    /// Without a batch, the quads are among the scene's sprites.
    batch: Option<&'a Arc<Batch>>,
    span: Range<u32>,
    quads: Range<u32>,
}

impl<'a> Piece<'a> {
    /// Divides a run of a batch.
    fn of_batch(batch: &'a Arc<Batch>, run: &Range<u32>) -> impl Iterator<Item = Self> + use<'a> {
        Self::all_of(Some(batch), batch.quads.len() as u32, SPAN_QUADS, run.clone())
    }

    /// Divides a draw. A span of sprites has at most `span_sprites` of them.
    fn of_draw(scene: &Scene, draw: &'a Draw, span_sprites: u32) -> impl Iterator<Item = Self> + use<'a> {
        match draw {
            Draw::Batch(batch, run) => {
                Self::all_of(Some(batch), batch.quads.len() as u32, SPAN_QUADS, run.clone())
            }
            Draw::Sprites(run) => Self::all_of(None, scene.sprites.len() as u32, span_sprites, run.clone()),
        }
    }

    fn all_of(
        batch: Option<&'a Arc<Batch>>,
        count: u32,
        step: u32,
        run: Range<u32>,
    ) -> impl Iterator<Item = Self> {
        (run.start / step * step..run.end).step_by(step as usize).map(move |first| {
            let span = first..(first + step).min(count);
            Self { batch, quads: run.start.max(first)..run.end.min(span.end), span }
        })
    }

    fn key(&self) -> (Option<usize>, u32) {
        (self.batch.map(|batch| Arc::as_ptr(batch).addr()), self.span.start)
    }

    fn record_count(&self) -> u32 {
        if self.batch.is_some() { Batch::records_of(&self.span).len() as u32 } else { self.span.len() as u32 }
    }

    /// A chunk's own test allows for the tallest thing in the map, so in 3D it passes many spans that have no cluster in view.
    fn may_show(&self, scene: &Scene, sight: &Frustum) -> bool {
        self.batch
            .filter(|_| scene.is_3d())
            .is_none_or(|batch| sight.clusters_in_view(scene, batch, &self.quads).next().is_some())
    }

    /// Replaces `shown` with the indices of those of its quads that may show.
    fn cull(&self, scene: &Scene, sight: &Frustum, shown: &mut Vec<u32>) {
        shown.clear();
        sight.add_visible(scene, self.batch.map(Arc::as_ref), self.quads.clone(), shown);
    }
}

impl VisibleQuads {
    /// Sorts and culls `scene` on the CPU. No draw list gets more than `most` quads, unless that is less than one span.
    pub fn culled(scene: &Scene, sight: &Frustum, most: u32) -> Self {
        let (mut visible, mut list, mut shown) = (Self::default(), DrawList::default(), Vec::new());
        for (depth_use, draw) in scene.draws_with_depth() {
            for piece in Piece::of_draw(scene, draw, SPAN_QUADS) {
                piece.cull(scene, sight, &mut shown);
                if shown.is_empty() {
                    continue;
                }
                if list.count + piece.record_count() > most && !list.starts.contains_key(&piece.key()) {
                    visible.finish(std::mem::replace(
                        &mut list,
                        DrawList { is_later: true, ..DrawList::default() },
                    ));
                }
                let (start, before) = (list.start_of(&piece), visible.order.len() as u32);
                list.add_relief(scene, sight, &piece, &shown);
                visible.order.extend(shown.iter().map(|index| index - piece.span.start + start));
                match list.runs.last_mut() {
                    Some((last_use, last)) if *last_use == depth_use => last.end = visible.order.len() as u32,
                    _ => list.runs.push((depth_use, before..visible.order.len() as u32)),
                }
            }
        }
        visible.finish(list);
        visible
    }

    /// Lists `scene` in one draw list, for the GPU to sort and cull. The CPU culls only whole spans, and the quads that have relief.
    pub fn unculled(scene: &Scene, sight: &Frustum) -> Self {
        let (mut visible, mut list) = (Self::default(), DrawList::default());
        match scene.queue.as_ref().filter(|queue| queue.entry_count() <= MOST_QUEUED) {
            Some(queue) => list.add_round_queue(scene, sight, queue),
            None => list.add_ranges(scene, sight, scene.draws_with_depth()),
        }
        visible.finish(list);
        visible
    }

    /// Adds a list, and ends it with its patches of relief. Their run counts cells, as if `order` had only patches.
    fn finish(&mut self, mut list: DrawList) {
        let (order, patches) = (&mut self.order, &mut list.patches);
        if !patches.is_empty() {
            order.resize(order.len().next_multiple_of(2), 0);
            let cell_at = |word: usize| word as u32 / 2 * relief::PATCH_SIDE.pow(2);
            list.runs.push((DepthUse::Relief, cell_at(order.len())..cell_at(order.len() + patches.len())));
            order.append(patches);
        }
        self.draw_lists.push(list);
    }
}

/// The ranges of each group of tiles, in a draw list that has an [`UnsortedQueue`] of them.
pub fn ranges_of(tiles: &TileGroups) -> impl Iterator<Item = Vec<QuadRange>> {
    let mut list = DrawList::default();
    list.add_batches_of(tiles);
    (0..tiles.groups.len()).map(move |group| {
        let pieces =
            tiles.runs_of(group).iter().flat_map(|(batch, run)| Piece::of_batch(&tiles.batches[*batch], run));
        pieces.map(|piece| list.range_of(&piece, DepthUse::None)).collect()
    })
}

impl DrawList {
    /// The quads and the cells of relief that the GPU is given.
    pub fn quad_count(&self) -> usize {
        let ranges =
            self.ranges.iter().map(|range| &range.quads).chain(self.runs.iter().map(|(_, quads)| quads));
        ranges.map(Range::len).sum::<usize>() + self.queue.as_ref().map_or(0, |queue| queue.quad_count)
    }

    fn add_round_queue(&mut self, scene: &Scene, sight: &Frustum, queue: &DepthQueue) {
        let [before, after] = scene.draws_round_queue();
        self.add_batches_of(&queue.tiles);
        self.add_ranges(scene, sight, before);
        let place = self.ranges.len();
        self.add_ranges(scene, sight, after);
        let sprites = 0..scene.sprites.len() as u32;
        let tile_count = queue.tiles.batches.iter().map(|batch| batch.quads.len()).sum::<usize>();
        self.queue = Some(UnsortedQueue {
            place,
            depth_use: scene.depth_use_of_queue(),
            first_sprite: self.start_of(&Piece { batch: None, span: sprites.clone(), quads: sprites }),
            quad_count: tile_count + queue.sprites.iter().map(Range::len).sum::<usize>(),
        });
    }

    fn add_batches_of(&mut self, tiles: &TileGroups) {
        for piece in tiles.batches.iter().flat_map(|batch| Piece::of_batch(batch, &batch.all())) {
            self.start_of(&piece);
        }
    }

    fn add_ranges<'a>(
        &mut self,
        scene: &Scene,
        sight: &Frustum,
        draws: impl Iterator<Item = (DepthUse, &'a Draw)>,
    ) {
        let mut shown = Vec::new();
        for (depth_use, draw) in draws {
            // The sprites are one span, so that a character of the queue is one range.
            for piece in Piece::of_draw(scene, draw, u32::MAX).filter(|piece| piece.may_show(scene, sight)) {
                if relief::is_displaced(scene) {
                    piece.cull(scene, sight, &mut shown);
                    self.add_relief(scene, sight, &piece, &shown);
                }
                let range = self.range_of(&piece, depth_use);
                self.ranges.push(range);
            }
        }
    }

    fn range_of(&mut self, piece: &Piece, depth_use: DepthUse) -> QuadRange {
        let (start, skipped) = (self.start_of(piece), piece.quads.start - piece.span.start);
        let first_cluster = start + piece.span.len() as u32 + skipped / CLUSTER_QUADS;
        QuadRange {
            quads: start + skipped..start + skipped + piece.quads.len() as u32,
            depth_use,
            bounds: piece.batch.map(|_| (first_cluster, skipped % CLUSTER_QUADS)),
        }
    }

    /// Adds the patches of those of a piece's quads that are `shown`, and have relief.
    fn add_relief(&mut self, scene: &Scene, sight: &Frustum, piece: &Piece, shown: &[u32]) {
        if !relief::is_displaced(scene) {
            return;
        }
        let quads: &[Quad] = piece.batch.map_or(&scene.sprites, |batch| &batch.quads);
        let start = self.start_of(piece);
        for index in shown.iter().filter(|index| quads[**index as usize].flags.has_relief) {
            let (quad, listed) = (&quads[*index as usize], index - piece.span.start + start);
            let zoom = scene.projection.scale() * sight.nearness(quad.extent(true));
            self.patches.extend(relief::patches(quad, zoom).flat_map(|patch| [listed, patch]));
        }
    }

    /// The index of the first quad of a piece's span, which is appended if the list does not have it yet.
    fn start_of(&mut self, piece: &Piece) -> u32 {
        *self.starts.entry(piece.key()).or_insert_with(|| {
            let span = piece.span.clone();
            self.sources.push(
                piece.batch.map_or(Draw::Sprites(span.clone()), |batch| Draw::Batch(batch.clone(), span)),
            );
            let start = self.count;
            self.count += piece.record_count();
            start
        })
    }
}
