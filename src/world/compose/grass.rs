//! Chooses the patches of grass blades that the lit 3D view shows, and how many blades each has.

use glam::{Vec2, Vec3Swizzles};

use super::composer::Composer;
use crate::model::space::{ChunkPos, WorldRect};
use crate::world::geometry::ground::grass::GrassPatch;
use crate::world::scene::Quality;
use crate::world::view::culling::Frustum;

/// The usual number of blades on a cell.
const BLADES_PER_CELL: f32 = 64.0;
/// Blades thin out between these many output pixels for each pixel of the art, because they would only flicker.
const ZOOM: [f32; 2] = [1.0, 2.0];

impl Composer<'_> {
    pub(super) fn add_grass(&mut self) {
        let plants = &self.query.project.atmosphere_of(self.query.map).materials.plants;
        if !(self.variant.is_solid()
            && self.scene.has_weather
            && plants.blade_density > 0.0
            && self.cache.has_grass_blades())
        {
            return;
        }
        let (projection, size) = (&self.params.projection, self.query.map.settings.tile_size());
        let range = plants.blade_range.clamp(1.0, 2048.0);
        let focus = projection.camera.centre.as_vec2();
        let cells = self
            .area
            .intersection(WorldRect::around(focus.into(), range))
            .cells(size)
            .intersection(self.query.map.settings.cells());
        if cells.is_empty() || self.is_far() {
            return;
        }
        let most = BLADES_PER_CELL
            * plants.blade_density.min(4.0)
            * if self.scene.quality == Quality::Draft { 0.5 } else { 1.0 };
        let frustum = Frustum::new(projection);
        let (first, last) = (cells.first().chunk(), cells.last().chunk());
        for position in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ChunkPos { x, y })) {
            self.scene.grass.extend(self.cache.grass(self.query, position).iter().filter_map(|patch| {
                let middle = patch.corner + (size / 2.0).extend(patch.rise.element_sum() / 2.0).xzy();
                let extent = middle.extend(size.max_element() + patch.height);
                let by_distance = 2.0 - 2.0 * middle.xz().distance(focus) / range;
                let by_zoom = (projection.scale() * frustum.nearness(extent) - ZOOM[0]) / (ZOOM[1] - ZOOM[0]);
                let blades = most * by_distance.min(by_zoom).min(1.0);
                (blades > 0.0 && frustum.may_show(extent, Vec2::ZERO))
                    .then_some(GrassPatch { blades, ..*patch })
            }));
        }
        self.scene.grass.sort_by(|a, b| b.blades.total_cmp(&a.blades));
    }
}
