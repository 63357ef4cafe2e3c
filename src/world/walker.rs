//! One character in motion.

use glam::Vec2;

use super::actor::{Figure, cell_of};
use super::footing::{self, Footing};
use super::survey::Survey;
use crate::model::curve::smooth;
use crate::model::space::{CellPos, CellRect, WorldPoint, WorldRect};

/// The box that collides: this wide and this tall, above the feet. It does not scale with the tiles.
const HITBOX: f32 = 16.0;
/// It is this much smaller on each side, so that it fits a gap of its own width.
const HITBOX_SLACK: f32 = 0.05;
/// A walker slips round a corner that catches no more of the hitbox than this, in px.
const SLIP: f32 = 7.0;
/// The longest move that is tested at once, as a share of a cell.
const PIECE_SHARE: f32 = 0.45;
const HEIGHT_EASE_SECONDS: f32 = 0.15;
/// The sheet's columns in turn, and the px walked for each: 0.15 s at a walking pace.
const STRIDES: ([u32; 4], f32) = ([1, 0, 2, 0], 7.5);

/// One character in motion.
#[derive(Clone, Debug)]
pub struct Walker {
    pub figure: Figure,
    pub footing: Footing,
    /// The height that the figure is easing from, and for how long it has been.
    easing: (f32, f32),
    walked: f32,
}

impl Walker {
    pub fn new(mut figure: Figure, footing: Footing) -> Self {
        (figure.height, figure.elevated) = (footing.height() as f32, footing != Footing::Ground);
        Self { easing: (figure.height, HEIGHT_EASE_SECONDS), figure, footing, walked: 0.0 }
    }

    pub fn cell(&self, survey: &Survey) -> CellPos {
        cell_of(self.figure.feet, survey.map.settings.tile_size())
    }

    /// Tries to move by `step` px over some seconds, sliding along whatever is in the way.
    pub fn advance(&mut self, survey: &Survey, step: Vec2, seconds: f32) {
        let start = self.figure.feet;
        let longest = (PIECE_SHARE * survey.map.settings.tile_size().min_element()).max(1.0);
        let pieces = (step.abs().max_element() / longest).ceil();
        for _ in 0..pieces as u32 {
            let piece = step / pieces;
            for axis in [Vec2::X, Vec2::Y].into_iter().filter(|axis| piece.dot(*axis) != 0.0) {
                self.slide(survey, piece * axis, piece * axis == piece);
            }
        }
        if step != Vec2::ZERO {
            self.figure.facing = step.normalize();
        }
        let moved = (self.figure.feet - start).length();
        self.walked = if moved > 0.0 { self.walked + moved } else { 0.0 };
        self.figure.stride =
            if moved > 0.0 { STRIDES.0[(self.walked / STRIDES.1) as usize % STRIDES.0.len()] } else { 0 };
        self.easing.1 += seconds;
        let (from, to) = (self.easing.0, self.footing.height() as f32);
        self.figure.height = from + (to - from) * smooth(self.easing.1 / HEIGHT_EASE_SECONDS);
    }

    /// Moves along one axis, as far as the first thing in the way.
    fn slide(&mut self, survey: &Survey, step: Vec2, may_slip: bool) {
        let size = survey.map.settings.tile_size();
        let (forward, feet) = (step.normalize(), self.figure.feet);
        let blockers = self.blockers(survey, feet + step);
        if blockers.is_empty() {
            return self.move_to(survey, feet + step);
        }
        let wall = blockers.in_world(size);
        let offset = wall.centre() - hitbox(feet).centre();
        let gaps = offset.abs() - (wall.size() + HITBOX) / 2.0;
        self.move_to(survey, feet + forward * gaps.dot(forward.abs()).clamp(0.0, step.length()));

        let sideways = forward.perp().abs();
        let (caught, away) = (-gaps.dot(sideways), -sideways * offset.dot(sideways).signum());
        let corner = away - forward;
        let corner_bit = 1 << (u8::from(corner.x > 0.0) + 2 * u8::from(corner.y > 0.0));
        let is_masked = blockers.cells().any(|cell| survey.map.ground.get(cell).corners & corner_bit != 0);
        if may_slip
            && caught <= SLIP
            && !is_masked
            && self.blockers(survey, self.figure.feet + away * caught + step).is_empty()
        {
            self.move_to(survey, self.figure.feet + away * caught.min(step.length()));
        }
    }

    /// The bounds of the cells that would stop it at `feet`. Those that it is already in let it out.
    fn blockers(&self, survey: &Survey, feet: WorldPoint) -> CellRect {
        let touched = |feet| hitbox(feet).grown(-HITBOX_SLACK).cells(survey.map.settings.tile_size());
        let (already, own) = (touched(self.figure.feet), self.cell(survey));
        let entered = touched(feet).cells().filter(|cell| !already.contains(*cell));
        entered
            .filter(|cell| footing::blocks(survey, own, self.footing, *cell))
            .fold(CellRect::default(), |all, cell| all.union(CellRect::single(cell)))
    }

    fn move_to(&mut self, survey: &Survey, feet: WorldPoint) {
        let (from, to) = (self.cell(survey), cell_of(feet, survey.map.settings.tile_size()));
        if from != to {
            // On a deck it may have been hanging over a cell that stops it once it is down there.
            let is_open = |footing: &Footing| {
                !footing::blocks(survey, to, *footing, to)
                    || footing::blocks(survey, from, self.footing, from)
            };
            let Some(footing) = footing::step(survey, from, to, self.footing).filter(is_open) else { return };
            if footing != self.footing {
                (self.footing, self.easing) = (footing, (self.figure.height, 0.0));
                self.figure.elevated = footing != Footing::Ground;
            }
        }
        self.figure.feet = feet;
    }
}

fn hitbox(feet: WorldPoint) -> WorldRect {
    WorldRect::around(feet + Vec2::NEG_Y * HITBOX / 2.0, HITBOX / 2.0)
}
