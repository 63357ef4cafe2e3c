//! What a game asks of a level while it runs: events, paths, lines of sight, what is under the pointer, and the light.

pub mod events;
pub mod space;
