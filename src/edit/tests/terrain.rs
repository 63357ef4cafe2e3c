use crate::edit::inference::terrain_layouts;
use crate::edit::inference::terrain_layouts::LAYOUTS;
use crate::edit::inference::terrain_layouts::Layout;
use crate::edit::session::brushes::Form;
use crate::edit::test_editor::TestEditor;
use crate::edit::{commands, operations, tools};
use crate::fixture::*;
use crate::model::art::terrain::{Marks, TerrainKind};
use crate::model::map::cell::Stance;
use crate::model::space::{CellPos, CellRect};

fn area_of(layout: &Layout) -> CellRect {
    CellRect::new(0, 0, layout.width, layout.tiles.len() as u32 / layout.width)
}

fn painting(layout: &Layout) -> TestEditor {
    let mut editor = TestEditor::with_blank_map(40, 12);
    commands::tilesets::set_up_terrain(
        &mut editor.session,
        1,
        area_of(layout),
        (layout.kind, layout.tiles),
        None,
    )
    .unwrap();
    editor.tool(tools::tile_brushes::TERRAIN);
    editor
}

fn marks(editor: &TestEditor, at: CellPos) -> Marks {
    editor
        .session
        .query()
        .inherited(editor.cell(GROUND, at.x, at.y))
        .tile
        .map_or([0; 9], |tile| tile.terrains[0].marks)
}

/// Every tile's marks agree with those of the tiles east and south of it.
#[track_caller]
fn assert_seamless(editor: &TestEditor, name: &str) {
    for at in CellRect::new(0, 0, 39, 11).cells() {
        let [own, east, south] = [at, at.offset(1, 0), at.offset(0, 1)].map(|at| marks(editor, at));
        assert!(
            [own[2], own[5], own[8], own[6], own[7], own[8]]
                == [east[0], east[3], east[6], south[0], south[1], south[2]],
            "{name} at {at:?}"
        );
    }
}

#[test]
fn every_whole_layout_has_each_tile_that_its_kind_needs() {
    for layout in &LAYOUTS[4..] {
        let session = painting(layout).session;
        let (found, needed) =
            crate::edit::cells::autotile::Autotiler::new(session.project(), session.brushes.terrain.unwrap())
                .unwrap()
                .coverage(1);
        assert_eq!(found, needed, "{}", layout.name);
    }
}

#[test]
fn the_same_cells_in_any_order_give_the_same_seamless_tiles() {
    for (index, layout) in LAYOUTS.iter().enumerate() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut cells: Vec<CellPos> =
            CellRect::new(26, 1, 12, 10).cells().filter(|_| random.u8(..3) > 0).collect();
        let [first, second] = [false, true].map(|with_mistakes| {
            // Both editors get the same random id for their terrain set.
            fastrand::seed(1);
            let mut editor = painting(layout);
            random.shuffle(&mut cells);
            if with_mistakes {
                editor.stroke((20, 3), (39, 7)).session.brushes.erases_terrain = true;
                editor.stroke((20, 3), (39, 7)).session.brushes.erases_terrain = false;
            }
            cells.iter().for_each(|at| _ = editor.click(at.x, at.y));
            editor
        });
        assert!(first.count(GROUND) > 50 && first.saved_bytes() == second.saved_bytes(), "{}", layout.name);
        if index >= 4 {
            assert_seamless(&first, layout.name);
        }
    }
}

#[test]
fn a_fast_drag_is_tiled_along_all_of_it() {
    let mut editor = painting(&LAYOUTS[6]);
    assert_eq!(editor.stroke((2, 5), (37, 5)).count(GROUND), 36);
    assert_seamless(&editor, "a road");
}

