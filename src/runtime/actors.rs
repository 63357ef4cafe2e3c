//! Moving a level's characters, and querying where they can go.

use glam::Vec2;

use super::content::Object;
use super::level::Level;
use crate::model::id::Id;
use crate::model::space::WorldPoint;
use crate::world::geometry::pose::Pose;
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::walk::Walk;
use crate::world::simulation::walk_surface::{self, WalkSurface};
use crate::world::simulation::walker::Walker;

/// A character's current state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// The id of the character's [`Object`]. It is 0 for a player whom the map does not place.
    pub id: u64,
    /// The position of the character's feet, in world pixels.
    pub position: [f32; 2],
    /// The height that the character stands at, in pixels. Under a bridge it is 0.
    pub height: f32,
    /// The direction that the character faces, as east and south components.
    pub facing: [f32; 2],
    /// Whether [`Level::walk`] steers this character.
    pub is_player: bool,
}

impl Actor {
    /// The point from which the character sees: east, up and south in world pixels. It is 20 px above the feet.
    pub fn eye(&self) -> [f32; 3] {
        [self.position[0], self.height + 20.0, self.position[1]]
    }

    fn from_walker(Walker { instance, .. }: &Walker) -> Self {
        Self {
            id: instance.object.0,
            position: instance.feet.to_vec2().into(),
            height: instance.height,
            facing: instance.facing.into(),
            is_player: instance.is_player,
        }
    }
}

impl Level {
    fn query(&self) -> MapQuery<'_> {
        MapQuery::new(&self.loaded.project, self.map())
    }

    /// All characters: the NPCs, and then the player.
    pub fn actors(&self) -> Vec<Actor> {
        let begun = self.walk.is_none().then(|| Walk::begin(&self.query(), None));
        self.walk.iter().chain(&begun).flat_map(Walk::walkers).map(Actor::from_walker).collect()
    }

    /// The character whom [`Self::walk`] steers.
    pub fn player(&self) -> Actor {
        self.walk.as_ref().map_or_else(
            || Actor::from_walker(&Walk::begin(&self.query(), None).player),
            |walk| Actor::from_walker(&walk.player),
        )
    }

    /// The character that has this id.
    pub fn actor(&self, id: u64) -> Option<Actor> {
        let begun = self.walk.is_none().then(|| Walk::begin(&self.query(), None));
        self.walk
            .iter()
            .chain(&begun)
            .flat_map(Walk::walkers)
            .find(|own| own.instance.object.0 == id)
            .map(Actor::from_walker)
    }

    fn steer(&mut self, id: u64, change: impl FnOnce(&mut Walker, &MapQuery)) -> Option<Actor> {
        let query = MapQuery::new(&self.loaded.project, &self.loaded.project.maps[&self.map]);
        let walker = self.walk.get_or_insert_with(|| Walk::begin(&query, None)).take_over(Id(id))?;
        // Someone who leans on a wall asks about the same cells in every frame.
        query.solid_cells.replace(std::mem::take(&mut self.joined.cache.solid_cells));
        change(walker, &query);
        self.joined.cache.solid_cells = query.solid_cells.take();
        Some(Actor::from_walker(walker))
    }

    /// Walks a character by `step` pixels east and south over `seconds`, as far as obstacles allow. An NPC then
    /// stops wandering.
    pub fn move_actor(&mut self, id: u64, step: [f32; 2], seconds: f32) -> Option<Actor> {
        /// The longest step, in pixels.
        const LONGEST: f32 = 4096.0;
        let step = Some(Vec2::from(step))
            .filter(|step| step.is_finite())
            .unwrap_or_default()
            .clamp_length_max(LONGEST);
        self.steer(id, |walker, query| walker.advance(query, step, seconds.max(0.0)))
    }

    /// Puts a character's feet at a point, on the topmost surface there. An NPC then stops wandering.
    pub fn place_actor(&mut self, id: u64, position: [f32; 2]) -> Option<Actor> {
        let feet = Some(Vec2::from(position)).filter(|feet| feet.is_finite())?;
        self.steer(id, |walker, query| {
            walker.instance.feet = feet.into();
            *walker = Walker::new(
                query.project,
                walker.instance.clone(),
                WalkSurface::on_top_of(query, walker.cell(query)),
            );
        })
    }

    /// Whether a point blocks a character who stands at `height`, as a wall, a cliff's side and the map's edge do.
    pub fn is_blocked(&self, [x, y]: [f32; 2], height: f32) -> bool {
        let cell = WorldPoint::new(x, y).cell(self.map().settings.tile_size());
        walk_surface::blocks(
            &self.query(),
            cell,
            match height.round() as i32 {
                0 => WalkSurface::Ground,
                px => WalkSurface::Elevated(px),
            },
            cell,
        )
    }

    /// The height of the ground at a point, in pixels. It follows a bridge's deck and a ramp's slope.
    pub fn height_at(&self, [x, y]: [f32; 2]) -> f32 {
        let point = WorldPoint::new(x, y);
        Pose::surface(&self.query(), point.cell(self.map().settings.tile_size())).0.scene_point(point).y
    }

    /// The objects whose outlines contain a point. Characters count at the place where the designer put them.
    pub fn objects_at(&self, [x, y]: [f32; 2]) -> Vec<Object> {
        let holds =
            |object: &&crate::model::items::object::Object| object.hit_test(WorldPoint::new(x, y), 0.0);
        crate::model::items::item::in_order(&self.map().items.objects)
            .into_iter()
            .filter(holds)
            .map(|object| self.to_public_object(object))
            .collect()
    }
}
