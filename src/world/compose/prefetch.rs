//! Builds the chunks that a moving camera will soon need, a little in each frame, so that no frame has to build a whole row.

use std::sync::Arc;

use glam::Vec2;

use super::composer::{Composer, VisibleLayer};
use crate::model::map::cell::Cell;
use crate::model::map::grid::Chunk;
use crate::model::space::{CHUNK_SIDE, ChunkPos, WorldRect};
use crate::world::lighting::bins::snapped;

/// A camera that moves more pixels than this in a frame has jumped, and says nothing of where it goes next.
const LONGEST_STEP: f32 = 128.0;
/// A frame that has gathered the lights or the occluders has no time to build ahead. With parallax every frame gathers, so only this
/// many in a row are excused.
const EXCUSED_FRAMES: u32 = 4;
/// The camera's way ahead is this many chunks long, and is tried at `SAMPLES` places.
const LEAD: f32 = 1.5;
const SAMPLES: usize = 64;
/// A part is due when the camera has gone this share of the way to where it is needed. That place is a guess, because the
/// area of the occluders jumps when a lamp comes into reach.
const DUE_SHARE: f32 = 0.45;
/// A frame does this much work for each pixel that the camera has moved, or more if some parts would then be late. Work is
/// counted in the time of building one quad, and the costs below were measured on the benchmark town.
const WORK_PER_PIXEL: f32 = 128.0;
/// The work of reading a chunk of a layer, of placing one of its tiles in the depth queue, and of making one of its occluders.
const MESH_COST: usize = 100;
const QUEUED_COST: usize = 4;
const OCCLUDER_COST: usize = 4;
/// The work of a chunk of ground, which is mostly reading its cells and so hardly depends on the result.
const TERRAIN_COST: usize = 500;
const SIDES_COST: usize = 2000;

/// One of the things that the cache keeps for a chunk.
enum ChunkPart<'a> {
    Mesh(&'a VisibleLayer<'a>, &'a Chunk<Cell>),
    Terrain,
    Sides,
}

struct MissingPart<'a> {
    part: ChunkPart<'a>,
    position: ChunkPos,
    /// The first of the samples at which a frame needs the part.
    sample: usize,
}

impl<'a> Composer<'a> {
    pub(super) fn prefetch_chunks(&mut self, layers: &[VisibleLayer]) {
        let focus = self.params.projection.camera.centre.as_vec2();
        let chunk_size = self.query.map.settings.tile_size() * CHUNK_SIDE as f32;
        let Some(last_focus) = self.cache.last_focus.replace(focus) else {
            if self.items.is_in_play && !self.is_far() {
                self.build_all_round(layers, chunk_size);
            }
            return;
        };
        let step = focus - last_focus;
        self.cache.gathering_frames =
            if self.has_gathered { self.cache.gathering_frames.saturating_add(1) } else { 0 };
        if step == Vec2::ZERO
            || step.length() > LONGEST_STEP
            || self.is_far()
            || (1..=EXCUSED_FRAMES).contains(&self.cache.gathering_frames)
            || self.cache.upload_budget.was_exceeded
        {
            return;
        }
        let lead = (4.0 * step.normalize()).clamp(Vec2::NEG_ONE, Vec2::ONE) * LEAD * chunk_size;
        let mut missing = self.missing_parts(layers, lead);
        // A few layers take most of the work, so the parts go chunk by chunk rather than layer by layer.
        missing.sort_by_key(|part| (part.sample, part.position));

        let frames_per_sample = DUE_SHARE * lead.length() / SAMPLES as f32 / step.length();
        let least = least_count(&missing, frames_per_sample);
        let mut left = WORK_PER_PIXEL * step.length();
        for (count, part) in (1..).zip(missing) {
            left -= self.build_part(part) as f32;
            if left <= 0.0 && count >= least {
                break;
            }
        }
    }

