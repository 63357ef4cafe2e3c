//! Files that other people change, delete, rename and merge while the editor is open.

use egui::Key;

use super::designer::{CTRL, Designer};
use crate::fixture::*;
use crate::format::native::NativeFile;
use crate::model::space::CellRect;

fn painted() -> Designer {
    Designer::with(Fixture::new(8, 8).fill(GROUND, CellRect::new(0, 4, 8, 4), tile(2, 2)))
}

fn path(designer: &Designer, name: &str) -> std::path::PathBuf {
    designer.folder.path().join("project").join(name)
}

#[test]
fn saving_from_the_quit_dialog_asks_before_it_replaces_a_changed_file() {
    let mut designer = painted();
    designer.drag_cells((1, 1), (4, 1)).key(CTRL, Key::Q);
    let file = path(&designer, MAP);
    std::fs::write(&file, "<<<<<<< HEAD").unwrap();
    assert!(designer.click("Save Changes").sees("Keep Mine") && !designer.state().files.may_close);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "<<<<<<< HEAD");
    designer.click("Keep Mine").wait_for(|designer| designer.state().files.may_close);
    assert!(std::fs::read_to_string(&file).unwrap().contains("lamplight-map"));
}

#[test]
fn a_deleted_map_counts_as_unsaved_and_a_renamed_one_is_followed() {
    let mut designer = painted();
    let [old, new] = [MAP, "maps/moved.map.json"].map(|name| path(&designer, name));
    std::fs::remove_file(&old).unwrap();
    assert!(designer.key(CTRL, Key::Q).sees("Save your changes?") && designer.sees("was deleted on disk"));
    designer.click("Cancel").key(CTRL, Key::S);
    std::fs::rename(&old, &new).unwrap();
    designer.drag_cells((1, 1), (4, 1)).key(CTRL, Key::S);
    assert_eq!(designer.state().session.map_name(), "maps/moved.map.json");
    assert!(!old.exists() && std::fs::read_to_string(&new).unwrap().contains("[1,1,1,"));
}

#[test]
fn a_conflict_opens_its_panel_and_is_resolved_there() {
    let versions = [0, 1, 2].map(|column| {
        NativeFile::Map(Fixture::new(8, 8).put(GROUND, 2, 2, tile(column, 0)).map().clone().into())
    });
    let [base, ours, theirs] = versions.clone();
    let Ok((NativeFile::Map(map), _)) = crate::format::merge::merge(Some(base), ours, theirs) else {
        panic!()
    };
    let mut fixture = Fixture::new(8, 8);
    *fixture.map_mut() = *map;
    let mut designer = Designer::with(&fixture);
    assert!(NativeFile::Map(designer.settle().click("Take Theirs").map().clone().into()) == versions[2]);
}
