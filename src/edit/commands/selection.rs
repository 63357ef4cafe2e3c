//! Commands on what is selected: some items, or else the region with everything in it.

use glam::Vec2;

use crate::edit::cells::clip::Clip;
use crate::edit::cells::clip::ItemCopies;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::notice::Feedback;
use crate::edit::notice::Notice;
use crate::edit::operations::clips::FloatingClip;
use crate::edit::operations::clips::Pasted;
use crate::edit::operations::lighting::presets;
use crate::edit::operations::{atmosphere, cliffs, clips, items, structures, terrains, tilesets};
use crate::edit::session::EditSession;
use crate::edit::session::selection::Selection;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::collection::with_item_type;
use crate::model::items::item::Owner;
use crate::model::items::item::in_order;
use crate::model::items::object::Object;
use crate::model::map::layer::LayerKind;
use crate::model::transform::Turn;

/// The selected items, if they can be copied and moved without any cells.
pub fn independent_items(session: &EditSession) -> Option<(ItemKind, &[Id])> {
    match &session.selection {
        Some(Selection::Items(kind, ids)) if kind.owner() != Owner::Cells => Some((*kind, ids)),
        _ => None,
    }
}

/// Copies the region's content from every visible, unlocked layer, or with `active_layer_only`, from that layer.
fn region_clip(session: &EditSession) -> Clip {
    let all_layers = !session.brushes.active_layer_only;
    let open =
        session.map().settings.all_layers().into_iter().filter(|nested| nested.visible && !nested.locked);
    let layers: Vec<Id> =
        open.map(|nested| nested.layer.id).filter(|id| all_layers || *id == session.layer).collect();
    Clip::take(session.map(), &session.region, &layers, all_layers)
}

/// Copies the selected items, or else the region's content. Fails if the clip would be empty.
pub fn clip(session: &EditSession) -> EditResult<Clip> {
    let clip = match independent_items(session) {
        Some((kind, ids)) => Clip::from_items(session.map(), kind, ids),
        None => region_clip(session),
    };
    if clip.is_empty() {
        return Err(EditError::refused(
            "Nothing is selected that can be edited. Drag over the map with Rectangle Select",
        ));
    }
    Ok(clip)
}

pub fn copy(session: &mut EditSession) -> EditResult {
    session.clipboard = Some(clip(session)?);
    Ok(())
}

fn remove(session: &mut EditSession, label: &str) -> EditResult<Clip> {
    let mut clip = clip(session)?;
    session.edit(label, |transaction| clips::remove(transaction, &mut clip))?;
    Ok(clip)
}

pub fn cut(session: &mut EditSession) -> EditResult {
    session.clipboard = Some(remove(session, "Cut")?);
    Ok(())
}

/// Pastes a clip at its own position. Returns the ids of the pasted items, and a notice if the clip was cropped.
pub fn paste(
    session: &mut EditSession,
    label: &str,
    clip: &Clip,
) -> EditResult<(ItemCopies, Option<Notice>)> {
    let layer = (session.brushes.active_layer_only || clip.map.tiles.is_empty()).then_some(session.layer);
    let Pasted { copies, was_cropped } =
        session.edit(label, |transaction| clips::paste(transaction, clip, layer))?;
    Ok((copies, was_cropped.then(|| Notice::info("What was past the map's edge is left out"))))
}

/// Lifts the region's content off the map. Straight after a move, this also restores what the move covered.
pub fn lift_region(session: &EditSession) -> FloatingClip {
    match &session.floating {
        Some((floating, revision))
            if *revision == session.workspace.revision() && floating.clip.region == session.region =>
        {
            floating.clone()
        }
        _ => FloatingClip::lift(session.map(), region_clip(session)),
    }
}

