use fastrand::Rng;

use super::random_edits::{EDITS, busy_editor, do_something};
use crate::edit::history::workspace::Direction;
use crate::edit::test_editor::TestEditor;
use crate::edit::{commands, tools};
use crate::fixture::*;
use crate::model::atmosphere::Look;
use crate::model::space::{CellRect, WorldPoint};
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::tests::cache::scene_contents;
use crate::world::view::camera::{Camera, Orbit};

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
        .tool(tools::light::LIGHT)
        .click(1, 1)
        .click(6, 1)
        .undo()
        .press_at(1, 1)
        .drag_to(3, 3)
        .drag_to(1, 1)
        .release()
        .redo();
    assert_eq!((editor.session.map().items.lights.len(), editor.steps().len()), (2, 2));
}

#[test]
fn undo_acts_on_the_document_last_edited() {
    let mut editor = TestEditor::with_blank_map(8, 8);
    editor.click(0, 0);
    commands::tilesets::mark_body(&mut editor.session, 1, CellRect::new(2, 2, 1, 2)).unwrap();
    editor.click(1, 0);
    let state = |editor: &TestEditor| {
        (
            editor.count(GROUND),
            editor.session.project().tilesets[&1].bodies.len(),
            editor.session.workspace.unsaved().count(),
        )
    };
    assert_eq!([(); 3].map(|()| state(editor.undo())), [(1, 1, 2), (1, 0, 1), (0, 0, 0)]);
    assert_eq!([(); 3].map(|()| state(editor.redo())), [(1, 0, 1), (1, 1, 2), (2, 1, 2)]);
}

#[test]
fn saving_writes_only_what_changed_and_a_failure_stays_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = TestEditor::with_blank_map(8, 8);
    editor.session.workspace.save_as(folder.path()).unwrap();
    let tileset = folder.path().join("tilesets/test.tileset.json");
    std::fs::write(&tileset, "someone else's").unwrap();
    editor.click(0, 0).session.workspace.save().unwrap();
    assert_eq!(
        (std::fs::read_to_string(&tileset).unwrap().as_str(), editor.session.workspace.unsaved().count()),
        ("someone else's", 0)
    );

    std::fs::remove_dir_all(folder.path().join("maps")).unwrap();
    std::fs::write(folder.path().join("maps"), "in the way").unwrap();
    assert!(editor.click(1, 0).session.workspace.save().is_err());
    assert_eq!(editor.session.workspace.unsaved().count(), 1);
}

#[test]
fn any_edits_all_undone_restore_the_saved_bytes() {
    let mut labels = std::collections::BTreeSet::new();
    for seed in 0..60 {
        let (mut random, (_, mut editor)) = (Rng::with_seed(seed), busy_editor());
        fastrand::seed(seed);
        let before = editor.saved_bytes();
        for _ in 0..70 {
            let (old, revision) = (editor.session.project().clone(), editor.session.workspace.revision());
            do_something(&mut editor, &mut random);
            // One action is one step, whatever its kind.
            let is_new = editor
                .session
                .workspace
                .next_step(Direction::Undo)
                .is_some_and(|step| step.gesture > revision);
            if let Some(label) =
                is_new.then(|| editor.toolbox.step(&mut editor.session, Direction::Undo)).flatten()
            {
                let now = editor.session.project();
                assert!(
                    (&now.maps, &now.tilesets, &now.atmospheres, &now.settings)
                        == (&old.maps, &old.tilesets, &old.atmospheres, &old.settings),
                    "seed {seed}: {label}"
                );
                labels.insert(if label.starts_with("Place ") { "Place".into() } else { label });
                editor.redo();
            }
        }
        let after = editor.saved_bytes();
        let steps = std::iter::from_fn(|| editor.toolbox.step(&mut editor.session, Direction::Undo)).count();
        assert!(editor.saved_bytes() == before, "seed {seed}");
        assert_eq!(editor.session.workspace.unsaved().count(), 0, "seed {seed}");
        (0..steps).for_each(|_| _ = editor.redo());
        assert!(editor.saved_bytes() == after, "seed {seed}");
    }
    let missed: Vec<_> = EDITS.split(", ").filter(|label| !labels.contains(*label)).collect();
    assert!(missed.is_empty(), "never done: {missed:?}");
}

#[test]
fn a_cache_that_follows_the_change_sets_agrees_with_a_new_one() {
    for seed in 0..8 {
        let (mut random, (mut view, mut editor), mut cache) =
            (Rng::with_seed(seed), busy_editor(), MapCache::default());
        view.options.look = Some(Look::Lit);
        let feet = WorldPoint::new(504.0, 512.0);
        view.actors = vec![crate::world::simulation::actor::ActorInstance::standing(view.map(), feet)];
        let mut name = MAP.to_owned();
        for step in 0..30 {
            do_something(&mut editor, &mut random);
            if editor.session.map_name() != name {
                (cache, name) = (MapCache::default(), editor.session.map_name().into());
            }
            cache.apply(&name, &editor.session.workspace.take_changes());
            // The same view twice, so that what is kept is used, and every so often another.
            for orbit in [None, None].into_iter().chain((step % 2 == 0).then_some(Some(Orbit::FREE))) {
                view.actors[0].feet.x += 3.0;
                let params = view.params(Camera { orbit, ..Camera::at(feet, 1.0) }, [320, 320]);
                let [kept, fresh] = [&mut cache, &mut MapCache::default()].map(|cache| {
                    let scene = compose(cache, editor.session.project(), editor.session.map(), &params);
                    scene_contents(&scene, &cache.registry)
                });
                assert!(kept == fresh, "seed {seed}, step {step}, {orbit:?}");
            }
        }
    }
}
