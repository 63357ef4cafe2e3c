//! The lit look's light, as plain lists for the GPU.
//!
//! Shadows are rays, tested against [`caster`]s. For each light the casters are sorted into bins that are
//! laid out so that a ray to that light stays in one bin.

pub mod bins;
mod carried;
pub mod caster;
pub mod daylight;
pub mod lamps;
pub mod shadows;
pub mod silhouette;
pub mod terrain;

use glam::{Vec2, Vec3, Vec3Swizzles};

use self::bins::{Grid, Lists, Table};
use self::caster::{Caster, GLASS, TURNS};
use self::daylight::Daylight;
use self::lamps::Lamp;
use self::shadows::Shadows;
use crate::model::space::WorldRect;

/// How far a probe looks for what hides the sky and what bounces light, in px. `shaders/probes.wgsl` knows it.
pub const PROBE_REACH: f32 = 56.0;
/// A grid of probes has at most three more than this.
pub const MOST_PROBES_A_SIDE: u32 = 500;
/// The side of a bin of casters, unless that would make too many.
const BIN_SIDE: f32 = 16.0;

/// A frame's light. Places are relative to the projection's origin.
#[derive(Clone, Debug, Default)]
pub struct Lights {
    pub lamps: Vec<Lamp>,
    pub casters: Vec<Caster>,
    pub has_glass: bool,
    pub lists: Lists,
    /// The lamps that reach each bin of the ground.
    pub lamp_bins: Grid,
    /// The casters whose shadows would fall on each bin, if all the ground were at height 0.
    pub sun_bins: Grid,
    /// The casters over each bin.
    pub caster_bins: Grid,
    /// Those of them that keep light apart. Its bins are the squares between probes.
    pub wall_bins: Grid,
    /// A probe stands at each corner of this grid. It has no lists.
    pub probes: Grid,
}

/// Where light is wanted, relative to the projection's origin.
pub struct Coverage {
    /// All that can show, and the heights that it is between.
    pub area: WorldRect,
    pub heights: [f32; 2],
    /// The part that gets bounce and sky light, and the distance between its probes.
    pub probes: Option<(WorldRect, f32)>,
    /// The world's origin, which probes keep in step with.
    pub world_origin: Vec2,
}

impl Lights {
    /// It says whether every lamp found room for its shadows.
    pub fn sort_into_bins(
        &mut self,
        daylight: &Daylight,
        coverage: &Coverage,
        shadows: &mut Shadows,
    ) -> bool {
        let area = coverage.area.grown(PROBE_REACH);
        let footprints: Vec<WorldRect> = self.casters.iter().map(Caster::footprint).collect();
        let cast = footprints.iter().copied().fold(area, WorldRect::union);
        self.caster_bins = Grid::over(cast, BIN_SIDE);
        if let Some((wanted, spacing)) = coverage.probes {
            // They keep off the px grid's lines, which is where casters' faces are.
            let lattice = coverage.world_origin + (spacing / 2.0 + 0.25);
            let wanted = wanted.intersection(WorldRect::around(
                Default::default(),
                MOST_PROBES_A_SIDE as f32 * spacing / 2.0,
            ));
            self.probes = Grid::in_step(wanted, spacing, lattice);
            self.wall_bins = self.probes;
            let walls = (0..)
                .zip(footprints.iter().copied())
                .filter(|(index, _)| self.casters[*index as usize].is_wall());
            self.wall_bins.start = self.lists.add(&self.wall_bins.sort_areas(walls));
        }
        self.caster_bins.start = self.lists.add(&self.caster_bins.sort_areas((0..).zip(footprints)));
        if daylight.direct != Vec3::ZERO {
            let [low, high] = coverage.heights.map(|height| area.moved(daylight.shadow_step() * height));
            self.sun_bins = Grid::over(low.union(high), BIN_SIDE);
            self.sun_bins.start = self.lists.add(&self.bin_for_sun(daylight, coverage.heights));
        }
        let has_room = shadows.find(&mut self.lamps, -coverage.world_origin, &mut self.lists);
        self.lamp_bins = Grid::over(area, 2.0 * BIN_SIDE);
        self.lamp_bins.start = self.lists.add(&self.bin_lamps(&self.lamps));
        has_room
    }

    fn bin_lamps(&self, lamps: &[Lamp]) -> Table {
        let reaches = (0..)
            .zip(lamps)
            .map(|(index, lamp)| (index, WorldRect::around(lamp.ground.xz().into(), lamp.radius)));
        self.lamp_bins.sort(reaches, |index, [north, south]| {
            let Lamp { ground, radius, .. } = lamps[index as usize];
            let apart = (north - ground.z).max(ground.z - south).max(0.0);
            let half = (radius * radius - apart * apart).max(0.0).sqrt();
            [ground.x - half, ground.x + half]
        })
    }

    fn bin_for_sun(&self, daylight: &Daylight, heights: [f32; 2]) -> Table {
        let step = daylight.shadow_step();
        let across = step.perp().normalize();
        // A shadow is a long, slanting shape: its box, and a strip along the sun's way through that.
        let shadows: Vec<(WorldRect, f32, f32)> = self
            .casters
            .iter()
            .map(|caster| {
                let ([low, high], ends) = (caster.heights(), caster.seen_from(-step));
                let blur = 0.5 + (high - heights[0]).max(0.0) * daylight.spread / daylight.toward.y.powi(2);
                let base = ends.iter().fold(WorldRect::around(ends[0].into(), 0.0), |all, end| {
                    all.union(WorldRect::around((*end).into(), 0.0))
                });
                let sides = ends.map(|end| end.dot(across));
                let (left, right) =
                    (sides.into_iter().fold(f32::MAX, f32::min), sides.into_iter().fold(f32::MIN, f32::max));
                (
                    base.moved(step * low).union(base.moved(step * high)).grown(blur),
                    (left + right) / 2.0,
                    (right - left) / 2.0 + blur,
                )
            })
            .collect();
        // Indoors the sun is stopped everywhere but at glass, so the wall that a window is painted onto is left out.
        let casts = |caster: &Caster| !daylight.only_through_glass || caster.has(GLASS | TURNS);
        let east = across.x.abs().max(1e-6).copysign(across.x).recip();
        self.sun_bins.sort(
            (0..)
                .zip(&shadows)
                .filter(|(index, _)| casts(&self.casters[*index as usize]))
                .map(|(index, shadow)| (index, shadow.0)),
            |index, [north, south]| {
                let (_, middle, reach) = shadows[index as usize];
                let centre = (middle - across.y * (north + south) / 2.0) * east;
                let half = (reach + across.y.abs() * (south - north) / 2.0) * east.abs();
                [centre - half, centre + half]
            },
        )
    }
}
