use std::path::Path;
use std::time::Duration;

use crate::edit::operations::{maps, tilesets};
use crate::edit::session::EditSession;
use crate::edit::test_editor::TestEditor;
use crate::fixture::{self, *};
use crate::format::loaded_project::LoadedProject;
use crate::format::native;
use crate::format::storage::file::FileContents;
use crate::format::storage::transaction::FileTransaction;
use crate::model::change::Document;
use crate::model::space::CellRect;

fn open(folder: &Path) -> LoadedProject {
    LoadedProject::open_map(Some(folder)).unwrap().0
}

#[test]
fn a_save_that_is_killed_at_any_moment_leaves_a_project_whose_files_agree() {
    if let Some(folder) = fixture::as_child() {
        let mut session = EditSession::new(open(&folder), MAP.into());
        println!("ready");
        loop {
            let next = (session.project().settings.name.parse().unwrap_or(0) + 1).to_string();
            session
                .edit("Name", |transaction| {
                    maps::update_settings(transaction, |settings| settings.name.clone_from(&next))?;
                    tilesets::update(transaction, 1, |tileset| tileset.name.clone_from(&next))?;
                    maps::update_project(transaction, |project| project.name.clone_from(&next))
                })
                .unwrap();
            session.workspace.save().unwrap();
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(9);
    let mut fixture = Fixture::new(40, 40);
    fixture.fill(GROUND, CellRect::new(0, 0, 40, 40), tile(1, 1)).tileset().name.clear();
    fixture.loaded().save_as(folder.path()).unwrap();
    for moment in 0..200 {
        fixture::kill_child(folder.path(), Duration::from_micros(random.u64(..30_000)));
        let LoadedProject { project, diagnostics, .. } = open(folder.path());
        assert_eq!(
            (diagnostics, project.maps[MAP].cells(GROUND).cells().count()),
            (vec![], 1600),
            "{moment}"
        );
        assert_eq!(
            [&project.maps[MAP].settings.name, &project.tilesets[&1].name],
            [&project.settings.name; 2],
            "{moment}"
        );
    }
    assert!(!open(folder.path()).project.settings.name.is_empty());
}

#[test]
fn a_save_that_died_after_its_journal_is_finished_but_only_inside_the_project() {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: std::path::PathBuf, text: &str| std::fs::write(path, text).unwrap();
    let project = folder.path().join("project");
    Fixture::new(4, 4).loaded().save_as(&project).unwrap();
    write(
        project.join("maps/.test.map.json.new"),
        &std::fs::read_to_string(project.join(MAP)).unwrap().replacen(
            "\"name\": \"\"",
            "\"name\": \"New\"",
            1,
        ),
    );
    ["mine", ".mine.new"].into_iter().for_each(|name| write(folder.path().join(name), name));
    write(
        project.join(".lamplight-save.json"),
        &format!(r#"{{"replaced": ["../mine", "{MAP}"], "removed": ["../mine", "lamplight.json"]}}"#),
    );
    assert_eq!(open(&project).project.maps[MAP].settings.name, "New");
    assert_eq!(std::fs::read_to_string(folder.path().join("mine")).unwrap(), "mine");
}

#[test]
fn a_full_disk_leaves_every_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a"), "old").unwrap();
    let mut change = FileTransaction::begin(folder.path()).unwrap();
    change.put("a", |out| out.write_all(b"new")).unwrap();
    let error = change
        .put("b", |out| out.write_all(b"half").and(Err(std::io::ErrorKind::StorageFull.into())))
        .unwrap_err();
    drop(change);
    assert!(error.message.contains("storage"), "{error}");
    assert_eq!(
        (
            std::fs::read_to_string(folder.path().join("a")).unwrap().as_str(),
            folder.path().read_dir().unwrap().count()
        ),
        ("old", 1)
    );
}

#[test]
fn a_file_that_is_held_or_would_not_load_again_stops_the_whole_save() {
    let (mut editor, folder) = TestEditor::with_blank_map(4, 4).reopened();
    let path = folder.path().join("tilesets/test.tileset.json");
    let before = std::fs::read(folder.path().join(MAP)).unwrap();
    let writable = path.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(&path, read_only).unwrap();
    editor
        .click(0, 0)
        .session
        .edit("Set", |transaction| tilesets::update(transaction, 1, |tileset| tileset.offset[0] = f32::NAN))
        .unwrap();
    assert!(editor.session.workspace.save().unwrap_err().to_string().contains("read-only"));
    std::fs::set_permissions(&path, writable).unwrap();
    assert!(editor.session.workspace.save().unwrap_err().to_string().contains("would not load again"));
    assert!(
        std::fs::read(folder.path().join(MAP)).unwrap() == before
            && editor.session.workspace.unsaved().count() == 2
    );
}

#[test]
fn what_is_edited_during_a_save_stays_unsaved() {
    let (mut editor, folder) = TestEditor::with_blank_map(4, 4).reopened();
    let mut save = editor.click(0, 0).session.workspace.begin_save();
    let written = save.write(None).unwrap();
    editor.click(1, 0).session.workspace.end_save(save, written);
    assert_eq!(
        (
            open(folder.path()).project.maps[MAP].cells(GROUND).cells().count(),
            editor.session.workspace.unsaved().count()
        ),
        (1, 1)
    );
    assert_eq!(editor.undo().session.workspace.unsaved().count(), 0);
}

#[test]
fn save_as_elsewhere_keeps_an_image_from_outside_the_project() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = Fixture::new(4, 4);
    let first = folder.path().join("first");
    fixture.loaded().save_as(&first).unwrap();
    std::fs::rename(first.join("images/test.png"), folder.path().join("art.png")).unwrap();
    let tileset = first.join("tilesets/test.tileset.json");
    std::fs::write(
        &tileset,
        std::fs::read_to_string(&tileset).unwrap().replace("images/test.png", "..\\\\art.png"),
    )
    .unwrap();
    open(&first).save_as(&folder.path().join("far/away")).unwrap();
    assert_eq!(
        open(&folder.path().join("far/away")).project.cutout(tile(2, 2).tile().unwrap()).unwrap().texel(0, 0),
        color(2, 2)
    );
}

/// Whether everything in `old` is in `new`.
fn contains_json(new: &serde_json::Value, old: &serde_json::Value) -> bool {
    match old {
        serde_json::Value::Object(keys) => {
            keys.iter().all(|(key, value)| key == "formatVersion" || contains_json(&new[key], value))
        }
        serde_json::Value::Array(items) => new.as_array().is_some_and(|new_items| {
            new_items.len() == items.len()
                && new_items.iter().zip(items).all(|(new, old)| contains_json(new, old))
        }),
        _ => new == old,
    }
}

/// Checks that a map of version 2 has every cell and item of a chunk of version 1, in the same place.
fn assert_upgraded(chunk: &serde_json::Value, map: &serde_json::Value) {
    let list = |json: &serde_json::Value| json.as_array().cloned().unwrap_or_default();
    let layers =
        list(&chunk["tiles"]).into_iter().map(|layer| (layer["layer"].clone(), layer["rows"].clone()));
    let [left, top] = ["x", "y"].map(|key| 32 * chunk[key].as_i64().unwrap());
    for (owner, rows) in layers.chain([("ground".into(), chunk["ground"].clone())]) {
        for (y, row) in (top..).zip(list(&rows)) {
            for (x, cell) in (left..).zip(list(&row)).filter(|(_, cell)| *cell != 0) {
                let has_cell = |row: &serde_json::Value| {
                    row[0] == owner
                        && row[2] == y
                        && contains_json(&row[3][(x - row[1].as_i64().unwrap()) as usize], &cell)
                };
                assert!(list(&map["rows"]).iter().any(has_cell), "{owner} {x}, {y}");
            }
        }
    }
    for key in ["lights", "zones", "structures", "objects"] {
        assert!(
            list(&chunk[key]).iter().all(|old| list(&map[key]).iter().any(|new| contains_json(new, old))),
            "{key}"
        );
    }
}

#[test]
fn the_frozen_project_of_version_1_opens_whole() {
    let mut loaded = open(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1")));
    loaded.load_all();
    assert_eq!((&loaded.diagnostics, loaded.documents().len()), (&vec![], 6));
    for document in loaded.documents().into_iter().chain([Document::Project]) {
        let mut bytes = Vec::new();
        native::write_document(&loaded.project, &document, &mut bytes).unwrap();
        let new = FileContents { path: "new".into(), bytes: bytes.into() };
        let old = loaded.storage.read(loaded.name_of(&document)).unwrap();
        assert!(native::NativeFile::read(&new) == native::NativeFile::read(&old), "{document:?}");
        let [new, mut old] = [new, old].map(|file| file.json::<serde_json::Value>().unwrap());
        let chunks = old.as_object_mut().unwrap().remove("chunks").unwrap_or_default();
        assert!(contains_json(&new, &old), "{document:?}");
        chunks.as_array().into_iter().flatten().for_each(|chunk| assert_upgraded(chunk, &new));
    }
    // An unknown key is written back too, so also check that no key of version 1 has become unknown.
    let dump = format!("{:?}", loaded.project);
    assert_eq!(dump.matches("Unknown({\"").count(), dump.matches("Unknown({\"mine\"").count());
}
