//! Gathers a frame's lamps, and in the lit look everything that can cast a shadow into the view.

use glam::{Vec2, Vec3};

use super::composer::{ASSUMED_HEIGHT, Composer, VisibleLayer};
use crate::model::atmosphere::Look;
use crate::model::items::item::Placed;
use crate::model::space::WorldRect;
use crate::world::lighting::lamps::Lamp;
use crate::world::lighting::scene_lights::Coverage;
use crate::world::lighting::scene_lights::PROBE_REACH;
use crate::world::scene::Quality;

/// In the flat view, probes extend this many pixels south of the view, where the roofs and walls that it shows
/// really stand.
const PROBES_SOUTH: f32 = 96.0;
/// Nothing casts shadows from further than this many output pixels from the focus.
const SHADOW_DISTANCE: f32 = 4096.0;

impl Composer<'_> {
    pub(super) fn add_lights(&mut self, layers: &[VisibleLayer]) {
        let query = self.query;
        let projection = self.params.projection;
        let daylight = self.scene.daylight;
        let atmosphere = query.project.atmosphere_of(query.map);
        // What stands at the bottom of the flat view has its foot further south.
        let reaching_south = |px: f32| WorldRect {
            max: self.area.max + Vec2::Y * if self.variant.in_3d { 0.0 } else { px },
            ..self.area
        };
        let area = reaching_south(ASSUMED_HEIGHT.max(self.reach.body));
        let probed = reaching_south(PROBES_SOUTH);
        let area = area.intersection(WorldRect::around(
            projection.origin,
            16.0 * SHADOW_DISTANCE / projection.scale().min(1.0),
        ));

        let lit = area.grown(PROBE_REACH);
        self.add_lamps(layers, lit);
        if self.variant.look != Look::Lit {
            return;
        }
        let heights = self.cache.heights(query.map);
        let heights = [heights[0], heights[1] + ASSUMED_HEIGHT.max(self.reach.body)];
        let sunward = if daylight.direct == Vec3::ZERO {
            Vec2::ZERO
        } else {
            -daylight.shadow_step() * (heights[1] - heights[0])
        };
        let lamps = self.scene.lights.lamps.iter().map(|lamp| {
            WorldRect::around(projection.origin + Vec2::new(lamp.ground.x, lamp.ground.z), PROBE_REACH)
        });
        let casting = lamps.fold(lit.union(lit.moved(sunward)), WorldRect::union);
        self.gather_occluders(
            layers,
            casting.intersection(WorldRect::around(
                projection.origin,
                SHADOW_DISTANCE / projection.scale().min(1.0),
            )),
        );

        self.scene.lights.occluders = self.cache.occluder_grid.occluders().clone();
        self.scene.lights.has_glass = self.cache.occluder_grid.has_glass();
        if query.map.settings.indoors && self.scene.lights.has_glass {
            self.scene.daylight.admit_through_windows(atmosphere, self.params.moment);
        }
        let daylight = self.scene.daylight;
        let finest = if self.scene.quality == Quality::Full { 8.0 } else { 16.0 };
        let spacing = finest * (0.7 / projection.scale()).log2().ceil().max(0.0).exp2();
        let wants_probes = (atmosphere.lighting.bounce > 0.0 || atmosphere.lighting.occlusion > 0.0)
            && !self.scene.lights.occluders.is_empty();
        let probed = probed.intersection(query.map.settings.area().grown(PROBE_REACH)).grown(spacing);
        let coverage = Coverage {
            area,
            heights,
            probes: wants_probes.then_some((probed, spacing)),
            origin: projection.origin,
        };
        if !self.scene.lights.sort_into_bins(
            &daylight,
            &coverage,
            &mut self.cache.occluder_grid,
            &mut self.cache.light_occluders,
        ) {
            self.scene
                .add_note("so many things are in reach of lamps that some lamps cast no shadows".into());
        }
    }

    /// Adds the lamps that are on and reach into `lit`: the map's, the game's, and those that tiles carry.
    fn add_lamps(&mut self, layers: &[VisibleLayer], lit: WorldRect) {
        let query = self.query;
        let atmosphere = query.project.atmosphere_of(query.map);
        let carried = self.light_meshes(layers, lit.grown(self.reach.light));
        let placed = self.cache.lights.around(&query.map.items.lights, lit, |light| Some(light.radius));
        let lights = placed
            .into_iter()
            .chain(self.items.lights.iter().rev())
            .chain(carried.iter().flat_map(|mesh| &mesh.lights));
        let lights = lights.filter(|light| lit.distance_to(light.position()) < light.radius);
        let mut levels = foldhash::HashMap::default();
        self.scene.lights.lamps = lights
            .filter_map(|light| {
                let level = levels
                    .entry(light.schedule.as_str())
                    .or_insert_with(|| atmosphere.level(&light.schedule, self.params.moment.hour));
                Lamp::new(
                    light,
                    query,
                    *level,
                    self.params.moment,
                    &self.scene.daylight,
                    self.params.projection.origin,
                )
            })
            .collect();
    }
}
