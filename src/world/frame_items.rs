//! Sprites, lights and questions that a game adds to one frame. They are inputs of the frame, and never enter the map.

use std::sync::{Arc, Mutex};

use glam::{Vec2, Vec3, Vec4};

use super::art::game_images::{GameImage, ImageKey, Region};
use super::budgets::Budgets;
use super::edge::terrain::HeightSource;
use crate::model::items::light::Light;
use crate::model::map::cell::TileRef;
use crate::model::space::WorldPoint;

/// What a game adds to one frame.
#[derive(Clone, Copy, Default)]
pub struct FrameItems<'a> {
    pub sprites: &'a [FrameSprite],
    pub lights: &'a [Light],
    pub images: &'a [Option<GameImage>],
    pub bursts: &'a [Burst],
    pub light_query: Option<&'a LightQuery>,
    /// The game's own heights for the landscape round the map.
    pub heights: Option<&'a HeightSource>,
    pub budgets: Budgets,
}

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

/// Particles that all start at one time and place.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Burst {
    pub particle: String,
    pub position: [f32; 2],
    pub count: u32,
    /// The time at which they start, in seconds.
    pub since: f64,
}

/// Scene points whose light the frame measures, and where the renderer leaves the answers once the GPU has them.
#[derive(Clone, Debug, Default)]
pub struct LightQuery {
    /// A point that is not finite gets no answer.
    pub points: Vec<Vec3>,
    pub answers: Arc<Mutex<Vec<Option<[f32; 3]>>>>,
}
