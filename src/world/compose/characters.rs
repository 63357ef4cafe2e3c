//! Gathers the tile objects, game sprites and characters in or near an area. All of them sort in the same way.

use foldhash::HashMap;
use glam::{Vec2, Vec3};

use super::composer::{ASSUMED_HEIGHT, Composer, VisibleLayer};
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::items::item::{Placed, ordered};
use crate::model::items::object::{Object, ObjectSprite};
use crate::model::map::cell::Cell;
use crate::model::map::layer;
use crate::model::space::{WorldPoint, WorldRect};
use crate::world::art::handle::ArtKey;
use crate::world::geometry::chunk_mesh::MeshVariant;
use crate::world::geometry::quad::Quad;
use crate::world::geometry::sprites;
use crate::world::simulation::actor::{ActorInstance, cell_of};
use crate::world::view::camera::Orbit;
use crate::world::view::cutaway::Cutaway;
use crate::world::view::depth_sort::QueuedCharacter;

/// In a low 3D view, a very tall sprite can show from this many times its height away.
const TALL_SPRITE_REACH: f32 = 16.0;

/// An entry of the depth queue, with its quads.
pub(super) type Character = (QueuedCharacter, Vec<Quad>);

impl Composer<'_> {
    /// Everything that sorts as a character and can show in `area`, as seen in the flat view or from `orbit`.
    pub(super) fn characters(
        &mut self,
        layers: &[VisibleLayer],
        area: WorldRect,
        orbit: Option<Orbit>,
    ) -> Vec<Character> {
        let [mut objects, walkers] = self.objects_and_walkers(layers, area, orbit);
        objects.extend(walkers);
        objects
    }

    /// Like [`Self::characters`], with the tile objects apart from the game's sprites and the actors.
    pub(super) fn objects_and_walkers(
        &mut self,
        layers: &[VisibleLayer],
        area: WorldRect,
        orbit: Option<Orbit>,
    ) -> [Vec<Character>; 2] {
        let styles: HashMap<Id, u16> = layers
            .iter()
            .map(|visible| (visible.layer.id, visible.index))
            .chain([(layer::NO_LAYER, self.plain_style())])
            .collect();
        let area =
            self.scene.layers.iter().map(|layer| area.moved(-layer.shift)).fold(area, WorldRect::union);
        let (mut objects, mut walkers) = (Vec::new(), Vec::new());
        self.add_tile_objects(&styles, area, orbit.is_some(), &mut objects);
        self.add_game_sprites(area, &mut walkers);
        self.add_actors(&styles, area, orbit, &mut walkers);
        [objects, walkers]
    }

    /// Adds the patch of shade under each character.
    pub(super) fn add_contact_shadows(&mut self, layers: &[VisibleLayer]) {
        let (style, in_3d) = (self.plain_style(), self.variant.in_3d);
        let (area, is_lit) = (self.area, self.variant.look == Look::Lit);
        let near = self.params.actors.iter().filter(|actor| area.distance_to(actor.feet) < ASSUMED_HEIGHT);
        for actor in near.filter(|actor| is_lit && !actor.casts_no_shadow && is_shown(actor, layers)) {
            self.scene.add_sprites([sprites::contact_shadow(
                self.query,
                &mut self.cache.registry,
                actor,
                in_3d,
                style,
            )]);
        }
    }

    /// Opens the lit 3D view toward the player.
    pub(super) fn set_cutaway(&mut self) {
        let projection = &self.params.projection;
        let Some(orbit) = projection.camera.orbit.filter(|_| self.variant.is_solid()) else { return };
        let player = self.params.actors.iter().find(|actor| actor.is_player).map(|player| {
            let art = sprites::character_art(self.query, &mut self.cache.registry, player, 0);
            (Vec3::new(player.feet.x, player.height, player.feet.y), art.size.y)
        });
        self.scene.cutaway =
            Cutaway::new(orbit, Vec3::new(projection.origin.x, 0.0, projection.origin.y), player);
    }

    /// `styles` holds the style index of each visible layer.
    fn add_tile_objects(
        &mut self,
        styles: &HashMap<Id, u16>,
        area: WorldRect,
        in_3d: bool,
        out: &mut Vec<Character>,
    ) {
        let objects = self.tile_objects(area, in_3d, |object, sprite| {
            styles.get(&object.layer).copied().filter(|_| !sprite.lies_flat)
        });
        out.extend(objects.into_iter().map(|(key, quads)| (sprite_entry(key), quads)));
    }

    /// The quads of a layer's sprites that lie flat, in drawing order.
    pub(super) fn lying_sprites(&mut self, layer: Id, style: u16, area: WorldRect) -> Vec<Quad> {
        let mut objects = self.tile_objects(area, self.variant.in_3d, |object, sprite| {
            (object.layer == layer && sprite.lies_flat).then_some(style)
        });
        objects.sort_by(|a, b| a.0.total_cmp(&b.0));
        objects.into_iter().flat_map(|(_, quads)| quads).collect()
    }

    /// The sort key and the quads of each tile object near `area` that `style_of` gives a style index.
    fn tile_objects(
        &mut self,
        area: WorldRect,
        in_3d: bool,
        style_of: impl Fn(&Object, &ObjectSprite) -> Option<u16>,
    ) -> Vec<(f32, Vec<Quad>)> {
        let query = self.query;
        let variant = MeshVariant { in_3d, ..self.variant };
        let cache = &mut *self.cache;
        let reach = |object: &Object| {
            reach_of(
                &sprites::object(
                    query,
                    &mut cache.registry,
                    object,
                    MeshVariant { in_3d: false, ..variant },
                    0,
                ),
                object.position().to_vec2(),
            )
        };
        let mut found = Vec::new();
        for object in ordered(cache.objects.around(&query.map.items.objects, area, reach)) {
            let Some(sprite) = &object.sprite else { continue };
            let Some(style) = style_of(object, sprite) else { continue };
            let art_size = cache.registry.art(query, ArtKey::Tile(sprite.tile)).size;
            self.scene.minifies |= object.sprite_size(art_size).abs().cmplt(art_size).any();
            let mut quads = sprites::object(query, &mut cache.registry, object, variant, style);
            let body = query.inherited(Cell::new(sprite.tile)).body;
            let casts_no_shadow =
                object.casts_no_shadow || body.is_some_and(|(_, body)| body.casts_no_shadow);
            quads.iter_mut().for_each(|quad| quad.flags.casts_no_shadow = casts_no_shadow);
            found.push((object.sort_key(), quads));
        }
        found
    }

    fn add_game_sprites(&mut self, area: WorldRect, out: &mut Vec<Character>) {
        // Of two sprites with their feet on one line, the one that was added first is drawn on top.
        let standing = self.game_sprites(area, |sprite| !sprite.lies && !sprite.is_additive);
        out.extend(standing.into_iter().map(|(key, quads)| (sprite_entry(key), quads)));
    }

    fn add_actors(
        &mut self,
        styles: &HashMap<Id, u16>,
        area: WorldRect,
        orbit: Option<Orbit>,
        out: &mut Vec<Character>,
    ) {
        let map = self.query.map;
        self.flat_actors.resize(self.params.actors.len(), None);
        for (index, actor) in self.params.actors.iter().enumerate().filter(|(_, actor)| actor.model.is_none())
        {
            let Some(style) = styles.get(&actor.layer.unwrap_or(layer::NO_LAYER)) else { continue };
            let known = self.flat_actors[index].take();
            let quads = known.unwrap_or_else(|| {
                let sheet = self.query.project.character_sheet(actor.sheet.as_deref());
                let frame =
                    actor.frame(sheet, orbit.map_or(0.0, |orbit| orbit.yaw), self.params.moment.seconds);
                let quads = sprites::actor(
                    self.query,
                    &mut self.cache.registry,
                    actor,
                    frame,
                    self.scene.look,
                    *style,
                );
                self.flat_actors[index] = (!self.variant.in_3d).then(|| quads.clone());
                quads
            });
            if can_show_in(area, &quads, actor.feet) {
                let region = self
                    .cache
                    .membership
                    .regions
                    .at(&map.ground, cell_of(actor.feet, map.settings.tile_size()));
                out.push((
                    QueuedCharacter {
                        feet: actor.feet.y,
                        is_player: actor.is_player,
                        elevated: actor.elevated,
                        region,
                    },
                    quads,
                ));
            }
        }
    }
}

/// Whether a character is on no layer, or on one that is drawn.
pub(super) fn is_shown(actor: &ActorInstance, layers: &[VisibleLayer]) -> bool {
    actor.layer.is_none_or(|id| id == layer::NO_LAYER || layers.iter().any(|visible| visible.layer.id == id))
}

/// The queue entry of a sprite, which always stands on top of the ground.
fn sprite_entry(feet: f32) -> QueuedCharacter {
    QueuedCharacter { feet, is_player: false, elevated: true, region: None }
}

fn can_show_in(area: WorldRect, quads: &[Quad], feet: WorldPoint) -> bool {
    reach_of(quads, feet.to_vec2()).is_some_and(|reach| area.distance_to(feet) <= reach)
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
