//! A small, complete game on Lamplight's public API: steal the apples from the walled orchard before dawn.
//!
//! `cargo run --release --example sneak --no-default-features --features gamepad` plays it. Add `-- --record FILE` to keep
//! what you press, or `-- --replay FILE` to watch that again.

mod game;
mod hud;
mod recording;
#[cfg(test)]
mod tests;

use lamplight::Level;

use crate::game::{Game, STEP};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let file_after = |flag: &str| arguments.iter().skip_while(|own| *own != flag).nth(1);
    let replayed = file_after("--replay").map(std::fs::read_to_string).transpose()?;
    let mut replay = recording::parse(&replayed.unwrap_or_default()).into_iter();

    let mut level = Level::sample()?;
    let mut game = Game::new(&mut level)?;
    let (mut pressed, mut owed, mut failure) = (Vec::new(), STEP, None);
    lamplight::run(level, |tick| {
        // The camera jumps to the player at first, and eases after that.
        let easing = if pressed.is_empty() { f32::INFINITY } else { tick.seconds };
        // The game moves in steps of one length, so that the same input always gives the same game.
        owed += tick.seconds;
        while owed >= STEP && failure.is_none() {
            let input = replay.next().unwrap_or(tick.input);
            pressed.push(input);
            failure = game.step(tick.level, input).err();
            owed -= STEP;
        }
        let feet = tick.level.player().position.map(f64::from);
        tick.level.follow(tick.camera, feet, easing, tick.size);
        game.show(tick.level);
        hud::draw(&game, tick.level, tick.camera, tick.size);
        tick.quit = failure.is_some();
    })?;
    if let Some(file) = file_after("--record") {
        std::fs::write(file, recording::write(&pressed))?;
    }
    failure.map_or(Ok(()), |error| Err(error.into()))
}
