//! The editor's window, on egui. It may use every layer but `cli`.
//!
//! Only [`app`] sees the whole state. A panel, a dialog or a viewport receives the parts that it needs. It
//! changes the project by running an operation, and anything else by sending a request to `app`.
//!
//! Each folder uses only those above it in this list.
//!
//! - [`persistence`]: preferences, crash recovery, file watching and background jobs.
//! - [`widgets`]: the theme, forms and other controls.
//! - [`commands`]: the table of commands, their shortcuts, and the queue of requests.
//! - [`viewport`]: the live view of the map.
//! - [`panels`], [`dialogs`] and [`chrome`]: the rest of the window.
//! - [`app`]: the frame loop, which owns the state and carries out requests.

mod app;
mod chrome;
mod commands;
mod dialogs;
mod launch;
mod panels;
mod persistence;
mod platform;
#[cfg(test)]
mod tests;
mod viewport;
mod widgets;

pub use self::launch::launch;
pub use self::panels::project::world::timing::time_world_view;
