//! Resolves the conflicts that a merge left in a document.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::edit::error::{EditError, EditResult};
use crate::edit::history::edit::Edit;
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::layers;
use crate::format::merge::conflict::{self, Conflict, Side};
use crate::format::merge::resolve;
use crate::model::change::Document;
use crate::model::unknown::Unknown;

/// Takes one side's version of the conflict with this index, or without an index, of all the document's conflicts.
pub fn resolve(
    transaction: &mut Transaction,
    document: &Document,
    index: Option<usize>,
    side: Side,
) -> EditResult {
    match document {
        Document::Map(name) => transaction.on_map(name, |transaction| in_map(transaction, index, side)),
        Document::Tileset(id) => transaction
            .write_tileset(*id, |tileset| in_settings(tileset, |own| &mut own.unknown, index, side)),
        Document::Project => {
            transaction.write_project(|project| in_settings(project, |own| &mut own.unknown, index, side))
        }
        Document::Atmosphere(name) => {
            let mut atmosphere = transaction
                .project()
                .atmospheres
                .get(name)
                .cloned()
                .ok_or(EditError::NotFound("atmosphere"))?;
            in_settings(&mut atmosphere, |own| &mut own.unknown, index, side)?;
            transaction.apply(document, [Edit::Atmosphere(Some(atmosphere.into()))]);
            Ok(())
        }
    }
}

/// Removes the chosen conflicts from a document's list, and returns them.
fn take(unknown: &mut Unknown, index: Option<usize>) -> EditResult<Vec<Conflict>> {
    let mut all = conflict::take(unknown);
    let Some(index) = index else { return Ok(all) };
    let chosen = (index < all.len()).then(|| all.remove(index)).ok_or(EditError::NotFound("conflict"))?;
    conflict::store(unknown, &all);
    Ok(vec![chosen])
}

fn in_settings<T: Serialize + DeserializeOwned>(
    settings: &mut T,
    unknown: fn(&mut T) -> &mut Unknown,
    index: Option<usize>,
    side: Side,
) -> EditResult {
    let chosen = take(unknown(settings), index)?;
    chosen
        .iter()
        .try_for_each(|conflict| resolve::in_settings(settings, conflict, side))
        .map_err(EditError::Limit)
}

fn in_map(transaction: &mut Transaction, index: Option<usize>, side: Side) -> EditResult {
    let deleted_layer = |conflict: &Conflict| match conflict {
        Conflict::Entry { path, ours, theirs } if path.len() == 2 && side.pick(ours, theirs).is_none() => {
            conflict.layer()
        }
        _ => None,
    };
    let chosen = transaction.write_settings(|settings| take(&mut settings.unknown, index))?;
    let mut others = chosen.iter().filter(|conflict| deleted_layer(conflict).is_none());
    transaction
        .write_map(|map| others.try_for_each(|conflict| resolve::in_map(map, conflict, side)))?
        .map_err(EditError::Limit)?;
    for id in chosen.iter().filter_map(deleted_layer) {
        // The layer may have gone with its group.
        if transaction.layer(id).is_ok() {
            layers::delete(transaction, id)?;
        }
    }
    Ok(())
}
