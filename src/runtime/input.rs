//! The player's controls.

use std::collections::HashSet;

use winit::keyboard::KeyCode;

/// The state of the player's controls in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The direction to walk, right and down the picture, each from -1 to 1. The keys are the arrows or WASD.
    pub direction: [f32; 2],
    /// Whether to run. The key is Shift.
    pub running: bool,
    /// Whether to pull the lever that the player is at. Holding it pulls only once. The key is E.
    pub using: bool,
}

impl Input {
    /// Walking or running in a direction.
    pub fn new(direction: [f32; 2], running: bool) -> Self {
        Self { direction, running, using: false }
    }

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
        Self { using: held.contains(&KeyCode::KeyE), ..moving }
    }
}
