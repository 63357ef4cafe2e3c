//! The walk-through inside the editor. It is the same [`Walk`] as `lamplight play`, and edits nothing.

use egui::Key;
use glam::Vec2;

use super::view_state::ViewState;
use super::view_state::WalkThrough;
use super::pane::Viewport;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::session::EditSession;
use crate::model::map::Map;
use crate::world::simulation::walk::{self, Walk};

/// Drops the player at the cursor, or else at the map's start.
pub fn begin(view: &mut ViewState, session: &EditSession) {
    let walk = Walk::begin(&session.query(), view.hovered);
    view.viewports.iter_mut().for_each(|viewport| zoom_for_walking(viewport, session.map()));
    view.walk = Some(WalkThrough { walk, began_in: session.map_name().into() });
}

/// Remembers a viewport's camera for afterwards, and zooms in as far as a game would.
fn zoom_for_walking(viewport: &mut Viewport, map: &Map) {
    viewport.before_walk = Some(viewport.camera);
    viewport.camera.scale = viewport.camera.scale.max(walk::usual_scale(map, viewport.size));
}

/// Returns to editing, and gives the map that the walk-through began in.
pub fn end(view: &mut ViewState) -> Option<String> {
    let ended = view.walk.take()?;
    for viewport in &mut view.viewports {
        viewport.camera = viewport.before_walk.take().unwrap_or(viewport.camera);
    }
    if !view.clock.playing {
        view.clock.moment.seconds = 0.0;
    }
    Some(ended.began_in)
}

/// Takes the player through a door that they have come to. The hour and the weather go on as they were.
fn use_door(view: &mut ViewState, session: &mut EditSession) -> EditResult {
    let Some(destination) = view.walk.as_mut().and_then(|through| through.walk.destination(session.map()))
    else {
        return Ok(());
    };
    if !destination.map.is_empty() && destination.map != session.map_name() {
        session
            .open_map(&destination.map)
            .map_err(|error| EditError::refused(format!("The door leads nowhere: {error}")))?;
        let (through, moment, playing) = (view.walk.take(), view.clock.moment.clone(), view.clock.playing);
        view.sync(session);
        (view.walk, view.clock.moment, view.clock.playing) = (through, moment, playing);
    }
    if let Some(through) = &mut view.walk {
        through.walk = through.walk.through(&session.query(), &destination);
    }
    Ok(())
}

/// Moves the player and the cameras. The keys steer only if `is_steered`.
pub fn advance(
    context: &egui::Context,
    view: &mut ViewState,
    session: &mut EditSession,
    is_steered: bool,
    seconds: f32,
) -> EditResult {
    let door = use_door(view, session);
    let camera = view.active_viewport().camera;
    let Some(WalkThrough { walk, .. }) = &mut view.walk else { return door };
    let (direction, running) = context.input(|input| {
        let any = |keys: [Key; 2]| {
            f32::from(is_steered && !input.modifiers.command && keys.iter().any(|key| input.key_down(*key)))
        };
        let right = any([Key::ArrowRight, Key::D]) - any([Key::ArrowLeft, Key::A]);
        let down = any([Key::ArrowDown, Key::S]) - any([Key::ArrowUp, Key::W]);
        (Vec2::new(right, down), input.modifiers.shift)
    });
    walk.advance(&session.query(), camera.to_world(direction), running, seconds);
    let feet = walk.player.instance.feet.to_vec2().as_dvec2();
    for viewport in &mut view.viewports {
        // In another map, the camera starts at the player.
        let is_new_map = viewport.before_walk.is_none();
        if is_new_map {
            zoom_for_walking(viewport, session.map());
        }
        walk::follow(
            &mut viewport.camera,
            session.map(),
            viewport.size,
            feet,
            if is_new_map { f32::INFINITY } else { seconds },
        );
    }
    door
}
