//! The parts of a prop that can be dragged, and what dragging each one does.

use glam::{Vec2, Vec3};

use super::light_handles::snapped;
use super::tool::Pointer;
use crate::edit::error::EditResult;
use crate::edit::operations::items;
use crate::edit::session::EditSession;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::item::Placed;
use crate::model::items::prop::Prop;
use crate::model::map::Map;
use crate::model::mesh::look::SCALE_RANGE;
use crate::model::mesh::placement::Placement;
use crate::model::project::Project;

/// A part of a prop that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// The model itself, or its foot.
    Body,
    /// The knob in front of the prop.
    Turn,
    /// The ring round the prop.
    Scale,
}

/// The radius of a prop's ring, and the offset from the prop to its knob.
pub fn ring_of(project: &Project, map: &Map, prop: &Prop) -> (f32, Vec2) {
    /// The gap round the model's base, and the length of the knob's stem, in pixels.
    const GAP: f32 = 8.0;
    let placement = Placement::of_prop(project, map, prop);
    let base = placement.model.mesh.base.size() * placement.scale;
    let radius = base.x.max(base.z) / 2.0 + GAP;
    (radius, Vec2::from_angle(prop.turn.to_radians()).perp() * (radius + GAP))
}

/// The handle under the cursor: one of the selected prop's, or else the nearest model there, or else a prop's foot.
pub fn handle_at(session: &EditSession, pointer: Pointer) -> Option<(Id, Handle)> {
    let (project, map) = (session.project(), session.map());
    if let Some(prop) = session.last_selected::<Prop>() {
        let ((radius, knob), away) = (ring_of(project, map, prop), pointer.ground - prop.position());
        if away.distance(knob) <= pointer.reach {
            return Some((prop.id, Handle::Turn));
        }
        if (away.length() - radius).abs() <= (pointer.reach / 2.0).min(radius / 4.0) {
            return Some((prop.id, Handle::Scale));
        }
    }
    let hits = map.items.props.values().filter_map(|prop| {
        let placement = Placement::of_prop(project, map, prop);
        // The flat view looks down and north at equal rates.
        let flat =
            [Vec3::new(pointer.ground.x, placement.ground, pointer.ground.y), Vec3::new(0.0, -1.0, -1.0)];
        let [start, direction] = pointer.sight.unwrap_or(flat);
        let at_foot = ((prop.position() - pointer.ground).length() <= pointer.reach).then_some(f32::MAX);
        Some((placement.hit(start, direction).or(at_foot)?, prop.id))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| (id, Handle::Body))
}

/// Drags a handle of `held`, which is the prop as it was when the drag began at `pressed`. All the selected props follow.
pub fn drag(
    session: &mut EditSession,
    held: &Prop,
    handle: Handle,
    pressed: Pointer,
    pointer: Pointer,
) -> EditResult {
    let Some(now) = session.map().items.props.get(&held.id).cloned() else { return Ok(()) };
    let ids = session.selected(ItemKind::Prop).to_vec();
    let away = pointer.ground - held.position();
    let mut update = |label, change: &dyn Fn(&mut Prop)| {
        session.edit_in_gesture(label, |transaction| items::update(transaction, &ids, change))
    };
    match handle {
        Handle::Turn => {
            let step = if pointer.command { 15.0 } else { 1.0 };
            let turn = (Vec2::Y.angle_to(away).to_degrees() / step).round() * step;
            update("Turn prop", &|own| own.turn = (own.turn + turn - now.turn).rem_euclid(360.0))
        }
        Handle::Scale => {
            let factor = away.length() / (pressed.ground - held.position()).length().max(1.0);
            let factor = if pointer.command { (4.0 * factor).round().max(1.0) / 4.0 } else { factor };
            let scale = |own: f32| {
                rounded(own / now.model.scale * held.model.scale * factor).clamp(SCALE_RANGE.0, SCALE_RANGE.1)
            };
            update("Scale prop", &|own| own.model.scale = scale(own.model.scale))
        }
        Handle::Body => {
            let step = snapped(session, held.position() + (pointer.ground - pressed.ground), pointer)
                - now.position().to_vec2();
            session
                .edit_in_gesture("Move prop", |transaction| items::translate::<Prop>(transaction, &ids, step))
        }
    }
}

/// A number with three significant digits.
fn rounded(number: f32) -> f32 {
    format!("{number:.2e}").parse().ok().filter(|own: &f32| own.is_finite()).unwrap_or(1.0)
}
