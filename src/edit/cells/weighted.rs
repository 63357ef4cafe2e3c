//! Weighted random choice that is deterministic for a given seed and cell.

use crate::model::space::CellPos;
use crate::world::seeded_rng::SeededRng;

/// Picks one of the choices, each as likely as its weight. The result depends only on the seed and the cell.
pub fn pick<T>(choices: &[(T, f32)], seed: u64, cell: CellPos) -> Option<&T> {
    let mut left = SeededRng::new(seed, i64::from(cell.x) << 32 | i64::from(cell.y as u32))
        .roll(0.0, choices.iter().map(|(_, weight)| weight).sum());
    let found = choices.iter().find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    found.or(choices.first()).map(|(choice, _)| choice)
}