/// Flips or turns the selection.
pub fn turn(session: &mut EditSession, turn: Turn) -> EditResult {
    let clip = clip(session)?;
    let is_region = independent_items(session).is_none();
    let floating = if is_region { lift_region(session) } else { FloatingClip::lift(session.map(), clip) };
    let floating = floating.transformed(|clip| clip.turned(turn));
    let label = if turn.swaps_sides() { "Turn selection" } else { "Flip selection" };
    session.edit(label, |transaction| clips::commit_floating(transaction, &floating))?;
    if is_region {
        session.region = floating.clip.region.clone();
    }
    session.floating = Some((floating, session.workspace.revision()));
    Ok(())
}

/// Copies the selected items one cell to the south-east, or the region to just beside itself, and selects
/// the copy.
pub fn duplicate(session: &mut EditSession) -> Feedback {
    let Some((kind, ids)) = independent_items(session).map(|(kind, ids)| (kind, ids.to_vec())) else {
        let clip = clip(session)?.shifted(session.region.bounds().width as i32, 0);
        let (_, notice) = paste(session, "Duplicate", &clip)?;
        session.region = clip.region;
        return Ok(notice);
    };
    if kind.owner() == Owner::Layer {
        // A paste respects locked layers, and points the copies' references at each other.
        let (copies, notice) = paste(session, "Duplicate", &clip(session)?.shifted(1, 1))?;
        session.select(kind, ids.iter().filter_map(|id| copies[&kind].get(id).copied()).collect());
        return Ok(notice);
    }
    let step = session.map().settings.tile_size();
    let copies = session.edit(
        &format!("Duplicate {}", kind.noun()),
        |transaction| with_item_type!(kind, T => items::duplicate::<T>(transaction, &ids, step)),
    )?;
    session.select(kind, copies);
    Ok(None)
}

/// Deletes what is selected, or else the region's content.
pub fn delete(session: &mut EditSession) -> EditResult {
    session.prune();
    match session.selection.take_if(|selection| !matches!(selection, Selection::Tiles(..))) {
        Some(Selection::Items(ItemKind::Structure, ids)) => session.edit("Delete structure", |transaction| {
            ids.iter().try_for_each(|id| structures::delete(transaction, *id))
        }),
        Some(Selection::Items(kind, ids)) => session
            .edit(&format!("Delete {}", kind.noun()), |transaction| items::delete(transaction, kind, &ids)),
        Some(Selection::LightPreset(name)) => {
            session.edit("Delete light preset", |transaction| presets::delete(transaction, &name))
        }
        Some(lights @ Selection::TileLights(_)) => {
            session.selection = Some(lights);
            Err(EditError::refused(
                "This light belongs to its tile. Erase the tile, or choose Only This One and set its intensity to 0",
            ))
        }
        Some(Selection::SkyKey(index)) => session
            .edit("Delete sky key", |transaction| atmosphere::replace_sky_key(transaction, index, None)),
        Some(Selection::Terrain(terrain)) => {
            session.edit("Delete terrain", |transaction| terrains::delete(transaction, terrain))
        }
        Some(Selection::Cliff(id, index)) => {
            session.edit("Delete cliff", |transaction| cliffs::replace(transaction, (id, index), None))
        }
        Some(Selection::Body(id, index)) => {
            session.edit("Delete body", |transaction| tilesets::replace_body(transaction, id, index, None))
        }
        Some(Selection::Tiles(..)) | None if session.region.is_empty() => Ok(()),
        Some(Selection::Tiles(..)) | None => remove(session, "Delete selection").map(drop),
    }
}

/// The objects that the designer can select, bottom first, each with its layer's offset.
pub fn selectable_objects(session: &EditSession) -> Vec<(&Object, Vec2)> {
    let objects = in_order(&session.map().items.objects);
    let layers = session.map().settings.all_layers();
    let open = layers
        .iter()
        .filter(|nested| nested.visible && !nested.locked && nested.layer.kind == LayerKind::Objects);
    open.flat_map(|nested| {
        objects.iter().filter(|object| object.layer == nested.layer.id).map(|object| (*object, nested.offset))
    })
    .collect()
}
