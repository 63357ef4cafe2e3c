//! Keys that change a light over time. A light's state at any time follows from the keys alone, so it scrubs both ways.

use glam::{FloatExt, Vec2, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::atmosphere::curve::smooth;
use crate::model::color::Rgb;
use crate::model::unknown::Unknown;

/// An animation turns a light, and takes it through its keys in a loop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct LightAnimation {
    /// A spot, a window, a line or a pattern turns clockwise at this speed, as a lighthouse's beam does.
    #[schemars(range(min = -1440, max = 1440), extend("x-unit" = "°/s"))]
    pub spin: f32,
    /// The keys start again after this long.
    #[schemars(title = "Loop length", range(min = 0.05, max = 3600), extend("x-unit" = "s"))]
    pub length: f32,
    /// The light is this far into its loop when the clock starts. Different values keep alike lights out of step.
    #[schemars(title = "Head start", range(min = 0, max = 3600), extend("x-unit" = "s"))]
    pub phase: f32,
    /// The easing says how the light gets from one key to the next.
    pub easing: Easing,
    /// The light passes through these keys, and from the last back to the first.
    #[schemars(extend("x-editor" = "list"))]
    pub keys: Vec<LightKey>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for LightAnimation {
    fn default() -> Self {
        Self {
            spin: 0.0,
            length: 2.0,
            phase: 0.0,
            easing: Easing::Smooth,
            keys: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

/// The easing says how a light gets from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Easing {
    /// The light holds each key, and jumps to the next.
    Step,
    /// The light changes at a steady rate, and moves in straight lines.
    Linear,
    /// The light eases in and out of each key, and moves along a curve through them.
    #[default]
    Smooth,
}

/// A key says how a light differs from its own settings at one time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct LightKey {
    /// The key applies in full this far into the loop.
    #[schemars(title = "Time", range(min = 0, max = 3600), extend("x-unit" = "s"))]
    pub seconds: f32,
    /// This value multiplies the light's intensity.
    #[schemars(range(min = 0, max = 16), extend("x-unit" = "×"))]
    pub intensity: f32,
    /// This colour multiplies the light's colour. A white light takes exactly this colour.
    #[schemars(title = "Tint")]
    pub color: Rgb,
    /// The light is turned this far clockwise.
    #[schemars(range(min = -720, max = 720), extend("x-unit" = "°"))]
    pub turn: f32,
    /// The light is this far east, south and up from its own place.
    #[schemars(inner(range(min = -4096, max = 4096)), extend("x-unit" = "px"))]
    pub offset: [f32; 3],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for LightKey {
    fn default() -> Self {
        Self {
            seconds: 0.0,
            intensity: 1.0,
            color: Rgb::WHITE,
            turn: 0.0,
            offset: [0.0; 3],
            unknown: Unknown::default(),
        }
    }
}

impl LightAnimation {
    /// The blend of the keys at a time, with the spin added to its turn.
    pub fn at(&self, seconds: f64) -> LightKey {
        let seconds = seconds + f64::from(self.phase);
        let key = self.between_keys(seconds).unwrap_or_default();
        LightKey { turn: key.turn + (seconds * f64::from(self.spin)).rem_euclid(360.0) as f32, ..key }
    }

    fn between_keys(&self, seconds: f64) -> Option<LightKey> {
        let length = self.length.max(0.05);
        let now = seconds.rem_euclid(length.into()) as f32;
        let mut keys = Vec::from_iter(self.keys.iter().filter(|key| key.seconds <= length));
        keys.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let count = Some(keys.len()).filter(|count| *count > 0)?;
        let next = keys.partition_point(|key| key.seconds <= now);
        let [earlier, before, after, later] =
            [0, 1, 2, 3].map(|step| keys[(next + 2 * count + step - 2) % count]);
        let since = (now - before.seconds).rem_euclid(length);
        let share = since / (since + (after.seconds - now).rem_euclid(length)).max(1e-6);
        let eased = match self.easing {
            Easing::Step => 0.0,
            Easing::Linear => share,
            Easing::Smooth => smooth(share),
        };
        let places = [earlier, before, after, later].map(|key| Vec3::from(key.offset));
        let offset = if self.easing == Easing::Smooth {
            catmull_rom(places, share)
        } else {
            places[1].lerp(places[2], eased)
        };
        Some(LightKey {
            intensity: before.intensity.lerp(after.intensity, eased),
            color: Rgb(before.color.to_vec3().lerp(after.color.to_vec3(), eased).into()),
            turn: before.turn.lerp(after.turn, eased),
            offset: offset.into(),
            ..LightKey::default()
        })
    }

    /// The furthest that the light can get from its own place along the ground, in pixels.
    pub fn reach(&self) -> f32 {
        /// A Catmull-Rom spline overshoots its points by at most this factor.
        const OVERSHOOT: f32 = 1.25;
        OVERSHOOT * self.keys.iter().map(|key| Vec2::from_slice(&key.offset).length()).fold(0.0, f32::max)
    }

    /// Flips or turns the path. `is_mirrored` reverses the way that the light turns.
    pub fn transform(&mut self, vector: impl Fn(Vec2) -> Vec2, is_mirrored: bool) {
        let sign = if is_mirrored { -1.0 } else { 1.0 };
        // Adding zero turns -0.0 into 0.0, which keeps the saved file tidy.
        self.spin = self.spin * sign + 0.0;
        for key in &mut self.keys {
            key.offset = (vector(Vec2::from_slice(&key.offset)) + 0.0).extend(key.offset[2]).into();
            key.turn = key.turn * sign + 0.0;
        }
    }
}

/// A point of the spline between the middle two of four points.
fn catmull_rom([a, b, c, d]: [Vec3; 4], t: f32) -> Vec3 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
