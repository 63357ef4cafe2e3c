use crate::edit::cells::stamp::Stamp;
use crate::edit::operations::layers::LayerFlag;
use crate::edit::session::brushes::Form;
use crate::edit::session::selection::Selection;
use crate::edit::test_editor::TestEditor;
use crate::edit::{commands, operations, tools};
use crate::fixture::*;
use crate::model::items::collection::ItemKind;
use crate::model::map::cell::{Cell, Stance, TileRef};
use crate::model::space::{CellPos, CellRect};
use crate::model::transform::Turn;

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
    editor.session.brushes.stamp = Stamp::from_tiles(1, CellRect::new(2, 1, 2, 3));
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
        let mut editor = TestEditor::new(&fixture);
        let cells: Vec<_> = stamp.area().cells().collect();
        editor
            .session
            .edit("Paint", |transaction| {
                operations::tiles::paint_stamp(transaction, GROUND, stamp, CellPos::default(), &cells)
            })
            .unwrap();
        Fixture::from_project(editor.session.project().clone()).picture()
    };
    let stamp = Stamp::from_tiles(1, CellRect::new(0, 0, 3, 2)).turned(Turn::Clockwise).turned(Turn::FlipX);
    assert!(picture(&stamp.turned(Turn::Clockwise)) == rotate90(&picture(&stamp)));
    assert!(picture(&stamp.turned(Turn::Anticlockwise)) == image::imageops::rotate270(&picture(&stamp)));
    assert!(picture(&stamp.turned(Turn::FlipX)) == flip_horizontal(&picture(&stamp)));
    assert!(picture(&stamp.turned(Turn::FlipY)) == flip_vertical(&picture(&stamp)));
}

#[test]
fn the_bucket_stops_at_other_tiles_and_filling_with_the_same_tile_is_no_step() {
    let mut editor =
        TestEditor::new(Fixture::new(40, 40).fill(GROUND, CellRect::new(35, 0, 1, 40), tile(5, 5)));
    editor.tool(tools::tile_brushes::BUCKET).click(0, 0).click(3, 3).click(-1, 0);
    assert_eq!((editor.count(GROUND), editor.steps()), (36 * 40, vec!["Fill"]));
}

#[test]
fn the_eraser_takes_a_rectangle_with_the_right_button_and_all_open_layers_with_shift() {
    let (mut fixture, all) = (Fixture::new(8, 8), CellRect::new(0, 0, 8, 8));
    fixture.fill(GROUND, all, tile(1, 1)).fill(DECK, all, tile(1, 1)).fill(THINGS, all, tile(1, 1));
    let mut editor = TestEditor::new(&fixture);
    commands::layers::toggle(&mut editor.session, THINGS, LayerFlag::Locked).unwrap();
    editor.tool(tools::tile_brushes::ERASER).right_stroke((1, 1), (3, 2)).pointer.shift = true;
    editor.click(7, 7);
    assert_eq!([GROUND, DECK, THINGS].map(|layer| 64 - editor.count(layer)), [7, 1, 0]);
}

#[test]
fn with_the_second_preset_the_right_button_erases() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    editor.session.brushes.right_erases = true;
    editor.stroke((0, 0), (5, 0)).right_stroke((2, 0), (3, 0));
    assert_eq!((editor.count(GROUND), editor.cell(GROUND, 2, 0)), (4, Cell::default()));
}

#[test]
fn a_locked_hidden_or_object_layer_is_not_painted_and_the_designer_is_told_why() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    commands::layers::toggle(&mut editor.session, GROUND, LayerFlag::Locked).unwrap();
    commands::layers::toggle(&mut editor.session, DECK, LayerFlag::Visible).unwrap();
    for (layer, why) in [(GROUND, "is locked"), (DECK, "is hidden"), (PEOPLE, "holds no tiles")] {
        editor.session.layer = layer;
        editor.stroke((1, 1), (3, 3));
        assert!(editor.count(layer) == 0 && editor.refusal.take().unwrap().contains(why));
    }
}

#[test]
fn a_light_is_placed_moved_sized_and_deleted_in_four_steps() {
    let mut editor = TestEditor::with_blank_map(16, 16);
    let light = |editor: &TestEditor| {
        editor
            .session
            .map()
            .items
            .lights
            .values()
            .map(|light| (light.x, light.y, light.radius))
            .collect::<Vec<_>>()
    };
    editor.tool(tools::light::LIGHT).stroke((2, 2), (5, 2));
    assert_eq!(light(&editor), [(40.0, 40.0, 48.0)]);
    editor.click(2, 2).stroke((2, 2), (6, 6)).stroke((6, 9), (6, 11));
    assert_eq!(light(&editor), [(104.0, 104.0, 80.0)]);
    assert!(matches!(editor.session.selection, Some(Selection::Items(ItemKind::Light, _))));
    commands::selection::delete(&mut editor.session).unwrap();
    assert_eq!(
        (light(&editor), editor.steps()),
        (vec![], vec!["Add light", "Move light", "Size light", "Delete light"])
    );
}

