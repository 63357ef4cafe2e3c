//! Brings what has changed in a map's source into the map.

use glam::IVec2;

use crate::edit::error::{EditError, EditResult};
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::maps::{self, places};
use crate::format::sources::rebasing::{Rebased, rebase};
use crate::model::map::Map;
use crate::model::map::place::MapPlace;
use crate::model::source::MapSource;

/// Merges `theirs`, which has just been imported, into the target map. `place` is where the source has it in a world.
/// Returns whether the source had changed.
pub fn update(transaction: &mut Transaction, mut theirs: Map, place: Option<&MapPlace>) -> EditResult<bool> {
    let before = transaction.map().settings.clone();
    let (Some(old), Some(new)) = (&before.source, theirs.settings.source.take()) else { return Ok(false) };
    // Without its last import, the map is compared with the source directly.
    let has_base = transaction.load_map(&old.imported).is_ok();
    let base = transaction.project().maps.get(&old.imported).filter(|_| has_base);
    let Rebased { mut map, imported, shift } = rebase(transaction.project(), base, transaction.map(), theirs)
        .map_err(|cause| {
            EditError::Limit(format!(
                "{} cannot be merged with {}: {cause}",
                transaction.map_name(),
                old.file
            ))
        })?;
    let is_in_world = new.origin.is_some();
    let source = MapSource {
        world: if is_in_world { new.world } else { old.world.clone() },
        origin: new.origin.or(old.origin),
        missing: new.missing,
        ..old.clone()
    };
    let has_changed = base != Some(&imported) || source.origin != old.origin;
    map.settings.source = Some(source);
    transaction.write_map(|own| *own = map)?;
    maps::put_imported_copy(transaction, &old.imported, imported)?;

    places::follow_content(transaction, &before)?;
    let name = transaction.map_name().to_owned();
    match (place, old.origin.zip(new.origin)) {
        (_, Some((from, to))) => {
            let moved = IVec2::from(to).saturating_sub(from.into());
            places::move_by(transaction, &name, moved.saturating_add(shift * before.tile_size().as_ivec2()))?;
        }
        (Some(place), None) => places::put(transaction, &name, &place.world, place.corner())?,
        (None, None) => {}
    }
    Ok(has_changed)
}
