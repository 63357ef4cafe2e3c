//! A minimal game: walk a map while the evening passes and the rain sets in.
//!
//! `cargo run --example game --no-default-features -- [MAP]`

use lamplight::{Error, Level};

fn main() -> Result<(), Error> {
    let mut level = std::env::args_os().nth(1).map_or_else(Level::sample, Level::open)?;
    level.set_hour(19.0);
    lamplight::run(level, |tick| {
        tick.level.advance(tick.seconds.into());
        if tick.level.hour() > 21.0 && tick.level.weather() == "Clear" {
            // A map whose atmosphere has no such weather just stays dry.
            tick.level.fade_to_weather("light-rain").ok();
        }
        tick.camera.center = tick.level.walk(tick.input, tick.camera, tick.seconds);
        tick.camera.scale = 3.0;
    })
}
