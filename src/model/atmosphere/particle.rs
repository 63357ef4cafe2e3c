//! A kind of particle: one set of parameters, of which every kind is a preset.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// The most particles that any zone can have.
pub const MOST_IN_A_ZONE: u32 = 10_000;
/// The most colours of a palette that are used.
pub const PALETTE_COLORS: usize = 8;

/// A kind of particle. Unless it says otherwise, a pair is a range from which each draws its own value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ParticleType {
    /// What zones and weathers call it.
    pub name: String,
    /// An image to use instead of the sprite: square frames side by side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// Where and how often particles start, and how they end.
    pub birth: Birth,
    /// What each looks like.
    pub shape: Appearance,
    /// How its opacity changes.
    pub glow: Glow,
    /// How it moves.
    pub motion: Motion,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// Where and how often particles start, and how they end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Birth {
    /// Spawns in a zone of 64x64 px.
    #[schemars(range(min = 0, max = 1000), extend("x-unit" = "/s"))]
    pub rate: f32,
    /// The most that one zone has alive at once.
    #[schemars(range(max = MOST_IN_A_ZONE), extend("x-unit" = "alive"))]
    pub most: u32,
    /// How many start together from one point.
    #[schemars(range(min = 1, max = 200), extend("x-unit" = "at once"))]
    pub burst: u32,
    /// Where in a zone they start.
    pub place: Place,
    /// How long each lasts.
    #[schemars(inner(range(min = 0.05, max = 60)), extend("x-unit" = "s"))]
    pub life: [f32; 2],
    /// The particle type that one which falls leaves where it lands.
    #[schemars(extend("x-editor" = "particle?"))]
    pub splash: String,
    /// How many of them leave one.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub splash_chance: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Birth {
    fn default() -> Self {
        Self {
            rate: 8.0,
            most: 50,
            burst: 1,
            place: Place::Anywhere,
            life: [2.0; 2],
            splash: String::new(),
            splash_chance: 0.3,
            unknown: Unknown::default(),
        }
    }
}

/// Where in a zone particles start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    /// Evenly over it.
    Anywhere,
    /// Along its top, to land 20 to 80 px below its bottom.
    Falling,
    /// At its centre, with a size that is a multiple of its short side.
    Centre,
}

/// What a particle looks like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Appearance {
    /// Its picture, unless the type has an image.
    pub sprite: Sprite,
    /// How fast its frames play. At 0 they play once over its life.
    #[schemars(range(min = 0, max = 60), extend("x-unit" = "/s"))]
    pub frame_rate: f32,
    /// The side of its square.
    #[schemars(inner(range(min = 0, max = 512)), extend("x-unit" = "px"))]
    pub size: [f32; 2],
    /// Multiples of that size, across and down.
    #[schemars(inner(range(min = 0, max = 16)), extend("x-unit" = "×"))]
    pub stretch: [f32; 2],
    /// How fast it grows.
    #[schemars(range(min = -100, max = 100), extend("x-unit" = "px/s"))]
    pub growth: f32,
    /// Its angle at birth, either way.
    #[schemars(inner(range(min = 0, max = 180)), extend("x-unit" = "°"))]
    pub tilt: [f32; 2],
    /// How fast it spins, either way.
    #[schemars(inner(range(min = 0, max = 2000)), extend("x-unit" = "°/s"))]
    pub spin: [f32; 2],
    /// How fast it tumbles, which narrows and widens it.
    #[schemars(range(min = 0, max = 50), extend("x-unit" = "rad/s"))]
    pub tumble: f32,
    /// The colours that multiply its picture. With none it is white; past eight, the rest are unused.
    #[schemars(extend("x-editor" = "list"))]
    pub palette: Vec<Swatch>,
    /// A colour that multiplies those, as far as the night shows.
    pub night_tint: Rgb,
    /// In 3D it rises or falls on a card, instead of keeping to the ground.
    pub upright: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Appearance {
    fn default() -> Self {
        Self {
            sprite: Sprite::Disc,
            frame_rate: 6.0,
            size: [4.0; 2],
            stretch: [1.0; 2],
            growth: 0.0,
            tilt: [0.0; 2],
            spin: [0.0; 2],
            tumble: 0.0,
            palette: Vec::new(),
            night_tint: Rgb::WHITE,
            upright: false,
            unknown: Unknown::default(),
        }
    }
}

/// One colour of a palette.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Swatch {
    /// The colour.
    pub color: Rgb,
    /// How many particles have it, against the other colours.
    #[schemars(range(min = 0, max = 1000), extend("x-unit" = "parts"))]
    pub weight: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Swatch {
    fn default() -> Self {
        Self { color: Rgb::WHITE, weight: 10.0, unknown: Unknown::default() }
    }
}

