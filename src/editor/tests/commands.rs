use egui::{Key, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use super::designer::MemoryStorage;
use super::designer::{CTRL, Designer};
use crate::edit::tools;
use crate::editor::chrome::dock::Dock;
use crate::editor::commands::menus::menus;
use crate::editor::commands::tab::Tab;
use crate::editor::commands::table::TABLE;
use crate::fixture::*;
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::space::CellRect;

#[test]
fn every_command_is_in_one_menu_and_no_keys_are_bound_twice() {
    let listed: Vec<_> = menus().into_iter().flat_map(|(_, groups)| groups.concat()).collect();
    assert!(listed.len() == TABLE.len() && TABLE.iter().all(|entry| listed.contains(&entry.command)));
    let keys: Vec<_> = TABLE
        .iter()
        .flat_map(|entry| entry.keys.iter().map(|keys| (keys, entry.command.is_for_objects())))
        .collect();
    assert!(keys.iter().all(|key| keys.iter().filter(|other| *other == key).count() == 1));
}

#[test]
fn dragging_a_value_is_one_step_and_typing_a_name_chooses_no_tool() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    let field = designer.window.get_by_label("Opacity value").rect().center();
    designer.drag(field, field - vec2(60.0, 0.0)).press(Key::F2).press(Key::E).enter("Meadow");
    let layer = &designer.map().settings.layers[0];
    assert!(layer.opacity < 0.9 && layer.name == "Meadow");
    assert_eq!(
        (designer.steps(), designer.state().toolbox.kind()),
        (vec!["Set opacity", "Rename layer"], tools::stamp::STAMP)
    );
    designer.click("As opened");
    assert_eq!(designer.map().settings.layers[0].opacity, 1.0);
}

#[test]
fn escape_and_undo_cancel_a_stroke_while_the_button_is_down() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    let (from, to) = (designer.cell(1, 1), designer.cell(5, 1));
    for (modifiers, key) in [(egui::Modifiers::NONE, Key::Escape), (CTRL, Key::Z)] {
        designer.button(from, PointerButton::Primary, true).hover(to);
        assert_eq!(designer.map().cells(GROUND).cells().count(), 5);
        designer.key(modifiers, key).button(from, PointerButton::Primary, false);
        assert!(designer.map().tiles.is_empty() && designer.steps().is_empty());
    }
}

#[test]
fn the_click_that_closes_a_menu_paints_nothing() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    designer.click("Window").drag_cells((7, 7), (7, 7));
    assert!(designer.steps().is_empty());
}

#[test]
fn the_layout_can_be_saved_and_reset() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    designer.click("Window").window.get_by_role_and_label(egui::accesskit::Role::Button, "Inspector").click();
    designer.settle();
    let mut storage = MemoryStorage::default();
    eframe::App::save(designer.window.state_mut(), &mut storage);
    let restored: Dock = eframe::get_value(&storage, "dock").unwrap();
    assert!(!restored.has(Tab::Inspector) && restored.has(Tab::Layers));
    assert!(designer.click("Window").click("Reset Layout").window.state().dock.has(Tab::Inspector));
}

#[test]
fn a_body_is_dragged_out_in_the_tileset_and_corrected_in_the_inspector() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    designer
        .click("Bodies")
        .drag_tiles((1, 1), (2, 3))
        .click("Stance value")
        .click("Stacked")
        .click("Roof rows value")
        .enter("2");
    let body = &designer.state().session.project().tilesets[&1].bodies[0];
    assert_eq!(
        (body.tiles(), body.stance, body.roof_rows),
        (CellRect::new(1, 1, 2, 3), Stance::Structure, 2)
    );
}

#[test]
fn a_click_on_a_problem_goes_to_its_place() {
    let mut designer = Designer::with(
        Fixture::new(100, 100)
            .ground(CellRect::new(80, 7, 2, 2), Ground { elevation: 24, deck: true, ..Ground::default() }),
    );
    designer.show(Tab::Problems).window.get_by_label_contains("nobody can reach").click();
    let centre = designer.settle().state().view.viewports[0].rect.center();
    assert!(designer.cell(80, 7).distance(centre) < 2.0);
}

#[test]
fn every_tool_has_a_name_and_a_place_of_its_own_and_shortcuts_that_can_be_read() {
    for (index, tool) in tools::ALL.iter().enumerate() {
        assert!(
            tools::ALL[..index].iter().all(|other| other.name != tool.name && other.place != tool.place),
            "{tool:?}"
        );
        assert!(
            tool.keys.iter().all(|keys| crate::editor::commands::table::parse_shortcut(keys).is_some()),
            "{tool:?}"
        );
    }
}
