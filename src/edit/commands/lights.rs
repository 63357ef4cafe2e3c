//! Commands that select lights, whether they are placed or carried by tiles.

use crate::edit::error::{EditError, EditResult};
use crate::edit::operations::lighting::groups;
use crate::edit::operations::lighting::lights::{self, LightTarget};
use crate::edit::session::EditSession;
use crate::edit::session::selection::Selection;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::item::{Placed, in_order};
use crate::model::items::light::Light;
use crate::model::space::WorldRect;
use crate::world::lighting::tile_lights::TileLightId;

/// One light of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightId {
    Placed(Id),
    Tile(TileLightId),
}

/// The lights that stand in an area: the placed ones in their order, and then those of tiles.
pub fn in_area(session: &EditSession, area: WorldRect) -> Vec<(LightId, Light)> {
    let placed = in_order(&session.map().items.lights)
        .into_iter()
        .filter(|light| area.distance_to(light.position()) == 0.0);
    let placed = placed.map(|light| (LightId::Placed(light.id), light.clone()));
    let offsets = session
        .project()
        .tilesets
        .values()
        .flat_map(|tileset| tileset.lights())
        .map(|own| own.x.hypot(own.y));
    let carried = session.query().tile_lights_in(area.grown(offsets.fold(0.0, f32::max) + 1.0));
    let carried = carried.into_iter().filter(|(_, light)| area.distance_to(light.position()) == 0.0);
    placed.chain(carried.map(|(id, light)| (LightId::Tile(id), light))).collect()
}

/// Every light of the map, even one that stands outside it.
pub fn all(session: &EditSession) -> Vec<(LightId, Light)> {
    let places = session.map().items.lights.values().map(|light| WorldRect::around(light.position(), 1.0));
    in_area(session, places.fold(session.map().settings.area().grown(256.0), WorldRect::union))
}

/// What a list calls a light. It may be empty.
pub fn name_of(session: &EditSession, id: LightId, light: &Light) -> String {
    match id {
        LightId::Placed(_) => crate::model::items::item::Item::label(light).into(),
        LightId::Tile(id) => lights::name_of(session.project(), id.owner),
    }
}

pub fn selected(session: &EditSession) -> Vec<LightId> {
    match &session.selection {
        Some(Selection::TileLights(ids)) => ids.iter().copied().map(LightId::Tile).collect(),
        _ => session.selected(ItemKind::Light).iter().copied().map(LightId::Placed).collect(),
    }
}

/// What the Inspector edits while lights are selected.
pub fn target(session: &EditSession) -> Option<LightTarget> {
    match session.selection.as_ref()? {
        Selection::Items(ItemKind::Light, ids) => Some(LightTarget::Placed(ids.clone())),
        Selection::TileLights(ids) => Some(LightTarget::owners_of(ids)),
        Selection::LightPreset(name) => Some(LightTarget::Preset(name.clone())),
        _ => None,
    }
}

/// Selects some lights. Placed lights and those of tiles are edited in different ways, so only those that are of the last
/// one's kind are kept.
pub fn select(session: &mut EditSession, ids: &[LightId]) {
    let placed = ids.iter().filter_map(|id| if let LightId::Placed(id) = id { Some(*id) } else { None });
    let carried = ids.iter().filter_map(|id| if let LightId::Tile(id) = id { Some(*id) } else { None });
    match ids.last() {
        Some(LightId::Tile(_)) => session.selection = Some(Selection::TileLights(carried.collect())),
        _ => session.select(ItemKind::Light, placed.collect()),
    }
}

/// Adds a light to the selection, or takes it out.
pub fn toggle(session: &mut EditSession, id: LightId) {
    let mut ids = selected(session);
    match ids.iter().position(|own| *own == id) {
        Some(index) => _ = ids.remove(index),
        None => ids.push(id),
    }
    select(session, &ids);
}

/// Selects every light that has the selected one's tile, or else its preset, or else its settings. Returns how many.
pub fn select_alike(session: &mut EditSession) -> EditResult<usize> {
    let all = all(session);
    let last = selected(session).pop().and_then(|last| all.iter().find(|(id, _)| *id == last));
    let (last, own) = last.ok_or(EditError::refused("Select a light first"))?;
    let is_alike = |(id, light): &&(LightId, Light)| match (last, id) {
        (LightId::Tile(last), LightId::Tile(id)) => last.owner == id.owner,
        (LightId::Placed(_), LightId::Placed(_)) if own.preset.is_empty() => {
            light.differences(own).is_empty()
        }
        (LightId::Placed(_), LightId::Placed(_)) => light.preset == own.preset,
        _ => false,
    };
    let others = all.iter().filter(is_alike).map(|(id, _)| *id).filter(|id| id != last);
    let ids = Vec::from_iter(others.chain([*last]));
    select(session, &ids);
    Ok(ids.len())
}

/// Turns the selected lights of tiles into placed lights that can differ from the other copies, and selects those.
pub fn detach(session: &mut EditSession) -> EditResult {
    let Some(Selection::TileLights(ids)) = session.selection.clone() else { return Ok(()) };
    let placed =
        session.edit("Give a tile its own light", |transaction| lights::detach(transaction, &ids))?;
    session.select(ItemKind::Light, placed);
    Ok(())
}

/// Adds a light group with any selected lights in it, and returns its name.
pub fn group_selected(session: &mut EditSession) -> EditResult<String> {
    let target = target(session).filter(|target| !matches!(target, LightTarget::Preset(_)));
    session.edit("Add light group", |transaction| {
        let name = groups::add(transaction)?;
        target.iter().try_for_each(|target| {
            lights::update(transaction, target, |light| light.group.clone_from(&name))
        })?;
        Ok(name)
    })
}
