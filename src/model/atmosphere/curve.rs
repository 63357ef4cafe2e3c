//! Values keyed by the hour of the day.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::unknown::Unknown;

/// Hours in a day.
pub const DAY_HOURS: f32 = 24.0;

/// The keys before and after `hour`, and the fraction of the way from the first to the second.
///
/// The day wraps, so the last key leads to the first. Keys may be in any order.
pub fn keys_around<K>(keys: &[K], hour: f32, hour_of: impl Fn(&K) -> f32) -> Option<(&K, &K, f32)> {
    let since = |key: &K| (hour - hour_of(key)).rem_euclid(DAY_HOURS);
    let before = keys.iter().min_by(|a, b| since(a).total_cmp(&since(b)))?;
    let after = keys.iter().max_by(|a, b| since(a).total_cmp(&since(b)))?;
    let span = since(before) + DAY_HOURS - since(after);
    Some((before, after, since(before) / span))
}

/// Eases from 0 to 1 with no slope at either end.
pub fn smooth(amount: f32) -> f32 {
    let amount = amount.clamp(0.0, 1.0);
    amount * amount * (3.0 - 2.0 * amount)
}

/// A curve is a number that changes through the day.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Curve {
    /// When this is on, the curve eases between its keys instead of running straight.
    pub smooth: bool,
    /// Each key is an hour and a value. The curve wraps at midnight, and with no keys its value is 1.
    pub keys: Vec<[f32; 2]>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Curve {
    pub fn at(&self, hour: f32) -> f32 {
        keys_around(&self.keys, hour, |key| key[0]).map_or(1.0, |(before, after, amount)| {
            let amount = if self.smooth { smooth(amount) } else { amount };
            before[1] + (after[1] - before[1]) * amount
        })
    }
}
