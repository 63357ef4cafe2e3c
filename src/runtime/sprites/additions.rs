//! Sprites and lights that a game adds for one frame.

use super::images::{Image, Images};
use super::overlay::Overlay;
use super::sprite::Sprite;
use crate::model::color::Rgb;
use crate::model::items::light;
use crate::model::map::cell::TileRef;
use crate::model::space::WorldPoint;
use crate::runtime::error::Error;
use crate::runtime::level::Level;
use crate::world::art::frame_sprite::{FrameSprite, SpriteImage};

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

    /// The light as a map holds it, unless one of its numbers is not finite.
    pub(in crate::runtime) fn inner(self) -> Option<light::Light> {
        let Self { position: [x, y], radius, height, color, intensity, shadows } = self;
        [x, y, radius, height, intensity].iter().chain(&color).all(|number| number.is_finite()).then(|| {
            light::Light {
                x,
                y,
                radius: radius.min(light::RADIUS_RANGE.1),
                height,
                color: Rgb(color),
                intensity,
                shadows,
                schedule: String::new(),
                ..Default::default()
            }
        })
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

    /// Adds a picture for sprites, which lasts until it is [freed](Images::free). `rgba` holds rows from the top, as sRGB bytes
    /// with straight alpha.
    pub fn add_image(&mut self, size: [u32; 2], rgba: Vec<u8>) -> Result<Image, Error> {
        self.images().add(size, rgba)
    }

    /// The game's own images, which sprites in the world and on the overlay share.
    pub fn images(&mut self) -> &mut Images {
        self.overlay.images()
    }

    /// What is drawn over the next frame, after its grade.
    pub fn overlay(&mut self) -> &mut Overlay {
        &mut self.overlay
    }

    /// A tile of the tileset named `tileset`, as a picture for sprites. The picture animates as the tile does.
    pub fn tile_image(&self, tileset: &str, [column, row]: [u16; 2]) -> Option<Image> {
        let (id, _) = self.loaded.project.tilesets.iter().find(|(_, own)| own.name == tileset)?;
        let tile = TileRef::new(*id, column, row);
        self.loaded.project.cutout(tile).map(|art| Image { source: SpriteImage::Tile(tile), size: art.size })
    }

    /// Shows a sprite in the next frame that is drawn or captured.
    pub fn add_sprite(&mut self, sprite: Sprite) {
        /// No map is as many pixels high as a layer adds to the sort key.
        const LAYER_STEP: f32 = 131_072.0;
        /// A sprite that is longer or higher than this, in pixels, is ignored.
        const LARGEST: f32 = 65_536.0;
        let exists = match sprite.image.source {
            SpriteImage::Tile(tile) => self.loaded.project.cutout(tile).is_some(),
            SpriteImage::Game(key) => key.find(&self.overlay.images.list).is_some(),
        };
        let fits =
            |shape: &[glam::Vec2; 3]| shape.iter().all(|side| side.length() + sprite.height.abs() <= LARGEST);
        self.sprites.extend(sprite.shape().filter(|shape| exists && fits(shape)).map(|shape| FrameSprite {
            image: sprite.image.source,
            source: sprite.source,
            feet: WorldPoint::new(sprite.feet[0], sprite.feet[1]),
            height: sprite.height,
            shape,
            color: sprite.color.into(),
            sort_offset: sprite.sort_key + LAYER_STEP * sprite.layer.clamp(-16, 16) as f32,
            lies: sprite.lying,
            is_additive: sprite.additive,
            is_smooth: sprite.smooth,
            is_self_lit: sprite.self_lit,
            casts_shadow: sprite.casts_shadow,
        }));
    }

    /// Adds a light to the next frame that is drawn or captured.
    pub fn add_light(&mut self, light: Light) {
        self.lights.extend(light.inner());
    }
}