    /// Builds all that a camera needs within `lead` of its place. A game's first frame on a map does this, because it has to build the
    /// whole view anyway, and the frames just after it could not build a row in time.
    fn build_all_round(&mut self, layers: &[VisibleLayer], lead: Vec2) {
        for way in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
            for part in
                self.missing_parts(layers, way * lead).into_iter().filter(|part| part.sample < SAMPLES)
            {
                self.build_part(part);
            }
        }
    }

    fn missing_parts<'l>(&mut self, layers: &'l [VisibleLayer], lead: Vec2) -> Vec<MissingPart<'l>>
    where
        'a: 'l,
    {
        let mut missing = self.missing_meshes(layers, lead);
        missing.extend(self.missing_terrain(lead));
        missing.extend(self.missing_sides(lead));
        missing
    }

    /// Bounds on all that a frame needs meshes for, once the camera has moved by `offset`.
    fn meshed_area(&self, offset: Vec2) -> WorldRect {
        let view = self.area.moved(offset).grown(self.reach.art.max(self.reach.body));
        let of_lights = self.light_area.map(|area| snapped(area.moved(offset)));
        let of_occluders = self.occluder_area.map(|area| self.painted_round(area.moved(offset)));
        of_lights.into_iter().chain(of_occluders).fold(view, WorldRect::union)
    }

    fn missing_meshes<'l>(&mut self, layers: &'l [VisibleLayer], lead: Vec2) -> Vec<MissingPart<'l>>
    where
        'a: 'l,
    {
        let (map, known) = (self.query.map, self.meshed_area(Vec2::ZERO));
        let ahead = snapped(known.union(self.meshed_area(lead)));
        let mut missing = Vec::new();
        if self.cache.gathered.prefetched == Some((self.variant, ahead)) {
            return missing;
        }
        let areas = Vec::from_iter(offsets(lead).map(|offset| known.union(self.meshed_area(offset))));
        for visible in self.of_tiles(layers) {
            let grid = map.settings.grid_of(visible.layer);
            for (position, chunk) in map.cells(visible.layer.id).chunks_in(ahead.cells(grid)) {
                let own = position.cells().in_world(grid);
                if !own.overlaps(known) && !self.cache.keep_mesh(self.variant, visible.layer.id, position) {
                    let sample = areas.partition_point(|area| !area.overlaps(own));
                    missing.push(MissingPart { part: ChunkPart::Mesh(visible, chunk), position, sample });
                }
            }
        }
        self.cache.gathered.prefetched = missing.is_empty().then_some((self.variant, ahead));
        missing
    }

    fn missing_terrain(&self, lead: Vec2) -> Vec<MissingPart<'static>> {
        let Some(casting) = self.occluder_area else { return Vec::new() };
        let (map, size) = (self.query.map, self.query.map.settings.tile_size());
        let cells_at = |offset: Vec2| snapped(casting.moved(offset)).cells(size).grown(1);
        let chunks =
            map.ground.chunks_in(cells_at(lead)).filter(|(position, _)| !self.cache.has_terrain(*position));
        let parts = chunks.filter_map(|(position, _)| {
            let sample = offsets(lead)
                .position(|offset| !cells_at(offset).intersection(position.cells()).is_empty())?;
            Some(MissingPart { part: ChunkPart::Terrain, position, sample })
        });
        parts.collect()
    }

    fn missing_sides(&self, lead: Vec2) -> Vec<MissingPart<'static>> {
        if !self.variant.is_solid() {
            return Vec::new();
        }
        let (map, size) = (self.query.map, self.query.map.settings.tile_size());
        let chunks = map.ground.chunks_in(self.area.moved(lead).cells(size));
        let parts =
            chunks.filter(|(position, _)| !self.cache.has_sides(*position)).filter_map(|(position, _)| {
                let shows_at = |offset: Vec2| {
                    let seen = position.cells().in_world(size).moved(-offset);
                    seen.overlaps(self.area) && self.is_in_frustum(seen)
                };
                let sample = shows_at(lead).then(|| offsets(lead).position(shows_at))??;
                Some(MissingPart { part: ChunkPart::Sides, position, sample })
            });
        parts.collect()
    }

    /// Builds a part, and returns the work that it took.
    fn build_part(&mut self, MissingPart { part, position, .. }: MissingPart) -> usize {
        match part {
            ChunkPart::Mesh(visible, chunk) => {
                let layer = (visible.index, visible.layer);
                let mesh = self.cache.chunk_mesh(self.query, self.variant, layer, position, chunk);
                let Some(mesh) = mesh else { return MESH_COST };
                self.scene.built_ahead.extend([&mesh.plain, &mesh.upright, &mesh.sorted].map(Arc::clone));
                MESH_COST
                    + mesh.quad_count()
                    + QUEUED_COST * mesh.queued.len()
                    + OCCLUDER_COST * mesh.occluders.len()
            }
            ChunkPart::Terrain => TERRAIN_COST + self.cache.terrain(self.query, position).len(),
            ChunkPart::Sides => {
                SIDES_COST + self.cache.sides(self.query, position, self.plain_style()).quads.len()
            }
        }
    }
}

/// How far the camera has moved at each sample of its way ahead.
fn offsets(lead: Vec2) -> impl Iterator<Item = Vec2> {
    (1..=SAMPLES).map(move |sample| lead * sample as f32 / SAMPLES as f32)
}

/// The fewest parts that each frame must build for none to be late. `missing` is in the order of need.
fn least_count(missing: &[MissingPart], frames_per_sample: f32) -> usize {
    let rate = |(index, part): (usize, &MissingPart)| {
        (index + 1) as f32 / ((part.sample + 1) as f32 * frames_per_sample).max(1.0)
    };
    missing.iter().enumerate().map(rate).fold(0.0, f32::max).ceil() as usize
}
