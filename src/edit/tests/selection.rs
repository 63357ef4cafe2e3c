use crate::edit::cells::clip::Clip;
use crate::edit::history::workspace::Direction;
use crate::edit::operations::layers::LayerFlag;
use crate::edit::operations::maps::Library;
use crate::edit::operations::maps::Resize;
use crate::edit::session::EditSession;
use crate::edit::test_editor::TestEditor;
use crate::edit::{commands, operations, tools};
use crate::fixture::*;
use crate::format::starter;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::items::object::Object;
use crate::model::items::zone::Zone;
use crate::model::map::Map;
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::property::{Property, PropertyKind};
use crate::model::space::{CellPos, CellRect};
use crate::model::transform::Turn;

const RAISED: Ground = Ground {
    elevation: 16,
    deck: false,
    ramp: false,
    collision: Some(true),
    navigation: false,
    corners: 1,
    edges: 1,
    snow: 0,
};

/// A house in the cells from 2, 2 to 5, 4, with one of everything. It is selected.
fn house() -> TestEditor {
    let mut fixture = Fixture::new(20, 20);
    fixture
        .put(GROUND, 2, 2, tile(1, 1))
        .fill(THINGS, CellRect::new(3, 2, 2, 3), tile(2, 2))
        .ground(CellRect::new(2, 2, 1, 1), RAISED);
    let map = fixture.map_mut();
    map.items.lights.insert(Id(1), Light { id: Id(1), x: 40.0, y: 44.0, ..Light::default() });
    map.items
        .zones
        .insert(Id(1), Zone { id: Id(1), x: 48.0, y: 32.0, width: 16.0, height: 8.0, ..Zone::default() });
    let key = Property { value: 2.into(), ..Property::new("key", PropertyKind::Reference) };
    map.items.objects.insert(
        Id(1),
        Object { id: Id(1), layer: PEOPLE, x: 88.0, y: 72.0, properties: vec![key], ..Object::default() },
    );
    map.items
        .objects
        .insert(Id(2), Object { id: Id(2), order: 1, layer: PEOPLE, x: 72.0, y: 72.0, ..Object::default() });
    let mut editor = TestEditor::new(&fixture);
    editor.session.layer = THINGS;
    editor
        .tool(tools::structure::STRUCTURE)
        .stroke((3, 2), (4, 4))
        .tool(tools::select::RECTANGLE_SELECT)
        .stroke((2, 2), (5, 4));
    editor
}

/// Whether all of the house is some cells from where it began.
#[track_caller]
fn assert_house_at(map: &Map, east: i32, south: i32) {
    let (at, [x, y]) = (CellPos::new(2 + east, 2 + south), [east, south].map(|cells| 16.0 * cells as f32));
    let layer =
        |name: &str| map.cells(map.settings.layers.iter().find(|layer| layer.name == name).unwrap().id);
    assert_eq!(
        (layer("Ground").get(at), map.ground.get(at), layer("Things").get(at.offset(1, 0)).stance()),
        (tile(1, 1), RAISED, Some(Stance::Structure))
    );
    let structure = layer("Things").rare(at.offset(1, 0)).unwrap().structure.unwrap();
    assert_eq!(map.items.structures[&structure].left_anchor, [48.0 + x, 80.0 + y]);
    assert!(map.items.lights.values().any(|light| [light.x, light.y] == [40.0 + x, 44.0 + y]));
    assert!(map.items.zones.values().any(|zone| [zone.x, zone.y] == [48.0 + x, 32.0 + y]));
    let chest =
        map.items.objects.values().find(|object| [object.x, object.y] == [88.0 + x, 72.0 + y]).unwrap();
    assert_eq!(map.items.objects[&Id(chest.properties[0].value.as_u64().unwrap())].x, 72.0 + x);
}

#[test]
fn selections_are_added_subtracted_and_intersected() {
    let mut editor =
        TestEditor::new(Fixture::new(40, 8).fill(GROUND, CellRect::new(30, 0, 4, 2), tile(1, 1)).put(
            GROUND,
            0,
            7,
            tile(1, 1),
        ));
    let mut count = |tool, (shift, command), from, to| {
        (editor.pointer.shift, editor.pointer.command) = (shift, command);
        editor.tool(tool).stroke(from, to).session.region.count()
    };
    assert_eq!(count(tools::select::WAND, (false, false), (30, 0), (30, 0)), 8);
    assert_eq!(count(tools::select::SAME_TILE, (true, false), (30, 0), (30, 0)), 9);
    assert_eq!(count(tools::select::RECTANGLE_SELECT, (false, true), (33, 0), (39, 0)), 8);
    assert_eq!(count(tools::select::RECTANGLE_SELECT, (true, true), (31, 0), (39, 7)), 5);
}

#[test]
fn dragging_a_selection_moves_everything_in_it_and_stops_at_the_edge() {
    let mut editor = house();
    editor.press_at(3, 3).drag_to(4, 4).drag_to(8, 99).release();
    assert_house_at(editor.session.map(), 5, 15);
    assert_eq!(
        (
            editor.count(THINGS),
            editor.session.map().items.lights.len(),
            editor.session.map().items.structures.len()
        ),
        (6, 1, 1)
    );
    assert_eq!(editor.session.region.bounds(), CellRect::new(7, 17, 4, 3));
    assert_house_at(editor.undo().session.map(), 0, 0);
}

