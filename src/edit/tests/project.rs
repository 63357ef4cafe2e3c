use image::RgbaImage;

use crate::edit::history::workspace::Direction;
use crate::edit::operations::layers::DropPosition;
use crate::edit::test_editor::TestEditor;
use crate::edit::{commands, operations};
use crate::fixture::*;
use crate::format::pictures::as_png;
use crate::model::art::tileset::{Tile, Tileset};
use crate::model::id::Id;
use crate::model::items::object::{DOOR, DOOR_MAP, Object};
use crate::model::property::{Property, PropertyKind};
use crate::model::space::CellRect;

fn picture(editor: &TestEditor) -> RgbaImage {
    Fixture::from_project(editor.session.project().clone()).picture()
}

#[test]
fn a_wider_image_moves_no_tile_of_any_tileset_and_none_of_their_settings() {
    let mut editor = TestEditor::new(Fixture::new(4, 4).put(GROUND, 0, 0, tile(3, 2)));
    editor
        .session
        .edit("Set", |transaction| {
            operations::tilesets::update_tiles_alike(
                transaction,
                (1, CellRect::new(3, 2, 1, 1)),
                &Tile::default(),
                &Tile { collision: true, ..Tile::default() },
            )
        })
        .unwrap();
    commands::tilesets::add(
        &mut editor.session,
        Tileset::default(),
        Some(as_png(RgbaImage::from_pixel(32, 32, [9, 200, 9, 255].into()))),
    )
    .unwrap();
    editor.click(1, 1);
    let (before, bytes) = (picture(&editor), editor.saved_bytes());
    let mut wider = RgbaImage::new(208, 160);
    image::imageops::replace(&mut wider, &editor.session.project().images["images/test.png"].pixels, 0, 0);
    editor.session.workspace.reload_image("images/test.png", as_png(wider));
    assert!(picture(&editor) == before && editor.saved_bytes() == bytes);
    assert!(
        before.get_pixel(20, 20).0 == [9, 200, 9, 255]
            && editor.session.query().inherited(editor.cell(GROUND, 0, 0)).tile.unwrap().collision
    );
}

#[test]
fn merging_down_keeps_the_picture_even_where_a_tile_shows_through() {
    let mut fixture = Fixture::new(4, 4);
    fixture
        .repaint(2, 2, |x, _| [200, 0, 0, if x < 8 { 255 } else { 0 }])
        .fill(GROUND, CellRect::new(0, 0, 2, 1), tile(1, 1))
        .put(DECK, 0, 0, tile(2, 2))
        .put(DECK, 1, 0, tile(3, 3))
        .put(DECK, 2, 0, tile(2, 2));
    let mut editor = TestEditor::new(&fixture);
    editor.session.layer = DECK;
    commands::layers::merge_down(&mut editor.session).unwrap();
    assert!(picture(&editor) == fixture.picture() && editor.session.map().settings.layer(DECK).is_none());
}

#[test]
fn layers_are_grouped_moved_and_duplicated_with_what_they_hold() {
    let mut editor = TestEditor::new(Fixture::new(4, 4).put(GROUND, 0, 0, tile(1, 1)));
    let active = editor.session.layer;
    editor
        .session
        .edit("Group layer", |transaction| operations::layers::group(transaction, &[active]))
        .unwrap();
    let group = editor.session.map().settings.layers[0].id;
    editor
        .session
        .edit("Move layer", |transaction| {
            operations::layers::move_to(transaction, THINGS, group, DropPosition::Inside)
        })
        .unwrap();
    editor
        .session
        .edit("Move layer", |transaction| {
            operations::layers::move_to(transaction, group, GROUND, DropPosition::Above)
        })
        .unwrap();
    editor.session.layer = group;
    commands::layers::duplicate(&mut editor.session).unwrap();
    let all = editor.session.map().settings.all_layers();
    assert_eq!(
        all.iter().map(|nested| nested.layer.name.as_str()).collect::<Vec<_>>()[..7],
        ["Group 1", "Ground", "Things", "Group 1 copy", "Ground", "Things", "Deck"]
    );
    assert!(all[4].layer.id != GROUND && editor.count(all[4].layer.id) == 1);
}

#[test]
fn a_renamed_map_takes_its_file_and_its_doors_along_and_a_deleted_one_goes_to_the_trash() {
    let mut fixture = Fixture::new(4, 4);
    let properties = vec![Property { value: MAP.into(), ..Property::new(DOOR_MAP, PropertyKind::File) }];
    let mut other = fixture.map().clone();
    other.items.objects.insert(
        Id(1),
        Object { id: Id(1), layer: PEOPLE, kind: DOOR.into(), properties, ..Object::default() },
    );
    fixture.project.maps.insert("maps/z.map.json".into(), other);
    let (mut editor, folder) = TestEditor::new(&fixture).reopened();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).ok();
    editor
        .session
        .edit("Rename map", |transaction| operations::maps::rename(transaction, "Harbour"))
        .unwrap();
    editor.session.workspace.save().unwrap();
    assert!(
        editor.session.map_name() == "maps/Harbour.map.json"
            && read(MAP).is_none()
            && read("maps/z.map.json").unwrap().contains("maps/Harbour.map.json")
    );
    editor.undo().session.workspace.save().unwrap();
    assert!(
        editor.session.map_name() == MAP && read(MAP).is_some() && read("maps/Harbour.map.json").is_none()
    );
    let old = read("maps/z.map.json");
    editor
        .session
        .edit("Delete map", |transaction| operations::maps::delete(transaction, "maps/z.map.json"))
        .unwrap();
    editor.session.edit("Delete map", |transaction| operations::maps::delete(transaction, MAP)).unwrap_err();
    editor.session.workspace.save().unwrap();
    assert!(read(".trash/maps/z.map.json") == old && editor.session.workspace.loaded().map_names() == [MAP]);
}

