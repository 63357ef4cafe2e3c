//! The walk-through inside the editor. It is the same [`Walk`] as `lamplight play`, and edits nothing.

use egui::Key;
use glam::Vec2;

use crate::editor::studio::Studio;
use crate::world::simulation::walk::{self, Walk};

/// Drops the player at the cursor, or else at the map's start; or returns to editing.
pub fn toggle(studio: &mut Studio) {
    if studio.walk.take().is_some() {
        for viewport in &mut studio.viewports {
            viewport.camera = viewport.before_walk.take().unwrap_or(viewport.camera);
        }
        let began_in = std::mem::take(&mut studio.walk_began_in);
        if began_in != studio.session.map_name() {
            studio.open_map(&began_in);
        }
        if !studio.clock.playing {
            studio.clock.moment.seconds = 0.0;
        }
        return;
    }
    let walk = Walk::begin(&studio.session.query(), studio.hovered);
    for viewport in &mut studio.viewports {
        viewport.before_walk = Some(viewport.camera);
        viewport.camera.scale =
            viewport.camera.scale.max(walk::usual_scale(studio.session.map(), viewport.size));
    }
    (studio.walk, studio.notice, studio.walk_began_in) = (Some(walk), None, studio.session.map_name().into());
}

/// Takes the player through a door that they have come to. The hour goes on as it was.
fn use_door(studio: &mut Studio) {
    let Some(destination) = studio.walk.as_mut().and_then(|walk| walk.destination(studio.session.map()))
    else {
        return;
    };
    let (walk, hour, day) = (studio.walk.take(), studio.clock.moment.hour, studio.clock.moment.day);
    if !destination.map.is_empty() && destination.map != studio.session.map_name() {
        if let Err(error) = studio.session.open_map(&destination.map) {
            studio.walk = walk;
            return studio.warn(format!("The door leads nowhere: {error}"));
        }
        let playing = studio.clock.playing;
        studio.follow_map();
        (studio.clock.moment.hour, studio.clock.moment.day, studio.clock.playing) = (hour, day, playing);
    }
    studio.walk = walk.map(|walk| walk.through(&studio.session.query(), &destination));
}

pub fn advance(context: &egui::Context, studio: &mut Studio, seconds: f32) {
    use_door(studio);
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
        &studio.session.query(),
        studio.viewports[studio.active_viewport].camera.to_world(direction),
        running,
        seconds,
    );
    for viewport in &mut studio.viewports {
        // In another map, the camera starts at the player.
        let is_new = viewport.before_walk.is_none();
        if is_new {
            viewport.before_walk = Some(viewport.camera);
            viewport.camera.scale =
                viewport.camera.scale.max(walk::usual_scale(studio.session.map(), viewport.size));
        }
        let feet = walk.player.instance.feet.to_vec2().as_dvec2();
        walk::follow(
            &mut viewport.camera,
            studio.session.map(),
            viewport.size,
            feet,
            if is_new { f32::INFINITY } else { seconds },
        );
    }
}
