//! A character that wanders by itself.

use glam::Vec2;

use super::actor::feet_in;
use super::walk_surface;
use super::walker::Walker;
use crate::model::space::{CellPos, WorldPoint};
use crate::world::query::map_query::MapQuery;

/// How fast an NPC strolls, as a multiple of its walking speed.
const STROLLING: f32 = 0.5;

/// A character who strolls from one navigation cell to the next, and rests now and then.
#[derive(Clone, Debug)]
pub struct Npc {
    pub walker: Walker,
    pub wanders: bool,
    pub goal: Option<WorldPoint>,
    /// The seconds until the character sets off again.
    pub rest: f32,
    pub random: fastrand::Rng,
}

impl Npc {
    pub fn new(walker: Walker, seed: u64) -> Self {
        Self { walker, goal: None, wanders: true, rest: 0.0, random: fastrand::Rng::with_seed(seed) }
    }

    pub fn advance(&mut self, query: &MapQuery, seconds: f32) {
        self.rest -= seconds;
        if self.goal.is_none() && self.rest <= 0.0 {
            self.choose_goal(query);
        }
        let from = self.walker.instance.feet;
        let step = self.goal.map_or(Vec2::ZERO, |goal| {
            (goal - from).clamp_length_max(STROLLING * self.walker.speed * seconds)
        });
        self.walker.advance(query, step, seconds);
        let feet = self.walker.instance.feet;
        self.goal = self.goal.filter(|goal| feet != from && (*goal - feet).length() > 0.01);
    }

    fn choose_goal(&mut self, query: &MapQuery) {
        const CHANCE_TO_REST: f32 = 0.2;
        const CHANCE_TO_KEEP_ON: f32 = 0.7;
        const REST_SECONDS: (f32, f32) = (1.0, 3.0);
        let cell = self.walker.cell(query);
        let surface = self.walker.surface;
        let facing = self.walker.instance.facing.round();
        let is_open = |to: &CellPos| {
            query.map.ground.get(*to).navigation
                && !walk_surface::blocks(query, cell, surface, *to)
                && walk_surface::step(query, cell, *to, surface).is_some()
        };
        let open: Vec<CellPos> = cell.neighbours().into_iter().filter(is_open).collect();
        let ahead = cell.offset(facing.x as i32, facing.y as i32);
        let next = match self.random.f32() {
            chance if chance < CHANCE_TO_REST => None,
            chance if chance < CHANCE_TO_KEEP_ON && open.contains(&ahead) => Some(ahead),
            _ => self.random.choice(open),
        };
        self.goal = next.map(|cell| feet_in(cell, query.map.settings.tile_size()));
        if self.goal.is_none() {
            self.rest = REST_SECONDS.0 + (REST_SECONDS.1 - REST_SECONDS.0) * self.random.f32();
        }
    }
}
