//! Adding and removing tilesets, and edits of many tiles at once.

use super::desk::Desk;
use super::stamp::Stamp;
use super::swap::Edit;
use crate::format::store::TILESET_SUFFIX;
use crate::model::cell::TilesetId;
use crate::model::change::Document;
use crate::model::picture::Image;
use crate::model::project::TilesetEntry;
use crate::model::space::{CellPos, CellRect};
use crate::model::tileset::{Frame, Tile, Tileset};

/// Puts a tileset in the place of another, or else adds it, and gives its number. It may come with a new image.
pub fn cut(
    desk: &mut Desk,
    id: Option<TilesetId>,
    mut tileset: Tileset,
    image: Option<Image>,
) -> Option<TilesetId> {
    tileset.image =
        image.map(|image| desk.workspace.add_image(&image.origin.clone(), image)).or(tileset.image);
    let Some(id) = id else { return add(desk, tileset) };
    desk.change_tileset("Set image and grid", id, |old| *old = tileset);
    desk.workspace.finish();
    Some(id)
}

/// Its first tile becomes the stamp.
fn add(desk: &mut Desk, tileset: Tileset) -> Option<TilesetId> {
    const LABEL: &str = "Add tileset";
    // The number of one that was removed is not used again while cells may still name it.
    desk.workspace.load_all();
    let named = desk
        .project()
        .maps
        .values()
        .flat_map(|map| map.tiles.values())
        .flat_map(|cells| cells.cells())
        .filter_map(|(_, cell)| Some(cell.tile()?.tileset));
    let Some(id) = desk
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
        desk.refusal = Some("The project has used up its tileset numbers".into());
        return None;
    };

    let path = desk.workspace.fresh_name("tilesets", &tileset.name, TILESET_SUFFIX);
    desk.workspace.apply(Document::Tileset(id), LABEL, [Edit::Tileset(Some(tileset.into()))]);
    desk.change_project(LABEL, |project| {
        project.tilesets.push(TilesetEntry { id, path, unknown: Default::default() })
    });
    desk.workspace.finish();
    desk.brushes.stamp = Stamp::of_tiles(id, CellRect::single(CellPos::default()));
    Some(id)
}

/// How many cells and objects of all the project's maps show a tileset's tiles.
pub fn uses(desk: &mut Desk, id: TilesetId) -> usize {
    desk.workspace.load_all();
    let maps = || desk.project().maps.values();
    let cells = maps()
        .flat_map(|map| map.tiles.values())
        .flat_map(|cells| cells.cells())
        .filter_map(|(_, cell)| cell.tile());
    let sprites =
        maps().flat_map(|map| map.objects.values()).filter_map(|object| Some(object.sprite.as_ref()?.tile));
    cells.chain(sprites).filter(|tile| tile.tileset == id).count()
}

/// Takes a tileset out of the project. Its file stays, and so do the cells that name it.
pub fn remove(desk: &mut Desk, id: TilesetId) {
    const LABEL: &str = "Remove tileset";
    desk.workspace.apply(Document::Tileset(id), LABEL, [Edit::Tileset(None)]);
    desk.change_project(LABEL, |project| project.tilesets.retain(|entry| entry.id != id));
    desk.workspace.finish();
    desk.drop_what_is_gone();
}

/// Gives a rectangle of tiles whatever differs between two states of its first. Only that one gets a light,
/// since one thing carries one.
pub fn change_alike(
    desk: &mut Desk,
    label: &str,
    (id, tiles): (TilesetId, CellRect),
    before: &Tile,
    after: &Tile,
) {
    desk.change_tileset(label, id, |tileset| {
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
pub fn animate(desk: &mut Desk, id: TilesetId, tiles: CellRect) {
    const SECONDS: f32 = 0.15;
    let frames = tiles.cells().map(|at| Frame {
        column: at.x as u16,
        row: at.y as u16,
        seconds: SECONDS,
        ..Frame::default()
    });
    desk.change_tileset("Animate tile", id, |tileset| {
        tileset.tiles.update(tiles.x as u16, tiles.y as u16, |tile| tile.animation = frames.collect())
    });
}
