//! Places lights singly, in rows or as fills, selects them, and drags their handles.

use egui_material_icons::icons;
use glam::Vec2;

use crate::edit::commands::lights::{self as commands, LightId};
use crate::edit::notice::{Feedback, Notice};
use crate::edit::operations::items;
use crate::edit::operations::lighting::{lights, presets};
use crate::edit::session::EditSession;
use crate::edit::session::brushes::LightMode;
use crate::edit::toolbox::light_handles::{self, Handle, handle_at, light_of, radius_to, snapped};
use crate::edit::toolbox::options::{NumberField, OptionsBar};
use crate::edit::toolbox::outline::{self, OutlineDraft};
use crate::edit::toolbox::preview::{Preview, closed};
use crate::edit::toolbox::tool::{Pointer, Tool, ToolGroup, ToolKey, ToolKind, ToolSpec, Turns};
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::item::Placed;
use crate::model::items::light::{Light, LightShape, RADIUS_RANGE};
use crate::model::space::{WorldPoint, WorldRect};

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

const MODES: [(LightMode, &str, &str); 4] = [
    (LightMode::Place, "Place", "A click places one light."),
    (
        LightMode::Select,
        "Select",
        "A drag selects the lights in a rectangle. Shift+drag does so in any mode.",
    ),
    (LightMode::Row, "Row", "A drag places lights along a line."),
    (LightMode::Fill, "Fill", "A drag paints round an area, which is then lit evenly."),
];

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Idle,
    Placing {
        id: Id,
        sizing: bool,
    },
    Holding {
        id: LightId,
        handle: Handle,
        pressed_at: Option<WorldPoint>,
    },
    Framing(WorldPoint),
    /// A row of lights starts at this point.
    Row(WorldPoint),
}

#[derive(Default)]
pub struct LightTool {
    state: State,
    fill: OutlineDraft,
}

fn frame(from: WorldPoint, to: WorldPoint) -> WorldRect {
    WorldRect::around(from, 0.0).union(WorldRect::around(to, 0.0))
}

/// The places of a row's lights. With Ctrl the row ends in the middle of a cell, as it starts.
fn row(session: &EditSession, from: WorldPoint, pointer: Pointer) -> Vec<Vec2> {
    lights::points_along(
        [from, snapped(session, pointer.ground, pointer).into()],
        session.brushes.light_spacing,
    )
    .collect()
}

/// Places copies of a light, selects them, and warns if they are off at this hour.
fn place(session: &mut EditSession, label: &str, light: &Light, points: &[Vec2]) -> Feedback {
    let ids = session
        .edit_in_gesture(label, |transaction| presets::place(transaction, light, points.iter().copied()))?;
    session.select(ItemKind::Light, ids);
    let name = &light.schedule;
    let is_off = session.atmosphere().level(name, session.map().settings.start.hour) <= 0.0;
    let warning = format!(
        "The light is off at this hour, by its schedule ({name}). Drag the timeline to the evening to see it"
    );
    Ok(is_off.then(|| Notice::warning(warning)))
}

fn place_fill(session: &mut EditSession, corners: Option<Vec<Vec2>>) -> Feedback {
    let Some(corners) = corners else { return Ok(None) };
    let centre = (corners.iter().sum::<Vec2>() / corners.len() as f32).round();
    let points = corners.iter().map(|corner| (corner - centre).into()).collect();
    let Light { color, schedule, group, .. } = session.brushes.light.clone();
    let plain = Light { color, schedule, group, ..Light::default() };
    let fill = Light {
        name: "Fill".into(),
        shape: LightShape::Fill,
        points,
        feather: 16.0,
        intensity: 0.3,
        ..plain
    };
    place(session, "Add fill light", &fill, &[centre])
}

