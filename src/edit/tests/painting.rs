use crate::edit::desk::Selection;
use crate::edit::layers::{self, Switch};
use crate::edit::paint::Paint;
use crate::edit::stamp::Stamp;
use crate::edit::test_editor::TestEditor;
use crate::edit::toolbox::ToolKind;
use crate::fixture::*;
use crate::model::cell::{Cell, Stance};
use crate::model::space::{CellPos, CellRect};

#[test]
fn a_fast_drag_skips_no_cell_and_stays_on_the_map() {
    let mut editor = TestEditor::with_blank_map(80, 8);
    editor.stroke((-5, 1), (200, 1));
    assert_eq!((editor.count(GROUND), editor.steps()), (80, vec!["Paint tiles"]));
}

#[test]
fn shift_click_draws_a_line_from_the_last_cell() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    editor.click(1, 1).pointer.shift = true;
    editor.click(5, 5);
    assert!((1..=5).all(|at| editor.cell(GROUND, at, at) == tile(0, 0)) && editor.count(GROUND) == 5);
}

#[test]
fn dragging_a_large_stamp_lays_whole_copies_side_by_side() {
    let mut editor = TestEditor::with_blank_map(12, 8);
    editor.desk.brushes.stamp = Stamp::of_tiles(1, CellRect::new(2, 1, 2, 3));
    editor.stroke((2, 3), (5, 3));
    assert_eq!(
        [1, 2, 3, 6].map(|x| editor.cell(GROUND, x, 2)),
        [tile(2, 1), tile(3, 1), tile(2, 1), tile(3, 1)]
    );
    assert_eq!(editor.count(GROUND), 18);
}

#[test]
fn a_captured_stamp_keeps_its_attributes_and_its_holes() {
    let wall = tile(4, 4).with_stance(Some(Stance::Wall));
    let mut editor =
        TestEditor::new(Fixture::new(8, 8).put(GROUND, 1, 0, wall).put(GROUND, 4, 5, tile(7, 7)));
    editor.right_stroke((0, 0), (1, 0)).click(5, 5);
    assert_eq!([4, 5].map(|x| editor.cell(GROUND, x, 5)), [tile(7, 7), wall]);
}

#[test]
fn flipping_and_turning_a_stamp_does_the_same_to_its_picture() {
    use image::imageops::{flip_horizontal, flip_vertical, rotate90};
    let picture = |stamp: &Stamp| {
        let size = stamp.around(CellPos::default());
        let mut fixture = Fixture::new(size.width, size.height);
        fixture.repaint(0, 0, |x, y| [x as u8 * 16, y as u8 * 16, 0, 255]);
        let cells = fixture.map().settings.cells();
        fixture
            .map_mut()
            .tiles
            .entry(GROUND)
            .or_default()
            .write(|draft| stamp.paint(draft, CellPos::default(), cells.cells()));
        fixture.picture()
    };
    let stamp = Stamp::of_tiles(1, CellRect::new(0, 0, 3, 2)).turned().mirrored_x();
    assert!(picture(&stamp.turned()) == rotate90(&picture(&stamp)));
    assert!(picture(&stamp.mirrored_x()) == flip_horizontal(&picture(&stamp)));
    assert!(picture(&stamp.mirrored_y()) == flip_vertical(&picture(&stamp)));
}

#[test]
fn the_bucket_stops_at_other_tiles_and_filling_with_the_same_tile_is_no_step() {
    let mut editor =
        TestEditor::new(Fixture::new(40, 40).fill(GROUND, CellRect::new(35, 0, 1, 40), tile(5, 5)));
    editor.tool(ToolKind::Area(Paint::Tiles)).click(0, 0).click(3, 3).click(-1, 0);
    assert_eq!((editor.count(GROUND), editor.steps()), (36 * 40, vec!["Fill"]));
}

#[test]
fn the_eraser_takes_a_rectangle_with_the_right_button_and_all_open_layers_with_shift() {
    let (mut fixture, all) = (Fixture::new(8, 8), CellRect::new(0, 0, 8, 8));
    fixture.fill(GROUND, all, tile(1, 1)).fill(DECK, all, tile(1, 1)).fill(THINGS, all, tile(1, 1));
    let mut editor = TestEditor::new(&fixture);
    layers::toggle(&mut editor.desk, THINGS, Switch::Locked);
    editor.tool(ToolKind::Area(Paint::Erase)).right_stroke((1, 1), (3, 2)).pointer.shift = true;
    editor.click(7, 7);
    assert_eq!([GROUND, DECK, THINGS].map(|layer| 64 - editor.count(layer)), [7, 1, 0]);
}

#[test]
fn with_the_second_preset_the_right_button_erases() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    editor.desk.brushes.right_erases = true;
    editor.stroke((0, 0), (5, 0)).right_stroke((2, 0), (3, 0));
    assert_eq!((editor.count(GROUND), editor.cell(GROUND, 2, 0)), (4, Cell::default()));
}

#[test]
fn a_locked_hidden_or_object_layer_is_not_painted_and_the_designer_is_told_why() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    layers::toggle(&mut editor.desk, GROUND, Switch::Locked);
    layers::toggle(&mut editor.desk, DECK, Switch::Visible);
    for (layer, why) in [(GROUND, "is locked"), (DECK, "is hidden"), (PEOPLE, "holds no tiles")] {
        editor.desk.layer = layer;
        editor.stroke((1, 1), (3, 3));
        assert!(editor.count(layer) == 0 && editor.desk.refusal.take().unwrap().contains(why));
    }
}

#[test]
fn a_light_is_placed_moved_sized_and_deleted_in_four_steps() {
    let mut editor = TestEditor::with_blank_map(16, 16);
    let light = |editor: &TestEditor| {
        editor.desk.map().lights.values().map(|light| (light.x, light.y, light.radius)).collect::<Vec<_>>()
    };
    editor.tool(ToolKind::Light).stroke((2, 2), (5, 2));
    assert_eq!(light(&editor), [(40.0, 40.0, 48.0)]);
    editor.click(2, 2).stroke((2, 2), (6, 6)).stroke((6, 9), (6, 11));
    assert_eq!(light(&editor), [(104.0, 104.0, 80.0)]);
    assert!(matches!(editor.desk.selection, Some(Selection::Lights(_))));
    editor.desk.delete_selection();
    assert_eq!(
        (light(&editor), editor.steps()),
        (vec![], vec!["Add light", "Move light", "Size light", "Delete light"])
    );
}
