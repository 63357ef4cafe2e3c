//! Operations on tilesets, their tiles and their bodies.

use std::path::Path;

use super::list;
use super::multi_edit;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::edit::Edit;
use crate::edit::history::transaction::Transaction;
use crate::format::storage::file::FileContents;
use crate::format::storage::file::Fingerprint;
use crate::format::storage::project_storage::{TILESET_SUFFIX, is_imported_copy};
use crate::model::art::image::Image;
use crate::model::art::tileset::Body;
use crate::model::art::tileset::Frame;
use crate::model::art::tileset::SETTLED;
use crate::model::art::tileset::SurfaceImage;
use crate::model::art::tileset::Surfaces;
use crate::model::art::tileset::Tile;
use crate::model::art::tileset::Tileset;
use crate::model::change::Document;
use crate::model::items::object::Object;
use crate::model::map::cell::TileRef;
use crate::model::map::cell::TilesetId;
use crate::model::project::Project;
use crate::model::project::TilesetEntry;
use crate::model::references;
use crate::model::space::CellRect;

/// Adds a tileset to the project, and returns its id. `image` is copied in as its sheet.
pub fn add(transaction: &mut Transaction, tileset: Tileset, image: Option<Image>) -> EditResult<TilesetId> {
    transaction.load_all_maps();
    let path = transaction.unused_file_name("tilesets", &tileset.name, TILESET_SUFFIX);
    let id = unused_id(transaction.project(), &path)?;
    put(transaction, id, tileset, image);
    transaction.write_project(|project| {
        project.tilesets.push(TilesetEntry { id, path, unknown: Default::default() });
        Ok(id)
    })
}

/// Replaces a tileset. `image` is copied in as its new sheet.
pub fn replace(
    transaction: &mut Transaction,
    id: TilesetId,
    tileset: Tileset,
    image: Option<Image>,
) -> EditResult {
    transaction.tileset(id)?;
    put(transaction, id, tileset, image);
    Ok(())
}

fn put(transaction: &mut Transaction, id: TilesetId, mut tileset: Tileset, image: Option<Image>) {
    if let Some(image) = image {
        tileset.image = Some(transaction.add_image(&image.origin.clone(), image));
    }
    transaction.apply(&Document::Tileset(id), [Edit::Tileset(Some(tileset.into()))]);
}

/// Takes a tileset out of the project. Its file stays, and so do the cells that refer to it.
pub fn remove(transaction: &mut Transaction, id: TilesetId) -> EditResult {
    transaction.apply(&Document::Tileset(id), [Edit::Tileset(None)]);
    transaction.write_project(|project| {
        project.tilesets.retain(|entry| entry.id != id);
        Ok(())
    })
}

/// The id for a new tileset. It comes from the file's name, so that two branches which add different tilesets give
/// them different ids, and two which add the same one agree.
fn unused_id(project: &Project, path: &str) -> EditResult<TilesetId> {
    /// Imports number their tilesets from 1, so the low ids are left to them.
    const LOWEST: TilesetId = 256;
    // The id of a removed tileset is not reused while any map still shows its tiles.
    let mut taken = vec![false; 1 << TilesetId::BITS];
    let listed = project.settings.tilesets.iter().map(|entry| entry.id);
    listed.chain(shown_tilesets(project)).for_each(|id| taken[usize::from(id)] = true);
    let hash = Fingerprint::from_bytes(path.as_bytes()).0 % u32::from(TilesetId::MAX - LOWEST);
    let mut ids = (LOWEST + hash as TilesetId..TilesetId::MAX).chain(1..TilesetId::MAX);
    ids.find(|id| !taken[usize::from(*id)])
        .ok_or(EditError::refused("The project has used up its tileset numbers"))
}

/// The tileset of every tile that the loaded maps show.
fn shown_tilesets(project: &Project) -> impl Iterator<Item = TilesetId> {
    let maps = project.maps.iter().filter(|(name, _)| !is_imported_copy(name));
    maps.flat_map(|(_, map)| references::tiles(map)).map(|(.., tile)| tile.tileset)
}

/// How many cells and objects of the loaded maps show a tileset's tiles.
pub fn count_uses(project: &Project, id: TilesetId) -> usize {
    shown_tilesets(project).filter(|shown| *shown == id).count()
}

pub fn update(transaction: &mut Transaction, id: TilesetId, change: impl FnOnce(&mut Tileset)) -> EditResult {
    transaction.write_tileset(id, |tileset| {
        change(tileset);
        Ok(())
    })
}

