//! The designer's own settings, remembered apart from any project.

use serde::{Deserialize, Serialize};

/// The designer's own settings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub grid: bool,
    /// The wheel scrolls and Ctrl+wheel zooms, as in Tiled.
    pub wheel_scrolls: bool,
    pub right_erases: bool,
    /// Never ask the system for a file dialog.
    pub own_dialogs: bool,
    /// Draw in draft quality while anything moves. Until it is chosen, only a software driver does.
    pub draft: Option<bool>,
}
