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
    pub light: bool,
    /// The sample's hint has been dismissed.
    pub knows_the_sample: bool,
    /// Each makes the interface an eighth larger.
    pub scale_steps: i8,
    /// The keys of the commands that the designer has changed, by the commands' names.
    pub keys: std::collections::BTreeMap<String, Vec<egui::KeyboardShortcut>>,
    /// Projects and imported maps, the latest first.
    pub recent: Vec<std::path::PathBuf>,
}

impl Preferences {
    pub fn remember(&mut self, path: &std::path::Path) {
        const MOST_RECENT: usize = 10;
        if let Ok(path) = std::path::Path::new(".").join(path).canonicalize() {
            self.recent.retain(|other| *other != path);
            self.recent.insert(0, path);
            self.recent.truncate(MOST_RECENT);
        }
    }
}