/// Repeats the change from `before` to `after` on every tile of a rectangle. A light or an animation goes to the
/// first tile alone, so that a sprite of several tiles has just one.
pub fn update_tiles_alike(
    transaction: &mut Transaction,
    (id, tiles): (TilesetId, CellRect),
    before: &Tile,
    after: &Tile,
) -> EditResult {
    let changed = |other: &Tile| Tile {
        light: other.light.clone(),
        animation: other.animation.clone(),
        properties: multi_edit::properties(&before.properties, &after.properties, &other.properties),
        ..multi_edit::changed_keys(before, after, other)
    };
    update(transaction, id, |tileset| {
        for at in tiles.cells() {
            tileset.tiles.update(at.x as u16, at.y as u16, |tile| {
                *tile = if at == tiles.first() { after.clone() } else { changed(tile) }
            });
        }
    })
}

/// Gives a tile collision shapes. While they `block`, they stop walkers in place of the tile's whole cell.
pub fn set_shapes(
    transaction: &mut Transaction,
    at: TileRef,
    shapes: Vec<Object>,
    block: bool,
) -> EditResult {
    let shapes_block = block && !shapes.is_empty();
    update(transaction, at.tileset, |tileset| {
        tileset.tiles.update(at.column, at.row, |tile| {
            *tile = Tile { shapes, shapes_block, collision: tile.collision && !shapes_block, ..tile.clone() }
        })
    })
}

/// Makes the first tile of a rectangle show all of the rectangle's tiles in turn.
pub fn animate(transaction: &mut Transaction, id: TilesetId, tiles: CellRect) -> EditResult {
    const FRAME_SECONDS: f32 = 0.15;
    let frames = tiles.cells().map(|at| Frame {
        column: at.x as u16,
        row: at.y as u16,
        seconds: FRAME_SECONDS,
        ..Frame::default()
    });
    update(transaction, id, |tileset| {
        tileset.tiles.update(tiles.x as u16, tiles.y as u16, |tile| tile.animation = frames.collect())
    })
}

/// Adds bodies at the end of a tileset's list. Each replaces the bodies that it overlaps.
pub fn add_bodies(transaction: &mut Transaction, id: TilesetId, bodies: Vec<Body>) -> EditResult {
    update(transaction, id, |tileset| {
        for body in bodies {
            tileset.bodies.retain(|old| old.tiles().intersection(body.tiles()).is_empty());
            tileset.bodies.push(body);
        }
        tileset.assign_body_ids();
    })
}

/// Replaces the body at an index, or with `None`, deletes it.
pub fn replace_body(
    transaction: &mut Transaction,
    id: TilesetId,
    index: usize,
    body: Option<Body>,
) -> EditResult {
    transaction.write_tileset(id, |tileset| {
        // Stand Up must not guess again what the designer has deleted.
        let guess = tileset.bodies.get(index).filter(|old| old.certainty.is_some() && body.is_none());
        for at in guess.map(Body::tiles).into_iter().flat_map(|tiles| tiles.cells()) {
            tileset
                .tiles
                .update(at.x as u16, at.y as u16, |tile| tile.certainty = tile.certainty.and(Some(SETTLED)));
        }
        list::replace_at(&mut tileset.bodies, index, body, "body")
    })
}

/// The owner of normal and emissive images: a tileset, or one of its tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceOwner {
    pub tileset: TilesetId,
    pub tile: Option<TileRef>,
}

pub fn update_surfaces(
    transaction: &mut Transaction,
    owner: SurfaceOwner,
    change: impl FnOnce(&mut Surfaces),
) -> EditResult {
    update(transaction, owner.tileset, |tileset| match owner.tile {
        Some(at) => tileset.tiles.update(at.column, at.row, |tile| change(&mut tile.surfaces)),
        None => change(&mut tileset.surfaces),
    })
}

pub fn set_relief(
    transaction: &mut Transaction,
    (id, tiles): (TilesetId, CellRect),
    relief: f32,
) -> EditResult {
    update(transaction, id, |tileset| {
        tiles.cells().for_each(|at| {
            tileset.tiles.update(at.x as u16, at.y as u16, |tile| tile.surfaces.relief = relief)
        })
    })
}

/// Imports an image file as one of the owner's surface images. A height image turns relief on, so that it shows.
pub fn import_surface_image(
    transaction: &mut Transaction,
    owner: SurfaceOwner,
    kind: SurfaceImage,
    path: &Path,
) -> EditResult {
    let name = transaction.add_image(path, FileContents::read(path)?.into_image()?);
    update_surfaces(transaction, owner, |surfaces| {
        const USUAL_RELIEF: f32 = 2.0;
        *surfaces.image_mut(kind) = Some(name);
        if kind == SurfaceImage::Height && surfaces.relief == 0.0 {
            surfaces.relief = USUAL_RELIEF;
        }
    })
}
