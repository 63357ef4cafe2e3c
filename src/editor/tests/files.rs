use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::designer::{CTRL, Designer};
use crate::editor::commands::tab::Tab;
use crate::fixture::*;
use crate::model::map::cell::Stance;
use crate::model::space::{CellPos, CellRect};

#[test]
fn what_is_painted_lit_and_saved_is_what_the_runtime_shows() {
    let mut designer =
        Designer::with(Fixture::new(20, 14).fill(GROUND, CellRect::new(0, 0, 20, 14), tile(3, 5)));
    let untouched = designer.frame(0);
    designer.click("Layer Things").drag_tiles((4, 1), (5, 2)).drag_cells((5, 5), (7, 5));
    designer.press(Key::A).click("Stacked").click("Flood").drag_cells((5, 5), (5, 5));
    designer.press(Key::V).click("Rectangle").drag_cells((12, 3), (15, 6));
    designer.press(Key::L).drag_cells((7, 8), (12, 8));
    designer.click("Hour").enter("22:00").click("Weather").click("HeavyRain");
    let steps = ["Paint tiles", "Paint stance", "Paint elevation", "Add light", "Set hour", "Set weather"];
    assert_eq!(designer.steps(), steps);
    let (finished, map) = (designer.frame(0), designer.map().clone());
    assert_eq!(map.cells(THINGS).get(CellPos::new(7, 5)), tile(5, 2).with_stance(Some(Stance::Structure)));
    assert_eq!(
        (
            map.cells(THINGS).cells().count(),
            map.ground.cells().count(),
            map.items.lights.values().next().unwrap().radius
        ),
        (8, 16, 80.0)
    );
    assert_eq!((map.settings.start.hour, map.settings.start.weather.as_str()), (22.0, "HeavyRain"));

    steps.iter().for_each(|_| _ = designer.key(CTRL, Key::Z));
    assert!(designer.frame(0) == untouched && finished != untouched);
    steps.iter().for_each(|_| _ = designer.key(CTRL, Key::Y));
    assert!(designer.frame(0) == finished);

    let path = designer.folder.path().join("project").join(MAP);
    designer.key(CTRL, Key::S).key(CTRL, Key::O).enter(path.to_str().unwrap());
    assert!(designer.steps().is_empty() && *designer.map() == map && designer.frame(0) == finished);

    let camera = designer.state().view.viewports[0].camera;
    let mut level = crate::Level::open(&path).unwrap();
    let played = crate::Renderer::headless().unwrap().capture(
        &mut level,
        &crate::Camera::new(camera.centre.into(), camera.scale),
        finished.dimensions().into(),
    );
    assert!(played.unwrap().rgba == *finished.as_raw());

    // The window shows those same px, inside the map's outline.
    designer.hover(egui::pos2(900.0, 8.0)).settle();
    let (window, corner) = (designer.window.render().unwrap(), designer.state().view.viewports[0].rect.min);
    let (from, to) = (designer.cell(0, 0), designer.cell(19, 13));
    for (x, y) in (from.y as u32..to.y as u32).flat_map(|y| (from.x as u32..to.x as u32).map(move |x| (x, y)))
    {
        assert_eq!(
            window.get_pixel(x, y),
            finished.get_pixel(x - corner.x as u32, y - corner.y as u32),
            "at {x}, {y}"
        );
    }
}

#[test]
fn the_sample_opens_on_its_best_view_and_saving_it_asks_for_a_folder() {
    let mut designer = Designer::opening(None, tempfile::tempdir().unwrap());
    let view = designer.state().view.viewports[0].rect;
    assert!(
        view.contains(designer.cell(34, 27))
            && view.contains(designer.cell(48, 30))
            && !view.contains(designer.cell(0, 0))
    );
    assert!(designer.sees("Three things") && !designer.click("Dismiss").sees("Three things"));
    designer.press(Key::E).drag_cells((3, 3), (3, 3)).key(CTRL, Key::S);
    assert!(designer.sees("Choose a folder"));

    let (taken, free) = (designer.folder.path().join("taken"), designer.folder.path().join("my game"));
    Fixture::new(1, 1).loaded().save_as(&taken).unwrap();
    designer.enter(taken.to_str().unwrap());
    assert!(designer.sees("already holds a project"));
    designer.enter(free.to_str().unwrap());
    assert_eq!(designer.state().session.workspace.unsaved().count(), 0);
    assert_eq!(crate::Level::open(&free).unwrap().warnings(), [""; 0]);
}

