//! Adds the weather to a frame: particles, the sky, and the fog and materials that the view needs.

use crate::world::geometry::chunk_mesh::Flame;
use glam::{Vec2, Vec3};

use super::composer::{ASSUMED_HEIGHT, Composer, VisibleLayer};
use crate::model::items::item::ordered;
use crate::model::map::edge::EdgeKind;
use crate::model::space::{CellRect, ChunkPos, WorldRect};
use crate::world::atmosphere::cell_data::{CELL_DATA_SIDE, CellData, FOG_EDGE};
use crate::world::atmosphere::particles::EmitterGatherer;
use crate::world::atmosphere::sky;
use crate::world::atmosphere::weather_params::{FeatureFlags, MAX_FLAMES, MAX_WALKERS, WeatherParams};
use crate::world::scene::Quality;
use crate::world::view::projection::Projection;

impl Composer<'_> {
    pub(super) fn add_particles(&mut self) {
        if self.params.options.particles {
            let gatherer = EmitterGatherer {
                query: self.query,
                registry: &mut self.cache.registry,
                params: self.params,
                look: self.variant.look,
                draws_mist: !self.scene.has_weather,
                environment: &self.scene.environment,
                notes: Vec::new(),
                list: Vec::new(),
            };
            let (emitters, notes) =
                gatherer.gather(self.area, self.items.bursts, self.items.budgets.particles);
            self.scene.emitters = emitters;
            notes.into_iter().for_each(|note| self.scene.add_note(note));
        }
    }

    pub(super) fn add_sky(&mut self) {
        let map = self.query.map;
        if self.params.options.sky && !map.settings.indoors {
            // Where the weather is shaded, clouds dim the sun itself and need no shadow quads.
            let has_cloud_quads = self.scene.settings.cloud_shadows && !self.scene.has_weather;
            let ground = has_cloud_quads.then(|| self.area.intersection(map.settings.area()));
            let atmosphere = self.query.project.atmosphere_of(map);
            self.scene.sky = sky::quads(
                atmosphere,
                &self.scene.environment,
                self.params.moment,
                &self.params.projection,
                ground,
            );
        }
    }

    /// Fills the scene's weather parameters, its cell data and its feature flags.
    pub(super) fn add_weather(&mut self, layers: &[VisibleLayer]) {
        if !self.scene.has_weather {
            return;
        }
        let map = self.query.map;
        let params = self.params;
        let atmosphere = self.query.project.atmosphere_of(map);
        let projection = &params.projection;
        let mut weather = WeatherParams::at(
            atmosphere,
            &self.scene.environment,
            params.moment,
            projection,
            map.settings.indoors,
        );
        let cell_data = self.cell_data();
        weather.cell = map.settings.tile_size();
        weather.cell_data_corner = cell_data.cells.first().corner(weather.cell) - projection.origin;
        weather.cell_data_size =
            if cell_data.texels.is_empty() { Vec2::ZERO } else { cell_data.size().as_vec2() };

        let feet = params.actors.iter().map(|instance| {
            projection.relative(Vec3::new(instance.feet.x, instance.height, instance.feet.y))
        });
        let walkers = nearest(feet.collect(), projection.relative_centre(), MAX_WALKERS);
        weather.walker_count = walkers.len() as u32;
        weather.walkers.iter_mut().zip(walkers).for_each(|(slot, feet)| *slot = feet.extend(0.0));

        let meshes = || layers.iter().flat_map(|visible_layer| &visible_layer.meshes).map(|(_, mesh)| mesh);
        let flames = self.nearest_flames(layers);
        weather.flame_count = flames.len() as u32;
        weather.flames.iter_mut().zip(flames).for_each(|(slot, flame)| *slot = flame.extend(0.0));

        let is_sunlit = self.scene.daylight.direct != Vec3::ZERO;
        let falls = self.scene.emitters.iter().any(|emitter| emitter.fall[1] > 0.0);
        self.scene.features = FeatureFlags {
            fog: weather.fog > 0.0
                || self.scene.lights.moods.iter().any(|mood| mood.fog > 0.0)
                || (cell_data.has_fog && weather.zone_fog > 0.0),
            shafts: weather.shafts > 0.0 && is_sunlit,
            clouds: weather.clouds > 0.0
                && is_sunlit
                && params.options.sky
                && self.scene.settings.cloud_shadows,
            dome: weather.horizon > 0.0 && params.options.sky && params.options.backdrop.is_none(),
            weathered: weather.wet > 0.0 || weather.snow > 0.0 || cell_data.has_snow || falls,
            water: cell_data.has_water || self.scene.edge == EdgeKind::Landscape,
            plants: meshes().any(|mesh| mesh.has_plants),
            fire: meshes().any(|mesh| !mesh.flames.is_empty()),
        };
        self.scene.weather = weather;
        self.scene.cell_data = cell_data;
    }

    /// The flames nearest the middle of the picture: each one's pixel, and the strength of its heat haze.
    fn nearest_flames(&self, layers: &[VisibleLayer]) -> Vec<Vec3> {
        let projection = &self.params.projection;
        let atmosphere = self.query.project.atmosphere_of(self.query.map);
        let haze = if self.scene.quality == Quality::Full { atmosphere.materials.fire.haze } else { 0.0 };
        let matrix = projection.matrix();
        let mut axes = None;
        let mut pixel_of = |flame: &Flame| {
            let Some(orbit) = projection.camera.orbit else {
                return Some(projection.flat_pixel(flame.flat.into()));
            };
            let mut point = flame.middle;
            if flame.turn != [0.0; 2] {
                axes.take_if(|(turn, _)| *turn != flame.turn);
                let (_, (right, up)) =
                    *axes.get_or_insert_with(|| (flame.turn, orbit.billboard_axes(flame.turn)));
                point = flame.pivot + right * (point.x - flame.pivot.x) + up * (point.y - flame.pivot.y);
            }
            Projection::pixel_through(&matrix, projection.size, projection.relative(point))
        };
        let mut flames = Vec::new();
        for (_, mesh) in layers.iter().flat_map(|visible_layer| &visible_layer.meshes).filter(|_| haze > 0.0)
        {
            flames.extend(mesh.flames.iter().filter_map(&mut pixel_of).map(|pixel| pixel.extend(haze)));
        }
        let (corner, whole) = projection.place_in_picture();
        nearest(flames, (whole / 2.0 - corner).extend(0.0), MAX_FLAMES)
    }

    fn cell_data(&mut self) -> CellData {
        let query = self.query;
        let size = self.query.map.settings.tile_size();
        let focus = self
            .params
            .projection
            .centre
            .cell(size)
            .offset(-(CELL_DATA_SIDE as i32) / 2, -(CELL_DATA_SIDE as i32) / 2);
        let seen =
            WorldRect { max: self.area.max + Vec2::Y * ASSUMED_HEIGHT, ..self.area }.cells(size).grown(2);
        let seen = seen.intersection(query.map.settings.cells());
        let fits = seen.width.max(seen.height) <= CELL_DATA_SIDE;
        let mut cell_data = CellData::over(if fits {
            seen
        } else {
            seen.intersection(CellRect::new(focus.x, focus.y, CELL_DATA_SIDE, CELL_DATA_SIDE))
        });
        if !self.is_far() && cell_data.cells.area() > 0 {
            let (first, last) = (cell_data.cells.first().chunk(), cell_data.cells.last().chunk());
            for position in
                (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ChunkPos { x, y }))
            {
                self.cache.cell_data(query, position).inspect(|chunk| cell_data.add(position, chunk));
            }
        }
        let atmosphere = query.project.atmosphere_of(query.map);
        let near = cell_data.cells.grown(1).in_world(size).grown(FOG_EDGE);
        for zone in
            ordered(query.map.items.zones.values().filter(|zone| zone.enabled && near.overlaps(zone.area())))
        {
            if atmosphere.particle(&zone.particle).is_some_and(|kind| kind.glow.misty) {
                cell_data.add_fog(query, zone);
            }
        }
        cell_data
    }
}

/// The points nearest to `middle`, in their own order.
fn nearest(points: Vec<Vec3>, middle: Vec3, most: usize) -> Vec<Vec3> {
    let mut order =
        Vec::from_iter(points.iter().map(|point| point.distance_squared(middle).to_bits()).zip(0..));
    if order.len() > most {
        order.select_nth_unstable(most);
        order.truncate(most);
    }
    order.sort_unstable_by_key(|(_, index)| *index);
    order.into_iter().map(|(_, index): (u32, usize)| points[index]).collect()
}
