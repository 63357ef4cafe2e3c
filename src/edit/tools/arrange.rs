//! Selects objects, and moves and reshapes them.

use egui_material_icons::icons;
use glam::Vec2;

use super::draw::{object_options, snapped};
use crate::edit::commands::selection::selectable_objects;
use crate::edit::notice::Feedback;
use crate::edit::operations::items;
use crate::edit::session::EditSession;
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::preview::Preview;
use crate::edit::toolbox::preview::closed;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::Target;
use crate::edit::toolbox::tool::Tool;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::edit::toolbox::tool::Turns;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::item::Item;
use crate::model::items::item::Placed;
use crate::model::items::object::{Object, Shape};
use crate::model::space::{WorldPoint, WorldRect};

pub const TOOLS: &[ToolKind] = &[ARRANGE];

pub const ARRANGE: ToolKind = &ToolSpec {
    keys: &["O", "S"],
    target: Target::ObjectLayer,
    turns: Turns::Selection,
    shows: Some(ItemKind::Object),
    ..ToolSpec::new("Select Objects", icons::ICON_ARROW_SELECTOR_TOOL, (ToolGroup::Objects, 1), || {
        Box::<ArrangeTool>::default()
    })
};

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Framing(WorldPoint),
    /// A drag of the selected objects. `objects` has them as they were at the press, with the grabbed one last.
    /// `grip` is the grabbed corner, or `None` if the whole object was grabbed.
    Holding {
        objects: Vec<Object>,
        grip: Option<usize>,
        pressed_at: WorldPoint,
        has_moved: bool,
        /// The object that is selected instead if the press turns out to be a click: the next one under the cursor.
        covered: Option<Id>,
    },
}

/// Selects objects, and moves and reshapes them.
#[derive(Default)]
pub struct ArrangeTool(State);

/// The corners that an object can be reshaped by.
pub fn grips(object: &Object) -> Vec<WorldPoint> {
    match object.shape {
        _ if object.is_character() => Vec::new(),
        Shape::Point if object.sprite.is_none() => Vec::new(),
        Shape::Ellipse => Object { shape: Shape::Rectangle, ..object.clone() }.outline(),
        _ => object.outline(),
    }
}

/// The objects under the cursor, smallest first. Among objects of equal size, the topmost comes first.
fn objects_at(session: &EditSession, pointer: Pointer) -> Vec<Id> {
    let mut under = selectable_objects(session);
    under.reverse();
    under.retain(|(object, offset)| {
        let point =
            if object.sprite.is_some() || object.is_character() { pointer.point } else { pointer.ground };
        object.hit_test(point + -*offset, pointer.reach / 2.0)
    });
    let area = |object: &Object| object.bounds().size().element_product();
    under.sort_by(|a, b| area(a.0).total_cmp(&area(b.0)));
    under.into_iter().map(|(object, _)| object.id).collect()
}

/// Moves one of an object's grips to a point. A box keeps its opposite corner fixed.
pub fn reshape(object: &mut Object, grip: usize, to: Vec2, keeps_aspect: bool) {
    let turn = Vec2::from_angle(object.rotation.to_radians());
    let local = |step: Vec2| Vec2::new(turn.x, -turn.y).rotate(step);
    if let Some(point) = object.points.get_mut(grip) {
        return *point = local(to - Vec2::new(object.x, object.y)).into();
    }
    let Some(fixed) = grips(object).get((grip + 2) % 4).map(|corner| corner.to_vec2()) else { return };
    let (mut span, old) = (local(to - fixed), Vec2::from(object.size).max(Vec2::ONE));
    span = span.signum()
        * if keeps_aspect { old * (span.abs() / old).max_element() } else { span.abs() }.max(Vec2::ONE);
    object.size = span.abs().into();
    (object.x, object.y) = (fixed + turn.rotate(span / 2.0) - object.centre_offset()).into();
}

