//! The frame around the panels: the menu bar, the toolbars, the status bar and the dock's layout.

pub mod dock;
pub mod menu_bar;
mod options_bar;
pub mod status_bar;
pub mod toolbar;
