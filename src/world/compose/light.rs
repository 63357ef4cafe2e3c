//! Gathers a frame's lamps, and in the lit look everything that can cast a shadow into the view.

use glam::{Vec2, Vec3};

use super::{Composer, Shown, TALLEST_PX};
use crate::model::atmosphere::Look;
use crate::model::items::item::Placed;
use crate::model::space::WorldRect;
use crate::world::lighting::lamps::Lamp;
use crate::world::lighting::{Coverage, PROBE_REACH};
use crate::world::scene::Quality;

/// In the flat view, roofs and walls are this far south of where their art shows, at most, for probes.
const PROBES_SOUTH: f32 = 96.0;
/// Nothing casts shadows from further than this many output px from the focus.
const SHADOW_DISTANCE: f32 = 4096.0;

impl Composer<'_> {
    pub(super) fn light(&mut self, layers: &[Shown]) {
        let (query, projection, daylight) = (self.query, self.params.projection, self.scene.daylight);
        let atmosphere = query.project.atmosphere_of(query.map);
        // What stands at the bottom of the flat view has its foot further south.
        let reaching_south = |px: f32| WorldRect {
            max: self.area.max + Vec2::Y * if self.arrangement.in_3d { 0.0 } else { px },
            ..self.area
        };
        let (area, probed) = (reaching_south(TALLEST_PX.max(self.reach.body)), reaching_south(PROBES_SOUTH));
        let area = area.intersection(WorldRect::around(
            projection.origin,
            16.0 * SHADOW_DISTANCE / projection.scale().min(1.0),
        ));

        let lit = area.grown(PROBE_REACH);
        let carried = self.carriers(layers, lit.grown(self.reach.light));
        let placed = self.cache.lights.around(&query.map.items.lights, lit, |light| Some(light.radius));
        let lights = placed.into_iter().chain(carried.iter().flat_map(|patch| &patch.lights));
        let lights = lights.filter(|light| lit.distance_to(light.position()) < light.radius);
        let mut levels = foldhash::HashMap::default();
        self.scene.lights.lamps = lights
            .filter_map(|light| {
                let level = levels
                    .entry(light.schedule.as_str())
                    .or_insert_with(|| atmosphere.level(&light.schedule, self.params.moment.hour));
                Lamp::of(light, query, *level, self.params.moment, &daylight, projection.origin)
            })
            .collect();
        if self.arrangement.look != Look::Lit {
            return;
        }
        let heights = self.cache.heights(query.map);
        let heights = [heights[0], heights[1] + TALLEST_PX.max(self.reach.body)];
        let sunward = if daylight.direct == Vec3::ZERO {
            Vec2::ZERO
        } else {
            -daylight.shadow_step() * (heights[1] - heights[0])
        };
        let lamps = self.scene.lights.lamps.iter().map(|lamp| {
            WorldRect::around(projection.origin + Vec2::new(lamp.ground.x, lamp.ground.z), PROBE_REACH)
        });
        let casting = lamps.fold(lit.union(lit.moved(sunward)), WorldRect::union);
        self.gather_casters(
            layers,
            casting.intersection(WorldRect::around(
                projection.origin,
                SHADOW_DISTANCE / projection.scale().min(1.0),
            )),
        );

        (self.scene.lights.casters, self.scene.lights.has_glass) =
            (self.cache.cast.casters.clone(), self.cache.cast.has_glass);
        if query.map.settings.indoors && self.scene.lights.has_glass {
            self.scene.daylight.let_in(atmosphere, self.params.moment);
        }
        let daylight = self.scene.daylight;
        let finest = if self.scene.quality == Quality::Full { 8.0 } else { 16.0 };
        let spacing = finest * (0.7 / projection.scale()).log2().ceil().max(0.0).exp2();
        let wants_probes = (atmosphere.lighting.bounce > 0.0 || atmosphere.lighting.occlusion > 0.0)
            && !self.scene.lights.casters.is_empty();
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
            (&mut self.cache.cast, &mut self.cache.shadows),
        ) {
            self.scene
                .notes
                .push("so many things are in reach of lamps that some lamps cast no shadows".into());
        }
    }
}
