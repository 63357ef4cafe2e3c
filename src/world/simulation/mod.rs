//! Characters, walking and doors.

pub mod actor;
pub mod doors;
pub mod walk;
pub mod walk_surface;
pub mod walker;
