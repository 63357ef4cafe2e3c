//! Gathers the tile objects, game sprites and characters in or near an area. All of them sort in the same way.

use foldhash::HashMap;
use glam::Vec2;

use super::composer::{ASSUMED_HEIGHT, Composer, VisibleLayer};
use crate::model::id::Id;
use crate::model::items::item::Placed;
use crate::model::items::item::ordered;
use crate::model::items::object::Object;
use crate::model::map::layer;
use crate::model::space::WorldRect;
use crate::world::art::handle::ArtKey;
use crate::world::geometry::quad::Quad;
use crate::world::geometry::sprites;
use crate::world::simulation::actor::cell_of;
use crate::world::view::camera::Orbit;
use crate::world::view::depth_sort::QueuedCharacter;

/// In a low 3D view, a very tall sprite can show from this many times its height away.
const TALL_SPRITE_REACH: f32 = 16.0;

impl Composer<'_> {
    pub(super) fn characters(
        &mut self,
        layers: &[VisibleLayer],
        area: WorldRect,
        orbit: Option<Orbit>,
    ) -> Vec<(QueuedCharacter, Vec<Quad>)> {
        let query = self.query;
        let map = self.query.map;
        let look = self.scene.look;
        let styles: HashMap<Id, u16> = layers
            .iter()
            .map(|visible_layer| (visible_layer.layer.id, visible_layer.index))
            .chain([(layer::NO_LAYER, self.plain_style())])
            .collect();
        let area =
            self.scene.layers.iter().map(|layer| area.moved(-layer.shift)).fold(area, WorldRect::union);
        let cache = &mut *self.cache;
        let mut characters = Vec::new();
        let reach = |object: &Object| {
            reach_of(
                &sprites::object(query, &mut cache.registry, object, look, 0),
                object.position().to_vec2(),
            )
        };
        for object in ordered(cache.objects.around(&map.items.objects, area, reach)) {
            let (Some(layer), Some(sprite)) = (styles.get(&object.layer), &object.sprite) else { continue };
            let whole = cache.registry.art(query, ArtKey::Tile(sprite.tile)).size;
            self.scene.minifies |=
                !object.size.contains(&0.0) && Vec2::from(object.size).abs().cmplt(whole).any();
            let entry = QueuedCharacter { feet: object.y, is_player: false, elevated: true, region: None };
            characters.push((entry, sprites::object(query, &mut cache.registry, object, look, *layer)));
        }
        // Of two sprites with their feet on one line, the one that was added first is drawn on top.
        for sprite in self.items.sprites.iter().rev() {
            let quads = sprites::game_sprite(
                query,
                &mut cache.registry,
                sprite,
                self.items.images,
                look,
                styles[&layer::NO_LAYER],
            );
            if reach_of(&quads, sprite.feet.to_vec2())
                .is_some_and(|reach| area.distance_to(sprite.feet) <= reach)
            {
                characters.push((
                    QueuedCharacter { feet: sprite.feet.y, is_player: false, elevated: true, region: None },
                    quads,
                ));
            }
        }
        for instance in self.params.actors {
            let Some(layer) = styles.get(&instance.layer.unwrap_or(layer::NO_LAYER)) else { continue };
            let quads = sprites::actor(query, &mut cache.registry, instance, orbit, look, *layer);
            if reach_of(&quads, instance.feet.to_vec2())
                .is_some_and(|reach| area.distance_to(instance.feet) <= reach)
            {
                let region = cache
                    .membership
                    .regions
                    .at(&map.ground, cell_of(instance.feet, map.settings.tile_size()));
                let entry = QueuedCharacter {
                    feet: instance.feet.y,
                    is_player: instance.is_player,
                    elevated: instance.elevated,
                    region,
                };
                characters.push((entry, quads));
            }
        }
        characters
    }
}

/// How far from its foot a sprite can show, in pixels. Returns `None` if it has no quads.
fn reach_of(quads: &[Quad], foot: Vec2) -> Option<f32> {
    let reaches = quads.iter().map(|quad| {
        let [x, y, across, down] = quad.extent(false).to_array();
        ((Vec2::new(x, y) - foot).abs() + Vec2::new(across, down)).length()
    });
    reaches
        .reduce(f32::max)
        .map(|reach| if reach > ASSUMED_HEIGHT { TALL_SPRITE_REACH * reach } else { ASSUMED_HEIGHT })
}
