//! Applies what Stand Up, or a correction to it, made of a copy of the project.

use crate::edit::operations::lighting::atmospheres::following_indoors;
use std::collections::BTreeMap;
use std::path::Path;

use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::inference::stand_up::review::guesses::Holder;
use crate::edit::inference::stand_up::{Outcome, Report};
use crate::edit::operations::items;
use crate::edit::operations::tilesets::{self, SurfaceOwner};
use crate::format::pictures;
use crate::model::art::tileset::SETTLED;
use crate::model::items::structure::Structure;

/// Returns what was done to each map. The project must not have been edited since the copy was made.
pub fn apply(transaction: &mut Transaction, outcome: Outcome) -> EditResult<BTreeMap<String, Report>> {
    let Outcome { mut project, glows, reports } = outcome;
    for (id, tileset) in project.tilesets {
        if *transaction.tileset(id)? != tileset {
            tilesets::update(transaction, id, |own| *own = tileset)?;
        }
    }
    for (path, (tile, pixels)) in glows {
        let stem = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
        let name =
            transaction.add_image(Path::new(&format!("{stem}-emissive.png")), pictures::as_png(pixels));
        let is_sheet = transaction.tileset(tile.tileset)?.image.is_some();
        let owner = SurfaceOwner { tileset: tile.tileset, tile: (!is_sheet).then_some(tile) };
        tilesets::update_surfaces(transaction, owner, |surfaces| surfaces.emissive = Some(name))?;
    }
    for (name, map) in reports.keys().filter_map(|name| project.maps.remove_entry(name)) {
        transaction.on_map(&name, |transaction| {
            following_indoors(transaction, |transaction| transaction.write_map(|own| *own = map))
        })?;
    }
    Ok(reports)
}

/// Marks a guess as right, so that the review no longer lists it.
pub fn confirm(transaction: &mut Transaction, holders: &[Holder]) -> EditResult {
    let certainty = Some(SETTLED);
    holders.iter().try_for_each(|holder| match *holder {
        Holder::Structure(id) => {
            items::update(transaction, &[id], |own: &mut Structure| own.certainty = certainty)
        }
        Holder::Body((id, index)) => tilesets::update(transaction, id, |own| {
            own.bodies.get_mut(index).into_iter().for_each(|body| body.certainty = certainty)
        }),
        Holder::Tile(at) => tilesets::update(transaction, at.tileset, |own| {
            own.tiles.update(at.column, at.row, |tile| tile.certainty = certainty)
        }),
    })
}
