//! The game is won and lost by replaying input.

#![allow(clippy::unwrap_used, reason = "a failure here is a failed test")]

use lamplight::{Camera, Input, Level, Quality, Renderer};

use crate::game::{Game, Outcome};
use crate::recording;

const WINNING: &str = include_str!("winning.txt");

fn outcome_of(inputs: &[Input]) -> Option<Outcome> {
    let (mut level, mut renderer) = (Level::sample().unwrap(), Renderer::headless().unwrap());
    level.set_quality(Quality::Draft);
    let mut game = Game::new(&mut level).unwrap();
    // The light is measured by drawing, and a few small frames a second are enough for that.
    for frame in inputs.chunks(15) {
        game.show(&mut level);
        let camera = Camera::new(level.player().position.map(f64::from), 1.0);
        renderer.capture(&mut level, &camera, [16, 16]).unwrap();
        for input in frame {
            game.step(&mut level, *input).unwrap();
            if game.outcome.is_some() {
                return game.outcome;
            }
        }
    }
    None
}

#[test]
fn the_recording_wins_and_the_same_walk_in_the_light_is_caught() {
    let mut inputs = recording::parse(WINNING);
    assert_eq!(recording::write(&inputs), WINNING.replace('\r', ""));
    assert_eq!(outcome_of(&inputs), Some(Outcome::Won));
    inputs.iter_mut().for_each(|input| (input.secondary, input.using) = (false, false));
    assert_eq!(outcome_of(&inputs), Some(Outcome::Caught));
}
