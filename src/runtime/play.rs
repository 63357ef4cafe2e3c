//! The walk-through that `lamplight play` shows.

use super::error::Error;
use super::level::Level;
use super::window::{Tick, run};
use crate::world::simulation::walk;

const SECONDS_BETWEEN_LOOKS: f32 = 0.4;

/// Walks a level in a window, until the window is closed or Esc is pressed. It reloads the level when its files
/// change, and says on standard error if it cannot.
pub fn play(level: Level) -> Result<(), Error> {
    // The camera jumps to the player at first, and after each door.
    let mut last: Option<(String, glam::DVec2)> = None;
    let mut since_look = 0.0;
    run(level, move |tick: &mut Tick| {
        since_look += tick.seconds;
        if since_look > SECONDS_BETWEEN_LOOKS {
            since_look = 0.0;
            if let Err(error) = tick.level.reload_if_changed() {
                eprintln!("warning: {error}. The map is shown as it last was");
            }
        }
        tick.level.advance(tick.seconds.into());
        let feet = tick.level.walk(tick.input, tick.camera, tick.seconds);
        let begun = last
            .replace((tick.level.file().into(), feet.into()))
            .is_some_and(|(file, before)| file == tick.level.file() && before.distance(feet.into()) < 64.0);
        let mut camera = tick.camera.inner();
        camera.scale = walk::usual_scale(tick.level.map(), tick.size.into());
        walk::follow(
            &mut camera,
            tick.level.map(),
            tick.size.into(),
            feet.into(),
            if begun { tick.seconds } else { f32::INFINITY },
        );
        *tick.camera = super::camera::Camera::of(camera);
    })
}
