//! Gathers a frame's lamps, and in the lit look everything that can cast a shadow into the view.

use crate::world::lighting::scene_lights::MAX_PROBES_PER_SIDE;
use glam::{Vec2, Vec3};

use super::composer::{Composer, VisibleLayer};
use crate::model::atmosphere::Look;
use crate::model::space::WorldRect;
use crate::world::atmosphere::moods::{self, LocalMood};
use crate::world::frame_items::LightQuery;
use crate::world::lighting::bins::{BIN_SIDE, BinGrid};
use crate::world::lighting::occluder::{GLASS, MESH, PART, ROUND};
use crate::world::lighting::scene_lights::{Coverage, PROBE_REACH};
use crate::world::scene::Quality;
use crate::world::scene::Solo;
use crate::world::simulation::walk_surface::WalkSurface;

/// In the flat view, probes extend this many pixels south of the view, where the roofs and walls that it shows
/// really stand.
const PROBES_SOUTH: f32 = 96.0;
/// Nothing casts shadows from further than this many output pixels from the focus.
const SHADOW_DISTANCE: f32 = 4096.0;
/// No lamp shines from further than this many output pixels from the focus.
const LAMP_DISTANCE: f32 = 16.0 * SHADOW_DISTANCE;
/// The distance between probes in full quality, in world pixels.
const PROBE_SPACING: f32 = 8.0;
/// Below this scale, the distance between probes doubles each time that the scale halves.
const SPARSE_PROBE_SCALE: f32 = 0.7;