/// How a particle's opacity changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Glow {
    /// Add to the picture, instead of covering it.
    pub additive: bool,
    /// It gives off light. Otherwise the lit look makes it as dark as the hour.
    pub shines: bool,
    /// From clear at 0 to solid at 1.
    #[schemars(inner(range(min = 0, max = 1)), extend("x-unit" = "×"))]
    pub opacity: [f32; 2],
    /// How long it takes to appear, and to vanish.
    #[schemars(inner(range(min = 0, max = 60)), extend("x-unit" = "s"))]
    pub fade: [f32; 2],
    /// The same as shares of its life, which are added to those.
    #[schemars(inner(range(min = 0, max = 1)), extend("x-unit" = "×"))]
    pub fade_share: [f32; 2],
    /// It dims by the share of life that it has left, to this power.
    #[schemars(range(min = 0, max = 8), extend("x-unit" = "power"))]
    pub decay: f32,
    /// How deep a slow pulse is, and a quick one. At 0.5 it goes out.
    #[schemars(inner(range(min = 0, max = 1)), extend("x-unit" = "×"))]
    pub pulse: [f32; 2],
    /// How fast those two pulses are.
    #[schemars(inner(range(min = 0, max = 100)), extend("x-unit" = "rad/s"))]
    pub pulse_rate: [f32; 2],
    /// Its opacity by day, and at night.
    #[schemars(inner(range(min = 0, max = 4)), extend("x-unit" = "×"))]
    pub day_night: [f32; 2],
    /// In the lit look it shows only in the light of the sun, the moon or a lamp, as dust does.
    pub in_light: bool,
    /// It is mist: as dense as the weather's fog, brighter by day, and thinner north of the player. The lit
    /// look draws fog instead.
    pub misty: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Glow {
    fn default() -> Self {
        Self {
            additive: true,
            shines: true,
            opacity: [1.0; 2],
            fade: [0.0; 2],
            fade_share: [0.0; 2],
            decay: 0.0,
            pulse: [0.0; 2],
            pulse_rate: [0.0; 2],
            day_night: [1.0; 2],
            in_light: false,
            misty: false,
            unknown: Unknown::default(),
        }
    }
}

/// How a particle moves. A drift is two waves of velocity: px/s and rad/s for each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Motion {
    /// Its speed to the right at birth.
    #[schemars(inner(range(min = -1000, max = 1000)), extend("x-unit" = "px/s"))]
    pub velocity_x: [f32; 2],
    /// Its speed down the picture at birth.
    #[schemars(inner(range(min = -1000, max = 1000)), extend("x-unit" = "px/s"))]
    pub velocity_y: [f32; 2],
    /// Half of them go left instead.
    pub either_way: bool,
    /// A further speed at birth, within the cone.
    #[schemars(inner(range(min = 0, max = 1000)), extend("x-unit" = "px/s"))]
    pub throw: [f32; 2],
    /// How far to either side of straight up it is thrown.
    #[schemars(range(min = 0, max = 180), extend("x-unit" = "°"))]
    pub cone: f32,
    /// Its pull down the picture.
    #[schemars(range(min = -1000, max = 1000), extend("x-unit" = "px/s²"))]
    pub gravity: f32,
    /// How fast the air slows it.
    #[schemars(range(min = 0, max = 20), extend("x-unit" = "/s"))]
    pub drag: f32,
    /// How fast its path bends.
    #[schemars(range(min = -20, max = 20), extend("x-unit" = "rad/s"))]
    pub curl: f32,
    /// How fast a wind of strength 1 carries it.
    #[schemars(inner(range(min = -1000, max = 1000)), extend("x-unit" = "px/s"))]
    pub wind: [f32; 2],
    /// Two waves from side to side: px/s and rad/s for each.
    #[schemars(inner(range(min = 0, max = 500)))]
    pub drift_x: [f32; 4],
    /// Two waves up and down: px/s and rad/s for each.
    #[schemars(inner(range(min = 0, max = 500)))]
    pub drift_y: [f32; 4],
    /// The radius of a circle that it goes round.
    #[schemars(inner(range(min = 0, max = 512)), extend("x-unit" = "px"))]
    pub orbit: [f32; 2],
    /// How fast it goes round that.
    #[schemars(inner(range(min = -20, max = 20)), extend("x-unit" = "rad/s"))]
    pub orbit_rate: [f32; 2],
    /// As weather in a strong wind, how many times faster it goes downwind, and down.
    #[schemars(inner(range(min = 1, max = 20)), extend("x-unit" = "×"))]
    pub gale: [f32; 2],
    /// As weather, two more waves from side to side: px/s and rad/s for each.
    #[schemars(inner(range(min = 0, max = 500)))]
    pub gale_drift: [f32; 4],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            velocity_x: [0.0; 2],
            velocity_y: [0.0; 2],
            either_way: false,
            throw: [0.0; 2],
            cone: 180.0,
            gravity: 0.0,
            drag: 0.0,
            curl: 0.0,
            wind: [0.0; 2],
            drift_x: [0.0; 4],
            drift_y: [0.0; 4],
            orbit: [0.0; 2],
            orbit_rate: [0.0; 2],
            gale: [1.0; 2],
            gale_drift: [0.0; 4],
            unknown: Unknown::default(),
        }
    }
}

/// A built-in picture. Those before `star` are soft shapes that `shaders/particles.wgsl` works out; the
/// rest are the rows of `assets/particles.png`, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Sprite {
    Disc,
    Orb,
    Streak,
    Puff,
    Mist,
    Lantern,
    Beam,
    Star,
    Flake,
    Leaf,
    Petal,
    Chip,
    Flame,
    Spark,
    Sigil,
    Glyph,
    Rune,
    Hexagon,
    Skull,
    Ring,
    Spiral,
    Ghost,
    Fairy,
    Butterfly,
    Bat,
    Bubble,
    Coin,
    Gem,
    Paper,
    Heart,
    Bolt,
    Swoosh,
    Z,
    Constellation,
    Planet,
    Crescent,
    Splash,
}

impl Sprite {
    /// Its row in the sheet, unless it is a soft shape.
    pub fn row(self) -> Option<u32> {
        (self as u32).checked_sub(Self::Star as u32)
    }
}
