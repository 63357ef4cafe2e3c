//! Gathers everything round the view that casts a shadow.

use super::characters::Character;
use std::sync::Arc;

use glam::Vec2;

use super::composer::{ASSUMED_HEIGHT, Composer, VisibleLayer};
use crate::model::map::layer::LayerKind;
use crate::model::space::{ChunkPos, WorldRect};
use crate::world::cache::map_cache::GatherKey;
use crate::world::geometry::chunk_mesh::ChunkMesh;
use crate::world::lighting::bins::snapped;
use crate::world::lighting::lamp_sectors::MAX_OCCLUDERS;
use crate::world::lighting::occluder::{ANIMATED, GroundContact, MASKED, Occluder, SHEET};

impl Composer<'_> {
    pub(super) fn gather_occluders(&mut self, layers: &[VisibleLayer], area: WorldRect) {
        let key = self.gather_key(layers, area);
        self.occluder_area = Some(area);
        let mut fixed = (self.cache.gathered.occluders.as_ref() != Some(&key))
            .then(|| self.static_occluders(layers, key.area));
        let (mut moving, first_walker) = self.moving_occluders(layers, key.area);
        let mut is_whole = true;
        let lists = [fixed.as_mut(), Some(&mut moving)].into_iter().zip(MAX_OCCLUDERS);
        for (occluders, most) in
            lists.filter_map(|(list, most)| Some((list.filter(|list| list.len() > most)?, most)))
        {
            occluders.truncate(most);
            is_whole = false;
            self.scene.add_note(format!("only {most} of the things in view cast shadows at this scale"));
        }
        let area = key.area;
        self.cache.gathered.occluders = (is_whole && !self.cache.upload_budget.was_exceeded).then_some(key);
        self.has_gathered |= fixed.is_some();
        self.mark_animated(&mut moving[..first_walker.min(MAX_OCCLUDERS[1])]);
        if let Some(mut fixed) = fixed {
            self.mark_animated(&mut fixed);
            self.cache.occluder_grid.set_fixed(fixed);
        }
        let walkers = moving.len().saturating_sub(first_walker);
        self.cache.occluder_grid.set_moving(moving, walkers, area);
    }

    fn mark_animated(&self, occluders: &mut [Occluder]) {
        let pictures = &self.cache.registry.pictures;
        for occluder in occluders.iter_mut().filter(|own| own.has(MASKED | SHEET)) {
            occluder.flags |= ANIMATED * u32::from(pictures[occluder.picture as usize].frames.len() > 1);
        }
    }

    pub(super) fn gather_key(&self, layers: &[VisibleLayer], area: WorldRect) -> GatherKey {
        let layers = self.of_tiles(layers).map(|visible_layer| {
            let style = &self.scene.layers[usize::from(visible_layer.index)];
            (visible_layer.index, style.shift, style.casts_shadows())
        });
        GatherKey {
            area: snapped(area),
            variant: self.variant,
            is_far: self.is_far(),
            has_models: self.shows_models(),
            layers: layers.collect(),
            lifted: self.lifted_area().map(|area| {
                (
                    area,
                    (0..self.scene.layers.len()).filter(|index| self.scene.layers[*index].is_roof).collect(),
                )
            }),
        }
    }

    /// The area of the roof that has lifted far enough to cast no shadow.
    fn lifted_area(&self) -> Option<WorldRect> {
        (self.scene.roof.amount > 0.5).then_some(self.scene.roof.area)
    }

    pub(super) fn of_tiles<'a, 'map>(
        &self,
        layers: &'a [VisibleLayer<'map>],
    ) -> impl Iterator<Item = &'a VisibleLayer<'map>> + use<'a, 'map> {
        let is_far = self.is_far();
        layers.iter().filter(move |visible_layer| visible_layer.layer.kind == LayerKind::Tiles && !is_far)
    }

    /// The chunk meshes that touch `area`, whether or not they are in view, each with its layer's style index.
    pub(super) fn meshes_near(
        &mut self,
        layers: &[VisibleLayer],
        area: WorldRect,
    ) -> Vec<(usize, Arc<ChunkMesh>)> {
        let map = self.query.map;
        let mut meshes = Vec::new();
        for &VisibleLayer { layer, index, .. } in self.of_tiles(layers) {
            let cells =
                area.moved(-self.scene.layers[usize::from(index)].shift).cells(map.settings.grid_of(layer));
            for (position, chunk) in map.cells(layer.id).chunks_in(cells) {
                let mesh = self.cache.chunk_mesh(self.query, self.variant, (index, layer), position, chunk);
                meshes.extend(mesh.map(|mesh| (index.into(), mesh)));
            }
        }
        meshes
    }

    /// Where the art of what stands in an area can be. Art is painted north of where it stands.
    pub(super) fn painted_round(&self, area: WorldRect) -> WorldRect {
        let area = snapped(area);
        WorldRect { min: area.min + Vec2::NEG_Y * ASSUMED_HEIGHT, ..area }
            .grown(self.reach.art.max(self.reach.body))
    }

    /// The occluders of the ground, of tiles and of still props.
    fn static_occluders(&mut self, layers: &[VisibleLayer], area: WorldRect) -> Vec<Occluder> {
        let map = self.query.map;
        if self.is_far() {
            return Vec::new();
        }
        let last_count = self.cache.occluder_grid.occluders().fixed.len();
        let mut occluders = Vec::with_capacity(last_count + last_count / 4);
        let cells = area.cells(map.settings.tile_size()).grown(1);
        let mut chunks: Vec<_> = map.ground.chunks_in(cells).map(|(position, _)| position).collect();
        // The level ground round a pit casts shadows too, and may be in a chunk that holds nothing.
        if self.cache.heights(map)[0] < 0.0 {
            let round = |ChunkPos { x, y }| {
                (0..9).map(move |step| ChunkPos { x: x + step % 3 - 1, y: y + step / 3 - 1 })
            };
            chunks = chunks.into_iter().flat_map(round).collect();
            chunks.sort();
            chunks.dedup();
        }
        let is_near = |occluder: &&Occluder| occluder.footprint().overlaps(area);
        for position in chunks {
            occluders.extend(self.cache.terrain(self.query, position).iter().filter(is_near));
        }
        self.woods_in(area).iter().for_each(|patch| occluders.extend(patch.occluders.iter().filter(is_near)));

        for (style, mesh) in self.meshes_near(layers, self.painted_round(area)) {
            self.add_near(style, &mesh.occluders, area, &mut occluders);
        }
        self.add_still_model_occluders(area, &mut occluders);
        occluders
    }

    /// The occluders of characters, tile objects, game sprites and models that move, and the place of the first walker among them.
    fn moving_occluders(&mut self, layers: &[VisibleLayer], area: WorldRect) -> (Vec<Occluder>, usize) {
        let (mut occluders, mut of_walkers) = (Vec::new(), Vec::new());
        if !self.is_far() {
            self.add_posed_model_occluders(area, &mut occluders);
            let [objects, walkers] = self.objects_and_walkers(layers, area, None);
            self.add_sprite_occluders(objects, area, &mut occluders);
            self.add_sprite_occluders(walkers, area, &mut of_walkers);
            occluders.extend(of_walkers.extract_if(.., |occluder| !occluder.is_card()));
        }
        let first_walker = occluders.len();
        occluders.extend(of_walkers);
        (occluders, first_walker)
    }

    fn add_sprite_occluders(
        &mut self,
        sprites: Vec<Character>,
        area: WorldRect,
        occluders: &mut Vec<Occluder>,
    ) {
        let row = self.query.map.settings.tile_size().y;
        for (_, quads) in sprites {
            for quad in quads.iter().filter(|quad| !quad.flags.casts_no_shadow) {
                if let Some(shape) = self.cache.registry.shape_behind(quad) {
                    self.add_near(quad.layer.into(), &Vec::from_iter(shape.occluders()), area, occluders);
                    continue;
                }
                let Some(silhouette) = self.cache.registry.silhouette(quad.picture) else { continue };
                let art = Vec2::new(quad.across.length(), quad.down.length());
                let is_plain = quads.len() == 1 && quad.flat_across.y == 0.0 && quad.flat_down.y > 0.0;
                let contact = if is_plain {
                    GroundContact::new(&silhouette, art, art.y)
                } else {
                    GroundContact::default()
                };
                let occluder = Occluder::upright(quad, &silhouette, contact, row);
                self.add_near(quad.layer.into(), occluder.as_slice(), area, occluders);
            }
        }
    }

    /// Shifts a layer's occluders by the layer's offset, and adds those that are then in `area`.
    fn add_near(&self, style: usize, own: &[Occluder], area: WorldRect, occluders: &mut Vec<Occluder>) {
        let style = &self.scene.layers[style];
        let near = area.moved(-style.shift);
        let lifted = self.lifted_area().filter(|_| style.is_roof);
        let is_lifted =
            |own: &Occluder| lifted.is_some_and(|area| area.distance_to(own.footprint().centre()) == 0.0);
        let own = own.iter().filter(|occluder| {
            style.casts_shadows() && occluder.footprint().overlaps(near) && !is_lifted(occluder)
        });
        occluders.extend(own.map(|occluder| occluder.moved(style.shift)));
    }
}
