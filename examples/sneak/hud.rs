//! What is drawn over the picture: the task, the light meter, the guards' suspicion, and the ending.

use lamplight::{Camera, Level, Text, View};

use crate::game::{Game, Outcome, VISIBLE};

const BACKING: [f32; 4] = [0.03, 0.03, 0.08, 0.7];
const GOLD: [f32; 4] = [1.0, 0.82, 0.4, 1.0];

pub fn draw(game: &Game, level: &mut Level, camera: &Camera, size: [u32; 2]) {
    let scale = (size[1] / 300).max(1) as f32;
    let [width, height] = size.map(|side| side as f32 / scale);
    let above = |id| {
        level.actor(id).and_then(|guard| camera.project(size, [guard.position[0], 36.0, guard.position[1]]))
    };
    let alerted = game.guards.iter().filter(|guard| guard.suspicion > 0.0);
    let meters = Vec::from_iter(alerted.filter_map(|guard| Some((above(guard.id)?, guard.suspicion))));
    let clock = format!("{:02}:{:02}", level.hour() as u32, (level.hour().fract() * 60.0) as u32);
    let task = match (game.has_key, game.is_gate_open) {
        (false, _) => "Cross the bridge. The key to the orchard is in the tall grass by the road.",
        (true, false) => "Unlock the orchard's gate.",
        (true, true) => "Take the apples.",
    };

    let overlay = level.overlay();
    overlay.set_view(View::new([0.0; 2], scale));
    for (pixel, suspicion) in meters {
        let [x, y] = pixel.map(|px| px / scale);
        overlay.add_rectangle([x - 11.0, y - 1.0, 22.0, 5.0], BACKING, 0);
        overlay.add_rectangle([x - 10.0, y, 20.0 * suspicion, 3.0], [1.0, 0.25, 0.2, 1.0], 0);
    }
    let is_lit = game.light > VISIBLE;
    overlay.add_rectangle([0.0, 0.0, width, 16.0], BACKING, 0);
    overlay.add_text(&Text::new(&clock, [6.0, 3.0]));
    overlay.add_text(&Text::new(if is_lit { "Lit" } else { "Hidden" }, [width - 88.0, 3.0]));
    overlay.add_rectangle([width - 52.0, 5.0, 46.0, 6.0], [1.0, 1.0, 1.0, 0.15], 0);
    overlay.add_rectangle(
        [width - 52.0, 5.0, 46.0 * game.light.min(1.0), 6.0],
        if is_lit { GOLD } else { [0.4, 0.5, 0.9, 1.0] },
        0,
    );
    overlay.add_rectangle([0.0, height - 16.0, width, 16.0], BACKING, 0);
    let mut centred = |words: &str, y: f32, size: f32, color: [f32; 4]| {
        let mut text = Text::new(words, [(width / 2.0).round(), y.round()]);
        (text.pivot, text.size, text.color, text.layer) = ([0.5, 0.0], size, color, 2);
        overlay.add_text(&text);
    };
    centred(task, 3.0, 10.0, GOLD);
    centred(
        "Arrows: walk    Shift: run    E: put out a lamp, unlock    Space: cut    Q: lantern",
        height - 13.0,
        10.0,
        [1.0; 4],
    );
    if let Some(outcome) = game.outcome {
        let words = match outcome {
            Outcome::Won => "The apples are yours!",
            Outcome::Caught => "Caught!",
            Outcome::TooLate => "Dawn has come.",
        };
        centred(words, height / 2.0 - 26.0, 30.0, GOLD);
        centred("Press E to play again.", height / 2.0 + 10.0, 10.0, [1.0; 4]);
        overlay.add_rectangle([0.0, 0.0, width, height], BACKING, 1);
    }
}
