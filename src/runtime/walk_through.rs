//! One step of walking a level with a camera that follows the player, for `play` and for the web player.

use glam::DVec2;

use super::camera::Camera;
use super::input::Input;
use super::level::Level;

/// The camera jumps to the player, instead of easing, if they move this many pixels in one frame.
const JUMP_DISTANCE: f64 = 64.0;

/// Remembers the map that the player was in at the last step, and where.
#[derive(Default)]
pub struct WalkThrough(Option<(String, DVec2)>);

impl WalkThrough {
    /// Moves the characters for `seconds`. Returns the player's feet, and the seconds to give to [`Level::follow`].
    pub fn step(
        &mut self,
        level: &mut Level,
        camera: &mut Camera,
        input: Input,
        seconds: f32,
    ) -> ([f64; 2], f32) {
        let origin = DVec2::from(level.origin());
        let feet = DVec2::from(level.walk(input, camera, seconds));
        // The camera jumps in the first frame and after each door, but keeps its place in the world over an edge.
        let shift = origin - DVec2::from(level.origin());
        let eases = self.0.replace((level.file().into(), feet)).is_some_and(|(file, before)| {
            (file == level.file() || shift != DVec2::ZERO) && (before + shift).distance(feet) < JUMP_DISTANCE
        });
        camera.center = (camera.inner().centre + shift).into();
        (feet.into(), if eases { seconds } else { f32::INFINITY })
    }
}
