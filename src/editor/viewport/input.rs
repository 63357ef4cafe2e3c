//! The mouse in a viewport: panning, orbiting, zooming, and feeding the tool.

use egui::{CursorIcon, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Response, Ui};
use glam::Vec2;

use super::Viewport;
use crate::edit::tools::Pointer;
use crate::editor::studio::Studio;
use crate::world::geometry::pose::Pose;
use crate::world::view::picking;

/// How many points away a handle can be and still be taken hold of.
const HANDLE_REACH: f32 = 9.0;
/// The points that one notch of a wheel stands for.
const NOTCH: f32 = 50.0;

/// What a held button is doing in a viewport.
#[derive(Clone, Copy)]
pub enum Drag {
    Pan(PointerButton, Pos2),
    Orbit(PointerButton, Pos2),
    Tool,
}

/// The cursor over the map.
#[derive(Clone, Copy)]
pub struct Hover {
    pub screen: Pos2,
    pub pointer: Pointer,
    /// If it is over standing art in 3D, that art's pose.
    pub standing: Option<Pose>,
}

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
    studio: &Studio,
    index: usize,
    screen: Pos2,
    modifiers: Modifiers,
    button: PointerButton,
) -> Option<Hover> {
    let viewport = &studio.viewports[index];
    let pick = picking::pick(
        viewport.screen.scene.as_ref()?,
        &studio.cache.registry,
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

/// Takes this frame's events one by one, so that a fast stroke keeps its shape.
pub fn handle(ui: &Ui, response: &Response, studio: &mut Studio, index: usize) -> Option<Hover> {
    let (events, modifiers, space) =
        ui.input(|input| (input.events.clone(), input.modifiers, input.key_down(Key::Space)));
    let space = space && studio.takes_shortcuts(ui.ctx());
    let is_ours = response.hovered() || response.is_pointer_button_down_on() || response.drag_stopped();
    let may_press = is_ours && !studio.popup_was_open && studio.dialog.is_none();
    for event in events {
        let viewport = &mut studio.viewports[index];
        match (event, viewport.drag) {
            (Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                if may_press && viewport.rect.contains(pos) =>
            {
                let orbits = match button {
                    PointerButton::Primary => modifiers.alt,
                    PointerButton::Secondary => space || studio.walk.is_some(),
                    _ => modifiers.shift,
                };
                viewport.drag = match button {
                    _ if orbits && viewport.is_3d() => Some(Drag::Orbit(button, pos)),
                    _ if space || button == PointerButton::Middle => Some(Drag::Pan(button, pos)),
                    PointerButton::Primary | PointerButton::Secondary if studio.walk.is_none() => {
                        Some(Drag::Tool)
                    }
                    _ => None,
                };
                if let (Some(Drag::Tool), Some(hover)) =
                    (viewport.drag, hover_at(studio, index, pos, modifiers, button))
                {
                    studio.notice = None;
                    studio.toolbox.press(&mut studio.session, hover.pointer);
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
                studio.toolbox.abort(&mut studio.session);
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
                match hover_at(studio, index, pos, modifiers, button) {
                    Some(hover) => studio.toolbox.release(&mut studio.session, hover.pointer),
                    None => drop(studio.toolbox.abort(&mut studio.session)),
                }
            }
            (
                Event::PointerButton { button, pressed: false, .. },
                Some(Drag::Pan(held, _) | Drag::Orbit(held, _)),
            ) if button == held => viewport.drag = None,
            (Event::PointerMoved(pos), Some(Drag::Tool)) => {
                if let Some(hover) = hover_at(studio, index, pos, modifiers, PointerButton::Primary) {
                    studio.toolbox.drag(&mut studio.session, hover.pointer);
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
                let zooms = modifiers.command == studio.preferences.wheel_scrolls && !modifiers.shift;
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
    let viewport = &mut studio.viewports[index];
    // A release that never arrived, because the window lost the mouse, keeps what was painted.
    if !ui.input(|input| input.pointer.any_down()) && viewport.drag.take().is_some() {
        studio.session.workspace.finish();
        studio.toolbox.abort(&mut studio.session);
    }
    if !is_ours && viewport.drag.is_none() {
        return None;
    }
    studio.active_viewport = index;
    if let Some(Drag::Pan(..) | Drag::Orbit(..)) = viewport.drag {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        return None;
    }
    if space {
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
    }
    let hover = hover_at(
        studio,
        index,
        ui.input(|input| input.pointer.hover_pos())?,
        modifiers,
        PointerButton::Primary,
    )?;
    let grid = studio.session.map_grid();
    studio.hovered = Some(grid.cell(hover.pointer.point)).filter(|cell| grid.bounds.contains(*cell));
    (!space).then_some(hover)
}
