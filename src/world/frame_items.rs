//! Sprites, models, lights and questions that a game adds to one frame. They are inputs of the frame, and never enter the map.

use std::sync::{Arc, Mutex};

use glam::Vec3;

use super::art::frame_sprite::FrameSprite;
use super::art::game_images::GameImage;
use super::budgets::Budgets;
use super::edge::terrain::HeightSource;
use crate::model::items::light::Light;
use crate::model::items::prop::Prop;
use crate::model::items::volume::Volume;
use crate::model::mesh::asset::Model;
use crate::model::mesh::rig::Pose;

/// What a game adds to one frame.
#[derive(Clone, Copy, Default)]
pub struct FrameItems<'a> {
    pub sprites: &'a [FrameSprite],
    pub lights: &'a [Light],
    pub props: &'a [FrameProp],
    pub volumes: &'a [Volume],
    pub images: &'a [Option<GameImage>],
    pub bursts: &'a [Burst],
    pub light_query: Option<&'a LightQuery>,
    /// The game's own heights for the landscape round the map.
    pub heights: Option<&'a HeightSource>,
    pub budgets: Budgets,
    /// Whether more frames follow, from a camera that may set off at any speed.
    pub is_in_play: bool,
}

/// A model that is in the world for one frame.
#[derive(Clone, Debug)]
pub struct FrameProp {
    pub model: Arc<Model>,
    /// The place and the look. Its file and its clips are not used.
    pub prop: Prop,
    pub pose: Pose,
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
