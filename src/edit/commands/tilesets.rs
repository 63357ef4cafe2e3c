//! Commands that add something to a tileset, and then select it or make it the brush's current choice.

use crate::edit::cells::autotile::TerrainRef;
use crate::edit::cells::stamp::Stamp;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::inference::bodies;
use crate::edit::operations::{cliffs, terrains, tilesets};
use crate::edit::session::EditSession;
use crate::edit::session::selection::Selection;
use crate::model::art::image::Image;
use crate::model::art::terrain::TerrainKind;
use crate::model::art::tileset::Body;
use crate::model::art::tileset::Tileset;
use crate::model::map::cell::TilesetId;
use crate::model::space::CellPos;
use crate::model::space::CellRect;

/// Adds a tileset, and makes its first tile the current stamp.
pub fn add(session: &mut EditSession, tileset: Tileset, image: Option<Image>) -> EditResult<TilesetId> {
    let id = session.edit("Add tileset", |transaction| tilesets::add(transaction, tileset, image))?;
    session.brushes.stamp = Stamp::from_tiles(id, CellRect::single(CellPos::default()));
    Ok(id)
}

/// Adds bodies, and selects the last.
pub fn add_bodies(session: &mut EditSession, id: TilesetId, bodies: Vec<Body>) -> EditResult {
    let label = if bodies.len() == 1 { "Mark body" } else { "Mark bodies" };
    session.edit(label, |transaction| tilesets::add_bodies(transaction, id, bodies))?;
    let last = session.project().tilesets[&id].bodies.len().checked_sub(1);
    session.selection = last.map(|index| Selection::Body(id, index));
    Ok(())
}

/// Marks a rectangle of tiles as a body, and selects it. A rectangle that is a body already is only selected.
pub fn mark_body(session: &mut EditSession, id: TilesetId, tiles: CellRect) -> EditResult {
    let tileset = session.project().tilesets.get(&id);
    if let Some(index) =
        tileset.and_then(|tileset| tileset.bodies.iter().position(|body| body.tiles() == tiles))
    {
        session.selection = Some(Selection::Body(id, index));
        return Ok(());
    }
    add_bodies(session, id, vec![bodies::guess(session.project(), id, tiles)])
}

/// Marks the stamp's tiles as a body. This is a shortcut for use after capturing, say, a tree from the map.
pub fn mark_stamp_as_body(session: &mut EditSession) -> EditResult {
    let (id, tiles, _) = session.brushes.stamp.source_block().ok_or(EditError::refused(
        "The stamp's tiles are not one rectangle of a tileset. Capture just one thing, or drag in the tileset",
    ))?;
    mark_body(session, id, tiles)
}

/// Marks a rectangle of tiles as a cliff, selects it, and makes it the cliff brush's current cliff.
pub fn mark_cliff(session: &mut EditSession, id: TilesetId, tiles: CellRect) -> EditResult {
    let (id, index) = session.edit("Mark cliff", |transaction| cliffs::mark(transaction, id, tiles))?;
    session.brushes.cliff = Some((id, index));
    session.selection = Some(Selection::Cliff(id, index));
    Ok(())
}

/// Makes a terrain from a rectangle of tiles, selects it, and makes it the terrain brush's current terrain.
pub fn set_up_terrain(
    session: &mut EditSession,
    id: TilesetId,
    tiles: CellRect,
    layout: (TerrainKind, &[u16]),
    surrounding: Option<TerrainRef>,
) -> EditResult {
    let terrain = session.edit("Set up terrain", |transaction| {
        terrains::add_from_layout(transaction, id, tiles, layout, surrounding)
    })?;
    session.brushes.terrain = Some(terrain);
    session.selection = Some(Selection::Terrain(terrain));
    Ok(())
}
