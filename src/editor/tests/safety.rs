use std::path::PathBuf;

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::designer::{CTRL, Designer};
use crate::editor::commands::command::Command;
use crate::editor::commands::tab::Tab;
use crate::fixture::{self, *};
use crate::format::loaded_project::LoadedProject;

impl Designer {
    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join("project").join(name)
    }

    /// A second editor, or the next one, for the same user.
    fn another(&self) -> Self {
        Self::opening(Some(&self.file("")), self.folder.clone())
    }

    fn change_on_disk(&self, name: &str, old: &str, new: &str) {
        let text = std::fs::read_to_string(self.file(name)).unwrap();
        std::fs::write(self.file(name), text.replacen(old, new, 1)).unwrap();
    }
}

#[test]
fn work_is_recovered_after_the_editor_is_killed() {
    if let Some(folder) = fixture::as_child() {
        // Its parent cleans up after it.
        let own = tempfile::Builder::new().prefix("user").rand_bytes(0).tempdir_in(folder).unwrap();
        Fixture::new(8, 8).loaded().save_as(&own.path().join("project")).unwrap();
        let mut designer = Designer::opening(Some(&own.path().join("project")), own);
        designer.drag_cells((1, 1), (4, 1)).key(CTRL, Key::N).enter("Never saved");
        println!("ready");
        loop {
            designer.settle();
        }
    }
    let folder = tempfile::tempdir().unwrap();
    fixture::kill_child(folder.path(), std::time::Duration::from_secs(5));
    let own = tempfile::tempdir().unwrap();
    std::fs::rename(folder.path().join("user/vault"), own.path().join("vault")).unwrap();
    let project = folder.path().join("user/project");
    let mut designer = Designer::opening(Some(&project), own);
    assert_eq!(designer.click("Recover").key(CTRL, Key::S).map().settings.name, "Never saved");
    assert_eq!(
        LoadedProject::open_map(Some(&project.join(MAP))).unwrap().0.project.maps[MAP]
            .cells(GROUND)
            .cells()
            .count(),
        4
    );
    designer
        .wait_for(|designer| designer.folder.path().join("vault/unsaved").read_dir().unwrap().count() == 0);
}

#[test]
fn a_panic_keeps_an_untitled_project_first_and_discarding_does_not() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    designer
        .key(CTRL | egui::Modifiers::SHIFT, Key::N)
        .press(Key::F4)
        .press(Key::E)
        .drag_cells((1, 1), (4, 1));
    designer.window.state_mut().state.view.active = 9;
    designer.window.state_mut().state.commands.request(Command::Fit);
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| designer.window.step())).is_err());
    let mut next = designer.another();
    assert!(
        next.click("Recover").state().session.workspace.needs_folder()
            && next.state().session.workspace.loaded().diagnostics.is_empty()
    );
    assert_eq!(next.map().cells(GROUND).cells().count(), 40 * 30 - 4);
    next.key(CTRL, Key::Q).click("Discard Changes");
    assert!(!designer.another().sees("Recover"));
}

#[test]
fn a_lost_device_hands_the_work_to_the_next_editor() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    designer.drag_cells((1, 1), (4, 1)).window.state_mut().watch_device(Default::default());
    designer.window.state_mut().state.commands.request(Command::RestartGraphics);
    designer.window.run_steps(3);
    assert!(designer.state().files.may_close && designer.another().sees("Recover"));
}

#[test]
fn a_change_on_disk_reloads_a_clean_document_and_asks_about_an_unsaved_one() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    designer.change_on_disk(MAP, "\"Ground\"", "\"Pulled\"");
    designer.wait_for(|designer| designer.sees("Layer Pulled"));
    assert_eq!(designer.state().session.workspace.unsaved().count(), 0);
    designer.drag_cells((1, 1), (4, 1)).change_on_disk(MAP, "\"Pulled\"", "\"Theirs\"");
    designer.wait_for(|designer| designer.sees("Keep Mine"));
    assert!(
        designer.click("Load Theirs").map().tiles.is_empty()
            && !designer.key(CTRL, Key::Z).map().tiles.is_empty()
    );
    designer.key(CTRL, Key::S).change_on_disk(MAP, "  \"bounds", "<<<<<<< HEAD\n  \"bounds");
    designer.wait_for(|designer| designer.sees("test.map.json:5: has merge conflict markers"));
}

#[test]
fn an_earlier_version_is_restored_and_a_second_editor_is_warned() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    (0..7).for_each(|x| _ = designer.drag_cells((x, 1), (x, 1)).key(CTRL, Key::S));
    designer.click("File").click("Restore Earlier Version…");
    let rows: Vec<_> = designer.window.query_all_by_label_contains("seconds ago").collect();
    assert_eq!(rows.len(), 5);
    rows[4].click();
    assert_eq!(designer.settle().map().cells(GROUND).cells().count(), 2);
    assert!(designer.another().sees("open in another editor"));
}

#[test]
fn missing_files_keep_their_references_and_can_be_relinked() {
    for name in ["images/test.png", "tilesets/test.tileset.json", "atmospheres/default.atmosphere.json"] {
        let (folder, mut fixture) = (tempfile::tempdir().unwrap(), Fixture::new(8, 8));
        let (project, moved) = (folder.path().join("project"), folder.path().join("moved"));
        fixture.put(GROUND, 0, 0, tile(1, 1)).loaded().save_as(&project).unwrap();
        std::fs::copy(project.join(name), &moved).unwrap();
        std::fs::write(project.join(name), &std::fs::read(&moved).unwrap()[..40]).unwrap();
        let mut designer = Designer::opening(Some(&project), folder);
        designer
            .press(Key::F2)
            .enter("Edited")
            .key(CTRL, Key::S)
            .show(Tab::Problems)
            .window
            .get_by_label("Relink…")
            .click_accesskit();
        designer.settle().enter(moved.to_str().unwrap()).key(CTRL, Key::S);
        let loaded = LoadedProject::open_map(Some(&project)).unwrap().0;
        assert!(
            loaded.diagnostics.is_empty()
                && Fixture::from_project(loaded.project).picture() == fixture.picture(),
            "{name}"
        );
    }
}
