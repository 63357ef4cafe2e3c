use crate::edit::cells::instances::{self, Override};
use crate::edit::operations::maps::{self, prefabs};
use crate::edit::operations::{items, tiles};
use crate::edit::test_editor::TestEditor;
use crate::fixture::*;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::space::CellPos;

pub const LAMP: &str = "prefabs/lamp.prefab.json";
const OTHER: &str = "maps/other.map.json";

/// An editor on a map of 60x60 cells, with a second map and a prefab of one tile and one light.
pub fn with_lamp() -> TestEditor {
    let mut lamp = Fixture::new(1, 2);
    lamp.put(THINGS, 0, 1, tile(1, 0));
    lamp.map_mut()
        .items
        .lights
        .insert(Id(1), Light { id: Id(1), x: 8.0, y: 24.0, radius: 50.0, ..Light::default() });
    let mut fixture = Fixture::new(60, 60);
    fixture.project.maps.extend([(LAMP.into(), lamp.map().clone()), (OTHER.into(), fixture.map().clone())]);
    let mut editor = TestEditor::new(&fixture);
    editor.session.open_map(MAP).unwrap();
    editor
}

fn change_lamp(editor: &mut TestEditor, change: impl FnMut(&mut Light)) {
    let edit = editor
        .session
        .edit("Change", |transaction| transaction.on_map(LAMP, |own| items::update_all(own, change)));
    edit.unwrap();
}

fn radii(editor: &TestEditor, wanted: f32) -> usize {
    let maps = [MAP, OTHER].map(|name| &editor.session.project().maps[name]);
    maps.iter().flat_map(|map| map.items.lights.values()).filter(|light| light.radius == wanted).count()
}

#[test]
fn three_hundred_copies_follow_one_change_in_one_step() {
    let mut editor = with_lamp();
    for (map, index) in [MAP, OTHER].into_iter().flat_map(|map| (0..150).map(move |index| (map, index))) {
        let foot = CellPos::new(index % 15 * 2, 1 + index / 15 * 3);
        editor
            .session
            .edit("Place", |transaction| transaction.on_map(map, |own| prefabs::place(own, LAMP, foot)))
            .unwrap();
    }
    editor.session.open_map(LAMP).unwrap();
    change_lamp(&mut editor, |light| light.radius = 70.0);
    assert_eq!(radii(&editor, 70.0), 300);
    let top = tile(2, 0).tile().unwrap();
    editor
        .session
        .edit("Paint", |transaction| tiles::fill(transaction, THINGS, top, &[CellPos::new(0, 0)]))
        .unwrap();
    assert_eq!(editor.session.project().maps[OTHER].cells(THINGS).cells().count(), 300);
    editor.undo().undo();
    assert_eq!(
        (radii(&editor, 50.0), editor.session.project().maps[OTHER].cells(THINGS).cells().count()),
        (300, 150)
    );
}

#[test]
fn an_override_is_shown_and_kept_until_it_is_reverted_or_unlinked() {
    let mut editor = with_lamp();
    let id = editor
        .session
        .edit("Place", |transaction| prefabs::place(transaction, LAMP, CellPos::new(4, 4)))
        .unwrap()
        .unwrap();
    editor
        .session
        .edit("Own", |transaction| items::update_all(transaction, |light: &mut Light| light.radius = 90.0))
        .unwrap();
    change_lamp(&mut editor, |light| (light.radius, light.height) = (70.0, 33.0));
    let light = |editor: &TestEditor| {
        editor.session.map().items.lights.values().map(|own| (own.radius, own.height)).next()
    };
    assert_eq!(light(&editor), Some((90.0, 33.0)));

    let map = editor.session.map();
    let overrides =
        instances::overrides(map, &map.items.instances[&id], &editor.session.project().maps[LAMP]);
    assert!(matches!(overrides.as_slice(), [Override::Value(.., key)] if key == "radius"));
    editor.session.edit("Revert", |transaction| prefabs::revert(transaction, id, &overrides)).unwrap();
    assert_eq!(light(&editor), Some((70.0, 33.0)));

    editor.session.edit("Unlink", |transaction| prefabs::unlink(transaction, &[id])).unwrap();
    change_lamp(&mut editor, |light| light.radius = 10.0);
    assert_eq!(light(&editor), Some((70.0, 33.0)));
}

#[test]
fn a_renamed_prefab_keeps_its_copies() {
    let mut editor = with_lamp();
    editor
        .session
        .edit("Place", |transaction| prefabs::place(transaction, LAMP, CellPos::new(4, 4)))
        .unwrap();
    editor
        .session
        .edit("Rename", |transaction| transaction.on_map(LAMP, |own| maps::rename(own, "Lantern")))
        .unwrap();
    let prefabs =
        Vec::from_iter(editor.session.map().items.instances.values().map(|own| own.prefab.as_str()));
    assert_eq!(prefabs, ["prefabs/Lantern.prefab.json"]);
}

#[test]
fn the_samples_copies_are_as_their_prefabs_have_them() {
    let (mut loaded, _) = crate::format::loaded_project::LoadedProject::open(None).unwrap();
    loaded.load_all();
    let maps = &loaded.project.maps;
    let all =
        Vec::from_iter(maps.values().flat_map(|map| map.items.instances.values().map(move |own| (map, own))));
    assert!(all.len() > 15);
    assert!(all.iter().all(|(map, own)| instances::overrides(map, own, &maps[&own.prefab]).is_empty()));
}
