//! Places lights, and moves and sizes them by their handles.

use egui_material_icons::icons;
use glam::{Vec2, Vec3Swizzles};

use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::notice::Feedback;
use crate::edit::notice::Notice;
use crate::edit::operations::items;
use crate::edit::session::EditSession;
use crate::edit::toolbox::options::NumberField;
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::preview::Preview;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::Tool;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::edit::toolbox::tool::Turns;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::item::Item;
use crate::model::items::item::Placed;
use crate::model::items::light::{CONE_RANGE, HIGHEST, Light, RADIUS_RANGE};
use crate::model::space::WorldPoint;
use crate::world::lighting::lamps::ground_of;

pub const TOOLS: &[ToolKind] = &[LIGHT];

pub const LIGHT: ToolKind = &ToolSpec {
    keys: &["L"],
    turns: Turns::Selection,
    shows: Some(ItemKind::Light),
    ..ToolSpec::new("Light Tool", icons::ICON_LIGHTBULB, (ToolGroup::Effects, 1), || {
        Box::<LightTool>::default()
    })
};

/// A new light keeps the brush's radius until the drag is longer than this multiple of `Pointer::reach`.
const DRAG_BEFORE_SIZING: f32 = 2.0;

/// A part of a light that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// The light's foot, with the offset from the cursor to it.
    Centre(Vec2),
    Ring,
    /// The lamp itself, at the top of its stem.
    Height,
    /// The point where the centre line of a spot or window light's beam meets the radius ring.
    Aim,
    /// The point where either edge of the beam meets the radius ring.
    Cone,
}

/// The offsets from a spot or window light to its handles on the radius ring.
pub fn beam_handles(light: &Light) -> impl Iterator<Item = (Handle, Vec2)> {
    let handles = [(Handle::Aim, 0.0), (Handle::Cone, -0.5), (Handle::Cone, 0.5)]
        .into_iter()
        .filter(|_| light.uses("cone"));
    handles.map(|(handle, share)| {
        (handle, Vec2::from_angle((light.direction + share * light.cone).to_radians()) * light.radius)
    })
}

/// The cursor's height above a light's ground, and its sideways distance from the light's stem, in pixels. In the
/// flat view, height runs straight up the picture. Returns `None` if a 3D view looks straight down.
fn height_at(session: &EditSession, light: &Light, pointer: Pointer) -> Option<(f32, f32)> {
    let Some([point, way]) = pointer.sight else {
        return Some((light.y - pointer.ground.y, (light.x - pointer.ground.x).abs()));
    };
    let (to_stem, level) =
        (light.position().to_vec2() - point.xz(), Some(way.xz()).filter(|level| level.length() > 0.1)?);
    let along = to_stem.dot(level) / level.length_squared();
    Some((point.y + way.y * along - ground_of(light, &session.query()), (to_stem - level * along).length()))
}

