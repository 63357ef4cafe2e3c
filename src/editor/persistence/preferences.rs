//! The designer's preferences, which are stored separately from any project.

use serde::{Deserialize, Serialize};

/// The designer's preferences.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub grid: bool,
    /// Whether the wheel scrolls and Ctrl+wheel zooms, as in Tiled.
    pub wheel_scrolls: bool,
    pub right_erases: bool,
    /// Whether to use the built-in file browser instead of the system's file dialog.
    pub own_dialogs: bool,
    /// Whether a change to a map's source waits for the Sync command.
    pub syncs_by_hand: bool,
    /// Whether to use draft quality while anything moves. `None` means on for a software driver only.
    pub draft: Option<bool>,
    pub light: bool,
    /// Whether the designer has dismissed the sample project's hint.
    pub knows_the_sample: bool,
    /// The interface scale, in steps. Each step adds an eighth of the normal size.
    pub scale_steps: i8,
    /// The designer's custom shortcuts, by command name.
    pub keys: std::collections::BTreeMap<String, Vec<egui::KeyboardShortcut>>,
    /// Projects and imported maps, the latest first.
    pub recent: Vec<std::path::PathBuf>,
}

impl Preferences {
    pub fn remember(&mut self, path: &std::path::Path) {
        const MOST_RECENT: usize = 10;
        if let Ok(path) = dunce::canonicalize(std::path::Path::new(".").join(path)) {
            self.recent.retain(|other| *other != path);
            self.recent.insert(0, path);
            self.recent.truncate(MOST_RECENT);
        }
    }
}
