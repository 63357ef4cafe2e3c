//! Writes windows, lamps and flames as emissive images and as lights on tiles.

use image::RgbaImage;

use super::map_writer::MapWriter;
use crate::edit::inference::stand_up::art::color::Texel;
use crate::edit::inference::stand_up::art::sprite::Sprite;
use crate::edit::inference::stand_up::shapes::fitting::Shape;
use crate::edit::inference::stand_up::shapes::lights::{self, Glow};
use crate::edit::inference::stand_up::shapes::thing_art::ThingArt;
use crate::model::art::tileset::Material;
use crate::model::items::light::Light;
use crate::model::map::cell::Orientation;
use crate::model::space::CellPos;

impl MapWriter<'_> {
    pub(super) fn write_glows(&mut self, art: &ThingArt, shape: &Shape) {
        lights::find(art, shape).into_iter().for_each(|glow| self.write_glow(art, glow));
    }

    pub(super) fn write_glow(&mut self, art: &ThingArt, glow: Glow) {
        let is_free = |(_, sprite): &(CellPos, &Sprite)| {
            sprite.orientation == Orientation { flip_x: sprite.orientation.flip_x, ..Orientation::default() }
                && !sprite.is_floor
                && !self.judged.contains(&sprite.tile)
        };
        let pixels = Vec::from_iter(
            glow.pixels
                .iter()
                .filter_map(|(at, color)| Some((*at, art.sprite_at(*at).filter(is_free)?, *color))),
        );
        let carrier = art.sprite_at(glow.centre).filter(is_free);
        let unmirrored = |sprite: &Sprite, x: f32| {
            if sprite.orientation.flip_x { sprite.art.width() as f32 - x } else { x }
        };
        // A moving flame has other pixels in each frame.
        for (at, (corner, sprite), color) in
            pixels.into_iter().filter(|(_, (_, sprite), _)| !sprite.is_animated)
        {
            let x = unmirrored(sprite, (at.x - corner.x) as f32 + 0.5) as u32;
            self.paint_glow(
                sprite,
                [x, (at.y - corner.y) as u32],
                color,
                if glow.is_fire { "AlwaysOn" } else { "DuskToDawn" },
            );
        }
        let Some(((corner, sprite), light)) = carrier.zip(glow.light) else { return };
        if self.outcome.tile(sprite.tile).is_none_or(|own| own.light.is_none()) {
            // A tile's light is placed from its cell's top left, and large art rises above that.
            let above = sprite.art.height() as f32 - self.art.unit();
            let light = Light {
                x: unmirrored(sprite, light.x - corner.x as f32),
                y: light.y - corner.y as f32 - above,
                glass: self.art.unit() / 2.0 * f32::from(!glow.is_fire),
                ..light
            };
            self.outcome.update_tile(sprite.tile, |own| own.light = Some(light));
            self.report.lights += 1;
        }
        if glow.is_fire && 2.0 * glow.pixels.len() as f32 >= sprite.measures.solid {
            self.set_material(sprite.tile, Material::Fire);
        }
    }

    /// Paints one pixel of a tile's emissive image, unless the designer has made that image.
    fn paint_glow(&mut self, sprite: &Sprite, [x, y]: [u32; 2], color: Texel, schedule: &str) {
        let (project, tile) = (&self.outcome.project, sprite.tile);
        let Some((tileset, cutout)) = project.tilesets.get(&tile.tileset).zip(project.cutout(tile)) else {
            return;
        };
        let own = tileset.tiles.get(tile.column, tile.row);
        let Some(path) = tileset.image.as_ref().or_else(|| own?.image.as_ref()) else { return };
        let old = own.and_then(|own| own.surfaces.emissive.as_ref()).or(tileset.surfaces.emissive.as_ref());
        if old.is_some() && tileset.tiles.iter().all(|tile| tile.certainty.is_none()) {
            return;
        }
        let old = old.and_then(|path| project.images.get(path));
        let [width, height] = cutout.image.size();
        let blank = || (tile, old.map_or_else(|| RgbaImage::new(width, height), |old| old.pixels.clone()));
        let (_, image) = self.outcome.glows.entry(path.clone()).or_insert_with(blank);
        if let Some(pixel) = image.get_pixel_mut_checked(cutout.corner[0] + x, cutout.corner[1] + y) {
            pixel.0 = color;
        }
        if own.is_none_or(|own| own.surfaces.schedule.is_empty()) {
            self.outcome.update_tile(tile, |own| own.surfaces.schedule = schedule.into());
        }
    }
}
