//! The frame around the panels: the menu bar, the toolbars, the status bar and the dock's layout.
//!
//! This folder may use `viewport`, `commands`, `widgets` and `persistence`, but not `app`.

pub mod dock;
pub mod menu_bar;
mod options_bar;
pub mod status_bar;
pub mod toolbar;
