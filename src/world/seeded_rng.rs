//! Pseudo-random numbers that are the same on every machine and in every release.

/// The golden ratio's 64-bit fraction.
pub const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// One step of SplitMix64.
pub fn mix(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(GOLDEN);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// A stream of numbers for one thing, seeded by its kind and its index.
pub struct SeededRng(u64);

impl SeededRng {
    pub fn new(kind: u64, index: i64) -> Self {
        Self(mix(kind) ^ index as u64)
    }

    /// The next number, from `low` up to `high`.
    pub fn roll(&mut self, low: f32, high: f32) -> f32 {
        self.0 = mix(self.0);
        low + (high - low) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn angle(&mut self) -> f32 {
        self.roll(0.0, std::f32::consts::TAU)
    }
}