impl LightTool {
    fn grab(&mut self, session: &mut EditSession, pointer: Pointer, (id, handle): (LightId, Handle)) {
        if pointer.secondary {
            let light = light_of(session, id).unwrap_or_default();
            session.brushes.light = Light { name: String::new(), replaces: None, carrier: None, ..light };
        } else if pointer.shift && matches!(handle, Handle::Centre(_)) {
            commands::toggle(session, id);
        } else {
            // Grabbing one of several selected lights keeps the others selected, so that they move together.
            let mut ids = commands::selected(session);
            let was_selected = ids.contains(&id);
            ids.retain(|other| was_selected && *other != id);
            ids.push(id);
            commands::select(session, &ids);
            self.state = State::Holding { id, handle, pressed_at: Some(pointer.ground) };
        }
    }
}

impl Tool for LightTool {
    fn hint(&self, session: &EditSession) -> &'static str {
        match (self.state, session.brushes.light_mode) {
            (State::Idle, LightMode::Place) => {
                "Click a lamp to select it, or the ground to place one · Drag its foot, its top or its ring · Shift: select more · Right-click: copy settings"
            }
            (State::Idle, LightMode::Select) | (State::Framing(_), _) => {
                "Drag round the lights to select · Shift: add to the selection"
            }
            (State::Idle, LightMode::Row) | (State::Row(_), _) => {
                "Drag along the row · Ctrl: snap to cells · Esc: cancel"
            }
            (State::Idle, LightMode::Fill) => outline::HINT,
            (State::Holding { id: LightId::Tile(_), .. }, _) => {
                "This light belongs to a tile, so every copy changes · Esc: cancel"
            }
            (State::Holding { handle: Handle::Centre(_), .. }, _) => "Ctrl: snap to cells · Esc: cancel",
            (State::Holding { handle: Handle::Aim, .. }, _) => "Ctrl: steps of 15° · Esc: cancel",
            (State::Placing { .. } | State::Holding { handle: Handle::Ring, .. }, _) => {
                "Drag to set the radius · Esc: cancel"
            }
            (State::Holding { .. }, _) => "Esc: cancel",
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let point = snapped(session, pointer.ground, pointer);
        match (handle_at(session, pointer).filter(|_| self.fill.is_empty()), session.brushes.light_mode) {
            (Some(found), _) => self.grab(session, pointer, found),
            _ if pointer.secondary => session.selection = None,
            (_, mode) if mode == LightMode::Select || pointer.shift => {
                self.state = State::Framing(pointer.ground)
            }
            (_, LightMode::Row) => self.state = State::Row(point.into()),
            (_, LightMode::Fill) => self.fill.press(pointer),
            _ => {
                let warning = place(session, "Add light", &session.brushes.light.clone(), &[point])?;
                self.state = State::Placing { id: session.selected(ItemKind::Light)[0], sizing: false };
                return Ok(warning);
            }
        }
        Ok(None)
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        match &mut self.state {
            State::Idle => self.fill.drag(pointer),
            State::Framing(_) | State::Row(_) => {}
            State::Placing { id, sizing } => session.edit_in_gesture("Add light", |transaction| {
                items::update(transaction, &[*id], |light: &mut Light| {
                    *sizing |= !pointer.command
                        && (pointer.ground - light.position()).length() > DRAG_BEFORE_SIZING * pointer.reach;
                    if *sizing {
                        light.radius = radius_to(light.position(), pointer.ground);
                    }
                })
            })?,
            // A click without a drag only selects the light, and does not snap it to a whole pixel.
            State::Holding { pressed_at, .. } if *pressed_at == Some(pointer.ground) => {}
            State::Holding { id, handle, pressed_at } => {
                *pressed_at = None;
                light_handles::drag(session, *id, *handle, pointer)?;
            }
        }
        Ok(None)
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        match std::mem::take(&mut self.state) {
            State::Idle => place_fill(session, self.fill.release()),
            State::Row(from) => place(
                session,
                "Add row of lights",
                &session.brushes.light.clone(),
                &row(session, from, pointer),
            ),
            State::Framing(from) => {
                let mut ids = if pointer.shift { commands::selected(session) } else { Vec::new() };
                let framed = commands::in_area(session, frame(from, pointer.ground));
                // Placed lights come last, so a frame that holds both kinds selects them.
                ids.extend(Vec::from_iter(
                    framed.into_iter().rev().map(|(id, _)| id).filter(|id| !ids.contains(id)),
                ));
                commands::select(session, &ids);
                Ok(None)
            }
            State::Placing { .. } | State::Holding { .. } => Ok(None),
        }
    }

