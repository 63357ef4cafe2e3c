//! The walk-through inside the editor. It is the same [`Walk`] as `lamplight play`, and edits nothing.

use egui::Key;
use glam::Vec2;

use crate::editor::studio::Studio;
use crate::world::walk::{self, Walk};

/// Drops the player at the cursor, or else at the map's start; or returns to editing.
pub fn toggle(studio: &mut Studio) {
    if studio.walk.take().is_some() {
        for viewport in &mut studio.viewports {
            viewport.camera = viewport.before_walk.take().unwrap_or(viewport.camera);
        }
        if !studio.clock.playing {
            studio.clock.moment.seconds = 0.0;
        }
        return;
    }
    let walk = Walk::begin(&studio.desk.survey(), studio.hovered);
    for viewport in &mut studio.viewports {
        viewport.before_walk = Some(viewport.camera);
        viewport.camera.scale =
            viewport.camera.scale.max(walk::usual_scale(studio.desk.map(), viewport.size));
    }
    (studio.walk, studio.notice) = (Some(walk), None);
}

pub fn advance(context: &egui::Context, studio: &mut Studio, seconds: f32) {
    let is_steered = studio.takes_shortcuts(context);
    let Some(walk) = &mut studio.walk else { return };
    let (direction, running) = context.input(|input| {
        let any = |keys: [Key; 2]| {
            f32::from(is_steered && !input.modifiers.command && keys.iter().any(|key| input.key_down(*key)))
        };
        let direction = Vec2::new(
            any([Key::ArrowRight, Key::D]) - any([Key::ArrowLeft, Key::A]),
            any([Key::ArrowDown, Key::S]) - any([Key::ArrowUp, Key::W]),
        );
        (direction, input.modifiers.shift)
    });
    walk.advance(
        &studio.desk.survey(),
        studio.viewports[studio.active_viewport].camera.to_world(direction),
        running,
        seconds,
    );
    for viewport in &mut studio.viewports {
        walk::follow(
            &mut viewport.camera,
            studio.desk.map(),
            viewport.size,
            walk.player.figure.feet.to_vec2().as_dvec2(),
            seconds,
        );
    }
}
