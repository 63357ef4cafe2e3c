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
    /// The shaders and the software driver of the last run, by their [key](crate::editor::widgets::warm_up::cache_key).
    pub compiled_shaders: Option<u32>,
    /// The interface scale, in steps. Each step adds an eighth of the normal size.
    pub scale_steps: i8,
    /// The designer's custom shortcuts, by command name.
    #[serde(deserialize_with = "under_current_names")]
    pub keys: CustomKeys,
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

type CustomKeys = std::collections::BTreeMap<String, Vec<egui::KeyboardShortcut>>;

/// The current name of a command, given the name that its shortcuts were saved under.
fn current_command_name(saved: &str) -> &str {
    match saved {
        "Raise Objects" => "Bring Objects Forward",
        "Lower Objects" => "Send Objects Backward",
        "Raise Objects to the Top" => "Bring Objects to the Front",
        "Lower Objects to the Bottom" => "Send Objects to the Back",
        "Raise Layer" => "Move Layer Up",
        "Lower Layer" => "Move Layer Down",
        "Before and After Effects" => "Compare with a Wipe",
        _ => saved,
    }
}

fn under_current_names<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<CustomKeys, D::Error> {
    let saved = CustomKeys::deserialize(deserializer)?;
    Ok(saved.into_iter().map(|(name, keys)| (current_command_name(&name).into(), keys)).collect())
}
