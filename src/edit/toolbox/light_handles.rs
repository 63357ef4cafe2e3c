//! The parts of a light that can be dragged, and what dragging each one does.

use glam::{Vec2, Vec3Swizzles};

use super::tool::Pointer;
use crate::edit::commands::lights::{self as commands, LightId};
use crate::edit::error::{EditError, EditResult};
use crate::edit::operations::items;
use crate::edit::operations::lighting::lights::{self, LightTarget};
use crate::edit::session::EditSession;
use crate::model::items::collection::ItemKind;
use crate::model::items::item::{Item, Placed};
use crate::model::items::light::{CONE_RANGE, HIGHEST, Light, LightShape, RADIUS_RANGE};
use crate::model::space::{WorldPoint, WorldRect};
use crate::world::lighting::lamps::ground_of;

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
    /// One corner of a fill.
    Corner(usize),
    /// The place that one key of the light's animation moves it to.
    Key(usize),
}

/// The offsets from a light to the handles that lie on the ground, apart from its foot and its ring.
pub fn ground_handles(light: &Light) -> Vec<(Handle, Vec2)> {
    let on_ring =
        |share: f32| Vec2::from_angle((light.direction + share * light.cone).to_radians()) * light.radius;
    let mut handles = Vec::new();
    handles.extend((light.uses("direction") && light.uses("radius")).then(|| (Handle::Aim, on_ring(0.0))));
    handles.extend(
        [-0.5, 0.5].into_iter().filter(|_| light.uses("cone")).map(|share| (Handle::Cone, on_ring(share))),
    );
    let corners = light.points.iter().enumerate().filter(|_| light.shape == LightShape::Fill);
    handles.extend(corners.map(|(index, corner)| (Handle::Corner(index), Vec2::from(*corner))));
    let keys =
        light.animation.iter().flat_map(|animation| &animation.keys).map(|key| Vec2::from_slice(&key.offset));
    handles.extend(
        keys.enumerate()
            .filter(|(_, step)| *step != Vec2::ZERO)
            .map(|(index, step)| (Handle::Key(index), step)),
    );
    handles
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

pub fn light_of(session: &EditSession, id: LightId) -> Option<Light> {
    match id {
        LightId::Placed(id) => session.map().items.lights.get(&id).cloned(),
        LightId::Tile(id) => session.query().tile_light(id),
    }
}

/// The handle under the cursor: one of the selected light's, or else the foot, the stem or the lamp of any light.
pub fn handle_at(session: &EditSession, pointer: Pointer) -> Option<(LightId, Handle)> {
    /// A click this many pixels from a light's stem is on the lamp post that it stands for.
    const POST_REACH: f32 = 4.0;
    let near = commands::in_area(session, WorldRect::around(pointer.ground, HIGHEST / 2.0 + pointer.reach));
    let grab = |(id, light): &(LightId, Light)| (*id, Handle::Centre(light.position() - pointer.ground));
    let mut points =
        Vec::from_iter(near.iter().map(|own| ((own.1.position() - pointer.ground).length(), grab(own))));
    let selected = commands::selected(session).pop().and_then(|id| Some((id, light_of(session, id)?)));
    if let Some((id, light)) = &selected {
        let top = height_at(session, light, pointer).filter(|_| light.uses("height"));
        points
            .extend(top.map(|(height, aside)| ((height - light.height).hypot(aside), (*id, Handle::Height))));
        let handles = ground_handles(light).into_iter().filter(|_| matches!(id, LightId::Placed(_)));
        points.extend(
            handles
                .map(|(handle, step)| ((light.position() + step - pointer.ground).length(), (*id, handle))),
        );
    }
    let nearest = points
        .into_iter()
        .filter(|(distance, _)| *distance <= pointer.reach)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let is_on_ring = |(_, light): &(LightId, Light)| {
        light.uses("radius")
            && ((light.position() - pointer.ground).length() - light.radius).abs() <= pointer.reach
    };
    let on_stem = near.iter().filter(|(_, light)| light.uses("height")).filter_map(|own| {
        let (height, aside) = height_at(session, &own.1, pointer)?;
        let apart = aside.hypot(height - height.clamp(0.0, own.1.height + POST_REACH));
        (apart <= POST_REACH.max(pointer.reach / 2.0)).then(|| (apart, grab(own)))
    });
    let on_ring = || selected.filter(is_on_ring).map(|(id, _)| (id, Handle::Ring));
    nearest.or_else(|| on_stem.min_by(|a, b| a.0.total_cmp(&b.0))).map(|(_, found)| found).or_else(on_ring)
}

/// Rounds to a whole pixel, or with Ctrl, to the middle of a cell.
pub fn snapped(session: &EditSession, point: WorldPoint, pointer: Pointer) -> Vec2 {
    let size = session.map().settings.tile_size();
    if pointer.command {
        point.cell(size).corner(size).to_vec2() + size / 2.0
    } else {
        point.to_vec2().round()
    }
}

/// Drags a handle to the cursor. The ring and the height of a tile's light change for every copy, and it has no others.
pub fn drag(session: &mut EditSession, id: LightId, handle: Handle, pointer: Pointer) -> EditResult {
    let light = light_of(session, id).ok_or(EditError::NotFound(Light::NOUN))?;
    let target = match id {
        LightId::Placed(id) => LightTarget::Placed(vec![id]),
        LightId::Tile(id) => LightTarget::Owners(vec![id.owner]),
    };
    let to_cursor = pointer.ground - light.position();
    let height = height_at(session, &light, pointer)
        .map_or(light.height, |(height, _)| height.round().clamp(0.0, HIGHEST));
    let update = |session: &mut EditSession, label, change: &dyn Fn(&mut Light)| {
        session.edit_in_gesture(label, |transaction| lights::update(transaction, &target, change))
    };
    match handle {
        Handle::Ring => {
            update(session, "Size light", &|own| own.radius = radius_to(light.position(), pointer.ground))
        }
        Handle::Height => update(session, "Raise light", &|own| own.height = height),
        Handle::Aim => {
            let step = if pointer.command { 15.0 } else { 1.0 };
            let direction = ((to_cursor.to_angle().to_degrees() / step).round() * step).rem_euclid(360.0);
            update(session, "Aim light", &|own| own.direction = direction)
        }
        Handle::Cone => {
            let half = Vec2::from_angle(light.direction.to_radians()).angle_to(to_cursor);
            let cone = (2.0 * half.abs().to_degrees()).round().max(CONE_RANGE.0).min(CONE_RANGE.1);
            update(session, "Size cone", &|own| own.cone = cone)
        }
        Handle::Corner(index) => update(session, "Move fill's corner", &|own| {
            own.points.get_mut(index).into_iter().for_each(|corner| *corner = to_cursor.round().into())
        }),
        Handle::Key(index) => update(session, "Move light's key", &|own| {
            let key = own.animation.as_mut().and_then(|animation| animation.keys.get_mut(index));
            key.into_iter().for_each(|key| to_cursor.round().write_to_slice(&mut key.offset))
        }),
        Handle::Centre(_) if matches!(id, LightId::Tile(_)) => Ok(()),
        Handle::Centre(grip) => {
            let step = snapped(session, pointer.ground + grip, pointer) - light.position().to_vec2();
            let ids = session.selected(ItemKind::Light).to_vec();
            session.edit_in_gesture("Move light", |transaction| {
                items::translate::<Light>(transaction, &ids, step)
            })
        }
    }
}

pub fn radius_to(centre: WorldPoint, point: WorldPoint) -> f32 {
    (point - centre).length().round().clamp(RADIUS_RANGE.0, RADIUS_RANGE.1)
}
