//! Bins the occluders by where their shadows would fall, if all the ground were at height 0.

use glam::Vec2;

use super::bins::{BIN_SIDE, BinGrid, BinTable, snapped};
use super::daylight::Daylight;
use super::occluder::{GLASS, MESH, Occluder, Occluders, PART, TURNS};
use super::walker_bins;
use crate::model::space::WorldRect;

/// The shadow's step is rounded to this many pixels, and the bins allow for the error. They then stay valid while
/// the sun moves a little.
const ROUNDING: f32 = 1.0 / 32.0;
/// Indoors, a part that is taller than this many pixels counts as a wall.
const TALLEST_FURNITURE: f32 = 40.0;
const MAX_ERROR: f32 = ROUNDING * std::f32::consts::FRAC_1_SQRT_2;

/// Everything but the occluders that the sun's bins depend on.
#[derive(Clone, Copy, PartialEq)]
pub struct SunKey {
    step: Vec2,
    spread: f32,
    only_through_glass: bool,
    area: WorldRect,
    heights: [f32; 2],
}

/// Bounds on a long, slanting shadow: a box, and a strip through it along the sun's direction.
struct Shadow {
    bounds: WorldRect,
    middle: f32,
    half_width: f32,
}

impl SunKey {
    /// The key for everything that shows in `area`, between two heights.
    pub fn over(daylight: &Daylight, area: WorldRect, heights: [f32; 2]) -> Self {
        Self {
            step: (daylight.shadow_step() / ROUNDING).round() * ROUNDING,
            spread: (daylight.spread * 1024.0).ceil() / 1024.0,
            only_through_glass: daylight.only_through_glass,
            area: snapped(area),
            heights,
        }
    }

    /// A grid over all the ground where a visible shadow would fall.
    pub fn grid(&self) -> BinGrid {
        let [low, high] =
            self.heights.map(|height| self.area.moved(self.step * height).grown(MAX_ERROR * height.abs()));
        BinGrid::over(low.union(high), BIN_SIDE)
    }

    /// Sorts occluders into the bins that their shadows touch. They are numbered from `first`.
    pub fn sort(&self, grid: &BinGrid, occluders: &[Occluder], first: u32) -> BinTable {
        self.sort_shadows(grid, occluders, &self.shadows_of(occluders), first)
    }

    /// Sorts the walkers into a grid of their own, unless there are none.
    pub fn sort_walkers(&self, occluders: &Occluders) -> Option<(BinGrid, BinTable)> {
        let walkers = occluders.split_moving().1;
        let shadows = self.shadows_of(walkers);
        let grid = walker_bins::grid_over(shadows.iter().map(|shadow| shadow.bounds))?;
        Some((grid, self.sort_shadows(&grid, walkers, &shadows, occluders.first_walker())))
    }

    /// The direction across the shadows.
    fn across(&self) -> Vec2 {
        self.step.perp().normalize_or(Vec2::X)
    }

    fn shadows_of(&self, occluders: &[Occluder]) -> Vec<Shadow> {
        let across = self.across();
        occluders.iter().map(|occluder| self.shadow_of(occluder, across)).collect()
    }

    fn sort_shadows(
        &self,
        grid: &BinGrid,
        occluders: &[Occluder],
        shadows: &[Shadow],
        first: u32,
    ) -> BinTable {
        let across = self.across();
        // Indoors, the sun is blocked everywhere but at glass, so walls are left out. Furniture is lower than they are.
        let glass = occluders.iter().filter(|occluder| self.only_through_glass && occluder.has(GLASS));
        let panes: Vec<WorldRect> = glass.map(|pane| pane.footprint().grown(-0.5)).collect();
        let is_furniture = |occluder: &Occluder| {
            occluder.has(PART)
                && occluder.high.y - occluder.low.y <= TALLEST_FURNITURE
                && !panes.iter().any(|pane| pane.overlaps(occluder.footprint()))
        };
        let casts = |index: &u32| {
            let occluder = &occluders[*index as usize];
            !self.only_through_glass || occluder.has(GLASS | TURNS | MESH) || is_furniture(occluder)
        };
        let items = (0..shadows.len() as u32)
            .filter(casts)
            .map(|index| (first + index, shadows[index as usize].bounds));
        let east = across.x.abs().max(1e-6).copysign(across.x).recip();
        let narrowed = |index: u32, [north, south]: [f32; 2]| {
            let Shadow { middle, half_width, .. } = shadows[(index - first) as usize];
            let centre = (middle - across.y * (north + south) / 2.0) * east;
            let half = (half_width + across.y.abs() * (south - north) / 2.0) * east.abs();
            [centre - half, centre + half]
        };
        grid.sort(items, narrowed)
    }

    fn shadow_of(&self, occluder: &Occluder, across: Vec2) -> Shadow {
        let [low, high] = occluder.heights();
        let ends = occluder.seen_from(-self.step);
        let length = self.step.length();
        let softness = (high - self.heights[0]).max(0.0) * self.spread * (1.0 + (length + MAX_ERROR).powi(2));
        // A billboard faces the true sun, which may be a little to one side of the rounded direction.
        let swing = if occluder.has(TURNS) {
            occluder.footprint().size().x * (MAX_ERROR / length).min(1.0)
        } else {
            0.0
        };
        let blur = 0.5 + softness + swing + MAX_ERROR * high.abs().max(low.abs());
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
