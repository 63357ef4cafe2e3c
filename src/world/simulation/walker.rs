//! Moves one character, with collision against the map.

use glam::{IVec2, Vec2};

use super::actor::{ActorInstance, cell_of};
use super::tile_shapes::TileShapes;
use super::walk_surface::{self, WalkSurface};
use crate::model::atmosphere::curve::smooth;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect, WorldPoint, WorldRect};
use crate::world::query::map_query::MapQuery;

/// The hitbox is this many pixels smaller on each side, so that it fits a gap of its own width.
const HITBOX_SLACK: f32 = 0.05;
/// A walker slips round a corner that catches no more of the hitbox than this, in pixels.
const SLIP: f32 = 7.0;
/// The longest move that is tested at once, as a fraction of a cell.
const PIECE_SHARE: f32 = 0.45;
const HEIGHT_EASE_SECONDS: f32 = 0.15;

/// Moves one character, with collision against the map.
#[derive(Clone, Debug)]
pub struct Walker {
    pub instance: ActorInstance,
    pub surface: WalkSurface,
    /// The height that the character is easing from, and the seconds since the easing began.
    easing: (f32, f32),
    /// The width and depth of the box that collides, in pixels. It does not scale with the tiles.
    hitbox: Vec2,
    /// The walking speed, in pixels a second.
    pub speed: f32,
    shapes: TileShapes,
}

impl Walker {
    pub fn new(project: &Project, mut instance: ActorInstance, surface: WalkSurface) -> Self {
        let sheet = project.character_sheet(instance.sheet.as_deref());
        instance.height = surface.height() as f32;
        instance.elevated = surface != WalkSurface::Ground;
        Self {
            easing: (instance.height, HEIGHT_EASE_SECONDS),
            hitbox: Vec2::from(sheet.hitbox).clamp(Vec2::ONE, Vec2::splat(256.0)),
            speed: sheet.speed.clamp(1.0, 1000.0),
            shapes: TileShapes::new(project),
            instance,
            surface,
        }
    }

    pub fn cell(&self, query: &MapQuery) -> CellPos {
        cell_of(self.instance.feet, query.map.settings.tile_size())
    }

    /// Tries to move by `step` pixels over `seconds`, sliding along whatever is in the way.
    pub fn advance(&mut self, query: &MapQuery, step: Vec2, seconds: f32) {
        let start = self.instance.feet;
        let faced = self.instance.facing;
        let longest = (PIECE_SHARE * query.map.settings.tile_size().min_element())
            .min(self.hitbox.min_element())
            .max(1.0);
        let pieces = (step.abs().max_element() / longest).ceil();
        for _ in 0..pieces as u32 {
            let piece = step / pieces;
            for axis in [Vec2::X, Vec2::Y].into_iter().filter(|axis| piece.dot(*axis) != 0.0) {
                self.slide(query, piece * axis, piece * axis == piece);
            }
        }
        if step != Vec2::ZERO {
            self.instance.facing = step.normalize();
        }
        let moved = (self.instance.feet - start).length();
        self.instance.walked = if moved > 0.0 { self.instance.walked + moved } else { 0.0 };
        self.instance.ease_model(faced, seconds);
        self.easing.1 += seconds;
        let (from, to) = (self.easing.0, self.surface.height() as f32);
        self.instance.height = from + (to - from) * smooth(self.easing.1 / HEIGHT_EASE_SECONDS);
    }

