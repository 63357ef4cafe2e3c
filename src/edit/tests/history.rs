use fastrand::Rng;

use crate::edit::layers::{self, Switch};
use crate::edit::paint::{ElevationMode, Form, Paint};
use crate::edit::stamp::Stamp;
use crate::edit::test_editor::TestEditor;
use crate::edit::toolbox::ToolKind;
use crate::edit::{atmosphere, bodies, lights};
use crate::fixture::*;
use crate::model::atmosphere::{Atmosphere, Look, Named};
use crate::model::cell::{ElevationRole, Stance};
use crate::model::item::Id;
use crate::model::object::Object;
use crate::model::space::{CellRect, WorldPoint};
use crate::world::camera::{Camera, Orbit};
use crate::world::compose::compose;
use crate::world::scene::{Draw, Scene};
use crate::world::stage::Stage;

#[test]
fn undo_during_a_drag_cancels_the_stroke() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    let before = editor.click(7, 7).saved_bytes();
    editor.press_at(1, 1).drag_to(5, 1).undo().drag_to(5, 5).release();
    assert!(editor.saved_bytes() == before);
    assert_eq!(editor.steps().len(), 1);
}

#[test]
fn a_gesture_that_changes_nothing_keeps_redo() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    editor
        .tool(ToolKind::Light)
        .click(1, 1)
        .click(6, 1)
        .undo()
        .press_at(1, 1)
        .drag_to(3, 3)
        .drag_to(1, 1)
        .release()
        .redo();
    assert_eq!((editor.desk.map().lights.len(), editor.steps().len()), (2, 2));
}

#[test]
fn undo_acts_on_the_document_last_edited() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    editor.click(0, 0);
    bodies::mark(&mut editor.desk, 1, CellRect::new(2, 2, 1, 2));
    editor.click(1, 0);
    let state = |editor: &TestEditor| {
        (
            editor.count(GROUND),
            editor.desk.project().tilesets[&1].bodies.len(),
            editor.desk.workspace.unsaved().count(),
        )
    };
    assert_eq!([(); 3].map(|()| state(editor.undo())), [(1, 1, 2), (1, 0, 1), (0, 0, 0)]);
    assert_eq!([(); 3].map(|()| state(editor.redo())), [(1, 0, 1), (1, 1, 2), (2, 1, 2)]);
}

#[test]
fn saving_writes_only_what_changed_and_a_failure_stays_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = TestEditor::with_blank_map(8, 8);
    editor.desk.workspace.save_as(folder.path()).unwrap();
    let tileset = folder.path().join("tilesets/test.tileset.json");
    std::fs::write(&tileset, "someone else's").unwrap();
    editor.click(0, 0).desk.workspace.save().unwrap();
    assert_eq!(
        (std::fs::read_to_string(&tileset).unwrap().as_str(), editor.desk.workspace.unsaved().count()),
        ("someone else's", 0)
    );

    std::fs::remove_dir_all(folder.path().join("maps")).unwrap();
    std::fs::write(folder.path().join("maps"), "in the way").unwrap();
    assert!(editor.click(1, 0).desk.workspace.save().is_err());
    assert_eq!(editor.desk.workspace.unsaved().count(), 1);
}

/// A map of four chunks with something on it.
fn busy_editor() -> (Fixture, TestEditor) {
    let mut fixture = Fixture::new(40, 40);
    fixture.fill(GROUND, CellRect::new(24, 24, 14, 14), tile(0, 0)).fill(
        THINGS,
        CellRect::new(30, 28, 4, 7),
        tile(2, 2),
    );
    fixture.map_mut().objects.insert(Id(1), Object { id: Id(1), layer: PEOPLE, ..Object::default() });
    let editor = TestEditor::new(&fixture);
    (fixture, editor)
}

