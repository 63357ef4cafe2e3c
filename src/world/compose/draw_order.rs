//! Puts the quads of the visible layers and the characters in drawing order.

use crate::world::cache::map_cache::MapCache;
use std::sync::Arc;

use super::composer::{Composer, VisibleLayer};
use crate::model::atmosphere::Look;
use crate::model::map::layer::{Layer, LayerRole};
use crate::model::space::CHUNK_SIDE;
use crate::world::geometry::batch::{Batch, Draw};
use crate::world::geometry::chunk_mesh::ChunkMesh;
use crate::world::scene::DepthUse;
use crate::world::view::depth_queue::DepthQueue;

impl Composer<'_> {
    /// Fills the scene's draws, back to front.
    pub(super) fn add_draws(&mut self, layers: &[VisibleLayer]) {
        if self.variant.in_3d {
            self.lying_pass(layers);
            self.add_lying_game_sprites();
            self.add_contact_shadows(layers);
            self.set_cutaway();
            self.upright_pass(layers);
            self.add_edge();
        } else if self.variant.is_as_painted() {
            self.layers_pass(layers, |_| true);
            self.sort_with_models();
            if self.params.options.objects {
                let mut characters = self.characters(layers, self.area, None);
                characters.sort_by(|a, b| a.0.feet.total_cmp(&b.0.feet));
                self.scene.add_sprites(characters.into_iter().flat_map(|(_, quads)| quads));
            }
        } else {
            self.layers_pass(layers, |layer| layer.role != LayerRole::Foreground);
            self.add_lying_game_sprites();
            self.add_contact_shadows(layers);
            self.depth_pass(layers);
            self.scene.overhead_from = self.scene.draws.len();
            self.layers_pass(layers, |layer| layer.role == LayerRole::Foreground);
        }
    }

    /// In the flat view, puts what has been added so far behind any models, and sorts what follows with them.
    fn sort_with_models(&mut self) {
        let scene = &mut self.scene;
        if scene.has_mesh_layer() && scene.upright_from == usize::MAX {
            scene.lying_depth = DepthUse::Behind;
            scene.upright_from = scene.draws.len();
        }
    }

    /// Adds everything that lies flat in the 3D view, layer by layer.
    fn lying_pass(&mut self, layers: &[VisibleLayer]) {
        for visible_layer in layers {
            self.scene.add_sprites(visible_layer.quads.iter().copied());
            self.batches(visible_layer, |mesh| &mesh.plain);
        }
    }

    /// Adds everything that stands in the 3D view. The depth buffer puts it in order.
    fn upright_pass(&mut self, layers: &[VisibleLayer]) {
        self.scene.upright_from = self.scene.draws.len();
        let map = self.query.map;
        let style = self.plain_style();
        let size = map.settings.tile_size();
        if self.variant.is_solid() && !self.is_far() {
            for (position, _) in map.ground.chunks_in(self.area.cells(size)) {
                if self.is_in_frustum(position.cells().in_world(size)) {
                    let sides = self.cache.sides(self.query, position, style);
                    self.scene
                        .draws
                        .extend((!sides.quads.is_empty()).then(|| Draw::Batch(sides.clone(), sides.all())));
                }
            }
        }
        layers.iter().for_each(|visible_layer| self.batches(visible_layer, |mesh| &mesh.upright));
        if self.variant.look != Look::Art || self.params.options.objects {
            let characters = self.characters(layers, self.area, self.params.projection.camera.orbit);
            self.scene.add_sprites(characters.into_iter().flat_map(|(_, quads)| quads));
        }
    }

    /// Adds the unsorted tiles of the `wanted` layers. Structures go nearest to the depth queue: after the
    /// background, and before the foreground.
    fn layers_pass(&mut self, layers: &[VisibleLayer], wanted: impl Fn(&Layer) -> bool) {
        let layers: Vec<&VisibleLayer> =
            layers.iter().filter(|visible_layer| wanted(visible_layer.layer)).collect();
        let (foreground, background): (Vec<&VisibleLayer>, _) =
            layers.iter().partition(|visible_layer| visible_layer.layer.role == LayerRole::Foreground);
        foreground.iter().for_each(|visible_layer| self.batches(visible_layer, |mesh| &mesh.upright));
        for visible_layer in layers {
            self.scene.add_sprites(visible_layer.quads.iter().copied());
            self.batches(visible_layer, |mesh| &mesh.plain);
        }
        if !self.variant.is_as_painted() {
            self.sort_with_models();
        }
        background.iter().for_each(|visible_layer| self.batches(visible_layer, |mesh| &mesh.upright));
    }

    fn batches(&mut self, visible_layer: &VisibleLayer, pick: impl Fn(&ChunkMesh) -> &Arc<Batch>) {
        for band in visible_layer.meshes.chunk_by(|(a, _), (b, _)| a.y == b.y) {
            let batches = || band.iter().map(|(_, mesh)| pick(mesh));
            let runs: Vec<_> = if batches().any(|batch| batch.overhangs) {
                (0..CHUNK_SIDE as usize)
                    .flat_map(|row| batches().map(move |batch| (batch, batch.row(row))))
                    .collect()
            } else {
                batches().map(|batch| (batch, batch.all())).collect()
            };
            let runs = runs.into_iter().filter(|(_, quads)| !quads.is_empty());
            self.scene.draws.extend(runs.map(|(batch, quads)| Draw::Batch(batch.clone(), quads)));
        }
    }

    fn depth_pass(&mut self, layers: &[VisibleLayer]) {
        let map = self.query.map;
        let (characters, quads): (Vec<_>, Vec<_>) =
            self.characters(layers, self.area, None).into_iter().unzip();

        let MapCache { membership, sorted_tiles, .. } = &mut *self.cache;
        let meshes = layers.iter().flat_map(|visible_layer| &visible_layer.meshes).map(|(_, mesh)| mesh);
        let needs_regions = characters.iter().any(|character| character.region.is_some());
        sorted_tiles.sync(meshes, needs_regions, |tile| membership.region_of(map, tile));
        let sprites = quads.into_iter().map(|quads| {
            let start = self.scene.sprites.len() as u32;
            self.scene.sprites.extend(quads);
            start..self.scene.sprites.len() as u32
        });
        let sprites = sprites.collect();
        self.scene.queue = Some(DepthQueue::new(sorted_tiles.tiles.clone(), characters, sprites));
    }
}