    fn abort(&mut self) {
        *self = Self::default();
    }

    fn key(&mut self, session: &mut EditSession, key: ToolKey) -> Option<Feedback> {
        (!self.fill.is_empty()).then(|| place_fill(session, self.fill.key(key)))
    }

    fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        bar.choices(&mut session.brushes.light_mode, &MODES);
        if session.brushes.light_mode == LightMode::Row {
            let field = NumberField {
                speed: 1.0,
                prefix: "every ",
                suffix: " px",
                ..NumberField::new("Spacing", 4.0..=2048.0, "The distance between the lights")
            };
            bar.number(session.brushes.light_spacing.into(), &field)
                .inspect(|spacing| session.brushes.light_spacing = *spacing as f32);
        }
        bar.separator();
        bar.label("New lights ");
        let mut light = session.brushes.light.clone();
        let presets = session.project().offered_light_presets(session.map());
        let current = presets.iter().position(|preset| preset.name == light.preset);
        let names =
            std::iter::once("No preset".into()).chain(presets.iter().map(|preset| preset.name.clone()));
        if let Some(index) =
            bar.list("New light's preset", 100.0, Some(current.map_or(0, |index| index + 1)), names.collect())
        {
            light = index
                .checked_sub(1)
                .map_or_else(Light::default, |index| Light::default().linked_to(presets[index]));
        }
        let preset = presets.iter().find(|preset| preset.name == light.preset);
        let before = preset.map_or_else(|| light.clone(), |preset| light.following(preset));
        light = before.clone();
        bar.color(&mut light.color.0, "New light's colour");
        let range = f64::from(RADIUS_RANGE.0)..=f64::from(RADIUS_RANGE.1);
        let field = NumberField {
            speed: 1.0,
            is_whole: false,
            suffix: " px",
            ..NumberField::new("New light's radius", range, "How far a new light reaches")
        };
        bar.number(light.radius.into(), &field).inspect(|radius| light.radius = *radius as f32);
        light = light.with_picked_color(&before);
        light.overrides = preset.map(|preset| light.differences(preset)).unwrap_or_default();
        session.brushes.light = light;
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let empty = Preview::empty(session.map_grid());
        let (id, handle) = match self.state {
            State::Holding { id, handle, .. } => (id, handle),
            State::Framing(from) => {
                return Some(Preview { paths: vec![closed(frame(from, pointer.ground).corners())], ..empty });
            }
            State::Row(from) => {
                let points = row(session, from, pointer);
                let marks = points
                    .iter()
                    .map(|point| closed(WorldRect::around((*point).into(), pointer.reach / 2.0).corners()));
                let caption = Some(if points.len() == 1 {
                    "1 light".into()
                } else {
                    format!("{} lights", points.len())
                });
                return Some(Preview {
                    paths: marks.chain([vec![from, pointer.ground]]).collect(),
                    caption,
                    ..empty
                });
            }
            _ => return (!self.fill.is_empty()).then(|| self.fill.preview(session, pointer)),
        };
        let light = light_of(session, id)?;
        let caption = match handle {
            Handle::Centre(_) | Handle::Corner(_) | Handle::Key(_) => return None,
            Handle::Ring => format!("{} px", light.radius),
            Handle::Height => format!("{} px high", light.height),
            Handle::Aim => format!("{}°", light.direction),
            Handle::Cone => format!("{}° wide", light.cone),
        };
        Some(Preview::caption(session.map_grid(), caption))
    }
}