#[test]
fn undo_and_redo_keep_to_what_was_done_with_a_map_open() {
    let mut fixture = Fixture::new(4, 4);
    fixture.project.maps.insert("maps/z.map.json".into(), fixture.map().clone());
    let mut editor = TestEditor::new(&fixture);
    commands::tilesets::mark_body(&mut editor.session, 1, CellRect::new(2, 2, 1, 2)).unwrap();
    editor.session.edit("Rename map", |transaction| operations::maps::rename(transaction, "Town")).unwrap();
    commands::library::save_stamp(&mut editor.click(0, 0).session, "Stamp 1").unwrap();
    let next = |editor: &TestEditor, direction| {
        editor.session.workspace.next_step(direction).map(|step| step.label.clone())
    };
    assert_eq!(next(&editor, Direction::Undo).unwrap(), "Paint tiles");
    editor.session.open_map("maps/z.map.json").unwrap();
    assert_eq!(next(&editor, Direction::Undo), None);
    editor
        .session
        .edit("Delete map", |transaction| operations::maps::delete(transaction, "maps/z.map.json"))
        .unwrap();
    assert!(next(editor.undo(), Direction::Redo).unwrap().starts_with("Delete"));
    assert_eq!(next(editor.click(1, 1), Direction::Redo), None);
}

#[test]
fn renaming_a_map_updates_every_reference_and_undo_names_what_is_in_its_way() {
    use crate::model::property::{Property, PropertyKind};
    let mut fixture = Fixture::new(4, 4);
    let mut other = fixture.map().clone();
    let file = |name: &str| Property { value: name.into(), ..Property::new("to", PropertyKind::File) };
    other.settings.properties = vec![file(MAP), file("maps\\test.map.json")];
    fixture.project.maps.insert("maps/other.map.json".into(), other);
    let mut editor = TestEditor::new(&fixture);
    assert_eq!(
        editor.session.edit("", |transaction| operations::maps::users(transaction, MAP)).unwrap().len(),
        2
    );
    editor.session.edit("Rename map", |transaction| operations::maps::rename(transaction, "New")).unwrap();
    editor.session.open_map("maps/other.map.json").unwrap();
    assert_eq!(
        editor.click(0, 0).session.map().settings.properties,
        [(); 2].map(|()| file("maps/New.map.json"))
    );
    editor.session.open_map("maps/New.map.json").unwrap();
    let blocker = editor.session.workspace.blocker(crate::edit::history::workspace::Direction::Undo);
    assert_eq!(blocker.unwrap().label, "Paint tiles");
}

#[test]
fn redoing_a_new_map_opens_it_again() {
    let mut editor = TestEditor::with_blank_map(4, 4);
    let map = editor.session.map().clone();
    let name = editor.session.edit("New map", |transaction| operations::maps::add(transaction, map)).unwrap();
    editor.session.open_map(&name).unwrap();
    editor.click(0, 0).undo().undo().redo().redo();
    assert_eq!((editor.session.map_name(), editor.count(GROUND)), (name.as_str(), 1));
}

#[test]
fn a_structure_keeps_a_cell_that_is_painted_over_and_a_flat_drag_keeps_its_length() {
    use crate::model::space::{CellPos, CellRect};
    let mut fixture = Fixture::new(8, 8);
    fixture.fill(GROUND, CellRect::new(1, 1, 2, 2), tile(3, 3)).make_structure(GROUND, (1, 1), (2, 2));
    let mut editor = TestEditor::new(&fixture);
    assert!(
        editor.click(1, 1).session.map().cells(GROUND).rare(CellPos::new(1, 1)).unwrap().structure.is_some()
    );
    editor.session.brushes.snaps = true;
    editor.tool(crate::edit::tools::draw::RECTANGLE).stroke((1, 5), (5, 5));
    assert_eq!(editor.session.map().items.objects.values().next().unwrap().size, [64.0, 16.0]);
}

#[test]
fn several_layers_are_hidden_moved_grouped_and_deleted_together() {
    use crate::edit::commands::layers;
    let mut editor = TestEditor::new(&Fixture::new(4, 4));
    let session = &mut editor.session;
    let listed = |session: &crate::edit::session::EditSession| {
        let all = session.map().settings.all_layers();
        Vec::from_iter(
            all.iter().map(|own| format!("{}{}", own.layer.name, if own.visible { "" } else { "?" })),
        )
        .join(" ")
    };
    layers::select(session, GROUND, false, false);
    layers::select(session, THINGS, false, true);
    layers::select(session, DECK, true, false);
    assert_eq!(session.selected_layers(), [GROUND, THINGS]);
    layers::toggle(session, GROUND, operations::layers::LayerFlag::Visible).unwrap();
    layers::reorder(session, 1).unwrap();
    assert_eq!(listed(session), "Deck Ground? Overhead Things? People");
    layers::group(session).unwrap();
    assert_eq!(listed(session), "Deck Overhead Group 1 Ground? Things? People");
    layers::delete(session).unwrap();
    assert_eq!(listed(session), "Deck Overhead Group 1 People");
    assert_eq!(editor.steps().len(), 4);
}
