//! A designer who uses the whole editor at random.

use egui::{Event, Key};
use fastrand::Rng;

use super::designer::Designer;
use crate::edit::history::workspace::Direction;
use crate::editor::commands::command::Command::{self, *};
use crate::editor::commands::request::Request;
use crate::editor::commands::table::TABLE;
use crate::editor::dialogs::Dialog;
use crate::fixture::*;
use crate::format::native;
use crate::model::change::Document;
use crate::model::space::CellRect;

const FILE_COMMANDS: [Command; 8] =
    [NewMap, DuplicateMap, RenameMap, DeleteMap, ResizeMap, NextMap, Save, SavePrefab];

fn saved_bytes(designer: &Designer) -> Vec<u8> {
    let loaded = designer.state().session.workspace.loaded();
    let mut bytes = Vec::new();
    for document in loaded.documents().into_iter().chain([Document::Project]) {
        native::write_document(&loaded.project, &document, &mut bytes).unwrap();
    }
    bytes
}

fn act(designer: &mut Designer, random: &mut Rng) {
    let command = match random.u8(..10) {
        0..2 => {
            designer.drag_cells((random.i32(0..8), random.i32(0..8)), (random.i32(0..8), random.i32(0..8)));
            return;
        }
        2..4 => random.choice(FILE_COMMANDS).unwrap(),
        _ => random.choice(TABLE.iter()).unwrap().command,
    };
    // These end the history that is being tested, or the test's own window.
    if matches!(
        command,
        NewProject | OpenSample | Reload | Quit | RestartGraphics | OwnDialogs | Orbit | Walk | Play
    ) {
        return;
    }
    designer.window.state_mut().state.commands.request(Request::Command(command));
    designer.window.run_steps(2);
    if matches!(
        designer.state().dialog,
        Some(Dialog::Prompt(_) | Dialog::NewMap(_) | Dialog::Remove(_) | Dialog::Resize(_))
    ) {
        designer.window.step();
        designer.window.event(Event::Text(random.u8(..).to_string()));
        designer.press(Key::Enter);
    }
    if designer.state().dialog.is_some() || designer.state().files.saving.is_some() {
        designer.press(Key::Escape);
    }
}

#[test]
fn random_commands_never_panic_and_are_all_undone_and_redone() {
    for seed in 0..std::env::var("LAMPLIGHT_RUNS").map_or(1, |runs| runs.parse().unwrap()) {
        let mut random = Rng::with_seed(seed);
        let mut fixture = Fixture::new(8, 8);
        fixture.atmosphere().look = crate::model::atmosphere::Look::Art;
        let mut designer = Designer::with(fixture.fill(GROUND, CellRect::new(0, 0, 8, 4), tile(1, 1)));
        let before = saved_bytes(&designer);
        (0..120).for_each(|_| act(&mut designer, &mut random));
        let after = saved_bytes(&designer);

        // Each map has a history of its own, so the latest step is looked for in every map's tab.
        let state = &mut designer.window.state_mut().state;
        let mut tabs = Vec::new();
        loop {
            let names: Vec<String> = state.session.project().maps.keys().cloned().collect();
            let latest = names.into_iter().filter_map(|name| {
                state.session.open_map(&name).unwrap();
                Some((state.session.workspace.next_step(Direction::Undo)?.gesture, name))
            });
            let Some((gesture, name)) = latest.max() else { break };
            state.session.open_map(&name).unwrap();
            state.toolbox.step(&mut state.session, Direction::Undo).unwrap();
            tabs.push((gesture, state.session.map_name().to_owned()));
        }
        assert!(tabs.len() > 10 && saved_bytes(&designer) == before, "seed {seed}: {} steps", tabs.len());
        let state = &mut designer.window.state_mut().state;
        for (gesture, name) in tabs.into_iter().rev() {
            state.session.open_map(&name).unwrap();
            let next = state.session.workspace.next_step(Direction::Redo).map(|step| step.gesture);
            assert_eq!(next, Some(gesture), "seed {seed}");
            state.toolbox.step(&mut state.session, Direction::Redo);
        }
        assert!(saved_bytes(designer.settle()) == after, "seed {seed}");
    }
}
