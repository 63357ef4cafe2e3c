use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::designer::{CTRL, Designer};
use crate::edit::tools;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::tab::Tab;
use crate::fixture::*;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::items::object::{DOOR, DOOR_MAP, Object, PLAYER_START, Shape};
use crate::model::property::{Property, PropertyKind};
use crate::model::space::CellRect;

impl Designer {
    pub fn find(&mut self, words: &str) -> &mut Self {
        self.key(CTRL | Modifiers::SHIFT, Key::P).enter(words)
    }

    fn count(&self, layer: Id) -> usize {
        self.map().cells(layer).cells().count()
    }
}

#[test]
fn a_selection_is_copied_pasted_and_kept_as_a_prefab() {
    let mut fixture = Fixture::new(12, 12);
    fixture
        .put(THINGS, 1, 1, tile(2, 2))
        .map_mut()
        .items
        .lights
        .insert(Id(1), Light { id: Id(1), x: 24.0, y: 24.0, ..Light::default() });
    let mut designer = Designer::with(&fixture);
    designer.press(Key::R).drag_cells((0, 0), (2, 2)).window.event(Event::Copy);
    designer.settle().find("prefab save").enter("Lamp").window.event(Event::Paste("x".into()));
    designer
        .settle()
        .drag_cells((5, 5), (5, 5))
        .press(Key::Escape)
        .click("Take Lamp")
        .drag_cells((9, 9), (9, 9));
    assert_eq!((designer.count(THINGS), designer.map().items.lights.len()), (3, 3));
}

#[test]
fn a_terrain_is_set_up_with_one_click_and_painted() {
    let mut designer = Designer::with(&Fixture::new(12, 12));
    designer.click("Terrain").drag_tiles((0, 0), (3, 3)).click("16 edges").drag_cells((2, 2), (6, 2));
    assert_eq!((designer.state().toolbox.kind(), designer.count(GROUND)), (tools::tile_brushes::TERRAIN, 5));
    designer.click("Paint marks on tiles").drag_tiles((6, 6), (6, 6));
    assert_eq!(
        designer.state().session.project().tilesets[&1].tiles.get(6, 6).unwrap().terrains[0].marks[4],
        1
    );
}

#[test]
fn an_outside_image_is_cut_into_a_tileset_and_follows_its_file() {
    let mut designer = Designer::with(&Fixture::new(4, 4));
    let path = designer.folder.path().join("Лес 1.PNG");
    let save = |red: u8| {
        image::RgbaImage::from_pixel(35, 35, [red, 0, 0, 255].into())
            .save_with_format(&path, image::ImageFormat::Png)
            .unwrap()
    };
    save(50);
    designer.window.state_mut().state.use_path(&PathPurpose::Tileset(None), &path).unwrap();
    assert!(designer.settle().sees("3 px left over"));
    designer.click("Add").drag_cells((1, 1), (1, 1)).key(CTRL, Key::S);
    let red = |designer: &Designer| {
        designer
            .state()
            .session
            .project()
            .cutout(designer.map().cells(GROUND).cells().next().unwrap().1.tile().unwrap())
            .unwrap()
            .texel(0, 0)[0]
    };
    std::fs::write(&path, "half written").unwrap();
    designer.wait_for(|designer| designer.sees("last good image is kept"));
    assert_eq!(red(&designer), 50);
    save(200);
    designer.wait_for(|designer| red(designer) == 200);
    designer.key(CTRL, Key::S);
    assert_eq!(
        std::fs::read(designer.folder.path().join("project/images/Лес 1.png")).unwrap(),
        std::fs::read(&path).unwrap()
    );
}

#[test]
fn a_shortcut_is_rebound_and_its_old_owner_loses_it() {
    let mut designer = Designer::with(&Fixture::new(4, 4));
    designer.find("shortcuts").window.event(Event::Text("eraser".into()));
    assert!(designer.settle().click("Keys of Eraser").press(Key::F).sees("Bucket no longer has F"));
    assert_eq!(designer.click("Done").press(Key::E).state().toolbox.kind(), tools::stamp::STAMP);
    assert_eq!(designer.press(Key::F).state().toolbox.kind(), tools::tile_brushes::ERASER);
}