/// One thing that a designer might do, near the corner where the chunks meet.
fn do_something(editor: &mut TestEditor, random: &mut Rng) {
    let paints = [
        Paint::Tiles,
        Paint::Erase,
        Paint::Stance,
        Paint::Sorting,
        Paint::Elevation,
        Paint::Collision,
        Paint::Navigation,
        Paint::Corners,
    ];
    let tools: Vec<ToolKind> = paints
        .map(ToolKind::Area)
        .into_iter()
        .chain([
            ToolKind::Stamp,
            ToolKind::Stamp,
            ToolKind::Ramp,
            ToolKind::Structure,
            ToolKind::Light,
            ToolKind::Zone,
        ])
        .collect();
    let tiles = CellRect::new(random.i32(0..3), random.i32(0..3), random.u32(1..4), random.u32(1..4));
    let desk = &mut editor.desk;
    match random.u8(..30) {
        0 => layers::add(desk),
        1 => layers::delete(desk),
        2 => layers::reorder(desk, if random.bool() { 1 } else { -1 }),
        3 => layers::toggle_others(desk, if random.bool() { Switch::Locked } else { Switch::Visible }),
        4 | 5 => layers::select_next(desk, if random.bool() { 1 } else { -1 }),
        6 => bodies::mark(desk, 1, tiles),
        7 => desk.delete_selection(),
        8 => drop(desk.change_settings("Set hour", |settings| settings.start.hour = random.f32() * 24.0)),
        9 => atmosphere::add_sky_key(desk, random.f32() * 24.0),
        12 => desk.duplicate_selection(),
        13 => _ = atmosphere::duplicate(desk, random.choice(Named::ALL).unwrap(), 0),
        14 => atmosphere::rename(
            desk,
            random.choice(Named::ALL).unwrap(),
            random.usize(..2),
            &random.u32(..).to_string(),
        ),
        15 => lights::use_preset(desk, &Atmosphere::standard().light_presets[1]),
        10 => _ = editor.undo(),
        11 => _ = editor.redo(),
        _ => {
            let brushes = &mut desk.brushes;
            brushes.stamp = Stamp::of_tiles(1, tiles);
            brushes.form =
                random.choice([Form::Freehand, Form::Rectangle, Form::Rectangle, Form::Flood]).unwrap();
            brushes.elevation_mode =
                random.choice([ElevationMode::Set, ElevationMode::Raise, ElevationMode::Lower]).unwrap();
            (brushes.stance, brushes.role) =
                (random.choice(Stance::ALL), random.choice(ElevationRole::ALL).unwrap());
            (brushes.height, brushes.deck) = (random.i32(0..20), random.bool());
            (editor.pointer.shift, editor.pointer.command, editor.pointer.secondary) =
                (random.u8(..5) == 0, random.u8(..8) == 0, random.u8(..8) == 0);
            editor
                .tool(random.choice(tools).unwrap())
                .press_at(random.i32(26..38), random.i32(26..38))
                .drag_to(random.i32(22..44), random.i32(22..44));
            if random.u8(..10) == 0 {
                editor.undo();
            }
            editor.release();
        }
    }
    editor.desk.workspace.finish();
}

#[test]
fn any_edits_all_undone_restore_the_saved_bytes() {
    for seed in 0..40 {
        let (mut random, (_, mut editor)) = (Rng::with_seed(seed), busy_editor());
        let before = editor.saved_bytes();
        (0..50).for_each(|_| do_something(&mut editor, &mut random));
        let after = editor.saved_bytes();
        assert!(after != before, "seed {seed} changed nothing");
        let steps = std::iter::from_fn(|| editor.toolbox.step(&mut editor.desk, true)).count();
        assert!(editor.saved_bytes() == before, "seed {seed}");
        assert_eq!(editor.desk.workspace.unsaved().count(), 0, "seed {seed}");
        (0..steps).for_each(|_| _ = editor.redo());
        assert!(editor.saved_bytes() == after, "seed {seed}");
    }
}

/// A scene's quads in order, without the numbers that a gallery happened to give their pictures.
fn quads(scene: &Scene) -> Vec<crate::world::quad::Quad> {
    let runs = scene.draws.iter().map(|draw| match draw {
        Draw::Batch(batch, run) => (&batch.quads, run),
        Draw::Sprites(run) => (&scene.sprites, run),
    });
    runs.flat_map(|(quads, run)| &quads[run.start as usize..run.end as usize])
        .map(|quad| crate::world::quad::Quad { picture: 0, ..*quad })
        .collect()
}

#[test]
fn a_stage_that_follows_the_change_sets_agrees_with_a_new_one() {
    for seed in 0..8 {
        let (mut random, (mut view, mut editor), mut stage) =
            (Rng::with_seed(seed), busy_editor(), Stage::default());
        view.options.look = Some(Look::Lit);
        let feet = WorldPoint::new(504.0, 512.0);
        view.figures = vec![crate::world::actor::Figure::standing(view.map(), feet)];
        for step in 0..30 {
            do_something(&mut editor, &mut random);
            stage.apply(MAP, &editor.desk.workspace.take_changes());
            for orbit in [None, Some(Orbit::FREE)] {
                let shot = view.shot(Camera { orbit, ..Camera::at(feet, 1.0) }, [320, 320]);
                let [kept, fresh] = [&mut stage, &mut Stage::default()].map(|stage| {
                    let mut scene = compose(stage, editor.desk.project(), editor.desk.map(), &shot);
                    scene.lights.casters.iter_mut().for_each(|caster| caster.picture = 0);
                    (quads(&scene), scene.lights.casters)
                });
                assert!(kept == fresh, "seed {seed}, step {step}, {orbit:?}");
            }
        }
    }
}
