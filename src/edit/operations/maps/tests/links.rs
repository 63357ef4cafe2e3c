//! Doors, shared enums and searching.

use std::collections::BTreeSet;

use crate::edit::commands::search::{self, Words};
use crate::edit::operations::items;
use crate::edit::operations::maps::{self, Resize, doors, enums};
use crate::edit::test_editor::TestEditor;
use crate::fixture::*;
use crate::model::id::Id;
use crate::model::items::object::{DOOR, Object, Shape};
use crate::model::property::{Property, PropertyKind, SharedEnum};
use crate::model::space::CellPos;
use crate::world::simulation::doors::DoorDestination;

const CELLAR: &str = "maps/cellar.map.json";

fn loot(options: &[&str]) -> SharedEnum {
    SharedEnum {
        name: "Loot".into(),
        options: options.iter().map(|own| (*own).into()).collect(),
        ..SharedEnum::default()
    }
}

/// A map whose door, in cell 2, 2, leads to the cellar. The cellar has a ladder in cell 5, 6, and one tile.
fn house(target: &str) -> TestEditor {
    let mut cellar = Fixture::new(10, 10);
    let options = loot(&["Key", "Gem"]).options;
    let prize = Property {
        class: "Loot".into(),
        options,
        value: "Gem".into(),
        ..Property::new("prize", PropertyKind::Enum)
    };
    let ladder = Object {
        id: Id(1),
        layer: PEOPLE,
        name: "Ladder".into(),
        x: 88.0,
        y: 104.0,
        properties: vec![prize],
        ..Object::default()
    };
    cellar.put(THINGS, 3, 4, tile(2, 2)).map_mut().items.objects.insert(ladder.id, ladder);
    let mut fixture = Fixture::new(8, 8);
    let mut door = Object {
        id: Id(1),
        layer: PEOPLE,
        kind: DOOR.into(),
        shape: Shape::Rectangle,
        x: 32.0,
        y: 32.0,
        size: [16.0; 2],
        ..Object::default()
    };
    DoorDestination { map: CELLAR.into(), target: target.into() }.write_to(&mut door);
    fixture.map_mut().items.objects.insert(door.id, door);
    fixture.project.maps.insert(CELLAR.into(), cellar.map().clone());
    fixture.project.settings.enums = vec![loot(&["Key", "Gem"])];
    let mut editor = TestEditor::new(&fixture);
    editor.session.open_map(MAP).unwrap();
    editor
}

/// The target of a map's door, and the cell that it arrives in.
fn arrival(editor: &TestEditor, from: &str) -> (String, Option<CellPos>) {
    let maps = &editor.session.project().maps;
    let to =
        DoorDestination::from_door(maps[from].items.objects.values().find(|own| own.kind == DOOR).unwrap());
    (to.target.clone(), to.arrival(&maps[&to.map]))
}

#[test]
fn a_door_follows_its_target_through_every_name_that_is_typed() {
    let mut editor = house("Ladder");
    editor.session.open_map(CELLAR).unwrap();
    for (name, target) in [("L", "L"), ("", "5, 6"), ("S", "S"), ("Steps", "Steps")] {
        let rename = |object: &mut Object| object.name = name.into();
        editor
            .session
            .edit_live("Rename", |transaction| items::update(transaction, &[Id(1)], rename))
            .unwrap();
        assert_eq!(arrival(&editor, MAP), (target.into(), Some(CellPos::new(5, 6))));
    }
    editor.session.workspace.end_gesture();
    assert_eq!(arrival(editor.undo(), MAP).0, "Ladder");
}

#[test]
fn a_door_to_a_cell_follows_it_when_its_map_grows_leftward() {
    let mut editor = house("3, 4");
    let resize = Resize { size: [12, 10], shift: [2, 0] };
    editor
        .session
        .edit("Resize", |transaction| transaction.on_map(CELLAR, |own| maps::resize(own, resize)))
        .unwrap();
    assert_eq!(arrival(&editor, MAP).1, Some(CellPos::new(5, 4)));
}

#[test]
fn the_way_back_leads_to_the_door_that_it_was_made_for() {
    let mut editor = house("3, 4");
    let lacks = |editor: &TestEditor| {
        doors::lacks_way_back(editor.session.project(), MAP, &editor.session.map().items.objects[&Id(1)])
    };
    assert!(lacks(&editor));
    editor.session.edit("Way back", |transaction| doors::add_way_back(transaction, Id(1))).unwrap();
    assert!(!lacks(&editor));
    assert_eq!(
        [MAP, CELLAR].map(|from| arrival(&editor, from).1),
        [Some(CellPos::new(3, 4)), Some(CellPos::new(2, 2))]
    );
}

#[test]
fn renaming_an_enum_or_an_option_updates_every_property() {
    let mut editor = house("");
    for (options, value) in [(["Key", "Ruby", "Map"], "Ruby"), (["Ruby", "Map", "Key"], "Ruby")] {
        let new = SharedEnum { name: "Treasure".into(), ..loot(&options) };
        editor.session.edit("Set enum", |transaction| enums::replace(transaction, 0, Some(new))).unwrap();
        let prize = &editor.session.project().maps[CELLAR].items.objects[&Id(1)].properties[0];
        assert_eq!((prize.class.as_str(), prize.value.as_str()), ("Treasure", Some(value)));
        assert_eq!(prize.options, options);
    }
}

#[test]
fn a_search_finds_objects_properties_and_tiles_in_other_maps() {
    let editor = house("");
    let places = |finds: Vec<search::Find>| {
        Vec::from_iter(finds.into_iter().map(|find| (find.map, find.cell.unwrap())))
    };
    let by_words = |text| places(search::for_words(editor.session.project(), &Words::new(text)));
    for text in ["ladd", "PRIZE gem"] {
        assert_eq!(by_words(text), [(CELLAR.into(), CellPos::new(5, 6))], "{text}");
    }
    assert_eq!((by_words("prize key"), by_words("")), (vec![], vec![]));
    let tiles = BTreeSet::from_iter(tile(2, 2).tile());
    assert_eq!(
        places(search::for_tiles(editor.session.project(), &tiles)),
        [(CELLAR.into(), CellPos::new(3, 4))]
    );
}
