//! Plants the trees of the map's border in the landscape's woods.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::terrain::{TREE_REACH, Terrain};
use crate::model::art::part::{Form, Part};
use crate::model::space::CellPos;
use crate::world::art::shapes::ShapeKey;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::geometry::batch::Batch;
use crate::world::lighting::occluder::Occluder;
use crate::world::query::map_query::{BodyKey, MapQuery};
use crate::world::shape::art::ShapeSource;
use crate::world::shape::instance::ShapeInstance;
use crate::world::shape::mesh::ShapeMesh;

/// Woods are planted in squares of this many places a side. The places are this many cells apart.
const PATCH_PLACES: i32 = 12;
const PLACE_CELLS: f32 = 1.9;
/// Only trees that are nearer to the map than this many pixels cast shadows.
const SHADOW_REACH: f32 = 500.0;

/// The trees in one square of the landscape.
pub struct Patch {
    pub trees: Arc<Batch>,
    pub occluders: Vec<Occluder>,
}

/// The side of a patch, in pixels.
pub fn patch_side(query: &MapQuery) -> f32 {
    (query.map.settings.tile_size().max_element().max(16.0) * PLACE_CELLS).round() * PATCH_PLACES as f32
}

/// The shape of a tree. One that has no parts is a card.
pub fn tree_mesh(query: &MapQuery, registry: &mut SpriteRegistry, key: BodyKey) -> Option<Arc<ShapeMesh>> {
    let body = query.project.tilesets.get(&key.0)?.bodies.get(key.1)?;
    registry.shape(query, &ShapeKey::Body(key, Vec::new()), || {
        let mut source = ShapeSource::from_body(query.project, key.0, body, &[]);
        if source.parts.is_empty() {
            source.parts =
                vec![Part::new(Form::Card, [0, 0, source.size.x as i32, source.size.y as i32])].into();
        }
        source
    })
}

pub fn plant(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    terrain: &Terrain,
    patch: CellPos,
    layer: u16,
) -> Patch {
    let spacing = patch_side(query) / PATCH_PLACES as f32;
    let profile = &terrain.profile;
    let (mut quads, mut occluders) = (Vec::new(), Vec::new());
    for index in (0..PATCH_PLACES * PATCH_PLACES).take_while(|_| !profile.trees.is_empty()) {
        let place = IVec2::new(patch.x, patch.y) * PATCH_PLACES
            + IVec2::new(index % PATCH_PLACES, index / PATCH_PLACES);
        let [east, south, chance, kind] = [50, 51, 52, 53].map(|kind| terrain.roll(place, kind));
        let foot = ((place.as_vec2() + 0.8 * Vec2::new(east, south)) * spacing).round();
        let (along, distance) = profile.nearest(foot);
        if !(6.0..TREE_REACH).contains(&distance) {
            continue;
        }
        let ground = terrain.sample(foot);
        let is_lone = chance < 0.015 && ground.water < 0.05 && ground.fields < 0.5;
        if !(ground.woods > 0.3 + 0.6 * chance || is_lone) || ground.canopy > 0.2 + 0.7 * kind {
            continue;
        }
        let nearby = profile.tree_near(along + profile.cells_in((kind - 0.5) * (200.0 + distance)), 8);
        let Some(mesh) = tree_mesh(
            query,
            registry,
            nearby.unwrap_or(profile.trees[(kind * kind * profile.trees.len() as f32) as usize]),
        ) else {
            continue;
        };
        let tree = ShapeInstance {
            mesh,
            foot: foot.into(),
            base: ground.height - 1.0 - 30.0 * ground.canopy * ground.woods,
            rise: 0.0,
            is_mirrored: false,
        };
        quads.extend(tree.quads(layer));
        occluders.extend(tree.occluders().filter(|_| distance < SHADOW_REACH));
    }
    Patch { trees: Batch::new(quads), occluders }
}
