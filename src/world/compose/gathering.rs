//! Gathers what is round the view: the tiles that carry lights, and everything that casts a shadow.

use std::sync::Arc;

use glam::Vec2;

use super::{Composer, Shown, TALLEST_PX};
use crate::model::map::layer::LayerKind;
use crate::model::space::{ChunkPos, WorldRect};
use crate::world::cache::map_cache::Gathering;
use crate::world::geometry::chunk_mesh::Patch;
use crate::world::lighting::cast::steady;
use crate::world::lighting::caster::{Caster, GroundContact};
use crate::world::lighting::lamps::MOST_CASTERS;

/// A layer that is clearer than this casts no shadow.
const LEAST_OPACITY: f32 = 0.5;

impl Composer<'_> {
    /// The patches that have lights and touch an area, and maybe some more.
    pub(super) fn carriers(&mut self, layers: &[Shown], area: WorldRect) -> Vec<Arc<Patch>> {
        let asked = self.gathering(layers, area);
        if let Some((_, patches)) = self.cache.gathered.carriers.as_ref().filter(|(last, _)| *last == asked) {
            return patches.clone();
        }
        let patches = self.patches_round(layers, asked.area).into_iter().map(|(_, patch)| patch);
        let patches: Vec<_> = patches.filter(|patch| !patch.lights.is_empty()).collect();
        self.cache.gathered.carriers = (!self.cache.allowance.is_short).then(|| (asked, patches.clone()));
        patches
    }

    pub(super) fn gather_casters(&mut self, layers: &[Shown], area: WorldRect) {
        let asked = self.gathering(layers, area);
        let mut still = (self.cache.gathered.casters.as_ref() != Some(&asked))
            .then(|| self.still_casters(layers, asked.area));
        let mut moving = self.moving_casters(layers, asked.area);
        let mut is_whole = true;
        for casters in still.iter_mut().chain([&mut moving]).filter(|casters| casters.len() > MOST_CASTERS) {
            casters.truncate(MOST_CASTERS);
            is_whole = false;
            self.scene
                .notes
                .push(format!("only {MOST_CASTERS} of the things in view cast shadows at this scale"));
        }
        self.cache.gathered.casters = (is_whole && !self.cache.allowance.is_short).then_some(asked);
        self.cache.cast.replace(still, &moving);
    }

    fn gathering(&self, layers: &[Shown], area: WorldRect) -> Gathering {
        let layers = self.of_tiles(layers).map(|shown| {
            let look = &self.scene.layers[usize::from(shown.index)];
            (shown.index, look.shift, look.color.w >= LEAST_OPACITY)
        });
        Gathering {
            area: steady(area),
            arrangement: self.arrangement,
            is_far: self.is_far(),
            layers: layers.collect(),
        }
    }

    fn of_tiles<'a, 'map>(
        &self,
        layers: &'a [Shown<'map>],
    ) -> impl Iterator<Item = &'a Shown<'map>> + use<'a, 'map> {
        let is_far = self.is_far();
        layers.iter().filter(move |shown| shown.layer.kind == LayerKind::Tiles && !is_far)
    }

    /// The patches that touch an area, whether or not they are in view, each with its layer's look.
    fn patches_round(&mut self, layers: &[Shown], area: WorldRect) -> Vec<(usize, Arc<Patch>)> {
        let (map, mut patches) = (self.query.map, Vec::new());
        for &Shown { layer, index, .. } in self.of_tiles(layers) {
            let cells =
                area.moved(-self.scene.layers[usize::from(index)].shift).cells(map.settings.grid_of(layer));
            for (position, chunk) in map.cells(layer.id).chunks_in(cells) {
                let patch = self.cache.patch(self.query, self.arrangement, (index, layer), position, chunk);
                patches.extend(patch.map(|patch| (index.into(), patch)));
            }
        }
        patches
    }

    /// Those of the ground and of tiles.
    fn still_casters(&mut self, layers: &[Shown], area: WorldRect) -> Vec<Caster> {
        let (map, mut casters) = (self.query.map, Vec::new());
        if self.is_far() {
            return casters;
        }
        let cells = area.cells(map.settings.tile_size()).grown(1);
        let mut chunks: Vec<_> = map.ground.chunks_in(cells).map(|(position, _)| position).collect();
        // The level ground round a pit casts too, and may be in a chunk that holds nothing.
        if self.cache.heights(map)[0] < 0.0 {
            let round = |ChunkPos { x, y }| {
                (0..9).map(move |step| ChunkPos { x: x + step % 3 - 1, y: y + step / 3 - 1 })
            };
            chunks = chunks.into_iter().flat_map(round).collect();
            chunks.sort();
            chunks.dedup();
        }
        chunks
            .into_iter()
            .for_each(|position| casters.extend_from_slice(self.cache.terrain(self.query, position)));
        // Art is painted north of where it stands.
        let painted = WorldRect { min: area.min + Vec2::NEG_Y * TALLEST_PX, ..area }
            .grown(self.reach.art.max(self.reach.body));
        for (look, patch) in self.patches_round(layers, painted) {
            self.add_near(look, &patch.casters, area, &mut casters);
        }
        casters
    }

    /// Those of characters and of tile objects.
    fn moving_casters(&mut self, layers: &[Shown], area: WorldRect) -> Vec<Caster> {
        let (row, mut casters) = (self.query.map.settings.tile_size().y, Vec::new());
        if self.is_far() {
            return casters;
        }
        for (_, quads) in self.characters(layers, area, None) {
            for quad in &quads {
                let Some(silhouette) = self.cache.registry.silhouette(quad.picture) else { continue };
                let art = Vec2::new(quad.across.length(), quad.down.length());
                let is_plain = quads.len() == 1 && quad.flat_across.y == 0.0 && quad.flat_down.y > 0.0;
                let contact = if is_plain {
                    GroundContact::of(&silhouette, art, art.y)
                } else {
                    GroundContact::default()
                };
                let caster = Caster::upright(quad, &silhouette, contact, row);
                self.add_near(quad.layer.into(), caster.as_slice(), area, &mut casters);
            }
        }
        casters
    }

    /// Adds those of a layer's casters that are in an area once the layer has shifted them.
    fn add_near(&self, look: usize, own: &[Caster], area: WorldRect, casters: &mut Vec<Caster>) {
        let look = &self.scene.layers[look];
        let near = area.moved(-look.shift);
        let own =
            own.iter().filter(|caster| look.color.w >= LEAST_OPACITY && caster.footprint().overlaps(near));
        casters.extend(own.map(|caster| caster.moved(look.shift)));
    }
}
