//! Particle types. Every type, from rain to fireflies, is a preset of the same parameters.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// The largest number of particles that a zone can have alive.
pub const MAX_PER_ZONE: u32 = 10_000;
/// The number of a palette's colours that are used. Any further colours are ignored.
pub const PALETTE_COLORS: usize = 8;

/// A particle type says how particles start, look and move. Unless a setting says otherwise, a pair of
/// numbers is a range from which each particle draws its own value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ParticleType {
    /// Zones and weathers refer to the particle type by this name.
    pub name: String,
    /// This image replaces the built-in sprite. Its frames are squares, side by side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// These settings say where and how often particles start, and how they end.
    #[schemars(title = "Spawning")]
    pub birth: Birth,
    /// These settings say what each particle looks like.
    #[schemars(title = "Appearance")]
    pub shape: Appearance,
    /// These settings say how a particle's opacity changes.
    #[schemars(title = "Opacity and glow")]
    pub glow: Glow,
    /// These settings say how a particle moves.
    pub motion: Motion,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// These settings say where and how often particles start, and how they end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Birth {
    /// A zone of 64x64 px emits this many particles each second.
    #[schemars(range(min = 0, max = 1000), extend("x-unit" = "/s"))]
    pub rate: f32,
    /// One zone has at most this many particles alive at once.
    #[schemars(title = "At most", range(max = MAX_PER_ZONE), extend("x-unit" = "alive"))]
    pub most: u32,
    /// This many particles start together from one point.
    #[schemars(range(min = 1, max = 200), extend("x-unit" = "at once"))]
    pub burst: u32,
    /// The place says where in a zone particles start.
    #[schemars(title = "Starts at")]
    pub place: Place,
    /// Each particle lasts for a time in this range.
    #[schemars(title = "Lifetime", inner(range(min = 0.05, max = 60)), extend("x-unit" = "s"))]
    pub life: [f32; 2],
    /// A falling particle leaves a particle of this type where it lands.
    #[schemars(extend("x-editor" = "particle?"))]
    pub splash: String,
    /// This fraction of falling particles leave a splash.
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

/// The place says where in a zone particles start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    /// Particles start evenly over the whole zone.
    Anywhere,
    /// Particles start along the zone's top, and land 20 to 80 px below its bottom.
    Falling,
    /// Particles start at the zone's centre, and their size is a multiple of the zone's short side.
    Centre,
}

/// These settings say what each particle looks like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Appearance {
    /// The particle shows this built-in picture, unless its type has an image.
    pub sprite: Sprite,
    /// The particle's frames play at this rate. At 0 they play once over its life.
    #[schemars(range(min = 0, max = 60), extend("x-unit" = "/s"))]
    pub frame_rate: f32,
    /// Each particle is a square with a side in this range.
    #[schemars(inner(range(min = 0, max = 512)), extend("x-unit" = "px"))]
    pub size: [f32; 2],
    /// The first value multiplies the particle's width, and the second multiplies its height.
    #[schemars(inner(range(min = 0, max = 16)), extend("x-unit" = "×"))]
    pub stretch: [f32; 2],
    /// The particle grows at this rate.
    #[schemars(range(min = -100, max = 100), extend("x-unit" = "px/s"))]
    pub growth: f32,
    /// Each particle starts at an angle in this range, turned either way.
    #[schemars(inner(range(min = 0, max = 180)), extend("x-unit" = "°"))]
    pub tilt: [f32; 2],
    /// Each particle spins at a speed in this range, in either direction.
    #[schemars(inner(range(min = 0, max = 2000)), extend("x-unit" = "°/s"))]
    pub spin: [f32; 2],
    /// The particle tumbles at this rate, which makes it narrow and widen.
    #[schemars(range(min = 0, max = 50), extend("x-unit" = "rad/s"))]
    pub tumble: f32,
    /// One of these colours multiplies each particle's picture. With none the colour is white, and only the
    /// first eight are used.
    #[schemars(extend("x-editor" = "list"))]
    pub palette: Vec<Swatch>,
    /// This colour multiplies the palette's colours as night falls.
    pub night_tint: Rgb,
    /// When this is on, the particle rises or falls on an upright plane in 3D, instead of keeping to the
    /// ground.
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

/// A swatch is one colour of a palette.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Swatch {
    /// The swatch has this colour.
    pub color: Rgb,
    /// Particles get this colour this often, compared with the palette's other colours.
    #[schemars(title = "Likelihood", range(min = 0, max = 1000))]
    pub weight: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Swatch {
    fn default() -> Self {
        Self { color: Rgb::WHITE, weight: 10.0, unknown: Unknown::default() }
    }
}