/// The handle under the cursor: the centre of any light, or any other handle of the selected light.
pub fn handle_at(session: &EditSession, pointer: Pointer) -> Option<(Id, Handle)> {
    let lights = &session.map().items.lights;
    let mut points: Vec<(f32, Id, Handle)> = lights
        .values()
        .map(|light| (light.position() - pointer.ground, light.id))
        .map(|(step, id)| (step.length(), id, Handle::Centre(step)))
        .collect();
    let selected = session.last_selected::<Light>();
    if let Some(light) = selected {
        points.extend(
            height_at(session, light, pointer)
                .map(|(height, aside)| ((height - light.height).hypot(aside), light.id, Handle::Height)),
        );
        points.extend(
            beam_handles(light).map(|(handle, step)| {
                ((light.position() + step - pointer.ground).length(), light.id, handle)
            }),
        );
    }
    let nearest = points
        .into_iter()
        .filter(|(distance, ..)| *distance <= pointer.reach)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let is_on_ring =
        |light: &&Light| ((light.position() - pointer.ground).length() - light.radius).abs() <= pointer.reach;
    nearest
        .map(|(_, id, handle)| (id, handle))
        .or(selected.filter(is_on_ring).map(|light| (light.id, Handle::Ring)))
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

/// Rounds to a whole pixel, or with Ctrl, to the middle of a cell.
fn snapped(session: &EditSession, point: WorldPoint, pointer: Pointer) -> Vec2 {
    let size = session.map().settings.tile_size();
    if pointer.command {
        point.cell(size).corner(size).to_vec2() + size / 2.0
    } else {
        point.to_vec2().round()
    }
}

fn update(session: &mut EditSession, label: &str, id: Id, change: impl FnMut(&mut Light)) -> EditResult {
    session.edit_in_gesture(label, |transaction| items::update(transaction, &[id], change))
}

fn drag_handle(session: &mut EditSession, id: Id, handle: Handle, pointer: Pointer) -> EditResult {
    let light = session.map().items.lights.get(&id).ok_or(EditError::NotFound(Light::NOUN))?;
    let to_cursor = pointer.ground - light.position();
    match handle {
        Handle::Ring => update(session, "Size light", id, |light| size_to(light, pointer.ground)),
        Handle::Height => {
            let Some((height, _)) = height_at(session, light, pointer) else { return Ok(()) };
            update(session, "Raise light", id, |light| light.height = height.round().clamp(0.0, HIGHEST))
        }
        Handle::Aim => {
            let step = if pointer.command { 15.0 } else { 1.0 };
            let direction = ((to_cursor.to_angle().to_degrees() / step).round() * step).rem_euclid(360.0);
            update(session, "Aim light", id, |light| light.direction = direction)
        }
        Handle::Cone => {
            let half = Vec2::from_angle(light.direction.to_radians()).angle_to(to_cursor);
            let cone = (2.0 * half.abs().to_degrees()).round().max(CONE_RANGE.0).min(CONE_RANGE.1);
            update(session, "Size cone", id, |light| light.cone = cone)
        }
        Handle::Centre(grip) => {
            let step = snapped(session, pointer.ground + grip, pointer) - light.position().to_vec2();
            let ids = session.selected(ItemKind::Light).to_vec();
            session.edit_in_gesture("Move light", |transaction| {
                items::translate::<Light>(transaction, &ids, step)
            })
        }
    }
}

fn size_to(light: &mut Light, point: WorldPoint) {
    light.radius = (point - light.position()).length().round().clamp(RADIUS_RANGE.0, RADIUS_RANGE.1);
}

impl Tool for LightTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        match self.state {
            State::Idle => {
                "Click to place a light · Drag its foot to move it, its top to raise it, its ring to size it · Shift+click: select more · Right-click: copy settings"
            }
            State::Holding { handle: Handle::Centre(_), .. } => "Ctrl: snap to cells · Esc: cancel",
            State::Holding { handle: Handle::Aim, .. } => "Ctrl: steps of 15° · Esc: cancel",
            State::Holding { handle: Handle::Height | Handle::Cone, .. } => "Esc: cancel",
            State::Placing { .. } | State::Holding { .. } => "Drag to set the radius · Esc: cancel",
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        match handle_at(session, pointer) {
            Some((id, _)) if pointer.secondary => {
                session.brushes.light =
                    Light { name: String::new(), ..session.map().items.lights[&id].clone() }
            }
            Some((id, Handle::Centre(_))) if pointer.shift => session.toggle_selected(ItemKind::Light, id),
            Some((id, handle)) => {
                // Grabbing one of several selected lights keeps the others selected, so that they move together.
                let others = session
                    .selected(ItemKind::Light)
                    .iter()
                    .copied()
                    .filter(|other| *other != id && session.selected(ItemKind::Light).contains(&id));
                session.select(ItemKind::Light, others.chain([id]).collect());
                self.state = State::Holding { id, handle, pressed_at: Some(pointer.ground) };
            }
            None if pointer.secondary => session.selection = None,
            None => {
                let place = snapped(session, pointer.ground, pointer);
                let light = Light { x: place.x, y: place.y, ..session.brushes.light.clone() };
                let id =
                    session.edit_in_gesture("Add light", |transaction| items::add(transaction, light))?;
                session.select(ItemKind::Light, vec![id]);
                self.state = State::Placing { id, sizing: false };
            }
        }
        Ok(None)
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        match &mut self.state {
            State::Idle => {}
            State::Placing { id, sizing } => update(session, "Add light", *id, |light| {
                *sizing |= !pointer.command
                    && (pointer.ground - light.position()).length() > DRAG_BEFORE_SIZING * pointer.reach;
                if *sizing {
                    size_to(light, pointer.ground);
                }
            })?,
            // A click without a drag only selects the light, and does not snap it to a whole pixel.
            State::Holding { pressed_at, .. } if *pressed_at == Some(pointer.ground) => {}
            State::Holding { id, handle, pressed_at } => {
                *pressed_at = None;
                drag_handle(session, *id, *handle, pointer)?;
            }
        }
        Ok(None)
    }

    fn release(&mut self, session: &mut EditSession, _: Pointer) -> Feedback {
        let was_placing = matches!(std::mem::take(&mut self.state), State::Placing { .. });
        let name = &session.brushes.light.schedule;
        let hour = session.map().settings.start.hour;
        let is_off =
            session.atmosphere().schedule(name).is_some_and(|schedule| schedule.level.at(hour) <= 0.0);
        let warning = format!(
            "The light is off at this hour, by its schedule ({name}). Drag the timeline to the evening to see it"
        );
        Ok((was_placing && is_off).then(|| Notice::warning(warning)))
    }

    fn abort(&mut self) {
        *self = Self::default();
    }

    fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        bar.label("New lights ");
        let presets = &session.atmosphere().light_presets;
        let current = presets.iter().position(|preset| preset.name == session.brushes.light.name);
        let names = presets.iter().map(|preset| preset.name.clone()).collect();
        if let Some(index) = bar.list("New light's preset", 90.0, current, names) {
            session.brushes.light = presets[index].clone();
        }
        let light = &mut session.brushes.light;
        bar.color(&mut light.color.0, "New light's colour");
        let range = f64::from(RADIUS_RANGE.0)..=f64::from(RADIUS_RANGE.1);
        let field = NumberField {
            speed: 1.0,
            is_whole: false,
            suffix: " px",
            ..NumberField::new("New light's radius", range, "How far a new light reaches")
        };
        if let Some(radius) = bar.number(light.radius.into(), &field) {
            light.radius = radius as f32;
        }
    }

    fn preview(&self, session: &EditSession, _: Pointer) -> Option<Preview> {
        let State::Holding { id, handle, .. } = self.state else { return None };
        let light = session.map().items.lights.get(&id)?;
        let caption = match handle {
            Handle::Centre(_) => return None,
            Handle::Ring => format!("{} px", light.radius),
            Handle::Height => format!("{} px high", light.height),
            Handle::Aim => format!("{}°", light.direction),
            Handle::Cone => format!("{}° wide", light.cone),
        };
        Some(Preview::caption(session.map_grid(), caption))
    }
}
