//! An overlay as the renderer is given it: sprites in pixels of the picture, and the images that they show.

use glam::Vec2;

use super::art::game_images::GameImage;
use crate::model::art::image::Cutout;

/// One quad of an overlay.
#[derive(Clone, Copy, Debug)]
pub struct OverlaySprite {
    /// The top left corner, in pixels of the picture. `across` and `down` are the edges from there.
    pub corner: Vec2,
    pub across: Vec2,
    pub down: Vec2,
    /// The left, top, right and bottom of the texels that show.
    pub source: [u16; 4],
    /// Gamma-encoded, with straight alpha.
    pub color: [u8; 4],
    pub is_additive: bool,
    pub is_smooth: bool,
}

impl OverlaySprite {
    /// Whether any of the sprite may show in a picture of `size`. One that is not finite never does.
    #[inline]
    pub fn shows_in(&self, size: Vec2) -> bool {
        let apart = (2.0 * self.corner + self.across + self.down - size).abs();
        apart.cmplt(self.across.abs() + self.down.abs() + size).all()
    }
}

/// The drawing order: by layer, by sort key, by blend and then by texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey(pub u64);

impl SortKey {
    const TEXTURE_BITS: u32 = 17;
    /// The greatest number of a texture.
    pub const LAST_TEXTURE: u32 = (1 << Self::TEXTURE_BITS) - 1;
    /// Layers run from minus this to just below it.
    const LAYERS: i32 = 1 << 13;

    #[inline]
    pub fn new(layer: i32, key: f32, is_additive: bool, texture: u32) -> Self {
        // Every key is above 0, which is the background's.
        let layer = (layer.clamp(-Self::LAYERS, Self::LAYERS - 1) + Self::LAYERS) as u64;
        // With its sign flipped, and the rest too if it is negative, a float sorts as a whole number.
        let bits = (key + 0.0).to_bits();
        let key = u64::from(bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31));
        Self(((layer << 32 | key) << 1 | u64::from(is_additive)) << Self::TEXTURE_BITS | u64::from(texture))
    }

    #[inline]
    pub fn is_additive(self) -> bool {
        self.0 >> Self::TEXTURE_BITS & 1 != 0
    }

    #[inline]
    pub fn texture(self) -> u32 {
        self.0 as u32 & Self::LAST_TEXTURE
    }
}

/// Where the texels of a texture come from.
pub enum OverlayTexture<'a> {
    Game(&'a GameImage),
    /// Art that never changes.
    Art(Cutout),
}

/// Sprites that were added one after another with the same key.
#[derive(Clone, Copy, Debug)]
pub struct SpriteRun {
    pub key: SortKey,
    start: u32,
    end: u32,
}

/// Sprites and their keys. Sorting moves runs, so it costs nothing for a crowd that shares a key.
#[derive(Clone, Debug, Default)]
pub struct OverlayList {
    sprites: Vec<OverlaySprite>,
    /// The end of the last run is not kept up to date until the list is sorted.
    runs: Vec<SpriteRun>,
}

impl OverlayList {
    #[inline(always)]
    pub fn push(&mut self, key: SortKey, sprite: OverlaySprite) {
        if self.runs.last().is_none_or(|last| last.key != key) {
            self.end_run();
            self.runs.push(SpriteRun { key, start: self.sprites.len() as u32, end: 0 });
        }
        self.sprites.push(sprite);
    }

    #[inline]
    fn end_run(&mut self) {
        if let Some(last) = self.runs.last_mut() {
            last.end = self.sprites.len() as u32;
        }
    }

    pub fn len(&self) -> usize {
        self.sprites.len()
    }

    pub fn clear(&mut self) {
        self.sprites.clear();
        self.runs.clear();
    }

    /// Stops the sprites that have been added with a texture from showing.
    pub fn hide_texture(&mut self, texture: u32) {
        self.end_run();
        for run in self.runs.iter().filter(|run| run.key.texture() == texture) {
            self.sprites[run.start as usize..run.end as usize]
                .iter_mut()
                .for_each(|sprite| sprite.corner = Vec2::NAN);
        }
    }

    /// Puts the runs in drawing order. After this, nothing may be added until the list has been cleared.
    pub fn sort(&mut self) {
        self.end_run();
        if !self.runs.is_sorted_by_key(|run| run.key) {
            radsort::sort_by_key(&mut self.runs, |run| run.key.0);
        }
    }

    pub fn runs(&self) -> &[SpriteRun] {
        &self.runs
    }

    #[inline]
    pub fn sprites(&self, run: &SpriteRun) -> &[OverlaySprite] {
        &self.sprites[run.start as usize..run.end as usize]
    }
}
