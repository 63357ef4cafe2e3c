//! Builds the chunks that a moving camera will soon need, a little in each frame, so that no frame has to build a whole row.

use crate::world::lighting::bins::snapped;
use glam::Vec2;

use super::composer::{Composer, VisibleLayer};
use crate::model::atmosphere::Look;
use crate::model::space::CHUNK_SIDE;

/// A camera that moves more pixels than this in a frame has jumped, and says nothing of where it goes next.
const LONGEST_STEP: f32 = 128.0;
/// How far ahead chunks are built, in chunks.
const CHUNKS_AHEAD: f32 = 1.0;
/// A frame stops once it has built this many quads for each pixel that the camera has moved.
const QUADS_PER_PIXEL: f32 = 128.0;
/// The work of reading a chunk's cells, in quads.
const CHUNK_COST: f32 = 100.0;

impl Composer<'_> {
    pub(super) fn prefetch_chunks(&mut self, layers: &[VisibleLayer]) {
        let (query, focus) = (self.query, self.params.projection.camera.centre.as_vec2());
        let step = focus - self.cache.last_focus.replace(focus).unwrap_or(focus);
        if step == Vec2::ZERO
            || step.length() > LONGEST_STEP
            || self.is_far()
            || self.has_gathered
            || self.cache.upload_budget.was_exceeded
        {
            return;
        }
        let (map, size) = (query.map, query.map.settings.tile_size());
        let lead = (4.0 * step.normalize()).clamp(Vec2::NEG_ONE, Vec2::ONE)
            * size
            * CHUNK_SIDE as f32
            * CHUNKS_AHEAD;
        let known = self.gathered_area;
        let ahead = snapped(known.union(known.moved(lead)));
        if self.cache.gathered.prefetched == Some((self.variant, ahead)) {
            return;
        }
        // Each of these is the distance of a chunk, its layer unless it is of the ground, and its place.
        let mut wanted = Vec::new();
        let has_terrain = self.variant.look == Look::Lit;
        for (position, _) in map.ground.chunks_in(ahead.cells(size)).filter(|_| has_terrain) {
            if !self.cache.has_terrain(position)
                || (self.variant.is_solid() && !self.cache.has_sides(position))
            {
                wanted.push((known.distance_to(position.cells().in_world(size).centre()), None, position));
            }
        }
        for visible in self.of_tiles(layers) {
            let grid = map.settings.grid_of(visible.layer);
            for (position, chunk) in map.cells(visible.layer.id).chunks_in(ahead.cells(grid)) {
                let distance = known.distance_to(position.cells().in_world(grid).centre());
                if distance > 0.0 && !self.cache.keep_mesh(self.variant, visible.layer.id, position) {
                    wanted.push((distance, Some((visible, chunk)), position));
                }
            }
        }
        self.cache.gathered.prefetched = wanted.is_empty().then_some((self.variant, ahead));
        wanted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = QUADS_PER_PIXEL * step.length();
        for (_, layer, position) in wanted {
            let quads = match layer {
                Some((visible, chunk)) => {
                    let mesh = self.cache.chunk_mesh(
                        query,
                        self.variant,
                        (visible.index, visible.layer),
                        position,
                        chunk,
                    );
                    mesh.map_or(0, |mesh| mesh.quad_count())
                }
                None if self.cache.has_terrain(position) => {
                    self.cache.sides(query, position, self.plain_style()).quads.len()
                }
                None => self.cache.terrain(query, position).len(),
            };
            left -= CHUNK_COST + quads as f32;
            if left <= 0.0 {
                break;
            }
        }
    }
}
