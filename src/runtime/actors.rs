//! Moving a level's characters, and asking where they can go.

use glam::Vec2;

use super::content::Object;
use super::level::Level;
use crate::model::item::Id;
use crate::model::space::WorldPoint;
use crate::world::footing::{self, Footing};
use crate::world::pose::Pose;
use crate::world::survey::Survey;
use crate::world::walk::Walk;
use crate::world::walker::Walker;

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
    fn of(Walker { figure, .. }: &Walker) -> Self {
        Self {
            id: figure.object.0,
            position: figure.feet.to_vec2().into(),
            height: figure.height,
            facing: figure.facing.into(),
            is_player: figure.is_player,
        }
    }
}

impl Level {
    fn survey(&self) -> Survey<'_> {
        Survey::new(&self.source.project, self.map())
    }

    /// The NPCs, and then the player.
    pub fn actors(&self) -> Vec<Actor> {
        let begun = self.walk.is_none().then(|| Walk::begin(&self.survey(), None));
        self.walk.iter().chain(&begun).flat_map(Walk::walkers).map(Actor::of).collect()
    }

    fn steer(&mut self, id: u64, change: impl FnOnce(&mut Walker, &Survey)) -> Option<Actor> {
        let survey = Survey::new(&self.source.project, &self.source.project.maps[&self.map]);
        let walker = self.walk.get_or_insert_with(|| Walk::begin(&survey, None)).take_over(Id(id))?;
        change(walker, &survey);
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
        self.steer(id, |walker, survey| walker.advance(survey, step, seconds.max(0.0)))
    }

    /// Puts a character's feet at a point, on top of whatever is there. An NPC then no longer wanders.
    pub fn place_actor(&mut self, id: u64, position: [f32; 2]) -> Option<Actor> {
        let feet = Some(Vec2::from(position)).filter(|feet| feet.is_finite())?;
        self.steer(id, |walker, survey| {
            walker.figure.feet = feet.into();
            *walker = Walker::new(walker.figure.clone(), Footing::on_top_of(survey, walker.cell(survey)));
        })
    }

    /// Whether a point stops someone who is at some height, as a wall, a cliff's side and the map's edge do.
    pub fn is_blocked(&self, [x, y]: [f32; 2], height: f32) -> bool {
        let cell = WorldPoint::new(x, y).cell(self.map().settings.tile_size());
        footing::blocks(
            &self.survey(),
            cell,
            match height.round() as i32 {
                0 => Footing::Ground,
                px => Footing::Elevated(px),
            },
            cell,
        )
    }

    /// The height of the ground at a point, in px: of a bridge's deck, and along a ramp's slope.
    pub fn height_at(&self, [x, y]: [f32; 2]) -> f32 {
        let point = WorldPoint::new(x, y);
        Pose::surface(&self.survey(), point.cell(self.map().settings.tile_size())).0.scene_point(point).y
    }

    /// The objects whose outlines hold a point, where they were placed.
    pub fn objects_at(&self, [x, y]: [f32; 2]) -> Vec<Object> {
        let holds = |object: &&crate::model::object::Object| object.is_touched(WorldPoint::new(x, y), 0.0);
        crate::model::item::in_order(&self.map().objects)
            .into_iter()
            .filter(holds)
            .map(|object| self.public(object))
            .collect()
    }
}
