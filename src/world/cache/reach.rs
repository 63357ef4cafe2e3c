//! How far outside a view the cells lie that can still affect it.

use glam::{Vec2, Vec3};

use crate::model::map::cell::TileRef;
use crate::model::project::Project;
use crate::world::lighting::glow_lights;

/// How far from a cell its contents can extend, in pixels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Reach {
    /// The reach of a tile's art in the flat view.
    pub art: f32,
    /// The reach of a light that a tile carries.
    pub light: f32,
    /// The reach of the rest of the body that a tile is part of.
    pub body: f32,
}

impl Reach {
    pub fn new(project: &Project) -> Self {
        let mut reach =
            Self { light: glow_lights::REACH * f32::from(glow_lights::is_used(project)), ..Self::default() };
        for (id, tileset) in &project.tilesets {
            let own_pictures = tileset
                .tiles
                .iter()
                .filter_map(|tile| project.cutout(TileRef::new(*id, tile.column, tile.row)));
            let side = own_pictures
                .flat_map(|cutout| cutout.size)
                .fold(tileset.tile_width.max(tileset.tile_height), u32::max) as f32;
            // A tile at an odd angle reaches as far as its diagonal.
            reach.art = reach.art.max(side * std::f32::consts::SQRT_2 + Vec2::from(tileset.offset).length());

            reach.light = tileset
                .lights()
                .map(|light| light.reach() + light.x.hypot(light.y))
                .fold(reach.light, f32::max);
            let bodies = tileset.bodies.iter().map(|body| {
                f32::from(body.width.max(body.height)) * side
                    + body
                        .parts
                        .list
                        .iter()
                        .map(|part| part.depth + Vec3::from(part.offset).length())
                        .fold(body.depth, f32::max)
                        .min(2048.0)
            });
            reach.body = bodies.fold(reach.body, f32::max);
        }
        reach
    }
}