#[test]
fn closing_with_unsaved_work_asks_first() {
    let close = |designer: &mut Designer| {
        designer
            .window
            .input_mut()
            .viewports
            .entry(egui::ViewportId::ROOT)
            .or_default()
            .events
            .push(egui::ViewportEvent::Close);
        designer.settle();
    };
    let mut designer = Designer::with(&Fixture::new(8, 8));
    designer.drag_cells((1, 1), (2, 1));
    assert_eq!(designer.state().session.map_title(MAP), "test *");
    close(&mut designer);
    assert!(!designer.click("Cancel").state().files.may_close);
    close(&mut designer);
    assert!(designer.click("Save Changes").state().files.may_close);
    let saved = crate::Level::open(designer.folder.path().join("project")).unwrap();
    assert_eq!(saved.map().cells(GROUND).cells().count(), 2);
}

#[test]
fn a_file_that_will_not_open_leaves_the_work_as_it_was() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    let broken = designer.folder.path().join("broken.json");
    std::fs::write(&broken, "{").unwrap();
    designer
        .drag_cells((1, 1), (2, 1))
        .key(CTRL, Key::O)
        .enter(broken.to_str().unwrap())
        .click("Discard Changes");
    assert!(designer.sees("cut short"));
    assert_eq!(designer.click("OK").steps(), ["Paint tiles"]);
}

#[test]
fn a_new_map_has_its_own_history_and_is_saved_with_the_rest() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    designer.drag_cells((1, 1), (1, 1)).key(CTRL, Key::N).enter("Cave / 2");
    assert_eq!(designer.state().session.map_name(), "maps/Cave - 2.map.json");
    designer.drag_cells((1, 1), (1, 1)).key(CTRL, Key::Z).key(CTRL, Key::S).show(Tab::Maps).click(MAP);
    assert_eq!(designer.map().cells(GROUND).cells().count(), 1);
    assert!(designer.folder.path().join("project/maps/Cave - 2.map.json").is_file());
    designer.key(CTRL | Modifiers::SHIFT, Key::N);
    assert!(designer.window.query_by_label("maps/main.map.json").is_some());
}

#[test]
fn an_export_is_remembered_and_every_save_repeats_it() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    let map = designer.folder.path().join("export/unnamed.tmj");
    designer
        .key(CTRL, Key::E)
        .click("Export again with every save")
        .click("Choose a Folder…")
        .press(Key::Enter)
        .wait_for(|designer| designer.sees("Tiled has no light"));
    let before = std::fs::read(&map).unwrap();
    designer
        .click("OK")
        .drag_cells((1, 1), (2, 1))
        .key(CTRL, Key::S)
        .wait_for(|designer| designer.sees("Exported"));
    assert!(std::fs::read(&map).unwrap() != before);
    assert!(
        std::fs::read_to_string(designer.folder.path().join("project/lamplight.json"))
            .unwrap()
            .contains("../export")
    );
}

#[test]
fn a_collision_layer_is_left_until_the_offer_is_taken() {
    let mut fixture = Fixture::new(8, 8);
    fixture.put(DECK, 1, 1, crate::fixture::tile(1, 1)).map_mut().settings.layers[1].name =
        "Collisions".into();
    let mut designer = Designer::with(&fixture);
    assert!(designer.map().ground.is_empty());
    assert_eq!(designer.click("Turn it into Collision").map().ground.cells().count(), 1);
    assert!(!designer.sees("looks like collision"));
}

#[test]
fn a_large_map_is_read_on_another_thread_and_then_opens() {
    const LARGE: &str = "maps/very large.map.json";
    let (mut fixture, mut large) = (Fixture::new(8, 8), Fixture::new(600, 600));
    large.fill(GROUND, crate::model::space::CellRect::new(0, 0, 600, 600), tile(1, 1));
    fixture.project.maps.insert(LARGE.into(), large.map().clone());
    let mut designer = Designer::with(&fixture);
    designer.window.state_mut().state.open_map(LARGE);
    designer.window.step();
    assert!(designer.state().dialog.is_some() && designer.state().session.map_name() == MAP);
    assert!(designer.settle().map() == large.map());
    assert!(designer.state().session.workspace.unsaved().next().is_none());
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn maps_that_are_dropped_on_the_window_join_the_project_in_one_step() {
    let mut designer = Designer::with(&crate::fixture::Fixture::new(4, 4));
    for name in ["north.tmx", "south.tmx"] {
        let path = designer.folder.path().join(name);
        std::fs::write(
            &path,
            r#"<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16"/>"#,
        )
        .unwrap();
        designer.window.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
    }
    let count = |designer: &Designer| designer.state().session.workspace.loaded().map_names().len();
    designer.wait_for(|designer| count(designer) == 3);
    assert_eq!(count(designer.settle().key(egui::Modifiers::COMMAND, Key::Z)), 1);
}