impl Composer<'_> {
    pub(super) fn add_lights(&mut self, layers: &[VisibleLayer]) {
        self.cache.check_gathered(self.query, self.variant);
        let tallest = self.tallest;
        let area = self.view_extended_south(tallest).intersection(self.around_focus(LAMP_DISTANCE));
        let area = self.add_light_query(area);
        let lit = area.grown(PROBE_REACH);
        self.add_volumes(lit);
        let still_lamps = self.add_lamps(layers, lit);
        if self.variant.look != Look::Lit {
            return;
        }

        let [lowest, highest] = self.cache.heights(self.query.map);
        let heights = [lowest, highest + tallest];
        self.add_occluders(layers, lit, heights);
        if self.query.map.settings.indoors && self.scene.lights.has_glass {
            let atmosphere = self.query.project.atmosphere_of(self.query.map);
            self.scene.daylight.admit_through_windows(atmosphere, self.params.moment);
        }

        self.add_moods(lit);
        self.isolate_solo();
        let coverage =
            Coverage { area, heights, probes: self.probe_area(), origin: self.params.projection.origin };
        let cache = &mut *self.cache;
        let has_room = self.scene.lights.sort_into_bins(
            &self.scene.daylight,
            &coverage,
            &mut cache.occluder_grid,
            &mut cache.light_occluders,
        );
        if !has_room {
            self.scene
                .add_note("so many things are in reach of lamps that some lamps cast no shadows".into());
        }
        self.bin_lamps(lit, still_lamps);
    }

    /// Sorts the lamps into bins over `lit`, once they have been moved clear of their walls. The first `still` of them seldom change.
    fn bin_lamps(&mut self, lit: WorldRect, still: usize) {
        let (lights, origin) = (&mut self.scene.lights, self.params.projection.origin);
        let grid = BinGrid::in_world(lit, 2.0 * BIN_SIDE);
        let table = self.cache.lamp_bins.sort(grid.relative_to(origin), &lights.lamps, still);
        lights.lamp_bins = lights.lists.add_grid(Some((grid, table)), origin);
    }

    /// Passes on the points whose light the game asks for, and returns `area` grown to hold them.
    pub(super) fn add_light_query(&mut self, area: WorldRect) -> WorldRect {
        /// Points further than this from the view get no answer, in pixels.
        const REACH: f32 = 1024.0;
        const MOST: usize = 1 << 16;
        let Some(query) = self.items.light_query else { return area };
        if query.points.len() > MOST {
            self.scene.add_note(format!("the light is measured at only the first {MOST} points"));
        }
        let mut grown = area;
        let points = query.points.iter().take(MOST).map(|point| {
            let foot = crate::model::space::WorldPoint::new(point.x, point.z);
            if self.variant.look != Look::Lit || !point.is_finite() || area.distance_to(foot) > REACH {
                return Vec3::NAN;
            }
            grown = grown.union(WorldRect::around(foot, 1.0));
            self.params.projection.relative(*point)
        });
        self.scene.light_query =
            Some(LightQuery { points: points.collect(), answers: query.answers.clone() });
        grown
    }

    /// The area in view, extended south in the flat view: what stands at its bottom edge has its foot further south.
    fn view_extended_south(&self, pixels: f32) -> WorldRect {
        WorldRect {
            max: self.area.max + Vec2::Y * if self.variant.in_3d { 0.0 } else { pixels },
            ..self.area
        }
    }

    /// The ground within some output pixels of the focus, or as many world pixels if the view is magnified.
    fn around_focus(&self, pixels: f32) -> WorldRect {
        let projection = &self.params.projection;
        WorldRect::around(projection.centre, pixels / projection.scale().min(1.0))
    }

    /// Adds everything that can cast a shadow into `lit`, from the sun or from one of the scene's lamps.
    fn add_occluders(&mut self, layers: &[VisibleLayer], lit: WorldRect, [lowest, highest]: [f32; 2]) {
        let daylight = &self.scene.daylight;
        let sunward = if daylight.direct == Vec3::ZERO {
            Vec2::ZERO
        } else {
            -daylight.shadow_step() * (highest - lowest)
        };
        let origin = self.params.projection.origin;
        let lamps = self
            .scene
            .lights
            .lamps
            .iter()
            .map(|lamp| WorldRect::around(origin + Vec2::new(lamp.ground.x, lamp.ground.z), PROBE_REACH));
        let casting = lamps.fold(lit.union(lit.moved(sunward)), WorldRect::union);
        self.gather_occluders(layers, casting.intersection(self.around_focus(SHADOW_DISTANCE)));
        self.scene.lights.occluders = self.cache.occluder_grid.occluders().clone();
        let flags = self.cache.occluder_grid.flags();
        self.scene.lights.has_glass = flags & GLASS != 0;
        self.scene.lights.has_parts = flags & (PART | ROUND) != 0;
        self.scene.lights.has_meshes = flags & MESH != 0;
        self.scene.lights.longest_mesh = self.cache.occluder_grid.longest_mesh();
    }

    /// The area that gets probes and the distance between them, if the frame needs any.
    fn probe_area(&self) -> Option<(WorldRect, f32)> {
        let lighting = &self.scene.lighting;
        let is_needed =
            (lighting.bounce > 0.0 || lighting.occlusion > 0.0) && !self.scene.lights.occluders.is_empty();
        let finest = if self.scene.quality == Quality::Full { PROBE_SPACING } else { 2.0 * PROBE_SPACING };
        let spacing =
            finest * (SPARSE_PROBE_SCALE / self.params.projection.scale()).log2().ceil().max(0.0).exp2();
        let area = self
            .view_extended_south(PROBES_SOUTH)
            .intersection(self.query.map.settings.area().grown(PROBE_REACH));
        let most =
            WorldRect::around(self.params.projection.centre, MAX_PROBES_PER_SIDE as f32 * spacing / 2.0);
        is_needed.then_some((area.grown(spacing).intersection(most), spacing))
    }

    /// Adds the mood zones that change the light or the fog in `lit`.
    fn add_moods(&mut self, lit: WorldRect) {
        let (map, origin) = (self.query.map, self.params.projection.origin);
        self.scene.lights.has_moods = map.items.moods.values().any(moods::is_local);
        let local = moods::touching(map, lit).into_iter().filter_map(|mood| {
            let ground =
                WalkSurface::lowest_in(self.query, mood.area().centre().cell(map.settings.tile_size()));
            let level = mood.level_at(self.query.project.atmosphere_of(map), self.params.moment.hour);
            Some((mood, LocalMood::new(mood, level, ground.height() as f32, origin)?))
        });
        let mut local = Vec::from_iter(local);
        if local.len() > moods::MAX_IN_VIEW {
            local.drain(..local.len() - moods::MAX_IN_VIEW);
            self.scene
                .add_note(format!("only {} of the mood zones in view show their light and fog", local.len()));
        }
        for (mood, local) in local {
            let lights = &mut self.scene.lights;
            let (outline, corners) =
                lights.add_outline(mood.corners().into_iter().map(|at| at - origin.to_vec2()));
            lights.moods.push(LocalMood { outline, corners, ..local });
        }
    }

    /// Takes away the light that a soloed lamp, or the soloed sun, would be mixed with.
    fn isolate_solo(&mut self) {
        let Some(solo @ (Solo::Lamp(_) | Solo::Sun)) = &self.params.options.solo else { return };
        self.scene.lighting.bounce = 0.0;
        self.scene.daylight.sky = Vec3::ZERO;
        self.scene.daylight.direct *= f32::from(*solo == Solo::Sun);
    }
}
