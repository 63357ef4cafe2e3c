//! Bins the casters by where their shadows would fall, if all the ground were at height 0.

use glam::Vec2;

use super::bins::{BIN_SIDE, Binned, Grid};
use super::cast::steady;
use super::caster::{Caster, GLASS, TURNS};
use super::daylight::Daylight;
use crate::model::space::WorldRect;

/// A shadow's step is rounded to this many px, and the bins allow for that. So they last while the sun creeps.
const ROUNDING: f32 = 1.0 / 32.0;
const MOST_ERROR: f32 = ROUNDING * std::f32::consts::FRAC_1_SQRT_2;

/// All that the bins depend on, besides the casters.
#[derive(Clone, Copy, PartialEq)]
pub struct Sun {
    step: Vec2,
    spread: f32,
    only_through_glass: bool,
    area: WorldRect,
    heights: [f32; 2],
}

/// A long, slanting shape: its box, and a strip along the sun's way through that.
struct Shadow {
    bounds: WorldRect,
    middle: f32,
    half_width: f32,
}

impl Sun {
    /// For what shows in an area, between two heights.
    pub fn over(daylight: &Daylight, area: WorldRect, heights: [f32; 2]) -> Self {
        Self {
            step: (daylight.shadow_step() / ROUNDING).round() * ROUNDING,
            spread: (daylight.spread * 1024.0).ceil() / 1024.0,
            only_through_glass: daylight.only_through_glass,
            area: steady(area),
            heights,
        }
    }

    pub fn bins(&self, casters: &[Caster]) -> Binned {
        let [low, high] =
            self.heights.map(|height| self.area.moved(self.step * height).grown(MOST_ERROR * height.abs()));
        let (grid, across) = (Grid::over(low.union(high), BIN_SIDE), self.step.perp().normalize_or(Vec2::X));
        let shadows: Vec<Shadow> = casters.iter().map(|caster| self.shadow_of(caster, across)).collect();
        // Indoors the sun is stopped everywhere but at glass, so the wall that a window is painted onto is left out.
        let casts = |index: &u32| !self.only_through_glass || casters[*index as usize].has(GLASS | TURNS);
        let items =
            (0..shadows.len() as u32).filter(casts).map(|index| (index, shadows[index as usize].bounds));
        let east = across.x.abs().max(1e-6).copysign(across.x).recip();
        let narrowed = |index: u32, [north, south]: [f32; 2]| {
            let Shadow { middle, half_width, .. } = shadows[index as usize];
            let centre = (middle - across.y * (north + south) / 2.0) * east;
            let half = (half_width + across.y.abs() * (south - north) / 2.0) * east.abs();
            [centre - half, centre + half]
        };
        Binned::of(grid, grid.sort(items, narrowed))
    }

    fn shadow_of(&self, caster: &Caster, across: Vec2) -> Shadow {
        let ([low, high], ends, length) =
            (caster.heights(), caster.seen_from(-self.step), self.step.length());
        let softness =
            (high - self.heights[0]).max(0.0) * self.spread * (1.0 + (length + MOST_ERROR).powi(2));
        // A card faces the true sun, which may be a little to one side.
        let swing = if caster.has(TURNS) {
            caster.footprint().size().x * (MOST_ERROR / length).min(1.0)
        } else {
            0.0
        };
        let blur = 0.5 + softness + swing + MOST_ERROR * high.abs().max(low.abs());
        let [least, most] = [Vec2::min, Vec2::max].map(|pick| ends.into_iter().fold(ends[0], pick));
        let base = WorldRect { min: least.into(), max: most.into() };
        let sides = ends.map(|end| end.dot(across));
        let [left, right] = [f32::min, f32::max].map(|pick| sides.into_iter().fold(sides[0], pick));
        Shadow {
            bounds: base.moved(self.step * low).union(base.moved(self.step * high)).grown(blur),
            middle: (left + right) / 2.0,
            half_width: (right - left) / 2.0 + blur,
        }
    }
}
