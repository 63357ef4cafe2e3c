//! The light that glowing pixels cast. Each glowing tile becomes a small lamp, so walls stop its light as they stop any.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2, Vec3};

use crate::model::art::image::Cutout;
use crate::model::art::outline::Outline;
use crate::model::color::Rgb;
use crate::model::items::light::Light;
use crate::model::map::cell::TileRef;
use crate::model::project::Project;
use crate::model::space::WorldPoint;

/// How far the light of a tile that glows all over reaches, in pixels.
const RADIUS: f32 = 60.0;
/// The greatest distance from a glowing tile that its light reaches, in pixels.
pub const REACH: f32 = 2.0 * RADIUS;
/// The light of many tiles adds up, so that of each falls off faster than a lamp's does.
const FALLOFF: [[f32; 2]; 4] = [[0.0, 1.0], [0.27, 0.6], [0.53, 0.17], [0.8, 0.03]];
/// The height of the light of glowing ground, in pixels.
const HOVER: f32 = 7.0;

pub fn is_used(project: &Project) -> bool {
    let mut all = project.tilesets.values();
    all.any(|tileset| {
        tileset.surfaces.spill > 0.0 || tileset.tiles.iter().any(|tile| tile.surfaces.spill > 0.0)
    })
}

/// The light of one tile's glowing pixels.
#[derive(Clone, Debug)]
pub struct GlowSource {
    /// The middle of the glow, as fractions of the tile.
    centre: Vec2,
    light: Light,
}

impl GlowSource {
    /// Returns `None` unless the tile has glowing pixels that cast light.
    pub fn new(project: &Project, tile: TileRef) -> Option<Self> {
        let tileset = project.tilesets.get(&tile.tileset)?;
        let own = tileset.tiles.get(tile.column, tile.row).map(|own| &own.surfaces);
        let spill = own.map(|own| own.spill).filter(|spill| *spill > 0.0).unwrap_or(tileset.surfaces.spill);
        let emissive = (spill > 0.0).then(|| project.surface_cutouts(tile)[1].take())??;
        let (centre, color, cover) = measure(&emissive)?;
        let schedule = own
            .map(|own| &own.schedule)
            .filter(|name| !name.is_empty())
            .unwrap_or(&tileset.surfaces.schedule);
        let light = Light {
            color: Rgb(color.into()),
            intensity: 0.6 * spill * cover.sqrt().max(0.3),
            radius: RADIUS * (0.5 + 0.5 * cover.sqrt()) * spill.powf(0.25).min(1.7),
            schedule: schedule.clone(),
            softness: 6.0,
            falloff: FALLOFF.into(),
            ..Light::default()
        };
        Some(Self { centre, light })
    }

    /// The light of a tile that is drawn in `outline`. `foot` is the line that the tile stands on, unless it lies.
    pub fn placed(&self, outline: Outline, foot: Option<f32>) -> Light {
        let point = outline.part(self.centre, Vec2::ZERO).corner;
        let (y, height) = foot.map_or((point.y, HOVER), |foot| (foot - 1.0, foot - point.y));
        Light { x: point.x, y, height, ..self.light.clone() }
    }
}

/// The middle of an emissive picture's light, its colour at full brightness, and its strength from 0 to 1.
fn measure(emissive: &Cutout) -> Option<(Vec2, Vec3, f32)> {
    let size = UVec2::from(emissive.size);
    let (mut middle, mut color, mut total) = (Vec2::ZERO, Vec3::ZERO, 0.0);
    for at in (0..size.element_product()).map(|index| UVec2::new(index % size.x, index / size.x)) {
        let [red, green, blue, alpha] = emissive.texel(at.x, at.y).map(|byte| f32::from(byte) / 255.0);
        let own = Vec3::new(red, green, blue) * alpha;
        middle += (at.as_vec2() + 0.5) * own.max_element();
        color += own;
        total += own.max_element();
    }
    (total > 0.0).then(|| {
        (middle / total / size.as_vec2(), color / color.max_element(), total / size.element_product() as f32)
    })
}

/// Joins the lights of glowing ground in each square of two by two cells, so that a lake of lava needs a quarter as many.
pub fn merged(lights: &[Light], cell: Vec2) -> Vec<Light> {
    let (lying, mut all): (Vec<Light>, Vec<Light>) =
        lights.iter().cloned().partition(|light| light.height == HOVER);
    let mut squares = BTreeMap::<_, Vec<&Light>>::new();
    for light in &lying {
        let square = WorldPoint::new(light.x, light.y).cell(2.0 * cell);
        squares.entry((square.y, square.x, &light.schedule)).or_default().push(light);
    }
    all.extend(squares.into_values().map(|lights| {
        let total: f32 = lights.iter().map(|light| light.intensity).sum();
        let mean = |value: fn(&Light) -> Vec3| {
            lights.iter().map(|light| value(light) * light.intensity / total).sum::<Vec3>()
        };
        let [x, y, radius] = mean(|light| Vec3::new(light.x, light.y, light.radius)).into();
        let color = Rgb(mean(|light| light.color.to_vec3()).into());
        Light { x, y, radius, color, intensity: total / (lights.len() as f32).sqrt(), ..lights[0].clone() }
    }));
    all
}
