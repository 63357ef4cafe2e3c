use crate::edit::inference::bodies;
use crate::edit::session::brushes::ElevationMode;
use crate::edit::session::brushes::Form;
use crate::edit::test_editor::TestEditor;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::{commands, tools};
use crate::fixture::*;
use crate::format::loaded_project::LoadedProject;
use crate::model::items::collection::ItemKind;
use crate::model::map::cell::{ElevationRole, Stance};
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect};

const ATTRIBUTES: [ToolKind; 7] = [
    tools::tile_brushes::STANCE,
    tools::tile_brushes::SORTING,
    tools::ground_brushes::ELEVATION,
    tools::ground_brushes::COLLISION,
    tools::ground_brushes::NAVIGATION,
    tools::ground_brushes::CORNERS,
    tools::ground_brushes::SNOW,
];

fn with_block() -> TestEditor {
    TestEditor::new(Fixture::new(10, 10).fill(GROUND, CellRect::new(2, 2, 4, 3), tile(1, 1)))
}

#[test]
fn every_brush_has_a_freehand_a_rectangle_and_a_flood_form_and_ctrl_clears() {
    for paint in ATTRIBUTES {
        for (form, cells) in [(Form::Freehand, 3), (Form::Rectangle, 9), (Form::Flood, 12)] {
            let mut editor = with_block();
            let before = editor.saved_bytes();
            editor.session.brushes.form = form;
            editor.tool(paint).stroke((2, 2), (4, 4));
            let map = editor.session.map();
            let marked = map.ground.cells().count()
                + map.cells(GROUND).cells().filter(|(_, cell)| !cell.is_plain()).count();
            assert_eq!((marked, editor.steps().len()), (cells, 1), "{paint:?} {form:?}");
            editor.pointer.command = true;
            assert!(editor.stroke((2, 2), (4, 4)).saved_bytes() == before, "{paint:?} {form:?}");
        }
    }
}

#[test]
fn a_right_click_picks_up_what_a_cell_has() {
    let mut fixture = Fixture::new(4, 1);
    fixture
        .put(
            GROUND,
            0,
            0,
            tile(1, 1).with_stance(Some(Stance::Wall)).with_y_sort_plus(Some(false)).with_y_sort_minus(true),
        )
        .put(GROUND, 2, 0, tile(1, 1));
    fixture.ground(
        CellRect::new(0, 0, 1, 1),
        Ground {
            elevation: 7,
            deck: true,
            ramp: true,
            collision: Some(false),
            corners: 5,
            ..Ground::default()
        },
    );
    let mut editor = TestEditor::new(&fixture);
    for paint in ATTRIBUTES {
        editor.tool(paint).right_stroke((0, 0), (0, 0)).click(2, 0);
    }
    let ground = |x| editor.session.map().ground.get(CellPos::new(x, 0));
    assert_eq!((editor.cell(GROUND, 2, 0), ground(2)), (editor.cell(GROUND, 0, 0), ground(0)));
}

#[test]
fn raising_acts_once_on_each_cell_in_a_stroke() {
    let mut editor = TestEditor::with_blank_map(4, 1);
    (editor.session.brushes.elevation_mode, editor.session.brushes.height) = (ElevationMode::Raise, 6);
    editor
        .tool(tools::ground_brushes::ELEVATION)
        .press_at(0, 0)
        .drag_to(2, 0)
        .drag_to(0, 0)
        .release()
        .click(1, 0);
    editor.session.brushes.elevation_mode = ElevationMode::Lower;
    editor.stroke((2, 0), (3, 0));
    assert_eq!(editor.elevations(0), [6, 12, 0, -6]);
}

#[test]
fn solid_ground_lifts_every_layer_and_a_deck_leaves_the_ground_layer_beneath() {
    let mut editor = TestEditor::new(Fixture::new(3, 1).put(GROUND, 2, 0, tile(1, 1)));
    editor.tool(tools::ground_brushes::ELEVATION).click(0, 0).session.brushes.deck = true;
    editor.click(1, 0);
    (editor.session.brushes.deck, editor.session.brushes.role) = (false, ElevationRole::Ground);
    editor.click(2, 0);
    let query = editor.session.query();
    let roles = |layer: usize| [0, 1, 2].map(|x| query.role(query.layers()[layer].layer, CellPos::new(x, 0)));
    assert_eq!(
        [roles(0), roles(1)],
        [[ElevationRole::Raised, ElevationRole::Ground, ElevationRole::Ground], [ElevationRole::Raised; 3]]
    );
}

