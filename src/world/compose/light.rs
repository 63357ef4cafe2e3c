//! Gathers a frame's lamps, and in the lit look everything that can cast a shadow into the view.

use glam::{Vec2, Vec3};

use super::{Composer, Shown, TALLEST_PX};
use crate::model::atmosphere::Look;
use crate::model::item::Item;
use crate::model::layer::LayerKind;
use crate::model::space::{ChunkPos, WorldRect};
use crate::world::lighting::caster::{Caster, Footing, GLASS};
use crate::world::lighting::lamps::{Lamp, MOST_CASTERS};
use crate::world::lighting::shadows::STEADY_SIDE;
use crate::world::lighting::{Coverage, PROBE_REACH};
use crate::world::scene::{LayerLook, Quality};

/// In the flat view, roofs and walls are this far south of where their art shows, at most, for probes.
const PROBES_SOUTH: f32 = 96.0;
/// Nothing casts shadows from further than this many output px from the focus.
const SHADOW_DISTANCE: f32 = 4096.0;

impl Composer<'_> {
    pub(super) fn light(&mut self, layers: &[Shown]) {
        let (survey, projection, daylight) = (self.survey, self.shot.projection, self.scene.daylight);
        let (atmosphere, to_relative) =
            (survey.project.atmosphere_of(survey.map), -projection.origin.to_vec2());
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
        let carried = self.patches_round(layers, lit.grown(self.reach.light));
        let placed = self.stage.lights.around(&survey.map.lights, lit, |light| Some(light.radius));
        let lights = placed.into_iter().chain(carried.iter().flat_map(|(_, patch)| &patch.lights));
        let lights = lights.filter(|light| lit.distance_to(light.position()) < light.radius);
        let mut levels = foldhash::HashMap::default();
        self.scene.lights.lamps = lights
            .filter_map(|light| {
                let level = levels
                    .entry(light.schedule.as_str())
                    .or_insert_with(|| atmosphere.level(&light.schedule, self.shot.moment.hour));
                Lamp::of(light, survey, *level, self.shot.moment, &daylight, projection.origin)
            })
            .collect();
        if self.arrangement.look != Look::Lit {
            return;
        }
        let heights = self.stage.heights(survey.map);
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

        self.scene.lights.has_glass = self.scene.lights.casters.iter().any(|caster| caster.has(GLASS));
        if survey.map.settings.indoors && self.scene.lights.has_glass {
            self.scene.daylight.let_in(atmosphere, self.shot.moment);
        }
        let daylight = self.scene.daylight;
        let finest = if self.scene.quality == Quality::Full { 8.0 } else { 16.0 };
        let spacing = finest * (0.7 / projection.scale()).log2().ceil().max(0.0).exp2();
        let wants_probes = (atmosphere.lighting.bounce > 0.0 || atmosphere.lighting.occlusion > 0.0)
            && !self.scene.lights.casters.is_empty();
        let probed = probed.intersection(survey.map.settings.area().grown(PROBE_REACH)).grown(spacing);
        let coverage = Coverage {
            area: area.moved(to_relative),
            heights,
            probes: wants_probes.then(|| (probed.moved(to_relative), spacing)),
            world_origin: to_relative,
        };
        if !self.scene.lights.sort_into_bins(&daylight, &coverage, &mut self.stage.shadows) {
            self.scene
                .notes
                .push("so many things are in reach of lamps that some lamps cast no shadows".into());
        }
    }

    /// The patches of tile layers that touch an area, whether or not they are in view, each with its shift.
    fn patches_round(
        &mut self,
        layers: &[Shown],
        area: WorldRect,
    ) -> Vec<(usize, std::sync::Arc<crate::world::patch::Patch>)> {
        let (map, mut patches) = (self.survey.map, Vec::new());
        for shown in layers
            .iter()
            .filter(|shown| shown.layer.kind == LayerKind::Tiles && !self.is_far())
            .collect::<Vec<_>>()
        {
            let cells = area
                .moved(-self.scene.layers[usize::from(shown.index)].shift)
                .cells(map.settings.grid_of(shown.layer));
            for (position, chunk) in map.cells(shown.layer.id).chunks_in(cells) {
                let patch = self.stage.patch(
                    self.survey,
                    self.arrangement,
                    (shown.index, shown.layer),
                    position,
                    chunk,
                );
                patches.extend(patch.map(|patch| (shown.index.into(), patch)));
            }
        }
        patches
    }

    fn gather_casters(&mut self, layers: &[Shown], area: WorldRect) {
        if self.is_far() {
            return self.stage.shadows.follow(Vec::new());
        }
        let area = area.cells(Vec2::splat(STEADY_SIDE)).in_world(Vec2::splat(STEADY_SIDE));
        let (map, mut casters) = (self.survey.map, Vec::new());
        let size = map.settings.tile_size();
        let mut chunks: Vec<_> =
            map.ground.chunks_in(area.cells(size).grown(1)).map(|(position, _)| position).collect();
        // The level ground round a pit casts too, and may be in a chunk that holds nothing.
        if self.stage.heights(map)[0] < 0.0 {
            chunks = chunks
                .iter()
                .flat_map(|ChunkPos { x, y }| {
                    (0..9).map(move |step| ChunkPos { x: x + step % 3 - 1, y: y + step / 3 - 1 })
                })
                .collect();
            chunks.sort();
            chunks.dedup();
        }
        chunks
            .into_iter()
            .for_each(|position| casters.extend_from_slice(self.stage.terrain(self.survey, position)));
        // Art is painted north of where it stands.
        let painted = WorldRect { min: area.min + Vec2::NEG_Y * TALLEST_PX, ..area }
            .grown(self.reach.art.max(self.reach.body));
        let patches = self.patches_round(layers, painted);
        casters.reserve(patches.iter().map(|(_, patch)| patch.casters.len()).sum());
        let mut add = |look: &LayerLook, own: &[Caster]| {
            let near = area.moved(-look.shift);
            let own = own.iter().filter(|caster| look.color.w >= 0.5 && caster.footprint().overlaps(near));
            casters.extend(own.map(|caster| caster.moved(look.shift)));
        };
        patches.iter().for_each(|(look, patch)| add(&self.scene.layers[*look], &patch.casters));
        for (_, quads) in self.characters(layers, area, None) {
            let own = quads.iter().filter_map(|quad| {
                let (silhouette, art) = (
                    self.stage.gallery.silhouette(quad.picture)?,
                    Vec2::new(quad.across.length(), quad.down.length()),
                );
                let footing = if quads.len() == 1 && quad.flat_across.y == 0.0 && quad.flat_down.y > 0.0 {
                    Footing::of(&silhouette, art, art.y)
                } else {
                    Footing::default()
                };
                Caster::upright(quad, &silhouette, footing, size.y)
            });
            add(
                &self.scene.layers[quads.first().map_or(0, |quad| usize::from(quad.layer))],
                &own.collect::<Vec<_>>(),
            );
        }

        if casters.len() > MOST_CASTERS {
            casters.truncate(MOST_CASTERS);
            self.scene
                .notes
                .push(format!("only {MOST_CASTERS} of the things in view cast shadows at this scale"));
        }
        let to_relative = -self.shot.projection.origin.to_vec2();
        self.scene.lights.casters = casters.iter().map(|caster| caster.moved(to_relative)).collect();
        self.stage.shadows.follow(casters);
    }
}
