//! Commands that take an operation's arguments from the session, and then update the session: they select what was
//! made, or make a new layer active. Anything simpler calls its operation directly.
//!
//! The folder may use `session`, `operations` and what those use. `operations` may not use it.

pub mod layers;
pub mod library;
pub mod lights;
pub mod paint;
pub mod search;
pub mod selection;
pub mod tilesets;
