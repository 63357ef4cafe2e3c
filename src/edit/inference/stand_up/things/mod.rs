//! Groups a map's tiles into things, and judges which of them stand.
//!
//! `patches` joins tiles whose art goes on across their seams, `evidence` scores each patch, and `assembly` puts the
//! patches of one thing together. `walls` finds fences and long walls, `rooms` the walls of rooms, and
//! `bridges` what spans water. The folder may use `art` and `survey`.

pub mod assembly;
pub mod bridges;
mod contacts;
pub mod evidence;
mod forests;
pub mod patch;
pub mod patches;
mod rooms;
pub mod thing;
pub mod walls;