    /// Moves along one axis, as far as the first thing in the way.
    fn slide(&mut self, query: &MapQuery, step: Vec2, may_slip: bool) {
        let size = query.map.settings.tile_size();
        let forward = step.normalize();
        let feet = self.instance.feet;
        let blockers = self.blockers(query, feet + step);
        if blockers.is_empty() {
            return self.move_to(query, feet + self.step_past_shapes(query, step, may_slip));
        }
        let wall = blockers.in_world(size);
        let offset = wall.centre() - self.hitbox_at(feet).centre();
        let gaps = offset.abs() - (wall.size() + self.hitbox) / 2.0;
        let to_wall = forward * gaps.dot(forward.abs()).clamp(0.0, step.length());
        self.move_to(query, feet + self.step_past_shapes(query, to_wall, false));

        let sideways = forward.perp().abs();
        let caught = -gaps.dot(sideways);
        let away = -sideways * offset.dot(sideways).signum();
        let corner = away - forward;
        let corner_bit = 1 << (u8::from(corner.x > 0.0) + 2 * u8::from(corner.y > 0.0));
        let is_masked = blockers.cells().any(|cell| query.map.ground.get(cell).corners & corner_bit != 0);
        if may_slip
            && caught <= SLIP
            && !is_masked
            && self.blockers(query, self.instance.feet + away * caught + step).is_empty()
        {
            let aside = self.step_past_shapes(query, away * caught.min(step.length()), false);
            self.move_to(query, self.instance.feet + aside);
        }
    }

    /// As much of a step as the tiles' collision shapes allow. A walker who `may_slip` follows a slanting side.
    fn step_past_shapes(&self, query: &MapQuery, step: Vec2, may_slip: bool) -> Vec2 {
        let feet = self.instance.feet;
        let is_hit = |step: Vec2| {
            self.shapes.overlap(query, self.hitbox_at(feet + step).grown(-HITBOX_SLACK), self.surface)
        };
        if !is_hit(step) || is_hit(Vec2::ZERO) {
            return step;
        }
        let slips = [1.0, -1.0].map(|side| 0.6 * step + 0.8 * side * step.perp());
        let is_open = |slip: &Vec2| {
            may_slip
                && !is_hit(*slip)
                && !is_hit(2.0 * *slip)
                && self.blockers(query, feet + *slip).is_empty()
        };
        let halved = |free: f32, half: f32| if is_hit(step * (free + half)) { free } else { free + half };
        slips
            .into_iter()
            .find(is_open)
            .unwrap_or_else(|| step * [0.5, 0.25, 0.125, 0.0625].into_iter().fold(0.0, halved))
    }

    fn hitbox_at(&self, feet: WorldPoint) -> WorldRect {
        WorldRect::new(feet + self.hitbox * Vec2::new(-0.5, -1.0), self.hitbox)
    }

    /// The bounds of the cells that would stop the walker at `feet`. A cell that the walker is already in never
    /// does.
    fn blockers(&self, query: &MapQuery, feet: WorldPoint) -> CellRect {
        let touched = |feet| self.hitbox_at(feet).grown(-HITBOX_SLACK).cells(query.map.settings.tile_size());
        let already = touched(self.instance.feet);
        let own = self.cell(query);
        let entered = touched(feet).cells().filter(|cell| !already.contains(*cell));
        let is_cut_off = |cell: CellPos| {
            let back = IVec2::new(own.x - cell.x, own.y - cell.y).signum();
            IVec2::AXES
                .into_iter()
                .any(|axis| walk_surface::is_edge_blocked(query, cell, back * axis, self.surface))
        };
        entered
            .filter(|cell| is_cut_off(*cell) || walk_surface::blocks(query, own, self.surface, *cell))
            .fold(CellRect::default(), |all, cell| all.union(CellRect::single(cell)))
    }

    fn move_to(&mut self, query: &MapQuery, feet: WorldPoint) {
        let (from, to) = (self.cell(query), cell_of(feet, query.map.settings.tile_size()));
        if from != to {
            // A walker on a deck may have been above a cell that blocks them once they step down into it.
            let is_open = |surface: &WalkSurface| {
                !walk_surface::blocks(query, to, *surface, to)
                    || walk_surface::blocks(query, from, self.surface, from)
            };
            let Some(surface) = walk_surface::step(query, from, to, self.surface).filter(is_open) else {
                return;
            };
            if surface != self.surface {
                self.surface = surface;
                self.easing = (self.instance.height, 0.0);
                self.instance.elevated = surface != WalkSurface::Ground;
            }
        }
        self.instance.feet = feet;
    }
}
