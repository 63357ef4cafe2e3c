//! A sprite that a game puts in the world for one frame.

use glam::{Vec2, Vec4};

use super::game_images::{ImageKey, Region};
use crate::model::map::cell::TileRef;
use crate::model::space::WorldPoint;

/// A picture that is in the world for one frame.
#[derive(Clone, Copy, Debug)]
pub struct FrameSprite {
    pub image: SpriteImage,
    /// The part of the image that shows, if not all of it does.
    pub source: Option<Region>,
    /// The point of the ground under the pivot.
    pub feet: WorldPoint,
    /// The pivot's height above the ground.
    pub height: f32,
    /// The top left corner, from the pivot, and the two edges from there. They are as the flat view shows them.
    pub shape: [Vec2; 3],
    /// Gamma-encoded, with straight alpha.
    pub color: Vec4,
    /// What is added to the y of `feet` when the sprite is sorted.
    pub sort_offset: f32,
    pub lies: bool,
    pub is_additive: bool,
    pub is_smooth: bool,
    pub is_self_lit: bool,
    pub casts_shadow: bool,
}

/// The picture that a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpriteImage {
    Tile(TileRef),
    Game(ImageKey),
}
