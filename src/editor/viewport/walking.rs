//! The walk-through inside the editor, which uses the same [`Walk`] as `lamplight play` and edits nothing.

use egui::Key;
use glam::Vec2;

use super::pane::Viewport;
use super::view_state::ViewState;
use super::view_state::WalkThrough;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::session::EditSession;
use crate::format::diagnostic::Diagnostic;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::doors::MapHost;
use crate::world::simulation::walk::{self, Walk};

/// Starts a walk-through, with the player at the cursor or else at the map's start.
pub fn begin(view: &mut ViewState, session: &EditSession) {
    let walk = Walk::begin(&session.query(), view.hovered);
    view.viewports.iter_mut().for_each(|viewport| zoom_for_walking(viewport, session.map()));
    view.walk = Some(WalkThrough { walk, began_in: session.map_name().into() });
}

/// Saves a viewport's camera to restore after the walk-through, takes the map's own 3D angle if it has one, and zooms in
/// to at least a game's usual scale.
fn zoom_for_walking(viewport: &mut Viewport, map: &Map) {
    viewport.before_walk = Some(viewport.camera);
    viewport.camera.orbit = map.settings.follow_camera.view.orbit().or(viewport.camera.orbit);
    viewport.camera.scale = viewport.camera.scale.max(walk::usual_scale(map, viewport.size));
}

/// Ends the walk-through, and returns the name of the map that the walk-through began in.
pub fn end(view: &mut ViewState) -> Option<String> {
    let ended = view.walk.take()?;
    for viewport in &mut view.viewports {
        viewport.camera = viewport.before_walk.take().unwrap_or(viewport.camera);
    }
    view.clock.moment.switches = Default::default();
    if !view.clock.playing {
        view.clock.moment.seconds = 0.0;
    }
    Some(ended.began_in)
}

/// The editor's [`MapHost`], which opens a door's destination map in a tab.
struct DoorHost<'a> {
    view: &'a mut ViewState,
    session: &'a mut EditSession,
}

impl MapHost for DoorHost<'_> {
    type Error = Diagnostic;

    fn map_name(&self) -> &str {
        self.session.map_name()
    }

    fn map(&self) -> &Map {
        self.session.map()
    }

    fn project(&self) -> &Project {
        self.session.project()
    }

    fn enter_map(&mut self, name: &str) -> Result<(), Diagnostic> {
        self.session.open_map(name)?;
        let moment = self.view.clock.moment.clone();
        let playing = self.view.clock.playing;
        self.view.sync(self.session);
        self.view.clock.moment = moment;
        self.view.clock.playing = playing;
        Ok(())
    }
}

/// Takes the player and the cameras into the neighbour that the player has walked onto.
fn cross_edge(view: &mut ViewState, session: &mut EditSession) -> EditResult {
    let Some(mut through) = view.walk.take() else { return Ok(()) };
    let shift = through.walk.cross_edge(&mut DoorHost { view, session });
    view.walk = Some(through);
    if let Some(shift) = shift? {
        view.sync(session);
        view.viewports
            .iter_mut()
            .for_each(|viewport| viewport.carry_into(session.map_name(), shift.as_dvec2()));
    }
    Ok(())
}

/// Returns whether a door took the player to another map.
fn use_door(view: &mut ViewState, session: &mut EditSession) -> EditResult<bool> {
    let Some(mut through) = view.walk.take() else { return Ok(false) };
    let map = session.map_name().to_owned();
    let result = through.walk.use_door(&mut DoorHost { view, session });
    view.walk = Some(through);
    result
        .map(|_| session.map_name() != map)
        .map_err(|error| EditError::refused(format!("The door leads nowhere: {error}")))
}

/// Moves the player and the cameras. The keyboard steers the player only if `is_steered`.
pub fn advance(
    context: &egui::Context,
    view: &mut ViewState,
    session: &mut EditSession,
    is_steered: bool,
    seconds: f32,
) -> EditResult {
    let door = cross_edge(view, session).and_then(|()| use_door(view, session));
    // In another map, the camera starts at the player.
    let camera_seconds = if matches!(door, Ok(true)) { f32::INFINITY } else { seconds };
    let door = door.map(drop);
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
    let map = view.joined.map(session.map());
    walk.advance(&MapQuery::new(session.project(), map), camera.to_world(direction), running, seconds);
    let is_using = is_steered && context.input(|input| input.key_down(Key::E) || input.key_pressed(Key::E));
    walk.work_triggers(session.map(), is_using, &mut view.clock.moment);
    let feet = walk.player.instance.feet.to_vec2().as_dvec2();
    for viewport in &mut view.viewports {
        walk::track_player(&mut viewport.camera, map, viewport.size, feet, camera_seconds);
    }
    door
}
