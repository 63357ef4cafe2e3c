//! Layer commands that act on the active layer, change which layer is active, or report a result.

use std::path::Path;

use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::notice::Feedback;
use crate::edit::notice::Notice;
use crate::edit::operations::clips;
use crate::edit::operations::layers::LayerFlag;
use crate::edit::operations::layers::Merged;
use crate::edit::operations::{ground, layers};
use crate::edit::session::EditSession;
use crate::format::collision::Finding;
use crate::model::id::Id;
use crate::model::map::layer::LayerKind;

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
    create(session, "Duplicate layer", layers::duplicate)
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

/// Deletes the active layer. The one below it becomes active.
pub fn delete(session: &mut EditSession) -> EditResult {
    let deleted = session.layer;
    select_next(session, -1);
    session.edit("Delete layer", |transaction| layers::delete(transaction, deleted))
}

/// Makes the layer above or below active.
pub fn select_next(session: &mut EditSession, upward: isize) {
    let layers = session.map().settings.all_layers();
    let index = layers.iter().position(|nested| nested.layer.id == session.layer);
    if let Some(next) = index.and_then(|index| layers.get(index.checked_add_signed(upward)?)) {
        session.layer = next.layer.id;
    }
}

fn toggle_label(flag: LayerFlag) -> &'static str {
    match flag {
        LayerFlag::Visible => "Show or hide layer",
        LayerFlag::Locked => "Lock or unlock layer",
    }
}

pub fn toggle(session: &mut EditSession, id: Id, flag: LayerFlag) -> EditResult {
    session.edit(toggle_label(flag), |transaction| layers::toggle(transaction, id, flag))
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
