//! What release 1 left in a designer's data folder is still understood.

use std::path::{Path, PathBuf};

use super::designer::{Designer, MemoryStorage};
use crate::editor::chrome::dock::Dock;
use crate::editor::commands::command::Command;
use crate::editor::commands::tab::Tab;
use crate::editor::commands::table::TABLE;
use crate::editor::persistence::preferences::Preferences;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-1/user-data").join(name)
}

fn stored<T: serde::de::DeserializeOwned>(key: &str) -> T {
    let text = std::fs::read_to_string(fixture(&format!("{key}.ron"))).unwrap();
    eframe::get_value(&MemoryStorage([(key.into(), text)].into()), key).unwrap()
}

#[test]
fn its_layout_and_preferences_load() {
    let dock: Dock = stored("dock");
    assert!(dock.has(Tab::SecondViewport) && dock.has(Tab::Scopes));
    let preferences: Preferences = stored("preferences");
    assert!(preferences.grid && preferences.recent.len() == 1);
    let light_tool: Command = TABLE.iter().find(|entry| entry.name == "Light Tool").unwrap().command;
    assert_eq!(light_tool.keys(&preferences)[0].logical_key, egui::Key::F9);
}

/// A designer's own shortcuts are saved under these names.
#[test]
fn every_commands_saved_shortcuts_are_found() {
    for name in std::fs::read_to_string(fixture("command-names.txt")).unwrap().lines() {
        let saved: Preferences = serde_json::from_value(serde_json::json!({"keys": {name: []}})).unwrap();
        assert!(TABLE.iter().any(|entry| saved.keys.contains_key(entry.name)), "{name}");
    }
}

#[test]
fn its_unsaved_work_is_recovered() {
    let folder = tempfile::tempdir().unwrap();
    for entry in walkdir::WalkDir::new(fixture("unsaved")).into_iter().map(Result::unwrap) {
        let copy = folder.path().join("vault").join(entry.path().strip_prefix(fixture("")).unwrap());
        if entry.file_type().is_dir() {
            std::fs::create_dir_all(copy).unwrap();
        } else {
            std::fs::copy(entry.path(), copy).unwrap();
        }
    }
    crate::fixture::Fixture::new(4, 4).loaded().save_as(&folder.path().join("project")).unwrap();
    let mut designer = Designer::opening(Some(&folder.path().join("project")), folder);
    let map = designer.click("Recover").map();
    assert_eq!((map.settings.name.as_str(), map.items.lights.len()), ("yard", 1));
    assert_eq!(map.tiles.values().map(|cells| cells.cells().count()).sum::<usize>(), 8);
}
