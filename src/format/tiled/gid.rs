//! The flag bits of Tiled's global tile ids (GIDs).

use crate::model::map::cell::Orientation;

const FLIPPED_X: u32 = 1 << 31;
const FLIPPED_Y: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// The bits of a GID that are not flags. The fourth flag turns hexagonal tiles, and is ignored.
pub const ID_BITS: u32 = (1 << 28) - 1;

/// The orientation that a GID's flags describe.
pub fn orientation(global: u32) -> Orientation {
    let (x, y) = (global & FLIPPED_X != 0, global & FLIPPED_Y != 0);
    // Tiled swaps the axes and then mirrors. Mirroring first and then turning gives the same.
    if global & FLIPPED_DIAGONALLY == 0 {
        Orientation { flip_x: x, flip_y: y, turns: 0 }
    } else {
        Orientation { flip_x: y, flip_y: !x, turns: 1 }
    }
}

/// The GID flags that describe an orientation.
pub fn flags_of(Orientation { flip_x, flip_y, turns }: Orientation) -> u32 {
    // Half a turn is the same as mirroring both ways.
    let (x, y) = (flip_x ^ (turns >= 2), flip_y ^ (turns >= 2));
    let (x, y, diagonal) = if turns % 2 == 1 { (!y, x, FLIPPED_DIAGONALLY) } else { (x, y, 0) };
    (u32::from(x) * FLIPPED_X) | (u32::from(y) * FLIPPED_Y) | diagonal
}