/// Updates the selection for a press, and returns the state that the drag starts in.
fn grab(session: &mut EditSession, pointer: Pointer) -> State {
    let mut chosen = session.selected(ItemKind::Object).to_vec();
    let lone = selectable_objects(session).into_iter().find(|(object, _)| chosen == [object.id]);
    let grip = lone.and_then(|(object, offset)| {
        let reach = pointer.reach.min(object.bounds().size().max_element() / 4.0);
        grips(object).into_iter().position(|grip| (grip + offset - pointer.ground).length() <= reach)
    });
    let under = objects_at(session, pointer);
    let again = under.iter().position(|id| chosen == [*id]).filter(|_| !pointer.shift && grip.is_none());
    let covered = again.map(|index| under[(index + 1) % under.len()]);
    match under.get(again.unwrap_or(0)).copied() {
        _ if pointer.secondary => {
            session.selection = None;
            return State::Idle;
        }
        _ if grip.is_some() => {}
        None => return State::Framing(pointer.ground),
        Some(id) if pointer.shift && chosen.contains(&id) => {
            session.toggle_selected(ItemKind::Object, id);
            return State::Idle;
        }
        Some(id) => {
            let keeps_others = pointer.shift || chosen.contains(&id);
            chosen.retain(|other| keeps_others && *other != id);
            chosen.push(id);
            session.layer = session.map().items.objects[&id].layer;
        }
    }
    let objects = chosen.iter().filter_map(|id| session.map().items.objects.get(id)).cloned().collect();
    session.select(ItemKind::Object, chosen);
    State::Holding { objects, grip, pressed_at: pointer.ground, has_moved: false, covered }
}

impl Tool for ArrangeTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        match self.0 {
            State::Idle => {
                "Click or frame objects · Click again: the one beneath · Shift: select more · Drag one, or a corner of it"
            }
            State::Holding { grip: Some(_), .. } => {
                "Ctrl: keep its proportions · Alt: toggle snapping · Esc: cancel"
            }
            State::Holding { .. } => "Ctrl: toggle snapping · Esc: cancel",
            State::Framing(_) => "Esc: cancel",
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        self.0 = grab(session, pointer);
        Ok(None)
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let State::Holding { objects, grip, pressed_at, has_moved, .. } = &mut self.0 else {
            return Ok(None);
        };
        let step = pointer.ground - *pressed_at;
        *has_moved |= step.length() > pointer.reach / 3.0;
        let Some(held) = objects.last().filter(|_| *has_moved) else { return Ok(None) };
        if let Some(grip) = *grip {
            let to = snapped(
                session,
                grips(held)[grip].to_vec2() + step,
                Vec2::ZERO,
                Pointer { command: pointer.alt, ..pointer },
            );
            let reshaped = |object: &mut Object| {
                object.clone_from(held);
                reshape(object, grip, to, pointer.command);
            };
            session.edit_in_gesture("Reshape object", |transaction| {
                items::update(transaction, &[held.id], reshaped)
            })?;
            return Ok(None);
        }
        let share = if held.is_character() {
            Vec2::new(0.5, 0.0)
        } else {
            Vec2::splat(0.5 * f32::from(grips(held).is_empty()))
        };
        let step =
            snapped(session, held.position().to_vec2() + step, share, pointer) - held.position().to_vec2();
        session.edit_in_gesture("Move object", |transaction| {
            objects.iter().try_for_each(|old| {
                items::update(transaction, &[old.id], |object: &mut Object| {
                    object.set_position(old.position() + step)
                })
            })
        })?;
        Ok(None)
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let state = std::mem::take(&mut self.0);
        if let State::Holding { covered: Some(id), has_moved: false, .. } = state {
            session.layer = session.map().items.objects.get(&id).map_or(session.layer, |object| object.layer);
            session.select(ItemKind::Object, vec![id]);
        }
        if let State::Framing(anchor) = state {
            let frame = WorldRect::around(anchor, 0.0).union(WorldRect::around(pointer.ground, 0.0));
            let mut chosen =
                if pointer.shift { session.selected(ItemKind::Object).to_vec() } else { Vec::new() };
            let inside = selectable_objects(session)
                .into_iter()
                .filter(|(object, offset)| frame.distance_to(object.centre() + *offset) == 0.0);
            chosen.extend(
                inside.map(|(object, _)| object.id).filter(|id| !chosen.contains(id)).collect::<Vec<_>>(),
            );
            session.select(ItemKind::Object, chosen);
        }
        Ok(None)
    }

    fn abort(&mut self) {
        *self = Self::default();
    }

    fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        object_options(bar, session, false);
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let State::Framing(anchor) = self.0 else { return None };
        let frame = WorldRect::around(anchor, 0.0).union(WorldRect::around(pointer.ground, 0.0));
        Some(Preview { paths: vec![closed(frame.corners())], ..Preview::empty(session.map_grid()) })
    }
}
