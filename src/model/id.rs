//! The ids of layers, items and animations.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An id is a number that identifies one layer, item or animation among those of its kind in a map.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[schemars(inline, extend("x-editor" = "hidden"))]
pub struct Id(pub u64);

impl std::fmt::Display for Id {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Id {
    /// An id below 2^48 that depends only on some text, through the FNV-1a hash.
    pub fn from_text(text: &str) -> Self {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(text.bytes().fold(0xcbf2_9ce4_8422_2325, mix) >> 16)
    }

    /// A new id, random so that two designers do not make the same one. The id is exact as a JavaScript
    /// number.
    pub fn random() -> Self {
        Self(fastrand::u64(1 << 33..1 << 48))
    }
}
