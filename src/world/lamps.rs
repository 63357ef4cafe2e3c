//! The lights that are on and in view, and which of them reach where.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};

use super::projection::Projection;
use super::survey::Survey;
use crate::model::atmosphere::Atmosphere;
use crate::model::item::Item;
use crate::model::light::Light;
use crate::model::space::WorldRect;

/// A light as the GPU reads it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Lamp {
    /// The scene point on the ground under it, relative to the projection's origin.
    pub ground: Vec3,
    pub radius: f32,
    /// Gamma-encoded.
    pub color: Vec3,
    pub height: f32,
    /// From off at 0 to full at 1, by its schedule.
    pub level: f32,
    pub intensity: f32,
    padding: [f32; 2],
}

impl Lamp {
    /// A light at an hour, if it is on and reaches into `area`. An unknown schedule is always on.
    pub fn of(
        light: &Light,
        survey: &Survey,
        atmosphere: &Atmosphere,
        hour: f32,
        projection: &Projection,
        area: WorldRect,
    ) -> Option<Self> {
        if light.radius <= 0.0 || !WorldRect::around(light.position(), light.radius).overlaps(area) {
            return None;
        }
        let level = atmosphere.schedule(&light.schedule).map_or(1.0, |schedule| schedule.level.at(hour));
        let elevation = survey.elevation(light.position().cell(survey.map.settings.tile_size()));
        (level > 0.0).then(|| Self {
            ground: projection.relative(Vec3::new(light.x, elevation as f32, light.y)),
            radius: light.radius,
            color: light.color.to_vec3(),
            height: light.height,
            level,
            intensity: light.intensity,
            padding: [0.0; 2],
        })
    }
}

/// A grid over the ground, with a list of any length for each cell of the lamps that reach it.
#[derive(Clone, Debug, Default)]
pub struct LampBins {
    /// The grid's top left, relative to the projection's origin.
    pub corner: Vec2,
    pub cell_side: f32,
    pub count: UVec2,
    /// For each cell and one more, where its list starts in this same vector; then the lists.
    pub lists: Vec<u32>,
}

impl LampBins {
    pub fn new(lamps: &[Lamp], projection: &Projection, area: WorldRect) -> Self {
        const MOST_ALONG_A_SIDE: f32 = 64.0;
        const SMALLEST_SIDE: f32 = 32.0;
        let cell_side = (area.size().max_element() / MOST_ALONG_A_SIDE).max(SMALLEST_SIDE);
        let count = (area.size() / cell_side).ceil().as_uvec2().max(UVec2::ONE);
        let corner = area.min - projection.origin;
        let mut cells = vec![Vec::new(); count.element_product() as usize];
        for (index, lamp) in lamps.iter().enumerate() {
            let centre = Vec2::new(lamp.ground.x, lamp.ground.z) - corner;
            let [first, last] = [-lamp.radius, lamp.radius]
                .map(|reach| ((centre + reach) / cell_side).as_uvec2().min(count - 1));
            for y in first.y..=last.y {
                for x in first.x..=last.x {
                    cells[(y * count.x + x) as usize].push(index as u32);
                }
            }
        }
        let mut lists = vec![cells.len() as u32 + 1];
        for cell in &cells {
            lists.push(lists[lists.len() - 1] + cell.len() as u32);
        }
        lists.extend(cells.into_iter().flatten());
        Self { corner, cell_side, count, lists }
    }
}