#[test]
fn variants_follow_their_weights_and_the_seed() {
    let mut editor = painting(&LAYOUTS[4]);
    let terrain = editor.session.brushes.terrain.unwrap();
    [0, 2, 6, 8].into_iter().for_each(|place| {
        editor
            .session
            .edit("Mark terrain", |transaction| {
                operations::terrains::mark(transaction, terrain, CellPos::new(7, 7), place)
            })
            .unwrap()
    });
    editor
        .session
        .edit("Set", |transaction| {
            operations::tilesets::update(transaction, 1, |tileset| {
                tileset.tiles.update(7, 7, |tile| tile.weight = 0.25)
            })
        })
        .unwrap();
    editor.session.brushes.form = Form::Flood;
    let rare = |editor: &mut TestEditor| {
        editor
            .click(3, 3)
            .session
            .map()
            .cells(GROUND)
            .cells()
            .filter(|(_, cell)| *cell == tile(7, 7))
            .map(|(at, _)| at)
            .collect::<Vec<_>>()
    };
    let first = rare(&mut editor);
    editor
        .session
        .edit("Set", |transaction| {
            operations::tilesets::update(transaction, 1, |tileset| tileset.terrain_sets[0].seed = 9)
        })
        .unwrap();
    assert!(first.len().abs_diff(480 / 5) < 30 && first != rare(&mut editor));
}

#[test]
fn two_terrains_of_a_set_meet_through_their_transition() {
    let mut editor = TestEditor::with_blank_map(40, 12);
    commands::tilesets::set_up_terrain(
        &mut editor.session,
        1,
        CellRect::new(7, 7, 1, 1),
        (TerrainKind::Corner, &[325]),
        None,
    )
    .unwrap();
    editor.session.brushes.form = Form::Flood;
    let grass = editor.tool(tools::tile_brushes::TERRAIN).click(0, 0).session.brushes.terrain;
    commands::tilesets::set_up_terrain(
        &mut editor.session,
        1,
        area_of(&LAYOUTS[4]),
        (TerrainKind::Corner, LAYOUTS[4].tiles),
        grass,
    )
    .unwrap();
    (editor.session.brushes.form, editor.pointer.command, editor.pointer.alt) = (Form::Freehand, true, true);
    editor.click(5, 5);
    assert_eq!(
        [(5, 5), (34, 6), (6, 5), (7, 5)].map(|(x, y)| {
            let all = marks(&editor, CellPos::new(x, y));
            [all[0], all[2]]
        }),
        [[2, 2], [2, 2], [2, 1], [1, 1]]
    );
    assert_seamless(&editor, "two");
}

#[test]
fn any_layout_is_read_from_its_art() {
    let (layout, mut fixture) = (&LAYOUTS[7], Fixture::new(4, 4));
    for outside in [[0; 4], [40, 160, 60, 255]] {
        for (at, bits) in area_of(layout).cells().zip(layout.tiles) {
            fixture.repaint(at.x as u32, at.y as u32, |x, y| {
                if bits >> (y * 3 / 16 * 3 + x * 3 / 16) & 1 == 1 {
                    [180 + (x * y % 20) as u8, 140, 90, 255]
                } else {
                    outside
                }
            });
        }
        assert_eq!(
            terrain_layouts::infer_masks(&fixture.project, 1, area_of(layout), layout.kind),
            layout.tiles
        );
    }
}

#[test]
fn one_stroke_of_the_cliff_brush_gives_height_art_stance_and_collision() {
    let mut editor = TestEditor::with_blank_map(10, 10);
    commands::tilesets::mark_cliff(&mut editor.session, 1, CellRect::new(0, 0, 3, 4)).unwrap();
    let before = editor.saved_bytes();
    editor.session.brushes.form = Form::Rectangle;
    editor.tool(tools::tile_brushes::CLIFF).stroke((2, 2), (6, 6));
    assert_eq!(
        (editor.elevations(6), editor.steps()),
        (vec![0, 0, 16, 16, 16, 16, 16, 0, 0, 0], vec!["Paint cliff"])
    );
    assert_eq!(
        [(2, 2), (4, 3), (6, 5)].map(|(x, y)| editor.cell(GROUND, x, y)),
        [tile(0, 0), tile(1, 1), tile(2, 2)]
    );
    let (face, blocked) = (editor.cell(GROUND, 4, 6), |editor: &TestEditor, y| {
        editor.session.map().ground.get(CellPos::new(4, y)).collision
    });
    assert_eq!(
        (face.tile(), face.stance(), blocked(&editor, 6), blocked(&editor, 5)),
        (tile(1, 3).tile(), Some(Stance::Wall), Some(true), None)
    );
    editor.stroke((2, 7), (6, 7));
    assert_eq!((blocked(&editor, 6), blocked(&editor, 7)), (None, Some(true)));
    editor.pointer.command = true;
    assert!(editor.stroke((0, 0), (9, 9)).saved_bytes() == before);
}
