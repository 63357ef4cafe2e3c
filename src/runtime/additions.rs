//! Sprites and lights that a game adds for one frame.

use super::error::{Cause, Error};
use super::level::Level;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::light;
use crate::model::items::object::{Object, ObjectSprite};
use crate::model::limits;
use crate::model::map::Map;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::map::layer::NO_LAYER;
use crate::world::cache::map_cache::MapCache;

/// The collection that holds a game's own images.
const IMAGES: TilesetId = TilesetId::MAX;

/// A picture that sprites can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image(TileRef);

/// A picture that stands on the ground. It is lit, sorted and casts a shadow as a character does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// What it shows.
    pub image: Image,
    /// The middle of its bottom edge, in world px.
    pub feet: [f32; 2],
    /// Whether it is mirrored left to right.
    pub flip: bool,
}

impl Sprite {
    /// A sprite that is not mirrored.
    pub fn new(image: Image, feet: [f32; 2]) -> Self {
        Self { image, feet, flip: false }
    }
}

/// A point light that is always on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The point of the ground under it, in world px.
    pub position: [f32; 2],
    /// How far it reaches along the ground, in px.
    pub radius: f32,
    /// How far above the ground it is, in px.
    pub height: f32,
    /// Red, green and blue, gamma-encoded, from 0 to 1.
    pub color: [f32; 3],
    /// Its brightness, as a multiple of a lantern's.
    pub intensity: f32,
    /// Whether things stop its light.
    pub shadows: bool,
}

impl Light {
    /// A lantern.
    pub fn new(position: [f32; 2], radius: f32) -> Self {
        let usual = light::Light::default();
        Self {
            position,
            radius,
            height: usual.height,
            color: usual.color.0,
            intensity: usual.intensity,
            shadows: true,
        }
    }
}

/// What has been added since the last frame.
#[derive(Default)]
pub(crate) struct Additions {
    objects: Vec<Object>,
    lights: Vec<light::Light>,
}

impl Additions {
    /// Their ids count down from the highest, which no file's can be.
    pub fn put_into(&self, map: &mut Map) {
        map.items.objects.extend(self.objects.iter().map(|object| (object.id, object.clone())));
        map.items.lights.extend(self.lights.iter().map(|light| (light.id, light.clone())));
    }

    /// Says that they have come or gone.
    pub fn tell(&self, cache: &mut MapCache) {
        self.objects.iter().for_each(|object| cache.objects.forget(object.id));
        self.lights.iter().for_each(|light| cache.lights.forget(light.id));
    }

    pub fn take_from(&self, map: &mut Map) {
        self.objects.iter().for_each(|object| drop(map.items.objects.remove(&object.id)));
        self.lights.iter().for_each(|light| drop(map.items.lights.remove(&light.id)));
    }
}

impl Level {
    /// Keeps a picture for sprites: rows from the top, of sRGB bytes with straight alpha. It lasts as long as the level.
    pub fn add_image(&mut self, [width, height]: [u32; 2], rgba: Vec<u8>) -> Result<Image, Error> {
        let fits = [width, height].iter().all(|side| (1..=limits::IMAGE_SIDE).contains(side))
            && rgba.len() == 4 * width as usize * height as usize;
        let pixels = image::RgbaImage::from_raw(width, height, rgba).filter(|_| fits);
        let (pixels, column) =
            pixels.zip(u16::try_from(self.images.len()).ok()).ok_or_else(|| Error::new(Cause::Image))?;
        self.images.push(crate::model::art::image::generated(pixels).image);
        self.share_images(column.into());
        Ok(Image(TileRef::new(IMAGES, column, 0)))
    }

    /// Puts the game's images, from one on, where the renderer finds them.
    pub(crate) fn share_images(&mut self, first: usize) {
        let project = &mut self.source.project;
        for (column, image) in self.images.iter().enumerate().skip(first) {
            let name = format!("/game/{column}");
            project.images.insert(name.clone(), image.clone());
            project
                .tilesets
                .entry(IMAGES)
                .or_default()
                .tiles
                .update(column as u16, 0, |tile| tile.image = Some(name));
        }
    }

    /// The tile in a column and a row of the tileset with some name, as a picture for sprites. It animates as the tile does.
    pub fn tile_image(&self, tileset: &str, [column, row]: [u16; 2]) -> Option<Image> {
        let (id, _) = self.source.project.tilesets.iter().find(|(_, own)| own.name == tileset)?;
        Some(Image(TileRef::new(*id, column, row)))
            .filter(|image| self.source.project.cutout(image.0).is_some())
    }

    /// Shows a sprite in the next frame that is drawn or captured.
    pub fn add_sprite(&mut self, Sprite { image, feet: [x, y], flip }: Sprite) {
        if let Some(art) = self.source.project.cutout(image.0).filter(|_| x.is_finite() && y.is_finite()) {
            let (id, sprite) = (
                Id(u64::MAX - self.additions.objects.len() as u64),
                ObjectSprite { tile: image.0, flip_x: flip, ..ObjectSprite::default() },
            );
            self.additions.objects.push(Object {
                id,
                order: i64::MAX,
                layer: NO_LAYER,
                x: x - art.size[0] as f32 / 2.0,
                y,
                sprite: Some(sprite),
                ..Object::default()
            });
        }
    }

    /// Shines a light in the next frame that is drawn or captured.
    pub fn add_light(
        &mut self,
        Light { position: [x, y], radius, height, color, intensity, shadows }: Light,
    ) {
        if [x, y, radius, height, intensity].iter().chain(&color).all(|number| number.is_finite()) {
            let id = Id(u64::MAX - self.additions.lights.len() as u64);
            self.additions.lights.push(light::Light {
                id,
                x,
                y,
                radius: radius.min(light::RADIUS_RANGE.1),
                height,
                color: Rgb(color),
                intensity,
                shadows,
                schedule: String::new(),
                ..Default::default()
            });
        }
    }
}
