//! Drawing a level or an overlay, into a game's texture (`drawing`) or into memory (`capture`).

pub mod capture;
mod drawing;
pub mod state;