#[test]
fn a_layer_is_dragged_and_an_object_layer_changes_the_keys() {
    let mut designer = Designer::with(&Fixture::new(4, 4));
    let [from, to] = ["Layer Ground", "Layer Things"].map(|name| designer.window.get_by_label(name).rect());
    designer.drag(from.center(), to.center_top() + egui::vec2(0.0, 3.0));
    assert_eq!(designer.map().settings.layers[2].id, GROUND);
    assert_eq!(designer.click("Layer People").press(Key::R).state().toolbox.kind(), tools::draw::RECTANGLE);
    assert_eq!(designer.press(Key::B).state().session.layer, GROUND);
}

#[test]
fn cropping_is_warned_of_and_maps_open_in_tabs() {
    let mut designer = Designer::with(Fixture::new(8, 8).fill(GROUND, CellRect::new(0, 0, 8, 1), tile(0, 0)));
    designer
        .find("duplicate map")
        .enter("Twin")
        .find("resize")
        .click("Size across")
        .window
        .event(Event::Text("5".into()));
    assert!(designer.settle().sees("cuts off 3 tiles"));
    assert_eq!(designer.click("Crop").count(GROUND), 5);
    assert_eq!(designer.click(&format!("Tab of {MAP}")).count(GROUND), 8);
}

#[test]
fn a_type_is_given_a_field_and_an_object_its_value() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    designer
        .show(Tab::ObjectTypes)
        .click("Add an object type")
        .click("Add a field")
        .click("Bool")
        .click("Type type-1")
        .drag_cells((2, 2), (2, 2));
    designer.show(Tab::Inspector).window.get_by_label("field1 value").scroll_to_me();
    designer.settle().settle().settle().click("field1 value");
    assert_eq!(designer.map().items.objects.values().next().unwrap().properties[0].value, true);
}

#[test]
fn a_door_takes_the_walker_to_another_map_and_escape_comes_back() {
    let mut fixture = Fixture::new(8, 8);
    let inn = fixture.map().clone();
    let properties =
        vec![Property { value: "maps/z.map.json".into(), ..Property::new(DOOR_MAP, PropertyKind::File) }];
    fixture.map_mut().items.objects.extend([
        (
            Id(1),
            Object {
                id: Id(1),
                layer: PEOPLE,
                kind: PLAYER_START.into(),
                x: 24.0,
                y: 32.0,
                ..Object::default()
            },
        ),
        (
            Id(2),
            Object {
                id: Id(2),
                layer: PEOPLE,
                kind: DOOR.into(),
                shape: Shape::Rectangle,
                x: 32.0,
                y: 16.0,
                size: [16.0; 2],
                properties,
                ..Object::default()
            },
        ),
    ]);
    fixture.project.maps.insert("maps/z.map.json".into(), inn);
    fixture.map_mut().settings.start.weather = "rain".into();
    let mut designer = Designer::with(&fixture);
    designer.press(Key::F5).window.state_mut().state.view.viewports[0].camera.scale = 1.5;
    designer.window.key_down(Key::ArrowRight);
    designer.wait_for(|designer| designer.state().session.map_name() != MAP);
    assert!(designer.state().view.walk.is_some());
    assert_eq!(designer.state().view.viewports[0].camera.scale, 1.5);
    assert_eq!(designer.state().view.clock.moment.weather.name, "rain", "the weather follows the walker");
    assert_eq!(designer.press(Key::Escape).state().session.map_name(), MAP);
}

#[test]
fn removing_a_tileset_in_use_asks_first_and_can_be_undone() {
    let mut designer = Designer::with(Fixture::new(4, 4).put(GROUND, 0, 0, tile(1, 1)));
    assert!(designer.find("remove tileset").sees("1 cells and objects"));
    assert!(designer.click("Remove").state().session.project().tilesets.is_empty());
    assert_eq!(
        (designer.key(CTRL, Key::Z).state().session.project().tilesets.len(), designer.count(GROUND)),
        (1, 1)
    );
}
