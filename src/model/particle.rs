//! A kind of particle.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::color::Rgb;
use super::unknown::Unknown;

/// The most particles that any zone can have.
pub const MOST_IN_A_ZONE: u32 = 10_000;

/// A kind of particle. A pair is a range, from which each particle draws its own value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ParticleType {
    /// What zones and weathers call it.
    pub name: String,
    /// What each particle looks like.
    pub sprite: ParticleSprite,
    /// Add to the picture, instead of covering it.
    pub additive: bool,
    /// Spawns a second in a 64x64 px zone.
    #[schemars(range(min = 0, max = 1000), extend("x-unit" = "/s"))]
    pub rate: f32,
    /// The most that one zone has alive at once.
    #[schemars(range(max = MOST_IN_A_ZONE))]
    pub most: u32,
    /// How long it lasts.
    #[schemars(inner(range(min = 0.05, max = 60)), extend("x-unit" = "s"))]
    pub life: [f32; 2],
    /// The side of its square.
    #[schemars(inner(range(min = 0, max = 512)), extend("x-unit" = "px"))]
    pub size: [f32; 2],
    /// Its speed toward the east.
    #[schemars(inner(range(min = -1000, max = 1000)), extend("x-unit" = "px/s"))]
    pub velocity_x: [f32; 2],
    /// Its speed down the picture.
    #[schemars(inner(range(min = -1000, max = 1000)), extend("x-unit" = "px/s"))]
    pub velocity_y: [f32; 2],
    /// A colour that multiplies the sprite.
    pub color: Rgb,
    /// From clear at 0 to solid at 1.
    #[schemars(inner(range(min = 0, max = 1)))]
    pub opacity: [f32; 2],
    /// How long it takes to appear, and to vanish.
    #[schemars(inner(range(min = 0, max = 60)), extend("x-unit" = "s"))]
    pub fade: [f32; 2],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for ParticleType {
    fn default() -> Self {
        Self {
            name: String::new(),
            sprite: ParticleSprite::Disc,
            additive: true,
            rate: 8.0,
            most: 50,
            life: [2.0; 2],
            size: [4.0; 2],
            velocity_x: [0.0; 2],
            velocity_y: [0.0; 2],
            color: Rgb::WHITE,
            opacity: [1.0; 2],
            fade: [0.0; 2],
            unknown: Unknown::default(),
        }
    }
}

/// What a particle looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ParticleSprite {
    /// A soft spot.
    Disc,
    /// A thin line along its motion.
    Streak,
}
