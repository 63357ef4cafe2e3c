//! All the light of one frame: lamps, occluders, probes, and the bins that connect them.

use glam::{Vec2, Vec3};

use super::bins::{BinGrid, ListBuffer, snapped};
use super::daylight::Daylight;
use super::lamps::Lamp;
use super::light_occluders::LightOccluderCache;
use super::occluder::Occluders;
use super::occluder_grid::OccluderGrid;
use super::sun::SunKey;
use super::walker_bins;
use crate::model::space::{WorldPoint, WorldRect};
use crate::world::atmosphere::moods::LocalMood;

/// How far a probe looks for things that hide the sky or bounce light, in pixels.
pub const PROBE_REACH: f32 = 56.0;
/// The most probes that are asked for along one side. Aligning the grid to its lattice can add three.
pub const MAX_PROBES_PER_SIDE: u32 = 500;

/// A frame's light. Positions are relative to the projection's origin.
#[derive(Clone, Debug, Default)]
pub struct Lights {
    pub lamps: Vec<Lamp>,
    /// The occluders. They alone are in world pixels, so that they stay valid while the camera moves.
    pub occluders: Occluders,
    pub has_glass: bool,
    /// Whether any occluder belongs to a shape, and so may be more than a box.
    pub has_parts: bool,
    pub has_meshes: bool,
    /// The longest side of any model that casts a shadow, in pixels.
    pub longest_mesh: f32,
    /// The height of the lowest ground that shadows can fall on.
    pub lowest_ground: f32,
    pub lists: ListBuffer,
    /// The lamps that reach each bin of the ground.
    pub lamp_bins: BinGrid,
    /// The occluders whose shadows would fall on each bin, if all the ground were at height 0.
    pub sun_bins: BinGrid,
    /// The occluders over each bin.
    pub occluder_bins: BinGrid,
    /// The same two for the [walkers](Occluders::walkers), whom no other bins have.
    pub walker_sun_bins: BinGrid,
    pub walker_bins: BinGrid,
    /// The occluders that separate light. The bins are the squares between probes.
    pub wall_bins: BinGrid,
    /// A probe stands at each corner of this grid, which has no table.
    pub probes: BinGrid,
    /// The mood zones that change the light or the fog, from the lowest priority up.
    pub moods: Vec<LocalMood>,
    /// Whether the map has any such zone. It ignores the view, so that panning past one compiles no pipeline.
    pub has_moods: bool,
    /// The corners of the mood zones and the fills, and the indices of the lamps that have beams. `extra_start` is where
    /// these words are in `lists`.
    pub extra_words: Vec<u32>,
    pub extra_start: u32,
    /// The first of the beams' words, and the word after the last.
    pub beams: [u32; 2],
    /// Whether any lamp [has extras](Lamp::has_extras), and whether any has glass.
    pub has_extras: bool,
    pub has_lamp_glass: bool,
}

/// The part of the scene that needs light.
pub struct Coverage {
    /// The ground under everything that can show. `heights` bounds it from below and above.
    pub area: WorldRect,
    pub heights: [f32; 2],
    /// The area that gets bounced light and sky occlusion, and the distance between its probes.
    pub probes: Option<(WorldRect, f32)>,
    /// The projection's origin.
    pub origin: WorldPoint,
}

impl Lights {
    /// Fills all the bins of occluders, and returns whether every lamp found room for its shadows.
    pub fn sort_into_bins(
        &mut self,
        daylight: &Daylight,
        coverage: &Coverage,
        occluder_grid: &mut OccluderGrid,
        light_occluders: &mut LightOccluderCache,
    ) -> bool {
        let area = coverage.area.grown(PROBE_REACH);
        let origin = coverage.origin;
        self.lowest_ground = coverage.heights[0];
        let wall_grid = coverage.probes.map(|(wanted, spacing)| {
            // Probes keep off the lines of the pixel grid, where the faces of occluders lie.
            let lattice = Vec2::splat(spacing / 2.0 + 0.25);
            self.probes = BinGrid::in_step(wanted, spacing, lattice).relative_to(origin);
            BinGrid::in_step(snapped(wanted), spacing, lattice)
        });
        let sun = (daylight.direct != Vec3::ZERO).then(|| SunKey::over(daylight, area, coverage.heights));
        let (bins, (lamp_tables, has_room)) = occluder_grid.sort_and_search(wall_grid, sun, |mut search| {
            light_occluders.assign_tables(&mut self.lamps, origin.to_vec2(), &mut search)
        });

        // The tables that change least come first, so that they keep their place in the buffer.
        self.wall_bins = self.lists.add_grid(bins.walls, origin);
        self.occluder_bins = self.lists.add_grid(Some(bins.by_footprint), origin);
        self.sun_bins = self.lists.add_grid(bins.by_sun_shadow, origin);
        let start = self.lists.append(lamp_tables);
        self.lamps.iter_mut().for_each(|lamp| lamp.offset_shadows(start));
        let occluders = occluder_grid.occluders();
        self.walker_bins = self.lists.add_grid(walker_bins::by_footprint(occluders), origin);
        self.walker_sun_bins = self.lists.add_grid(sun.and_then(|sun| sun.sort_walkers(occluders)), origin);
        if !self.extra_words.is_empty() {
            self.extra_start = self.lists.add(self.extra_words.clone().into());
        }
        has_room
    }

    /// Adds an outline's corners to the extra words. Returns its first word and its number of corners.
    pub fn add_outline(&mut self, corners: impl Iterator<Item = Vec2>) -> (u32, u32) {
        let start = self.extra_words.len();
        self.extra_words.extend(corners.flat_map(|corner| corner.to_array().map(f32::to_bits)));
        (start as u32, (self.extra_words.len() - start) as u32 / 2)
    }
}
