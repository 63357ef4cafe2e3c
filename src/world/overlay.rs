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
        let layer = (layer.clamp(-Self::LAYERS, Self::LAYERS - 1) + Self::LAYERS) as u64;
        // With its sign flipped, and the rest too if it is negative, a float sorts as a whole number.
        let bits = (key + 0.0).to_bits();
        let key = u64::from(bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31));
        Self(((layer << 32 | key) << 1 | u64::from(is_additive)) << Self::TEXTURE_BITS | u64::from(texture))
    }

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

/// Sprites, each with its key.
#[derive(Clone, Debug, Default)]
pub struct OverlayList {
    pub sprites: Vec<OverlaySprite>,
    pub keys: Vec<SortKey>,
}

impl OverlayList {
    #[inline]
    pub fn push(&mut self, key: SortKey, sprite: OverlaySprite) {
        self.sprites.push(sprite);
        self.keys.push(key);
    }

    pub fn clear(&mut self) {
        self.sprites.clear();
        self.keys.clear();
    }

    /// Fills `order` with the key and the index of each sprite that shows in a picture of `size`, in drawing order.
    pub fn cull_and_sort(&self, size: Vec2, order: &mut Vec<(SortKey, u32)>) {
        let shows = |&OverlaySprite { corner, across, down, .. }: &OverlaySprite| {
            let apart = (2.0 * corner + across + down - size).abs();
            apart.cmplt(across.abs() + down.abs() + size).all()
        };
        order.clear();
        let all = self.keys.iter().copied().zip(0..).zip(&self.sprites);
        order.extend(all.filter(|(_, sprite)| shows(sprite)).map(|(entry, _)| entry));
        if !order.is_sorted_by_key(|(key, _)| *key) {
            radsort::sort_by_key(order, |(key, _)| key.0);
        }
    }
}
