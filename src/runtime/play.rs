//! The walk-through that `lamplight play` shows.

use super::error::Error;
use super::level::Level;
use super::window::{Tick, run};
use crate::world::walk;

/// Walks a level in a window, until the window is closed or Esc is pressed.
pub fn play(level: Level) -> Result<(), Error> {
    let mut begun = false;
    run(level, move |tick: &mut Tick| {
        tick.level.advance(tick.seconds.into());
        let feet = tick.level.walk(tick.input, tick.camera, tick.seconds);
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
        begun = true;
    })
}
