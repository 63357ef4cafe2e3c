//! The timeline of a saved camera: its keys, and a playhead that moves the viewport along its path.

use egui::{Align2, Color32, DragValue, FontId, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};
use egui_material_icons::icons;

use crate::edit::operations::cameras;
use crate::edit::session::EditSession;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::viewport::view_state::ViewState;
use crate::editor::widgets::form::keys::{self, KeyEvent};
use crate::editor::widgets::{form, theme};
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::atmosphere::names::NameKind;
use crate::model::map::camera::{CameraKey, SavedCamera};
use crate::world::atmosphere::moment::{Moment, clock_face, parse_hour};

/// Keys and the playhead keep to this many steps a second.
const STEPS: f32 = 10.0;
/// The strip goes on for at least this many seconds past the last key.
const ROOM_AFTER: f32 = 4.0;

#[derive(Default)]
pub struct State {
    /// The name of the camera that the timeline shows. With none that the map has, it shows the day.
    chosen: Option<String>,
    playhead: f32,
    is_playing: bool,
    /// The seconds that the strip covers. They stay fixed during a drag.
    span: f32,
}

impl State {
    pub fn camera<'a>(&self, session: &'a EditSession) -> Option<&'a SavedCamera> {
        session.map().settings.cameras.iter().find(|camera| Some(&camera.name) == self.chosen.as_ref())
    }

    /// Puts the viewport where the camera is at a time.
    fn go_to(&mut self, seconds: f32, session: &EditSession, view: &mut ViewState) {
        self.playhead = seconds;
        let Some(camera) = self.camera(session) else { return };
        let viewport = view.active_viewport_mut();
        viewport.camera = camera.camera_at(seconds, viewport.projection().size).unwrap_or(viewport.camera);
        let start = Moment { seconds: seconds.into(), ..Moment::start_of(session.map()).settled() };
        view.clock.moment = camera.moment_at(seconds, &start, session.atmosphere());
    }
}

/// `key` moved to where the viewport is.
fn at_viewport(mut key: CameraKey, view: &ViewState) -> CameraKey {
    let projection = view.active_viewport().projection();
    key.set_camera(projection.camera, projection.size);
    key
}

/// The menu that chooses between the day and the saved cameras.
pub fn menu(
    ui: &mut Ui,
    state: &mut State,
    session: &mut EditSession,
    view: &mut ViewState,
    commands: &mut Commands,
) {
    let button =
        theme::icon_button(ui, icons::ICON_VIDEOCAM, "Cameras", None, state.camera(session).is_some());
    egui::Popup::menu(&button).show(|ui| {
        if ui.selectable_label(state.camera(session).is_none(), "Show the Day").clicked() {
            *state = State::default();
            view.clock.rewind();
        }
        let names: Vec<String> =
            session.map().settings.cameras.iter().map(|camera| camera.name.clone()).collect();
        if let Some(name) = names
            .into_iter()
            .filter(|name| ui.selectable_label(state.chosen.as_ref() == Some(name), name).clicked())
            .last()
        {
            *state = State { chosen: Some(name), ..State::default() };
            state.go_to(0.0, session, view);
        }
        ui.separator();
        if ui.button("Save This View as a Camera").clicked() {
            let key = at_viewport(CameraKey::default(), view);
            *state = State {
                chosen: commands
                    .check(session.edit("Add camera", |transaction| cameras::add(transaction, key))),
                ..State::default()
            };
        }
    });
}

pub fn show(
    ui: &mut Ui,
    state: &mut State,
    session: &mut EditSession,
    view: &mut ViewState,
    commands: &mut Commands,
) {
    let Some(old) = state.camera(session).cloned() else { return };
    let mut camera = Some(old.clone());
    let playhead = state.playhead;
    let row = egui::ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            menu(ui, state, session, view, commands);
            let label = camera.as_mut().and_then(|camera| controls(ui, state, session, view, camera));
            ui.separator();
            commands.button(ui, Command::SavePicture);
            commands.button(ui, Command::SaveClip);
            let is_deleted =
                theme::icon_button(ui, icons::ICON_DELETE, "Delete the camera", None, false).clicked();
            camera.take_if(|_| is_deleted).map(|_| "Delete camera").or(label)
        })
    });
    let label = row.inner.inner.or(camera.as_mut().and_then(|camera| strip(ui, state, view, camera)));
    let is_edited = label.is_some_and(|label| {
        let name = camera.as_ref().map(|camera| camera.name.clone());
        let result = commands
            .check(session.edit_live(label, |transaction| cameras::replace(transaction, &old.name, camera)));
        result.map(|()| state.chosen = name).is_some()
    });
    if state.is_playing {
        state.playhead = (state.playhead + ui.input(|input| input.stable_dt.min(0.25))).min(old.duration());
        state.is_playing = state.playhead < old.duration();
        ui.ctx().request_repaint();
    }
    view.is_on_path = state.is_playing;
    if is_edited || state.playhead != playhead {
        state.go_to(state.playhead, session, view);
    }
}

/// The index of the key that the playhead is on.
fn key_at(camera: &SavedCamera, seconds: f32) -> Option<usize> {
    camera.keys.iter().position(|key| (key.seconds - seconds).abs() < 0.5 / STEPS)
}

/// Moves the key at a time to the viewport's view, or adds one there.
fn set_key(camera: &mut SavedCamera, seconds: f32, view: &ViewState) {
    let old = key_at(camera, seconds).map(|index| camera.keys.remove(index));
    camera.keys.push(at_viewport(old.unwrap_or(CameraKey { seconds, ..CameraKey::default() }), view));
}