/// These settings say how a particle's opacity changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Glow {
    /// When this is on, the particle adds its colour to the picture instead of covering it.
    pub additive: bool,
    /// When this is on, the particle glows. Otherwise the lit look darkens the particle with the hour.
    #[schemars(title = "Glows")]
    pub shines: bool,
    /// Each particle has an opacity in this range, from transparent at 0 to solid at 1.
    #[schemars(inner(range(min = 0, max = 1)), extend("x-unit" = "×"))]
    pub opacity: [f32; 2],
    /// The particle takes the first time to fade in, and the second time to fade out.
    #[schemars(title = "Fade in, out", inner(range(min = 0, max = 60)), extend("x-unit" = "s"))]
    pub fade: [f32; 2],
    /// These fractions of the particle's life are added to its fade-in and fade-out times.
    #[schemars(title = "Fade by life", inner(range(min = 0, max = 1)), extend("x-unit" = "×"))]
    pub fade_share: [f32; 2],
    /// The particle's opacity is multiplied by the fraction of its life that is left, raised to this power.
    #[schemars(title = "Dies away", range(min = 0, max = 8))]
    pub decay: f32,
    /// The first value is the depth of a slow pulse, and the second of a quick one. At 0.5 a pulse dims the
    /// particle to nothing.
    #[schemars(inner(range(min = 0, max = 1)), extend("x-unit" = "×"))]
    pub pulse: [f32; 2],
    /// The first value is the speed of the slow pulse, and the second of the quick one.
    #[schemars(inner(range(min = 0, max = 100)), extend("x-unit" = "rad/s"))]
    pub pulse_rate: [f32; 2],
    /// The first value multiplies the particle's opacity by day, and the second at night.
    #[schemars(title = "Day, night", inner(range(min = 0, max = 4)), extend("x-unit" = "×"))]
    pub day_night: [f32; 2],
    /// When this is on, the lit look shows the particle only where the sun, the moon or a lamp shines on it,
    /// like dust.
    #[schemars(title = "Only in light")]
    pub in_light: bool,
    /// When this is on, the particle is mist: as dense as the weather's fog, brighter by day, and thinner
    /// north of the player. The lit look draws fog instead.
    #[schemars(title = "Is mist")]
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

/// These settings say how a particle moves. A drift is two waves of velocity, each with a speed and a
/// frequency.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Motion {
    /// Each particle starts with a speed to the right in this range.
    #[schemars(title = "Speed right", inner(range(min = -1000, max = 1000)), extend("x-unit" = "px/s"))]
    pub velocity_x: [f32; 2],
    /// Each particle starts with a speed down the picture in this range.
    #[schemars(title = "Speed down", inner(range(min = -1000, max = 1000)), extend("x-unit" = "px/s"))]
    pub velocity_y: [f32; 2],
    /// When this is on, half of the particles go left instead of right.
    #[schemars(title = "Left or right")]
    pub either_way: bool,
    /// Each particle is also thrown at a speed in this range, in a direction within the cone.
    #[schemars(inner(range(min = 0, max = 1000)), extend("x-unit" = "px/s"))]
    pub throw: [f32; 2],
    /// A particle is thrown up to this far to either side of straight up.
    #[schemars(range(min = 0, max = 180), extend("x-unit" = "°"))]
    pub cone: f32,
    /// Gravity pulls the particle down the picture this strongly.
    #[schemars(range(min = -1000, max = 1000), extend("x-unit" = "px/s²"))]
    pub gravity: f32,
    /// The air slows the particle at this rate.
    #[schemars(range(min = 0, max = 20), extend("x-unit" = "/s"))]
    pub drag: f32,
    /// The particle's path bends at this rate.
    #[schemars(range(min = -20, max = 20), extend("x-unit" = "rad/s"))]
    pub curl: f32,
    /// A wind of strength 1 carries each particle at a speed in this range.
    #[schemars(inner(range(min = -1000, max = 1000)), extend("x-unit" = "px/s"))]
    pub wind: [f32; 2],
    /// Two waves move the particle from side to side. Each has a speed in pixels a second, then a frequency
    /// in radians a second.
    #[schemars(title = "Sway sideways", inner(range(min = 0, max = 500)))]
    pub drift_x: [f32; 4],
    /// Two waves move the particle up and down. Each has a speed in pixels a second, then a frequency in
    /// radians a second.
    #[schemars(title = "Sway up, down", inner(range(min = 0, max = 500)))]
    pub drift_y: [f32; 4],
    /// Each particle goes round a circle with a radius in this range.
    #[schemars(inner(range(min = 0, max = 512)), extend("x-unit" = "px"))]
    pub orbit: [f32; 2],
    /// Each particle goes round its circle at a speed in this range.
    #[schemars(inner(range(min = -20, max = 20)), extend("x-unit" = "rad/s"))]
    pub orbit_rate: [f32; 2],
    /// In a weather with a strong wind, the first value multiplies the particle's speed downwind, and the
    /// second its speed of fall.
    #[schemars(title = "In strong wind", inner(range(min = 1, max = 20)), extend("x-unit" = "×"))]
    pub gale: [f32; 2],
    /// In a weather, two more waves move the particle from side to side. Each has a speed in pixels a second,
    /// then a frequency in radians a second.
    #[schemars(title = "Sway in weather", inner(range(min = 0, max = 500)))]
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

/// A sprite is a built-in picture. The shaders compute the soft shapes that come before `star`, and the other
/// sprites are the rows of `assets/particles.png`, in order.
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
    /// The sprite's row in the built-in sheet, or `None` for a soft shape.
    pub fn row(self) -> Option<u32> {
        (self as u32).checked_sub(Self::Star as u32)
    }
}