#[test]
fn shapes_are_lines_rectangles_and_ellipses_filled_or_hollow() {
    for (shape, hollow, count) in [
        (Form::Line, false, 7),
        (Form::Rectangle, false, 35),
        (Form::Rectangle, true, 20),
        (Form::Ellipse, false, 27),
        (Form::Ellipse, true, 16),
    ] {
        let mut editor = TestEditor::with_blank_map(9, 9);
        (editor.session.brushes.shape, editor.session.brushes.hollow) = (shape, hollow);
        assert_eq!(
            editor.tool(tools::tile_brushes::SHAPE).stroke((1, 1), (7, 5)).count(GROUND),
            count,
            "{shape:?} {hollow}"
        );
    }
}

#[test]
fn the_bucket_fills_everywhere_and_keeps_to_a_selection() {
    let mut editor = TestEditor::new(Fixture::new(9, 4).fill(GROUND, CellRect::new(4, 0, 1, 4), tile(5, 5)));
    (editor.session.brushes.everywhere, editor.session.region) = (true, CellRect::new(2, 0, 6, 2).into());
    assert_eq!(editor.tool(tools::tile_brushes::BUCKET).click(2, 0).count(GROUND), 4 + 5 * 2);
    editor.session.brushes.everywhere = false;
    editor.undo().click(2, 0);
    assert_eq!(editor.count(GROUND), 4 + 2 * 2);
    editor.pointer.shift = true;
    assert_eq!(editor.click(2, 0).cell(GROUND, 4, 0), tile(0, 0));
}

#[test]
fn random_tiles_follow_their_weights() {
    let mut fixture = Fixture::new(100, 100);
    [(0, 3.0), (2, 0.0)]
        .into_iter()
        .for_each(|(column, weight)| fixture.tileset().tiles.update(column, 0, |tile| tile.weight = weight));
    let mut editor = TestEditor::new(&fixture);
    (editor.session.brushes.stamp, editor.session.brushes.random) =
        (Stamp::from_tiles(1, CellRect::new(0, 0, 3, 1)), true);
    editor.tool(tools::tile_brushes::BUCKET).click(0, 0);
    let [heavy, light, never] = [0, 1, 2].map(|column| {
        editor.session.map().cells(GROUND).cells().filter(|(_, cell)| *cell == tile(column, 0)).count()
    });
    assert!(heavy.abs_diff(7500) < 300 && heavy + light == 10_000 && never == 0, "{heavy} {light} {never}");
}

#[test]
fn scatter_plants_whole_bodies_that_never_cut_into_each_other() {
    let mut editor = TestEditor::with_blank_map(40, 40);
    commands::tilesets::mark_body(&mut editor.session, 1, CellRect::new(2, 2, 2, 3)).unwrap();
    (editor.session.brushes.stamp, editor.session.brushes.form) =
        (Stamp::from_row(&[TileRef::new(1, 3, 4)]), Form::Rectangle);
    editor.tool(tools::tile_brushes::SCATTER).stroke((0, 0), (39, 39));
    let tops: Vec<_> =
        editor.session.map().cells(GROUND).cells().filter(|(_, cell)| *cell == tile(2, 2)).collect();
    assert!(tops.len() > 20 && editor.count(GROUND) == 6 * tops.len());
    assert!(tops.iter().all(|(at, _)| editor.cell(GROUND, at.x + 1, at.y + 2) == tile(3, 4)));
}

#[test]
fn a_stamp_of_all_layers_is_saved_by_name_and_paints_each_layer() {
    let mut editor =
        TestEditor::new(Fixture::new(8, 8).put(GROUND, 0, 0, tile(1, 1)).put(THINGS, 0, 0, tile(2, 2)));
    editor.pointer.shift = true;
    editor.right_stroke((0, 0), (0, 0)).pointer.shift = false;
    commands::library::save_stamp(&mut editor.session, "Both").unwrap();
    editor.session.brushes.stamp = Stamp::from_row(&[TileRef::new(1, 5, 5)]);
    commands::library::save_stamp(&mut editor.session, "One").unwrap();
    let (mut editor, _folder) = editor.reopened();
    assert!(commands::library::recall_stamp(&mut editor.session, "Both"));
    editor.click(4, 4).session.layer = DECK;
    assert!(commands::library::recall_stamp(&mut editor.session, "One"));
    editor.click(4, 4);
    assert_eq!(
        [GROUND, THINGS, DECK].map(|layer| editor.cell(layer, 4, 4)),
        [tile(1, 1), tile(2, 2), tile(5, 5)]
    );
}
