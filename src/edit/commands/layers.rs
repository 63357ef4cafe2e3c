//! Layer commands that act on the selected layers, change which layer is active, or report a result.

use std::path::Path;

use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::notice::Feedback;
use crate::edit::notice::Notice;
use crate::edit::operations::clips;
use crate::edit::operations::layers::DropPosition;
use crate::edit::operations::layers::LayerFlag;
use crate::edit::operations::layers::Merged;
use crate::edit::operations::{ground, layers};
use crate::edit::session::EditSession;
use crate::format::collision::Finding;
use crate::model::id::Id;
use crate::model::map::layer::{self, LayerKind};

/// Runs an operation that makes a layer from the active one, and makes the new layer active.
fn create(
    session: &mut EditSession,
    label: &str,
    operation: impl FnOnce(&mut Transaction, Id) -> EditResult<Id>,
) -> EditResult {
    let active = session.layer;
    session.layer = session.edit(label, |transaction| operation(transaction, active))?;
    Ok(())
}

pub fn add(session: &mut EditSession, kind: LayerKind) -> EditResult {
    create(session, "Add layer", |transaction, active| layers::add(transaction, active, kind))
}

pub fn add_image(session: &mut EditSession, path: &Path) -> EditResult {
    create(session, "Add layer", |transaction, active| layers::add_image(transaction, active, path))
}

pub fn duplicate(session: &mut EditSession) -> EditResult {
    let ids = outermost(session);
    let copy =
        |transaction: &mut Transaction| ids.iter().map(|id| layers::duplicate(transaction, *id)).collect();
    session.layer_group = session.edit("Duplicate layer", copy)?;
    session.layer = session.layer_group.last().copied().unwrap_or(session.layer);
    Ok(())
}

/// The selected layers, apart from those that are inside a selected group.
pub fn outermost(session: &EditSession) -> Vec<Id> {
    let mut ids = session.selected_layers();
    let groups = ids.iter().filter_map(|id| session.map().settings.layer(*id));
    let inner: Vec<Id> =
        groups.flat_map(|group| layer::flatten(&group.layer.layers)).map(|own| own.layer.id).collect();
    ids.retain(|id| !inner.contains(id));
    ids
}

/// Selects a layer alone. With `toggles` it joins or leaves the selection, and with `extends` all the layers from the
/// active one to it are selected.
pub fn select(session: &mut EditSession, id: Id, toggles: bool, extends: bool) {
    let mut ids = if toggles { session.selected_layers() } else { Vec::new() };
    let all: Vec<Id> = session.map().settings.all_layers().iter().map(|nested| nested.layer.id).collect();
    let [from, to] = [session.layer, id].map(|id| all.iter().position(|own| *own == id).unwrap_or_default());
    match ids.iter().position(|own| *own == id) {
        Some(index) if ids.len() > 1 => drop(ids.remove(index)),
        _ if extends => {
            ids.extend(all.get(from.min(to)..=from.max(to)).unwrap_or_default().iter().chain([&id]))
        }
        _ => ids.push(id),
    }
    session.layer = ids.last().copied().unwrap_or(id);
    (session.layer_group, session.selection) = (ids, None);
}

pub fn group(session: &mut EditSession) -> EditResult {
    let ids = outermost(session);
    session.edit("Group layer", |transaction| layers::group(transaction, &ids))
}

pub fn reorder(session: &mut EditSession, upward: isize) -> EditResult {
    let ids = outermost(session);
    session.edit("Move layer", |transaction| layers::reorder(transaction, &ids, upward))
}

/// Drops a dragged layer beside or into another. A selected layer takes the other selected layers along.
pub fn drop_at(session: &mut EditSession, held: Id, target: Id, position: DropPosition) -> EditResult {
    let mut ids = Some(outermost(session))
        .filter(|ids| ids.contains(&held) && !ids.contains(&target))
        .unwrap_or(vec![held]);
    if position == DropPosition::Above {
        ids.reverse();
    }
    session.layer = held;
    session.edit("Move layer", |transaction| {
        ids.iter().try_for_each(|id| layers::move_to(transaction, *id, target, position))
    })
}

/// Copies or moves the active layer's part of the region to a new layer.
pub fn from_region(session: &mut EditSession, moves: bool) -> EditResult {
    let region = session.region.clone();
    let label = if moves { "Move to new layer" } else { "Copy to new layer" };
    create(session, label, |transaction, active| clips::to_new_layer(transaction, active, &region, moves))
}

pub fn merge_down(session: &mut EditSession) -> Feedback {
    let active = session.layer;
    let Merged { layer, replaced_tiles } =
        session.edit("Merge layer", |transaction| layers::merge_down(transaction, active))?;
    session.layer = layer;
    let warning = format!("{replaced_tiles} tiles that showed through were replaced. Undo brings them back");
    Ok((replaced_tiles > 0).then(|| Notice::warning(warning)))
}

/// Deletes the selected layers. The one below them becomes active.
pub fn delete(session: &mut EditSession) -> EditResult {
    let ids = outermost(session);
    session.layer = ids.first().copied().unwrap_or(session.layer);
    select_next(session, -1);
    session.edit("Delete layer", |transaction| ids.iter().try_for_each(|id| layers::delete(transaction, *id)))
}

/// Makes the layer above or below active.
pub fn select_next(session: &mut EditSession, upward: isize) {
    let layers = session.map().settings.all_layers();
    let index = layers.iter().position(|nested| nested.layer.id == session.layer);
    if let Some(next) = index.and_then(|index| layers.get(index.checked_add_signed(upward)?)) {
        (session.layer, session.layer_group) = (next.layer.id, Vec::new());
    }
}

fn toggle_label(flag: LayerFlag) -> &'static str {
    match flag {
        LayerFlag::Visible => "Show or hide layer",
        LayerFlag::Locked => "Lock or unlock layer",
    }
}

/// Flips a layer's flag. If the layer is selected, the other selected layers follow it.
pub fn toggle(session: &mut EditSession, id: Id, flag: LayerFlag) -> EditResult {
    let others = Some(session.selected_layers()).filter(|ids| ids.contains(&id)).unwrap_or_default();
    session.edit(toggle_label(flag), |transaction| layers::toggle(transaction, id, &others, flag))
}

pub fn toggle_others(session: &mut EditSession, flag: LayerFlag) -> EditResult {
    let active = session.layer;
    session.edit(toggle_label(flag), |transaction| layers::toggle_others(transaction, active, flag))
}

pub fn turn_into_collision(session: &mut EditSession, id: Id) -> Feedback {
    let map = session.map();
    let finding = map.settings.layer(id).map(|nested| Finding::chosen(session.project(), map, &nested));
    apply_collision(session, finding.as_slice())
}

/// Turns layers that were found to hold collision into the ground's collision, in one step.
pub fn apply_collision(session: &mut EditSession, findings: &[Finding]) -> Feedback {
    if findings.is_empty() {
        return Ok(None);
    }
    session.edit("Turn into collision", |transaction| {
        findings.iter().try_for_each(|finding| ground::apply_collision(transaction, finding))
    })?;
    let summary = match findings {
        [finding] => format!("The {finding}"),
        _ => format!("{} layers now stop walkers", findings.len()),
    };
    Ok(Some(Notice::info(format!("{summary}. Shift+C shows collision"))))
}
