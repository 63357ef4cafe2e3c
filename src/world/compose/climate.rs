//! Finds out what a lit frame's air and materials need, from what is in view.

use glam::{Vec2, Vec3};

use super::{Composer, Shown};
use crate::model::items::item::ordered;
use crate::model::space::{CellRect, ChunkPos, WorldRect};
use crate::world::atmosphere::cell_data::{FIELD_SIDE, FOG_EDGE, Field};
use crate::world::atmosphere::climate::{Climate, MOST_FLAMES, MOST_WALKERS, Needs};
use crate::world::scene::Quality;
use crate::world::view::projection::Projection;

impl Composer<'_> {
    pub(super) fn climate(&mut self, layers: &[Shown]) {
        let (map, params) = (self.query.map, self.params);
        let (atmosphere, projection) = (self.query.project.atmosphere_of(map), &params.projection);
        let mut climate =
            Climate::at(atmosphere, &self.scene.environment, params.moment, projection, map.settings.indoors);
        let field = self.field();
        climate.cell = map.settings.tile_size();
        climate.field_corner = field.cells.first().corner(climate.cell) - projection.origin;
        climate.field_size = if field.texels.is_empty() { Vec2::ZERO } else { field.size().as_vec2() };

        let feet = params.actors.iter().map(|instance| {
            projection.relative(Vec3::new(instance.feet.x, instance.height, instance.feet.y))
        });
        let walkers = nearest(feet.collect(), Vec3::ZERO, MOST_WALKERS);
        climate.walker_count = walkers.len() as u32;
        climate.walkers.iter_mut().zip(walkers).for_each(|(slot, feet)| *slot = feet.extend(0.0));

        let patches = || layers.iter().flat_map(|shown| &shown.patches).map(|(_, patch)| patch);
        let haze = if self.scene.quality == Quality::Full { atmosphere.materials.fire.haze } else { 0.0 };
        let flames = patches().flat_map(|patch| &patch.flames).filter(|_| haze > 0.0).filter_map(|quad| {
            let Some(orbit) = projection.camera.orbit else {
                return Some(
                    projection
                        .flat_pixel((quad.flat_corner + (quad.flat_across + quad.flat_down) / 2.0).into()),
                );
            };
            let [corner, across, down] = quad.seen_from(orbit);
            Projection::pixel_through(
                &projection.matrix(),
                projection.size,
                projection.relative(corner + (across + down) / 2.0),
            )
        });
        let (corner, whole) = projection.place_in_picture();
        let flames = nearest(
            flames.map(|pixel| pixel.extend(haze)).collect(),
            (whole / 2.0 - corner).extend(0.0),
            MOST_FLAMES,
        );
        climate.flame_count = flames.len() as u32;
        climate.flames.iter_mut().zip(flames).for_each(|(slot, flame)| *slot = flame.extend(0.0));

        let is_sunlit = self.scene.daylight.direct != Vec3::ZERO;
        let falls = self.scene.emitters.iter().any(|emitter| emitter.fall[1] > 0.0);
        self.scene.needs = Needs {
            fog: climate.fog > 0.0 || (field.has_fog && climate.zone_fog > 0.0),
            shafts: climate.shafts > 0.0 && is_sunlit,
            clouds: climate.clouds > 0.0
                && is_sunlit
                && params.options.sky
                && self.scene.settings.cloud_shadows,
            dome: climate.horizon > 0.0 && params.options.sky && params.options.backdrop.is_none(),
            weathered: climate.wet > 0.0 || climate.snow > 0.0 || field.has_snow || falls,
            water: field.has_water,
            plants: patches().any(|patch| patch.has_plants),
            fire: patches().any(|patch| !patch.flames.is_empty()),
        };
        (self.scene.climate, self.scene.field) = (climate, field);
    }

    fn field(&mut self) -> Field {
        let (query, size) = (self.query, self.query.map.settings.tile_size());
        let focus = self
            .params
            .projection
            .origin
            .cell(size)
            .offset(-(FIELD_SIDE as i32) / 2, -(FIELD_SIDE as i32) / 2);
        let seen =
            WorldRect { max: self.area.max + Vec2::Y * super::TALLEST_PX, ..self.area }.cells(size).grown(2);
        let seen = seen.intersection(query.map.settings.cells());
        let fits = seen.width.max(seen.height) <= FIELD_SIDE;
        let mut field = Field::over(if fits {
            seen
        } else {
            seen.intersection(CellRect::new(focus.x, focus.y, FIELD_SIDE, FIELD_SIDE))
        });
        if !self.is_far() && field.cells.area() > 0 {
            let (first, last) = (field.cells.first().chunk(), field.cells.last().chunk());
            for position in
                (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ChunkPos { x, y }))
            {
                self.cache.field(query, position).inspect(|chunk| field.add(position, chunk));
            }
        }
        let atmosphere = query.project.atmosphere_of(query.map);
        let near = field.cells.grown(1).in_world(size).grown(FOG_EDGE);
        for zone in
            ordered(query.map.items.zones.values().filter(|zone| zone.enabled && near.overlaps(zone.area())))
        {
            if atmosphere.particle(&zone.particle).is_some_and(|kind| kind.glow.misty) {
                field.add_fog(query, zone);
            }
        }
        field
    }
}

fn nearest(mut points: Vec<Vec3>, middle: Vec3, most: usize) -> Vec<Vec3> {
    points.sort_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
    points.truncate(most);
    points
}
