//! The lit look's light, as plain lists for the GPU.
//!
//! Shadows are rays, tested against [`caster`]s. For each light the casters are sorted into bins that are
//! laid out so that a ray to that light stays in one bin.

pub mod bins;
mod carried;
pub mod cast;
pub mod caster;
pub mod daylight;
pub mod lamps;
pub mod shadows;
pub mod silhouette;
mod sun;
pub mod terrain;

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use self::bins::{BIN_SIDE, Binned, Grid, Lists, Table};
use self::cast::{Cast, steady};
use self::caster::Caster;
use self::daylight::Daylight;
use self::lamps::Lamp;
use self::shadows::Shadows;
use self::sun::Sun;
use crate::model::space::{WorldPoint, WorldRect};

/// How far a probe looks for what hides the sky and what bounces light, in px. `shaders/probes.wgsl` knows it.
pub const PROBE_REACH: f32 = 56.0;
/// A grid of probes has at most three more than this.
pub const MOST_PROBES_A_SIDE: u32 = 500;

/// A frame's light. Places are relative to the projection's origin.
#[derive(Clone, Debug, Default)]
pub struct Lights {
    pub lamps: Vec<Lamp>,
    /// These alone are in world px, so that they last while the camera moves.
    pub casters: Arc<Vec<Caster>>,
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

/// Where light is wanted.
pub struct Coverage {
    /// All that can show, and the heights that it is between.
    pub area: WorldRect,
    pub heights: [f32; 2],
    /// The part that gets bounce and sky light, and the distance between its probes.
    pub probes: Option<(WorldRect, f32)>,
    /// The projection's.
    pub origin: WorldPoint,
}

impl Lights {
    /// It says whether every lamp found room for its shadows.
    pub fn sort_into_bins(
        &mut self,
        daylight: &Daylight,
        coverage: &Coverage,
        (cast, shadows): (&mut Cast, &mut Shadows),
    ) -> bool {
        let (area, origin) = (coverage.area.grown(PROBE_REACH), coverage.origin);
        // What changes least comes first, so that it stays where it is.
        if let Some((wanted, spacing)) = coverage.probes {
            // They keep off the px grid's lines, which is where casters' faces are.
            let lattice = Vec2::splat(spacing / 2.0 + 0.25);
            let wanted =
                wanted.intersection(WorldRect::around(origin, MOST_PROBES_A_SIDE as f32 * spacing / 2.0));
            self.probes = Grid::in_step(wanted, spacing, lattice).relative_to(origin);
            self.wall_bins =
                cast.walls(Grid::in_step(steady(wanted), spacing, lattice)).add_to(&mut self.lists, origin);
        }
        self.caster_bins = cast.all().add_to(&mut self.lists, origin);
        shadows.follow(self.casters.clone());
        let has_room = shadows.find(&mut self.lamps, origin.to_vec2(), &mut self.lists);
        if daylight.direct != Vec3::ZERO {
            self.sun_bins =
                cast.under(Sun::over(daylight, area, coverage.heights)).add_to(&mut self.lists, origin);
        }
        let grid = Grid::over(area, 2.0 * BIN_SIDE);
        self.lamp_bins =
            Binned::of(grid, self.bin_lamps(&grid.relative_to(origin))).add_to(&mut self.lists, origin);
        has_room
    }

    fn bin_lamps(&self, grid: &Grid) -> Table {
        let lamps = &self.lamps;
        let reaches = (0..)
            .zip(lamps)
            .map(|(index, lamp)| (index, WorldRect::around(lamp.ground.xz().into(), lamp.radius)));
        grid.sort(reaches, |index, [north, south]| {
            let Lamp { ground, radius, .. } = lamps[index as usize];
            let apart = (north - ground.z).max(ground.z - south).max(0.0);
            let half = (radius * radius - apart * apart).max(0.0).sqrt();
            [ground.x - half, ground.x + half]
        })
    }
}
