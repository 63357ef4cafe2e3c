//! Gathers the tile objects and the characters that are in or near an area. They sort alike.

use foldhash::HashMap;
use glam::Vec2;

use super::{Composer, Shown, TALLEST_PX};
use crate::model::item::{Id, Item, ordered};
use crate::model::layer;
use crate::model::object::Object;
use crate::model::space::WorldRect;
use crate::world::actor::cell_of;
use crate::world::camera::Orbit;
use crate::world::depth::QueuedCharacter;
use crate::world::gallery::Subject;
use crate::world::quad::Quad;
use crate::world::sprites;

/// In a low 3D view, what is very tall shows from this many times its height away.
const LOOMING: f32 = 16.0;

impl Composer<'_> {
    pub(super) fn characters(
        &mut self,
        layers: &[Shown],
        area: WorldRect,
        orbit: Option<Orbit>,
    ) -> Vec<(QueuedCharacter, Vec<Quad>)> {
        let (survey, map, look) = (self.survey, self.survey.map, self.scene.look);
        let looks: HashMap<Id, u16> = layers
            .iter()
            .map(|shown| (shown.layer.id, shown.index))
            .chain([(layer::NO_LAYER, self.plain_look())])
            .collect();
        let area =
            self.scene.layers.iter().map(|layer| area.moved(-layer.shift)).fold(area, WorldRect::union);
        let (stage, mut characters) = (&mut *self.stage, Vec::new());
        let reach = |object: &Object| {
            reach_of(
                &sprites::object(survey, &mut stage.gallery, object, look, 0),
                object.position().to_vec2(),
            )
        };
        for object in ordered(stage.objects.around(&map.objects, area, reach)) {
            let (Some(layer), Some(sprite)) = (looks.get(&object.layer), &object.sprite) else { continue };
            let whole = stage.gallery.art(survey, Subject::Tile(sprite.tile)).size;
            self.scene.minifies |=
                !object.size.contains(&0.0) && Vec2::from(object.size).abs().cmplt(whole).any();
            let entry = QueuedCharacter { feet: object.y, is_player: false, elevated: true, region: None };
            characters.push((entry, sprites::object(survey, &mut stage.gallery, object, look, *layer)));
        }
        for figure in self.shot.figures {
            let Some(layer) = looks.get(&figure.layer.unwrap_or(layer::NO_LAYER)) else { continue };
            let quads = sprites::figure(survey, &mut stage.gallery, figure, orbit, look, *layer);
            if reach_of(&quads, figure.feet.to_vec2())
                .is_some_and(|reach| area.distance_to(figure.feet) <= reach)
            {
                let region =
                    stage.membership.regions.at(&map.ground, cell_of(figure.feet, map.settings.tile_size()));
                let entry = QueuedCharacter {
                    feet: figure.feet.y,
                    is_player: figure.is_player,
                    elevated: figure.elevated,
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
