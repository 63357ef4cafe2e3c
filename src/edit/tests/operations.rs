//! What every operation gets from its transaction, and what every kind of item gets from the operations.

use glam::Vec2;

use crate::edit::commands::selection;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::maps::Resize;
use crate::edit::operations::{ground, items, layers, maps, tilesets};
use crate::edit::test_editor::TestEditor;
use crate::fixture::{GROUND, PEOPLE};
use crate::model::items::collection::ItemKind;
use crate::model::items::collection::MapItem;
use crate::model::items::collection::with_item_type;
use crate::model::items::item::Item;
use crate::model::items::item::in_order;
use crate::model::space::CellPos;
use crate::model::space::WorldPoint;
use crate::model::transform::Turn;

fn block(transaction: &mut Transaction, x: i32) -> EditResult {
    ground::update(transaction, &[CellPos::new(x, 0)], |ground| ground.collision = Some(true))
}

#[test]
fn an_operation_that_fails_part_way_changes_no_document() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    let before = editor.saved_bytes();
    let result = editor.session.edit("Several", |transaction| {
        block(transaction, 0)?;
        tilesets::update(transaction, 1, |tileset| tileset.margin = 3)?;
        layers::delete(transaction, GROUND)?;
        layers::delete(transaction, GROUND)
    });
    assert!(matches!(result, Err(EditError::NotFound("layer"))));
    assert!(editor.saved_bytes() == before && editor.steps().is_empty());
    assert_eq!(editor.session.workspace.unsaved().count(), 0);
}

#[test]
fn a_failure_during_a_gesture_keeps_the_rest_of_the_gesture() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    editor.session.edit_in_gesture("Stroke", |transaction| block(transaction, 0)).unwrap();
    let failed = editor.session.edit_in_gesture("Stroke", |transaction| {
        block(transaction, 1).and(Err::<(), _>(EditError::refused("No")))
    });
    editor.session.workspace.end_gesture();
    assert!(failed.is_err());
    assert_eq!((editor.session.map().ground.cells().count(), editor.steps()), (1, vec!["Stroke"]));
}

#[test]
fn gestures_and_not_labels_decide_what_one_undo_step_is() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    let session = &mut editor.session;
    session.edit("Same", |transaction| block(transaction, 0)).unwrap();
    session.edit("Same", |transaction| block(transaction, 1)).unwrap();
    session.edit_in_gesture("Stroke", |transaction| block(transaction, 2)).unwrap();
    session.edit_in_gesture("Another name", |transaction| block(transaction, 3)).unwrap();
    session.edit_live("Typing", |transaction| block(transaction, 4)).unwrap();
    session.workspace.end_gesture();
    assert_eq!(editor.steps(), ["Same", "Same", "Stroke", "Typing"]);
    assert_eq!(editor.undo().undo().session.map().ground.cells().count(), 2);
}

/// An item of the kind is added, copied, turned, shifted with its map, saved, deleted and brought back.
fn exercise<T: MapItem>() {
    let centres = |editor: &TestEditor| -> Vec<WorldPoint> {
        in_order(T::all(&editor.session.map().items)).into_iter().map(Item::centre).collect()
    };
    let mut editor = TestEditor::with_blank_map(16, 16);
    let blank = editor.saved_bytes();
    let mut item = T::default();
    item.set_position(WorldPoint::new(40.0, 72.0));
    item.set_layer(PEOPLE);
    let first = item.centre();
    let id = editor.session.edit("Add", |transaction| items::add(transaction, item)).unwrap();

    editor.session.select(T::KIND, vec![id]);
    selection::duplicate(&mut editor.session).unwrap();
    assert_eq!(centres(&editor), [first, first + Vec2::splat(16.0)], "{}", T::NOUN);

    editor.session.toggle_selected(T::KIND, id);
    selection::turn(&mut editor.session, Turn::FlipX).unwrap();
    let flipped = centres(&editor);
    assert_eq!(flipped[0].x - flipped[1].x, 16.0, "{}", T::NOUN);

    let resize = Resize { size: [20, 20], shift: [2, 0] };
    editor.session.edit("Resize", |transaction| maps::resize(transaction, resize)).unwrap();
    assert_eq!(centres(&editor)[0], flipped[0] + Vec2::new(32.0, 0.0), "{}", T::NOUN);
    assert_eq!(editor.reopened().0.session.map().items, editor.session.map().items, "{}", T::NOUN);

    selection::delete(&mut editor.session).unwrap();
    assert_eq!((centres(&editor).len(), centres(editor.undo()).len()), (0, 2), "{}", T::NOUN);
    assert!(editor.undo().undo().undo().undo().saved_bytes() == blank, "{}", T::NOUN);
}

#[test]
fn every_independent_kind_of_item_is_copied_turned_moved_saved_and_undone() {
    for kind in ItemKind::independent() {
        with_item_type!(kind, T => exercise::<T>());
    }
}