/// Edits `camera`, and returns the name of the edit if there was one.
fn controls(
    ui: &mut Ui,
    state: &mut State,
    session: &EditSession,
    view: &ViewState,
    camera: &mut SavedCamera,
) -> Option<&'static str> {
    let mut label = form::committed_text(ui, "Camera name", &camera.name, 104.0)
        .map(|name| camera.name = name.trim().into())
        .map(|()| "Rename camera");
    let icon = if state.is_playing { icons::ICON_PAUSE } else { icons::ICON_PLAY_ARROW };
    if theme::icon_button(ui, icon, "Play the path", None, state.is_playing).clicked() {
        state.is_playing ^= true;
        state.playhead *= f32::from(!state.is_playing || state.playhead < camera.duration());
    }
    let field = ui.add(
        DragValue::new(&mut state.playhead).range(0.0..=600.0).speed(0.05).fixed_decimals(1).suffix(" s"),
    );
    theme::name_widget(&field, "Path time");
    if ui
        .button("Set Key")
        .on_hover_text("Move the playhead, then the view. This keeps that view at that time.")
        .clicked()
    {
        set_key(camera, state.playhead, view);
        label = Some("Set camera key");
    }
    let Some(key) = key_at(camera, state.playhead).map(|index| &mut camera.keys[index]) else { return label };
    let before = key.clone();
    let mut sets_hour = key.hour.is_some();
    ui.checkbox(&mut sets_hour, "Hour").on_hover_text("The key sets the time of day.");
    key.hour = sets_hour.then(|| key.hour.unwrap_or(view.clock.moment.hour));
    if let Some(hour) = &mut key.hour {
        let field = DragValue::new(hour).range(0.0..=DAY_HOURS).speed(0.05).update_while_editing(false);
        let field = field
            .custom_formatter(|hour, _| clock_face(hour as f32))
            .custom_parser(|text| parse_hour(text).map(f64::from));
        theme::name_widget(&ui.add(field), "Key's hour");
    }
    let weathers = session
        .atmosphere()
        .names(NameKind::Weather)
        .into_iter()
        .map(|name| (name.to_owned(), name.to_owned()));
    theme::choose(
        ui,
        "Key's weather",
        104.0,
        &mut key.weather,
        [(String::new(), "No weather".into())].into_iter().chain(weathers).collect(),
    );
    label.or((*key != before).then_some("Edit camera key"))
}

/// Draws the seconds and the keys. Edits `camera`, and returns the name of the edit if there was one.
fn strip(ui: &mut Ui, state: &mut State, view: &ViewState, camera: &mut SavedCamera) -> Option<&'static str> {
    let room = ui.available_rect_before_wrap().shrink2(vec2(8.0, 0.0));
    let rect = Some(room.with_max_y(room.top() + (room.height() - keys::LANE_HEIGHT).clamp(16.0, 60.0)))
        .filter(|rect| rect.width() > 0.0)?;
    if !ui.input(|input| input.pointer.any_down()) || state.span == 0.0 {
        state.span = (camera.duration().max(state.playhead) + ROOM_AFTER).ceil().max(10.0);
    }
    let span = state.span;
    let x_of = |seconds: f32| rect.left() + rect.width() * seconds / span;
    let seconds_at = |point: Pos2| {
        (((point.x - rect.left()) / rect.width()).clamp(0.0, 1.0) * span * STEPS).round() / STEPS
    };
    let response = ui.allocate_rect(rect, Sense::DRAG | Sense::CLICK);
    theme::name_area(&response, "Camera path");
    let painter = ui.painter();
    painter.rect_filled(rect, 2, theme::CANVAS_BACKGROUND);
    painter.rect_filled(rect.with_max_x(x_of(camera.duration())), 2, theme::ACCENT.gamma_multiply(0.15));
    for second in (1..=20).map(|mark| mark as f32 * (span / 20.0).ceil()).take_while(|second| *second < span)
    {
        painter.text(
            pos2(x_of(second), rect.bottom()),
            Align2::CENTER_BOTTOM,
            second,
            FontId::proportional(11.0),
            theme::TEXT,
        );
    }
    painter.vline(x_of(state.playhead), rect.y_range(), Stroke::new(3.0, theme::ACCENT));
    if let Some(point) = response.interact_pointer_pos() {
        (state.playhead, state.is_playing) = (seconds_at(point), false);
    }

    let lane = Rect::from_min_size(rect.left_bottom(), vec2(rect.width(), keys::LANE_HEIGHT));
    let shown = camera.keys.iter().map(|key| {
        (pos2(x_of(key.seconds), lane.center().y), format!("{:.1} s", key.seconds), Color32::GRAY)
    });
    let area =
        ui.allocate_rect(lane, Sense::CLICK).on_hover_text(format!("The camera's keys. {}", keys::ADVICE));
    match keys::show_placed(ui, &area, "Camera", shown, key_at(camera, state.playhead))? {
        KeyEvent::Select(index) => {
            state.playhead = camera.keys[index].seconds;
            None
        }
        KeyEvent::Add(at) => {
            state.playhead = seconds_at(at);
            set_key(camera, state.playhead, view);
            Some("Set camera key")
        }
        KeyEvent::Move(index, to) => {
            // A key stays between its neighbours.
            let earliest =
                index.checked_sub(1).map_or(0.0, |before| camera.keys[before].seconds + STEPS.recip());
            let latest = camera.keys.get(index + 1).map_or(span, |after| after.seconds - STEPS.recip());
            state.playhead = seconds_at(to).min(latest).max(earliest);
            camera.keys[index].seconds = state.playhead;
            Some("Move camera key")
        }
        KeyEvent::Delete(index) => {
            (camera.keys.len() > 1).then(|| camera.keys.remove(index)).map(|_| "Delete camera key")
        }
    }
}
