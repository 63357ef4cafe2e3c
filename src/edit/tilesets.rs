//! Adding and removing tilesets, and edits of many tiles at once.

use super::session::EditSession;
use super::stamp::Stamp;
use super::swap::Edit;
use crate::format::storage::project_storage::TILESET_SUFFIX;
use crate::model::art::image::Image;
use crate::model::art::tileset::{Frame, Tile, Tileset};
use crate::model::change::Document;
use crate::model::map::cell::TilesetId;
use crate::model::project::TilesetEntry;
use crate::model::space::{CellPos, CellRect};

/// Puts a tileset in the place of another, or else adds it, and gives its number. It may come with a new image.
pub fn cut(
    session: &mut EditSession,
    id: Option<TilesetId>,
    mut tileset: Tileset,
    image: Option<Image>,
) -> Option<TilesetId> {
    tileset.image =
        image.map(|image| session.workspace.add_image(&image.origin.clone(), image)).or(tileset.image);
    let Some(id) = id else { return add(session, tileset) };
    session.change_tileset("Set image and grid", id, |old| *old = tileset);
    session.workspace.finish();
    Some(id)
}

/// Its first tile becomes the stamp.
fn add(session: &mut EditSession, tileset: Tileset) -> Option<TilesetId> {
    const LABEL: &str = "Add tileset";
    // The number of one that was removed is not used again while cells may still name it.
    session.workspace.load_all();
    let named = session
        .project()
        .maps
        .values()
        .flat_map(|map| map.tiles.values())
        .flat_map(|cells| cells.cells())
        .filter_map(|(_, cell)| Some(cell.tile()?.tileset));
    let Some(id) = session
        .project()
        .settings
        .tilesets
        .iter()
        .map(|entry| entry.id)
        .chain(named)
        .max()
        .unwrap_or(0)
        .checked_add(1)
    else {
        session.refusal = Some("The project has used up its tileset numbers".into());
        return None;
    };

    let path = session.workspace.fresh_name("tilesets", &tileset.name, TILESET_SUFFIX);
    session.workspace.apply(Document::Tileset(id), LABEL, [Edit::Tileset(Some(tileset.into()))]);
    session.change_project(LABEL, |project| {
        project.tilesets.push(TilesetEntry { id, path, unknown: Default::default() })
    });
    session.workspace.finish();
    session.brushes.stamp = Stamp::of_tiles(id, CellRect::single(CellPos::default()));
    Some(id)
}

/// How many cells and objects of all the project's maps show a tileset's tiles.
pub fn uses(session: &mut EditSession, id: TilesetId) -> usize {
    session.workspace.load_all();
    let maps = || session.project().maps.values();
    let cells = maps()
        .flat_map(|map| map.tiles.values())
        .flat_map(|cells| cells.cells())
        .filter_map(|(_, cell)| cell.tile());
    let sprites = maps()
        .flat_map(|map| map.items.objects.values())
        .filter_map(|object| Some(object.sprite.as_ref()?.tile));
    cells.chain(sprites).filter(|tile| tile.tileset == id).count()
}

/// Takes a tileset out of the project. Its file stays, and so do the cells that name it.
pub fn remove(session: &mut EditSession, id: TilesetId) {
    const LABEL: &str = "Remove tileset";
    session.workspace.apply(Document::Tileset(id), LABEL, [Edit::Tileset(None)]);
    session.change_project(LABEL, |project| project.tilesets.retain(|entry| entry.id != id));
    session.workspace.finish();
    session.drop_what_is_gone();
}

/// Gives a rectangle of tiles whatever differs between two states of its first. Only that one gets a light,
/// since one thing carries one.
pub fn change_alike(
    session: &mut EditSession,
    label: &str,
    (id, tiles): (TilesetId, CellRect),
    before: &Tile,
    after: &Tile,
) {
    session.change_tileset(label, id, |tileset| {
        for at in tiles.cells() {
            tileset.tiles.update(at.x as u16, at.y as u16, |tile| {
                let (light, animation) = (tile.light.clone(), tile.animation.clone());
                *tile = if at == tiles.first() {
                    after.clone()
                } else {
                    Tile {
                        light,
                        animation,
                        properties: super::alike::properties(
                            &before.properties,
                            &after.properties,
                            &tile.properties,
                        ),
                        ..super::alike::carried(before, after, tile)
                    }
                };
            });
        }
    });
}

/// Makes the first tile of a rectangle show all of its tiles in turn.
pub fn animate(session: &mut EditSession, id: TilesetId, tiles: CellRect) {
    const SECONDS: f32 = 0.15;
    let frames = tiles.cells().map(|at| Frame {
        column: at.x as u16,
        row: at.y as u16,
        seconds: SECONDS,
        ..Frame::default()
    });
    session.change_tileset("Animate tile", id, |tileset| {
        tileset.tiles.update(tiles.x as u16, tiles.y as u16, |tile| tile.animation = frames.collect())
    });
}
