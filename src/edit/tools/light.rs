//! Places lights, and moves and sizes them by their handles.

use glam::Vec2;

use super::{Pointer, Preview, Tool};
use crate::edit::desk::{Desk, Selection, random_id};
use crate::edit::lights;
use crate::edit::swap::Edit;
use crate::model::item::{Id, Item, next_order};
use crate::model::light::{Light, RADIUS_RANGE};
use crate::model::space::WorldPoint;

/// A new light keeps its usual radius until the drag is this many times a handle's reach.
const DRAG_BEFORE_SIZING: f32 = 2.0;

/// A part of a light that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// With the step from the cursor to the light.
    Centre(Vec2),
    Ring,
}

/// The handle under the cursor: any light's centre, or the selected light's ring.
pub fn handle_at(desk: &Desk, pointer: Pointer) -> Option<(Id, Handle)> {
    let lights = &desk.map().lights;
    let distance = |light: &Light| (light.position() - pointer.ground).length();
    let nearest = lights
        .values()
        .filter(|light| distance(light) <= pointer.reach)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.map(|light| (light.id, Handle::Centre(light.position() - pointer.ground))).or_else(|| {
        let id = *lights::selected(desk).last()?;
        lights
            .get(&id)
            .filter(|light| (distance(light) - light.radius).abs() <= pointer.reach)
            .map(|_| (id, Handle::Ring))
    })
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Idle,
    Placing {
        id: Id,
        sizing: bool,
    },
    Holding {
        id: Id,
        handle: Handle,
        pressed_at: Option<WorldPoint>,
    },
}

/// Places lights, and moves and sizes them by their handles.
#[derive(Default)]
pub struct LightTool {
    state: State,
}

/// Whole px; with Ctrl, the middle of a cell.
fn snapped(desk: &Desk, point: WorldPoint, pointer: Pointer) -> Vec2 {
    let size = desk.map().settings.tile_size();
    if pointer.command {
        point.cell(size).corner(size).to_vec2() + size / 2.0
    } else {
        point.to_vec2().round()
    }
}

fn change(desk: &mut Desk, label: &str, id: Id, change: impl FnOnce(&mut Light)) {
    if let Some(mut light) = desk.map().lights.get(&id).cloned() {
        change(&mut light);
        desk.apply(label, [Edit::Light(id, Some(light.into()))]);
    }
}

fn size_to(light: &mut Light, point: WorldPoint) {
    light.radius = (point - light.position()).length().round().clamp(RADIUS_RANGE.0, RADIUS_RANGE.1);
}

impl Tool for LightTool {
    fn hint(&self, _: &Desk) -> &'static str {
        match self.state {
            State::Idle => {
                "Click to place a light · Drag its centre to move it, or its ring to size it · Shift+click: select more · Right-click: copy settings"
            }
            State::Holding { handle: Handle::Centre(_), .. } => "Ctrl: snap to cells · Esc: cancel",
            State::Placing { .. } | State::Holding { .. } => "Drag to set the radius · Esc: cancel",
        }
    }

    fn press(&mut self, desk: &mut Desk, pointer: Pointer) {
        match handle_at(desk, pointer) {
            Some((id, _)) if pointer.secondary => {
                desk.brushes.light = Light { name: String::new(), ..desk.map().lights[&id].clone() }
            }
            Some((id, Handle::Centre(_))) if pointer.shift => lights::toggle(desk, id),
            Some((id, handle)) => {
                // One of several selected lights takes the others along.
                let others = lights::selected(desk)
                    .iter()
                    .copied()
                    .filter(|other| *other != id && lights::selected(desk).contains(&id));
                desk.selection = Some(Selection::Lights(others.chain([id]).collect()));
                self.state = State::Holding { id, handle, pressed_at: Some(pointer.ground) };
            }
            None if pointer.secondary => desk.selection = None,
            None if !desk.has_room_for(1, |map| &map.lights) => {}
            None => {
                let (id, place) = (random_id(), snapped(desk, pointer.ground, pointer));
                let light = Light {
                    id,
                    order: next_order(&desk.map().lights),
                    x: place.x,
                    y: place.y,
                    ..desk.brushes.light.clone()
                };
                desk.apply("Add light", [Edit::Light(id, Some(light.into()))]);
                desk.selection = Some(Selection::Lights(vec![id]));
                self.state = State::Placing { id, sizing: false };
            }
        }
    }

    fn drag(&mut self, desk: &mut Desk, pointer: Pointer) {
        match &mut self.state {
            State::Idle => {}
            State::Placing { id, sizing } => change(desk, "Add light", *id, |light| {
                *sizing |= !pointer.command
                    && (pointer.ground - light.position()).length() > DRAG_BEFORE_SIZING * pointer.reach;
                if *sizing {
                    size_to(light, pointer.ground);
                }
            }),
            // A click that only selects moves nothing, not even to a whole px.
            State::Holding { pressed_at, .. } if *pressed_at == Some(pointer.ground) => {}
            State::Holding { id, handle, pressed_at } => {
                *pressed_at = None;
                match *handle {
                    Handle::Ring => change(desk, "Size light", *id, |light| size_to(light, pointer.ground)),
                    Handle::Centre(grip) => {
                        let place = snapped(desk, pointer.ground + grip, pointer);
                        let step = place - desk.map().lights[id].position().to_vec2();
                        lights::change(desk, "Move light", |light| {
                            (light.x, light.y) = (light.x + step.x, light.y + step.y)
                        });
                    }
                }
            }
        }
    }

    fn release(&mut self, desk: &mut Desk, _: Pointer) {
        let (name, start) = (&desk.brushes.light.schedule, &desk.map().settings.start);
        let is_off =
            desk.atmosphere().schedule(name).is_some_and(|schedule| schedule.level.at(start.hour) <= 0.0);
        if is_off && matches!(self.state, State::Placing { .. }) {
            desk.refusal = Some(format!(
                "The light is off at this hour, by its schedule ({name}). Drag the timeline to the evening to see it"
            ));
        }
        self.state = State::Idle;
    }

    fn preview(&self, _: &Desk, _: Pointer) -> Option<Preview> {
        None
    }
}