fn before_a_deck() -> TestEditor {
    let mut editor = TestEditor::new(
        Fixture::new(9, 8)
            .ground(CellRect::new(5, 1, 3, 6), Ground { elevation: 24, deck: true, ..Ground::default() }),
    );
    editor.tool(tools::ramp::RAMP);
    editor
}

#[test]
fn a_ramp_is_walkable_steps_up_to_the_high_ground_however_it_is_dragged() {
    // Up to the deck, on onto it, and wider than it is long.
    for to in [(4, 1), (6, 1), (4, 6)] {
        let mut editor = before_a_deck();
        editor.stroke((2, 1), to);
        assert_eq!(editor.elevations(to.1), [0, 0, 6, 12, 18, 24, 24, 24, 0], "to {to:?}");
        let ground = editor.session.map().ground.get(CellPos::new(3, 1));
        assert!(ground.ramp && ground.deck && !editor.session.map().ground.get(CellPos::new(5, 1)).ramp);
        assert_eq!(crate::edit::checks::check(editor.session.workspace.loaded(), [MAP]), []);
    }
}

#[test]
fn a_ramp_that_would_be_too_steep_is_refused_with_the_length_it_needs() {
    let mut editor = before_a_deck();
    editor.stroke((4, 1), (5, 1));
    assert!(editor.steps().is_empty() && editor.refusal.unwrap().contains("at least 2 cells"));
}

#[test]
fn a_structure_is_made_reshaped_selected_and_deleted() {
    let mut editor = with_block();
    let before = editor.saved_bytes();
    editor.tool(tools::structure::STRUCTURE).stroke((0, 0), (4, 3));
    let &[id] = editor.session.selected(ItemKind::Structure) else { panic!("nothing is selected") };
    let foot = |editor: &TestEditor| {
        [
            editor.session.map().items.structures[&id].left_anchor,
            editor.session.map().items.structures[&id].right_anchor,
        ]
    };
    assert_eq!(
        (foot(&editor), editor.cell(GROUND, 2, 2).stance()),
        ([[32.0, 64.0], [80.0, 64.0]], Some(Stance::Structure))
    );
    editor.pointer.shift = true;
    editor.stroke((2, 4), (5, 4)).pointer.shift = false;
    assert_eq!(foot(&editor), [[32.0, 80.0], [96.0, 80.0]]);
    assert_eq!(editor.click(9, 9).session.selection, None);
    commands::selection::delete(&mut editor.click(3, 3).session).unwrap();
    assert!(editor.saved_bytes() == before);
    assert_eq!(editor.steps(), ["Make structure", "Reshape structure", "Delete structure"]);
}

#[test]
fn marking_a_captured_stamp_stands_up_every_use_of_its_tiles() {
    let mut fixture = Fixture::new(10, 10);
    fixture.block(GROUND, CellPos::new(1, 1), CellRect::new(3, 2, 2, 3)).put(OVERHEAD, 7, 0, tile(4, 2));
    let mut editor = TestEditor::new(&fixture);
    editor.right_stroke((1, 1), (2, 3));
    commands::tilesets::mark_stamp_as_body(&mut editor.session).unwrap();
    let query = editor.session.query();
    let standing = query.standing(query.layers()[3].layer, CellPos::new(7, 0), tile(4, 2)).unwrap();
    assert_eq!((standing.stance, standing.cells), (Stance::Prop, CellRect::new(6, 0, 2, 3)));
}

#[test]
fn suggestions_find_the_samples_trees_and_houses_and_leave_its_grass() {
    let mut project = LoadedProject::open_map(None).unwrap().0.project;
    let marked = std::mem::take(&mut project.tilesets.get_mut(&1).unwrap().bodies);
    let suggested = bodies::suggest(&project, 1);
    for body in marked {
        let guess = suggested.iter().find(|guess| guess.tiles() == body.tiles());
        // The stall is as wide at its foot as a house, and is the designer's to correct.
        assert!(
            guess.is_some_and(|guess| guess.stance == body.stance || body.name == "Market stall"),
            "{}",
            body.name
        );
    }
    assert!(suggested.iter().all(|body| body.row > 0));
}
