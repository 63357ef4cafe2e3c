//! The player's controls.

#[cfg(not(target_arch = "wasm32"))]
use std::collections::HashSet;

#[cfg(not(target_arch = "wasm32"))]
use winit::keyboard::KeyCode;

/// The state of the player's controls in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The direction to walk, right and down the picture, each from -1 to 1. The keys are the arrows or WASD,
    /// and a gamepad has its left stick and its pad.
    pub direction: [f32; 2],
    /// Whether to run. The key is Shift, and a gamepad has its east button.
    pub running: bool,
    /// Whether to pull the lever that the player is at. Holding it pulls only once. The key is E, and a gamepad has its
    /// south button.
    pub using: bool,
    /// A button for the game's own use. The key is Space, and a gamepad has its west button.
    pub primary: bool,
    /// Another button for the game's own use. The key is Q, and a gamepad has its north button.
    pub secondary: bool,
}

impl Input {
    /// Walking or running in a direction.
    pub fn new(direction: [f32; 2], running: bool) -> Self {
        Self { direction, running, ..Self::default() }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn from_keys(held: &HashSet<KeyCode>) -> Self {
        use KeyCode::{
            ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW, ShiftLeft, ShiftRight,
        };
        let any = |keys: [KeyCode; 2]| keys.iter().any(|key| held.contains(key));
        let axis = |less, more| f32::from(any(more)) - f32::from(any(less));
        let moving = Self::new(
            [axis([ArrowLeft, KeyA], [ArrowRight, KeyD]), axis([ArrowUp, KeyW], [ArrowDown, KeyS])],
            any([ShiftLeft, ShiftRight]),
        );
        Self {
            using: held.contains(&KeyCode::KeyE),
            primary: held.contains(&KeyCode::Space),
            secondary: held.contains(&KeyCode::KeyQ),
            ..moving
        }
    }

    /// Adds what one gamepad holds. `stick` is its left stick, right and up.
    #[cfg(feature = "gamepad")]
    pub(super) fn with_gamepad(self, stick: [f32; 2], is_down: impl Fn(gilrs::Button) -> bool) -> Self {
        use gilrs::Button::{DPadDown, DPadLeft, DPadRight, DPadUp, East, North, South, West};
        let axis = |less, more| f32::from(is_down(more)) - f32::from(is_down(less));
        let [right, down] = self.direction;
        Self {
            direction: [
                right + stick[0] + axis(DPadLeft, DPadRight),
                down - stick[1] + axis(DPadUp, DPadDown),
            ]
            .map(|share| share.clamp(-1.0, 1.0)),
            running: self.running || is_down(East),
            using: self.using || is_down(South),
            primary: self.primary || is_down(West),
            secondary: self.secondary || is_down(North),
        }
    }
}

#[cfg(all(test, feature = "gamepad"))]
mod tests {
    use gilrs::Button;

    use super::*;

    #[test]
    fn a_gamepad_walks_beside_the_keys() {
        let keys = Input::from_keys(&HashSet::from([KeyCode::KeyD, KeyCode::KeyQ]));
        let both = keys.with_gamepad([0.5, 0.25], |button| matches!(button, Button::South | Button::East));
        assert_eq!(
            both,
            Input { direction: [1.0, -0.25], running: true, using: true, primary: false, secondary: true }
        );
        assert_eq!(
            Input::default().with_gamepad([0.0; 2], |button| button == Button::DPadDown).direction,
            [0.0, 1.0]
        );
    }
}
