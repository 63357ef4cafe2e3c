//! Sprites and lights that a game adds for one frame.

use super::error::{Cause, Error};
use super::level::Level;
use crate::model::color::Rgb;
use crate::model::items::light;
use crate::model::limits;
use crate::model::map::cell::TileRef;
use crate::model::space::WorldPoint;
use crate::world::frame_items::{FrameSprite, SpriteImage};

/// A picture that sprites can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image(SpriteImage);

/// A picture that stands on the ground. A sprite is lit and sorted, and casts a shadow, as a character does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The picture that the sprite shows.
    pub image: Image,
    /// The middle of the sprite's bottom edge, in world pixels.
    pub feet: [f32; 2],
    /// Whether the sprite is mirrored left to right.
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
    /// The point of the ground under the light, in world pixels.
    pub position: [f32; 2],
    /// How far the light reaches along the ground, in pixels.
    pub radius: f32,
    /// The light's height above the ground, in pixels.
    pub height: f32,
    /// Red, green and blue, gamma-encoded, from 0 to 1.
    pub color: [f32; 3],
    /// The light's brightness, as a multiple of a lantern's.
    pub intensity: f32,
    /// Whether the light casts shadows.
    pub shadows: bool,
}

impl Light {
    /// A light with a lantern's height, colour and brightness.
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

impl Level {
    /// Gives the landscape round the map the game's own heights, instead of those of the map's seed or height image.
    ///
    /// `heights` takes a world position and returns the height there in pixels. Below 0 is water. It must always give the
    /// same answer for a position. It applies to maps whose edge is a landscape.
    pub fn set_landscape_heights(&mut self, heights: impl Fn([f32; 2]) -> f32 + Send + Sync + 'static) {
        self.heights = Some(std::sync::Arc::new(heights));
        self.joined.cache.gathered = Default::default();
    }

    /// Adds a picture for sprites, which lasts as long as the level. `rgba` holds rows from the top, as sRGB bytes
    /// with straight alpha.
    pub fn add_image(&mut self, [width, height]: [u32; 2], rgba: Vec<u8>) -> Result<Image, Error> {
        let fits = [width, height].iter().all(|side| (1..=limits::IMAGE_SIDE).contains(side))
            && rgba.len() == 4 * width as usize * height as usize;
        let pixels = image::RgbaImage::from_raw(width, height, rgba).filter(|_| fits);
        let (pixels, index) =
            pixels.zip(u16::try_from(self.images.len()).ok()).ok_or_else(|| Error::new(Cause::Image))?;
        self.images.push(crate::model::art::image::generated(pixels).image);
        Ok(Image(SpriteImage::Game(index)))
    }

    /// A tile of the tileset named `tileset`, as a picture for sprites. The picture animates as the tile does.
    pub fn tile_image(&self, tileset: &str, [column, row]: [u16; 2]) -> Option<Image> {
        let (id, _) = self.loaded.project.tilesets.iter().find(|(_, own)| own.name == tileset)?;
        let tile = TileRef::new(*id, column, row);
        self.loaded.project.cutout(tile).map(|_| Image(SpriteImage::Tile(tile)))
    }

    /// Shows a sprite in the next frame that is drawn or captured.
    pub fn add_sprite(&mut self, Sprite { image, feet: [x, y], flip }: Sprite) {
        let exists = match image.0 {
            SpriteImage::Tile(tile) => self.loaded.project.cutout(tile).is_some(),
            SpriteImage::Game(index) => usize::from(index) < self.images.len(),
        };
        if exists && x.is_finite() && y.is_finite() {
            self.sprites.push(FrameSprite { image: image.0, feet: WorldPoint::new(x, y), flip_x: flip });
        }
    }

    /// Adds a light to the next frame that is drawn or captured.
    pub fn add_light(
        &mut self,
        Light { position: [x, y], radius, height, color, intensity, shadows }: Light,
    ) {
        if [x, y, radius, height, intensity].iter().chain(&color).all(|number| number.is_finite()) {
            self.lights.push(light::Light {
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
