//! Gathers the tile objects and the characters that are in or near an area. They sort alike.

use foldhash::HashMap;
use glam::Vec2;

use super::{Composer, Shown, TALLEST_PX};
use crate::model::id::Id;
use crate::model::items::item::Placed;
use crate::model::items::item::ordered;
use crate::model::items::object::Object;
use crate::model::map::layer;
use crate::model::space::WorldRect;
use crate::world::geometry::quad::Quad;
use crate::world::geometry::sprite_registry::Subject;
use crate::world::geometry::sprites;
use crate::world::simulation::actor::cell_of;
use crate::world::view::camera::Orbit;
use crate::world::view::depth_sort::QueuedCharacter;

/// In a low 3D view, what is very tall shows from this many times its height away.
const LOOMING: f32 = 16.0;

impl Composer<'_> {
    pub(super) fn characters(
        &mut self,
        layers: &[Shown],
        area: WorldRect,
        orbit: Option<Orbit>,
    ) -> Vec<(QueuedCharacter, Vec<Quad>)> {
        let (query, map, look) = (self.query, self.query.map, self.scene.look);
        let looks: HashMap<Id, u16> = layers
            .iter()
            .map(|shown| (shown.layer.id, shown.index))
            .chain([(layer::NO_LAYER, self.plain_look())])
            .collect();
        let area =
            self.scene.layers.iter().map(|layer| area.moved(-layer.shift)).fold(area, WorldRect::union);
        let (cache, mut characters) = (&mut *self.cache, Vec::new());
        let reach = |object: &Object| {
            reach_of(
                &sprites::object(query, &mut cache.registry, object, look, 0),
                object.position().to_vec2(),
            )
        };
        for object in ordered(cache.objects.around(&map.items.objects, area, reach)) {
            let (Some(layer), Some(sprite)) = (looks.get(&object.layer), &object.sprite) else { continue };
            let whole = cache.registry.art(query, Subject::Tile(sprite.tile)).size;
            self.scene.minifies |=
                !object.size.contains(&0.0) && Vec2::from(object.size).abs().cmplt(whole).any();
            let entry = QueuedCharacter { feet: object.y, is_player: false, elevated: true, region: None };
            characters.push((entry, sprites::object(query, &mut cache.registry, object, look, *layer)));
        }
        for instance in self.params.actors {
            let Some(layer) = looks.get(&instance.layer.unwrap_or(layer::NO_LAYER)) else { continue };
            let quads = sprites::instance(query, &mut cache.registry, instance, orbit, look, *layer);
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

/// How far from its foot something can show, if it has any quads.
fn reach_of(quads: &[Quad], foot: Vec2) -> Option<f32> {
    let reaches = quads.iter().map(|quad| {
        let [x, y, across, down] = quad.extent(false).to_array();
        ((Vec2::new(x, y) - foot).abs() + Vec2::new(across, down)).length()
    });
    reaches.reduce(f32::max).map(|reach| if reach > TALLEST_PX { LOOMING * reach } else { TALLEST_PX })
}