#[test]
fn a_paste_into_another_map_brings_everything_and_its_references_follow() {
    let mut editor = house();
    commands::selection::copy(&mut editor.session).unwrap();
    let other = editor
        .session
        .edit("New map", |transaction| {
            operations::maps::add(transaction, starter::blank_map(Default::default()))
        })
        .unwrap();
    editor.session.open_map(&other).unwrap();
    let clip = editor.session.clipboard.clone().unwrap();
    editor.toolbox.hold(&mut editor.session, clip);
    editor.click(14, 13).click(24, 13);
    [10, 20].into_iter().for_each(|east| assert_house_at(editor.session.map(), east, 10));
    assert_house_at(&editor.session.project().maps[MAP], 0, 0);
    // Each map has its own history.
    assert_eq!(editor.session.workspace.next_step(Direction::Undo).unwrap().label, "Place 4 × 3 cells");
    editor.session.open_map(MAP).unwrap();
    assert_eq!(editor.steps(), ["Make structure"]);
}

#[test]
fn a_flip_mirrors_items_and_corners_and_four_turns_come_back() {
    let mut editor = house();
    let before = editor.saved_bytes();
    commands::selection::turn(&mut editor.session, Turn::FlipX).unwrap();
    let map = editor.session.map();
    assert_eq!(
        (
            map.items.lights[&Id(1)].x,
            map.items.zones[&Id(1)].x,
            map.items.objects[&Id(1)].x,
            map.ground.get(CellPos::new(5, 2)).corners
        ),
        (88.0, 64.0, 40.0, 2)
    );
    assert!(editor.cell(GROUND, 5, 2).orientation().flip_x);
    commands::selection::turn(&mut editor.session, Turn::FlipX).unwrap();
    for turns in 1..=4 {
        commands::selection::turn(&mut editor.session, Turn::Clockwise).unwrap();
        assert_eq!(editor.saved_bytes() == before, turns == 4);
    }
}

#[test]
fn a_cut_leaves_locked_layers_and_replacing_does_too() {
    let mut editor = house();
    commands::layers::toggle(&mut editor.session, GROUND, LayerFlag::Locked).unwrap();
    assert_eq!(
        [1, 2].map(|old| {
            let [old, new] = [tile(old, old), tile(7, 7)].map(|cell| cell.tile().unwrap());
            let EditSession { workspace, region, .. } = &mut editor.session;
            workspace
                .edit("Replace tile", |transaction| operations::tiles::replace(transaction, old, new, region))
                .unwrap()
        }),
        [0, 6]
    );
    assert_eq!(editor.cell(THINGS, 3, 2), tile(7, 7).with_stance(Some(Stance::Structure)));
    commands::selection::cut(&mut editor.session).unwrap();
    let map = editor.session.map();
    assert_eq!(
        [
            editor.count(GROUND),
            editor.count(THINGS),
            map.items.lights.len(),
            map.items.zones.len(),
            map.items.objects.len(),
            map.items.structures.len()
        ],
        [1, 0, 0, 0, 0, 0]
    );
}

#[test]
fn a_prefab_is_saved_with_the_project_and_placed_whole() {
    let mut editor = house();
    commands::library::save_prefab(&mut editor.session, "../Inn: <big>", true).unwrap();
    let (mut editor, _folder) = editor.reopened();
    let (_, prefab) = Library::Prefabs.entries(editor.session.project()).next().unwrap();
    assert_eq!(
        (prefab.settings.name.as_str(), editor.session.workspace.loaded().map_names()),
        ("../Inn: <big>", vec![MAP.into()])
    );
    let clip = Clip::whole(prefab);
    editor.session.region = CellRect::new(2, 2, 4, 3).into();
    commands::library::save_prefab(&mut editor.session, "Bare", false).unwrap();
    assert_eq!(
        editor.session.project().maps["prefabs/Bare.prefab.json"].tiles.keys().collect::<Vec<_>>(),
        [&THINGS]
    );
    editor.toolbox.hold(&mut editor.session, clip);
    assert_house_at(editor.click(14, 13).session.map(), 10, 10);
}

#[test]
fn resizing_carries_everything_and_says_what_it_would_crop() {
    let mut editor = house();
    let grow = Resize { size: [50, 50], shift: [30, 7] };
    assert!(
        grow.cropped(editor.session.map()).is_empty()
            && editor
                .session
                .edit("Resize map", |transaction| operations::maps::resize(transaction, grow))
                .is_ok()
    );
    assert_house_at(editor.session.map(), 30, 7);
    let lost = Resize { size: [34, 50], shift: [0, 0] }.cropped(editor.session.map()).map;
    assert_eq!(
        (lost.cells(THINGS).cells().count(), lost.items.objects.len(), lost.items.lights.len()),
        (3, 2, 0)
    );
}

#[test]
fn a_selection_floats_over_what_it_is_dropped_on_until_the_next_edit() {
    let mut editor =
        TestEditor::new(Fixture::new(9, 3).put(GROUND, 0, 0, tile(1, 1)).put(GROUND, 4, 0, tile(2, 2)));
    editor.tool(tools::select::WAND).click(0, 0).stroke((0, 0), (4, 0)).stroke((4, 0), (8, 0));
    assert_eq!([4, 8].map(|x| editor.cell(GROUND, x, 0)), [tile(2, 2), tile(1, 1)]);
}
