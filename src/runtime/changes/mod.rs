//! Changing a level while it is played, and saving what has changed.
//!
//! Every change is an `edit::Edit`. The level remembers what each one replaced, which is how it knows what to save, and
//! how it goes back.

mod cells;
pub mod edit;
pub mod items;
mod light_groups;
mod prefabs;
mod saved;
