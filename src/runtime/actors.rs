//! Moving a level's characters, and asking where they can go.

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

/// A character as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// The id of its [`Object`]. A player whom the map does not place has 0.
    pub id: u64,
    /// Its feet, in world px.
    pub position: [f32; 2],
    /// The height that it stands at, in px. Under a bridge it is 0.
    pub height: f32,
    /// The way that it faces, east and south.
    pub facing: [f32; 2],
    /// Whether [`Level::walk`] steers it.
    pub is_player: bool,
}

impl Actor {
    fn of(Walker { instance, .. }: &Walker) -> Self {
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
        MapQuery::new(&self.source.project, self.map())
    }

    /// The NPCs, and then the player.
    pub fn actors(&self) -> Vec<Actor> {
        let begun = self.walk.is_none().then(|| Walk::begin(&self.query(), None));
        self.walk.iter().chain(&begun).flat_map(Walk::walkers).map(Actor::of).collect()
    }

    fn steer(&mut self, id: u64, change: impl FnOnce(&mut Walker, &MapQuery)) -> Option<Actor> {
        let query = MapQuery::new(&self.source.project, &self.source.project.maps[&self.map]);
        let walker = self.walk.get_or_insert_with(|| Walk::begin(&query, None)).take_over(Id(id))?;
        change(walker, &query);
        Some(Actor::of(walker))
    }

    /// Walks a character some px east and south over some seconds, as far as it can go. An NPC then no longer wanders.
    pub fn move_actor(&mut self, id: u64, step: [f32; 2], seconds: f32) -> Option<Actor> {
        /// The longest step, in px.
        const LONGEST: f32 = 4096.0;
        let step = Some(Vec2::from(step))
            .filter(|step| step.is_finite())
            .unwrap_or_default()
            .clamp_length_max(LONGEST);
        self.steer(id, |walker, query| walker.advance(query, step, seconds.max(0.0)))
    }

    /// Puts a character's feet at a point, on top of whatever is there. An NPC then no longer wanders.
    pub fn place_actor(&mut self, id: u64, position: [f32; 2]) -> Option<Actor> {
        let feet = Some(Vec2::from(position)).filter(|feet| feet.is_finite())?;
        self.steer(id, |walker, query| {
            walker.instance.feet = feet.into();
            *walker = Walker::new(walker.instance.clone(), WalkSurface::on_top_of(query, walker.cell(query)));
        })
    }

    /// Whether a point stops someone who is at some height, as a wall, a cliff's side and the map's edge do.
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

    /// The height of the ground at a point, in px: of a bridge's deck, and along a ramp's slope.
    pub fn height_at(&self, [x, y]: [f32; 2]) -> f32 {
        let point = WorldPoint::new(x, y);
        Pose::surface(&self.query(), point.cell(self.map().settings.tile_size())).0.scene_point(point).y
    }

    /// The objects whose outlines hold a point, where they were placed.
    pub fn objects_at(&self, [x, y]: [f32; 2]) -> Vec<Object> {
        let holds =
            |object: &&crate::model::items::object::Object| object.is_touched(WorldPoint::new(x, y), 0.0);
        crate::model::items::item::in_order(&self.map().items.objects)
            .into_iter()
            .filter(holds)
            .map(|object| self.public(object))
            .collect()
    }
}
