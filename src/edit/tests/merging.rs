//! Two designers' versions of a map, merged.

use crate::edit::operations::exchange::conflicts;
use crate::edit::operations::layers;
use crate::edit::operations::maps::{self, Resize};
use crate::edit::test_editor::TestEditor;
use crate::edit::{commands, tools};
use crate::fixture::*;
use crate::format::merge::conflict::Side;
use crate::format::native::NativeFile;
use crate::model::change::Document;
use crate::model::map::Map;
use crate::model::map::layer::LayerKind;
use crate::model::space::CellRect;

type Work = fn(&mut TestEditor);

/// An editor on the merge of two pieces of work, the number of conflicts, and each side's own map.
fn merged(work: [Work; 2]) -> (TestEditor, usize, [Map; 2]) {
    let mut fixture = Fixture::new(16, 16);
    let mut first = TestEditor::new(fixture.fill(GROUND, CellRect::new(0, 8, 16, 1), tile(3, 3)));
    *fixture.map_mut() = first.tool(tools::light::LIGHT).click(4, 4).session.map().clone();
    let sides = work.map(|work| {
        let mut editor = TestEditor::new(&fixture);
        work(&mut editor);
        editor.session.map().clone()
    });
    let [base, ours, theirs] =
        [fixture.map(), &sides[0], &sides[1]].map(|map| NativeFile::Map(map.clone().into()));
    let Ok((NativeFile::Map(map), conflicts)) = crate::format::merge::merge(Some(base), ours, theirs) else {
        panic!()
    };
    *fixture.map_mut() = *map;
    (TestEditor::new(&fixture), conflicts.len(), sides)
}

fn resize(editor: &mut TestEditor, size: [u32; 2], shift: [i32; 2]) {
    editor.session.edit("Resize", |transaction| maps::resize(transaction, Resize { size, shift })).unwrap();
}

#[test]
fn a_conflict_keeps_both_sides_through_a_save_and_either_can_be_chosen() {
    let cases: [[Work; 2]; 4] = [
        [
            |editor| _ = editor.stroke((1, 8), (3, 8)),
            |editor| _ = editor.tool(tools::tile_brushes::ERASER).stroke((1, 8), (3, 8)),
        ],
        [
            |editor| _ = editor.tool(tools::light::LIGHT).stroke((4, 4), (9, 4)),
            |editor| _ = editor.tool(tools::light::LIGHT).stroke((4, 4), (4, 9)),
        ],
        [|editor| commands::layers::delete(&mut editor.session).unwrap(), |editor| _ = editor.click(2, 2)],
        [
            |editor| {
                editor.session.edit("Up", |transaction| layers::reorder(transaction, &[THINGS], 1)).unwrap()
            },
            |editor| {
                editor
                    .session
                    .edit("Down", |transaction| layers::reorder(transaction, &[THINGS], -1))
                    .unwrap()
            },
        ],
    ];
    for (case, work) in cases.into_iter().enumerate() {
        let (mut editor, count, sides) = merged(work);
        let (mut editor, _folder) = editor.reopened();
        let problems = crate::edit::checks::check(editor.session.workspace.loaded(), [MAP]);
        assert_eq!(
            (count, problems.iter().filter(|problem| problem.diagnostic.message.contains("merge")).count()),
            (1, 1),
            "{case}"
        );
        for (side, mut expected) in [Side::Ours, Side::Theirs].into_iter().zip(sides) {
            editor
                .session
                .edit("Choose", |transaction| {
                    conflicts::resolve(transaction, &Document::Map(MAP.into()), Some(0), side)
                })
                .unwrap();
            expected.settings.shift[2] = editor.session.map().settings.shift[2];
            assert!(*editor.session.map() == expected, "{case} {side:?}");
            editor.undo();
        }
    }
}

#[test]
fn both_sides_add_a_layer_and_a_light() {
    let add: Work = |editor| {
        commands::layers::add(&mut editor.session, LayerKind::Tiles).unwrap();
        editor.click(1, 1).tool(tools::light::LIGHT).click(12, 12);
    };
    let (editor, count, _) = merged([add, add]);
    let map = editor.session.map();
    assert_eq!((count, map.settings.layers.len(), map.tiles.len(), map.items.lights.len()), (0, 7, 3, 3));
}

#[test]
fn painting_follows_the_other_sides_resize() {
    let (editor, count, _) = merged([
        |editor| resize(editor, [19, 16], [3, 0]),
        |editor| resize(editor.click(1, 1), [16, 20], [0, 0]),
    ]);
    assert_eq!((count, editor.cell(GROUND, 4, 1), editor.count(GROUND)), (0, tile(0, 0), 17));
    assert_eq!(editor.session.map().settings.cells(), CellRect::new(0, 0, 19, 20));
}
