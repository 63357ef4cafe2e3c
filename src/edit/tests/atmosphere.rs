use crate::edit::checks;
use crate::edit::test_editor::TestEditor;
use crate::edit::test_editor::{edit_selected, update_selected};
use crate::edit::{commands, operations, tools};
use crate::fixture::*;
use crate::model::atmosphere::Look;
use crate::model::atmosphere::names::NameKind;
use crate::model::items::collection::ItemKind;
use crate::model::items::item::in_order;
use crate::model::items::light::Light;

fn zones(editor: &TestEditor) -> Vec<[f32; 4]> {
    in_order(&editor.session.map().items.zones)
        .iter()
        .map(|zone| [zone.x, zone.y, zone.width, zone.height])
        .collect()
}

fn messages(editor: &TestEditor) -> Vec<String> {
    checks::check(editor.session.workspace.loaded(), [MAP])
        .into_iter()
        .map(|problem| problem.diagnostic.message)
        .collect()
}

#[test]
fn a_zone_is_drawn_moved_sized_and_copied() {
    let mut editor = TestEditor::with_blank_map(16, 16);
    editor.tool(tools::zone::ZONE).click(9, 9).stroke((5, 4), (1, 1));
    assert_eq!(zones(&editor), [[24.0, 24.0, 64.0, 48.0]]);
    editor.stroke((3, 2), (4, 4)).stroke((6, 4), (8, 9)).stroke((2, 3), (1, 1));
    assert_eq!(zones(&editor), [[24.0, 24.0, 112.0, 80.0]]);
    commands::selection::duplicate(&mut editor.session).unwrap();
    editor.session.selection = None;
    commands::selection::delete(&mut editor.click(2, 1).session).unwrap();
    assert_eq!(zones(&editor), [[40.0, 40.0, 112.0, 80.0]]);
    assert_eq!(
        editor.steps(),
        ["Add zone", "Move zone", "Size zone", "Size zone", "Duplicate zone", "Delete zone"]
    );
}

#[test]
fn selected_lights_move_change_and_are_copied_together() {
    let mut editor = TestEditor::with_blank_map(32, 16);
    editor.tool(tools::light::LIGHT).click(1, 1).click(8, 1).click(15, 1).pointer.shift = true;
    editor.click(1, 1).pointer.shift = false;
    editor.stroke((1, 1), (1, 3));
    let before =
        editor.session.map().items.lights[editor.session.selected(ItemKind::Light).last().unwrap()].clone();
    edit_selected(&mut editor.session, ItemKind::Light, "Set radius", |transaction, ids| {
        operations::items::apply_difference(
            transaction,
            ids,
            &before,
            &Light { radius: 20.0, x: before.x + 1.0, ..before.clone() },
        )
    });
    commands::selection::duplicate(&mut editor.session).unwrap();
    let all: Vec<_> = in_order(&editor.session.map().items.lights)
        .iter()
        .map(|light| [light.x, light.y, light.radius])
        .collect();
    assert_eq!(
        all,
        [
            [25.0, 56.0, 20.0],
            [136.0, 24.0, 64.0],
            [249.0, 56.0, 20.0],
            [265.0, 72.0, 20.0],
            [41.0, 72.0, 20.0]
        ]
    );
    assert_eq!(editor.undo().session.selection, None);
}

#[test]
fn a_rename_reaches_every_mention_and_is_one_step() {
    let mut fixture = Fixture::new(8, 8);
    fixture.tileset().tiles.update(0, 0, |tile| tile.light = Some(Light::default()));
    let mut editor = TestEditor::new(&fixture);
    let before = editor.tool(tools::light::LIGHT).click(1, 1).saved_bytes();
    let index = editor
        .session
        .atmosphere()
        .names(NameKind::Schedule)
        .iter()
        .position(|name| *name == "DuskToDawn")
        .unwrap();
    let taken = editor.session.edit(&format!("Rename {}", NameKind::Schedule.noun()), |transaction| {
        operations::atmosphere::rename(transaction, NameKind::Schedule, index, "night only")
    });
    assert!(taken.is_err() && editor.saved_bytes() == before);
    editor
        .session
        .edit(&format!("Rename {}", NameKind::Schedule.noun()), |transaction| {
            operations::atmosphere::rename(transaction, NameKind::Schedule, index, "Evening")
        })
        .unwrap();
    let after = editor.saved_bytes();
    assert!(!after.contains("DuskToDawn") && messages(&editor).is_empty());
    assert!(editor.undo().saved_bytes() == before && editor.redo().saved_bytes() == after);
    editor
        .session
        .edit(&format!("Delete {}", NameKind::Weather.noun()), |transaction| {
            operations::atmosphere::delete(transaction, NameKind::Weather, 1)
        })
        .unwrap();
    assert_eq!(messages(&editor), ["it names the weather \"LightRain\", which it does not have"]);
}

#[test]
fn an_imported_image_is_saved_only_while_something_uses_it() {
    let folder = tempfile::tempdir().unwrap();
    let (project, cube) = (folder.path().join("project"), folder.path().join("Warm film.CUBE"));
    std::fs::write(&cube, "LUT_1D_SIZE 2\n0 0 0\n1 0.9 0.8").unwrap();
    let mut editor = TestEditor::with_blank_map(8, 8);
    editor.session.workspace.save_as(&project).unwrap();
    editor
        .session
        .edit("Import look-up table", |transaction| operations::atmosphere::import_lut(transaction, &cube))
        .unwrap();
    editor.undo().session.workspace.save().unwrap();
    assert!(!project.join("images/Warm film.png").exists());
    editor.redo().session.workspace.save().unwrap();
    let level = crate::Level::open(&project).unwrap();
    assert!(level.loaded.project.images[level.atmosphere().lit.lut.as_ref().unwrap()].is_lut());
}

#[test]
fn the_classic_look_warns_of_lamps_that_go_out() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    editor
        .tool(tools::light::LIGHT)
        .click(1, 1)
        .session
        .edit("", |transaction| {
            operations::maps::update_settings(transaction, |settings| {
                settings.start.weather = "HeavyRain".into()
            })
        })
        .unwrap();
    assert_eq!(messages(&editor), [""; 0]);
    editor
        .session
        .edit("", |transaction| {
            operations::atmosphere::update(transaction, |atmosphere| atmosphere.look = Look::Classic)
        })
        .unwrap();
    assert!(matches!(&*messages(&editor), [only] if only.contains("lamps go out under HeavyRain")));
    editor
        .session
        .edit("", |transaction| {
            operations::maps::update_settings(transaction, |settings| settings.start.weather = "Clear".into())
        })
        .unwrap();
    assert_eq!(messages(&editor), [""; 0]);
    update_selected::<Light>(&mut editor.session, "", |light| light.schedule = "AlwaysOn".into());
    assert!(matches!(&*messages(&editor), [only] if only.contains("AlwaysOn is dark by day")));
}
