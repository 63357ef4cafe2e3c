//! Mouse input in a viewport: panning, orbiting, zooming, and passing events to the tool.

use egui::{CursorIcon, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Response, Ui};
use glam::Vec2;

use super::context::ViewportContext;
use super::gizmos::marks::Hover;
use super::pane::Drag;
use super::pane::Viewport;
use super::view_state::ViewState;
use crate::edit::toolbox::tool::Pointer;
use crate::editor::commands::request::Request;
use crate::world::view::picking;

/// The greatest distance, in points, from which a handle can be grabbed.
const HANDLE_REACH: f32 = 9.0;
/// The scroll distance of one wheel notch, in points.
const NOTCH: f32 = 50.0;

impl Viewport {
    fn pixels_per_point(&self) -> f32 {
        self.size.y as f32 / self.rect.height()
    }

    fn pixels(&self, points: egui::Vec2) -> Vec2 {
        Vec2::new(points.x, points.y) * self.pixels_per_point()
    }

    fn wheel_turned(&mut self, points: egui::Vec2, zooms: bool, cursor: Pos2) {
        if !zooms {
            return self.camera.drag(self.pixels(points));
        }
        self.wheel += points.y / NOTCH;
        let steps = self.wheel.trunc();
        self.wheel -= steps;
        self.zoom(steps as i32, Some(self.pixels(cursor - self.rect.min)));
    }
}

fn hover_at(
    view: &ViewState,
    index: usize,
    screen: Pos2,
    modifiers: Modifiers,
    button: PointerButton,
) -> Option<Hover> {
    let viewport = &view.viewports[index];
    let pick = picking::pick(
        viewport.screen.scene.as_ref()?,
        &view.joined.cache.registry,
        &viewport.projection(),
        viewport.pixels(screen - viewport.rect.min),
    )?;
    let (projection, pixel) = (viewport.projection(), viewport.pixels(screen - viewport.rect.min));
    let (ray, origin) = (projection.ray(pixel), projection.relative(glam::Vec3::ZERO));
    let pointer = Pointer {
        sight: viewport.is_3d().then_some([ray.start - origin, ray.direction]),
        point: pick.point,
        ground: pick.ground,
        reach: HANDLE_REACH * viewport.pixels_per_point() / viewport.camera.scale as f32,
        secondary: button == PointerButton::Secondary,
        shift: modifiers.shift,
        command: modifiers.command,
        alt: modifiers.alt,
    };
    Some(Hover { screen, pointer, standing: pick.standing })
}

/// Handles this frame's mouse events one by one, so that a fast stroke keeps its shape.
pub fn handle(ui: &Ui, response: &Response, editor: &mut ViewportContext, index: usize) -> Option<Hover> {
    let ViewportContext { session, toolbox, view, commands, preferences, focus, .. } = editor;
    let (events, modifiers, space) =
        ui.input(|input| (input.events.clone(), input.modifiers, input.key_down(Key::Space)));
    let space = space && focus.takes_keys;
    let is_ours = response.hovered() || response.is_pointer_button_down_on() || response.drag_stopped();
    let may_press = is_ours && focus.takes_clicks;
    for event in events {
        let is_walking = view.walk.is_some();
        let viewport = &mut view.viewports[index];
        match (event, viewport.drag) {
            (Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                if may_press && viewport.rect.contains(pos) =>
            {
                let orbits = match button {
                    PointerButton::Primary => modifiers.alt,
                    PointerButton::Secondary => space || is_walking,
                    _ => modifiers.shift,
                };
                viewport.drag = match button {
                    _ if orbits && viewport.is_3d() => Some(Drag::Orbit(button, pos)),
                    _ if space || button == PointerButton::Middle => Some(Drag::Pan(button, pos)),
                    PointerButton::Primary if view.probe.is_active => {
                        view.probe.clicked = Some((index, pos));
                        None
                    }
                    PointerButton::Primary | PointerButton::Secondary
                        if !is_walking && !view.probe.is_active =>
                    {
                        Some(Drag::Tool)
                    }
                    _ => None,
                };
                if let (Some(Drag::Tool), Some(hover)) =
                    (viewport.drag, hover_at(view, index, pos, modifiers, button))
                {
                    commands.request(Request::Notice(None));
                    commands.report(toolbox.press(session, hover.pointer));
                }
            }
            (
                Event::PointerButton {
                    button: PointerButton::Primary | PointerButton::Secondary,
                    pressed: true,
                    ..
                },
                Some(Drag::Tool),
            ) => {
                // The other button cancels a gesture, as in Tiled.
                toolbox.abort(session);
            }
            (
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed: false,
                    modifiers,
                },
                Some(Drag::Tool),
            ) => {
                viewport.drag = None;
                match hover_at(view, index, pos, modifiers, button) {
                    Some(hover) => commands.report(toolbox.release(session, hover.pointer)),
                    None => drop(toolbox.abort(session)),
                }
            }
            (
                Event::PointerButton { button, pressed: false, .. },
                Some(Drag::Pan(held, _) | Drag::Orbit(held, _)),
            ) if button == held => viewport.drag = None,
            (Event::PointerMoved(pos), Some(Drag::Tool)) => {
                if let Some(hover) = hover_at(view, index, pos, modifiers, PointerButton::Primary) {
                    commands.report(toolbox.drag(session, hover.pointer));
                }
            }
            (Event::PointerMoved(pos), Some(Drag::Pan(button, last))) => {
                viewport.camera.drag(viewport.pixels(pos - last));
                viewport.drag = Some(Drag::Pan(button, pos));
            }
            (Event::PointerMoved(pos), Some(Drag::Orbit(button, last))) => {
                let share = viewport.pixels(pos - last) / viewport.size.as_vec2();
                viewport.camera.orbit = viewport.camera.orbit.map(|orbit| orbit.dragged(share));
                viewport.drag = Some(Drag::Orbit(button, pos));
            }
            (Event::MouseWheel { unit, delta, modifiers, .. }, _) if is_ours => {
                let points = if unit == MouseWheelUnit::Point { delta } else { delta * NOTCH };
                let zooms = modifiers.command == preferences.wheel_scrolls && !modifiers.shift;
                let points = if modifiers.shift && points.x == 0.0 { points.yx() } else { points };
                viewport.wheel_turned(points, zooms, response.hover_pos().unwrap_or(viewport.rect.center()));
            }
            (Event::Zoom(factor), _) if is_ours => {
                let about = response.hover_pos().map(|cursor| viewport.pixels(cursor - viewport.rect.min));
                viewport.scale_to(viewport.camera.scale * f64::from(factor), about);
            }
            _ => {}
        }
    }
    let viewport = &mut view.viewports[index];
    // If the window lost the mouse and the release never arrived, end the gesture and keep what was painted.
    if !ui.input(|input| input.pointer.any_down()) && viewport.drag.take().is_some() {
        session.workspace.end_gesture();
        toolbox.abort(session);
    }
    if !is_ours && viewport.drag.is_none() {
        return None;
    }
    view.active = index;
    if let Some(Drag::Pan(..) | Drag::Orbit(..)) = viewport.drag {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        return None;
    }
    if view.probe.is_active {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    if space {
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
    }
    let hover = hover_at(
        view,
        index,
        ui.input(|input| input.pointer.hover_pos())?,
        modifiers,
        PointerButton::Primary,
    )?;
    let grid = session.map_grid();
    view.hovered = Some(grid.cell(hover.pointer.point)).filter(|cell| grid.bounds.contains(*cell));
    (!space).then_some(hover)
}
