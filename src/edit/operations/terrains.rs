//! Operations on terrains: setting them up in a tileset, and painting with them.

use std::collections::BTreeSet;
use std::collections::HashMap;

use super::tiles;
use crate::edit::cells::autotile::Autotiler;
use crate::edit::cells::autotile::TerrainRef;
use crate::edit::cells::region::Region;
use crate::edit::cells::weighted;
use crate::edit::cells::work_grid::WorkGrid;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::model::art::terrain::Marks;
use crate::model::art::terrain::Terrain;
use crate::model::art::terrain::TerrainKind;
use crate::model::art::terrain::TerrainMarks;
use crate::model::art::terrain::TerrainSet;
use crate::model::art::tileset::Tileset;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::map::cell::Cell;
use crate::model::map::cell::RareCell;
use crate::model::map::cell::TilesetId;
use crate::model::space::CellPos;
use crate::model::space::CellRect;

/// The colours that new terrains get in turn.
const COLORS: [[f32; 3]; 6] =
    [[1.0, 0.3, 0.3], [0.2, 0.6, 1.0], [1.0, 0.9, 0.2], [0.9, 0.3, 1.0], [0.2, 1.0, 0.8], [1.0, 0.55, 0.1]];

/// The index of the middle among a tile's nine marks.
const MIDDLE: usize = 4;

/// A random id, so that two branches which each add a set can be merged.
fn unused_set_id(sets: &[TerrainSet]) -> u32 {
    let mut ids = std::iter::repeat_with(|| fastrand::u32(1..1 << 31));
    ids.find(|id| sets.iter().all(|set| set.id != *id)).unwrap_or_default()
}

/// Adds a terrain to a set. Without `set`, creates a new set of the given kind.
pub fn add(
    transaction: &mut Transaction,
    id: TilesetId,
    set: Option<u32>,
    kind: TerrainKind,
) -> EditResult<TerrainRef> {
    transaction.write_tileset(id, |tileset| {
        let sets = &mut tileset.terrain_sets;
        let count: usize = sets.iter().map(|set| set.terrains.len()).sum();
        let index = sets.iter().position(|own| Some(own.id) == set).unwrap_or_else(|| {
            sets.push(TerrainSet {
                id: unused_set_id(sets),
                name: format!("Set {}", sets.len() + 1),
                kind,
                ..TerrainSet::default()
            });
            sets.len() - 1
        });
        let set = &mut sets[index];
        let terrain = u8::try_from(set.terrains.len() + 1)
            .map_err(|_| EditError::Limit(format!("a set holds at most {} terrains", u8::MAX)))?;
        set.terrains.push(Terrain {
            name: format!("Terrain {}", count + 1),
            color: Rgb(COLORS[count % COLORS.len()]),
            ..Terrain::default()
        });
        Ok(TerrainRef { tileset: id, set: set.id, terrain })
    })
}

/// Replaces the set that has the same id.
pub fn replace_set(transaction: &mut Transaction, id: TilesetId, new: TerrainSet) -> EditResult {
    transaction.write_tileset(id, |tileset| {
        let old = tileset.terrain_sets.iter_mut().find(|old| old.id == new.id);
        *old.ok_or(EditError::NotFound("terrain set"))? = new;
        Ok(())
    })
}

fn update_marks(tileset: &mut Tileset, set: u32, tile: CellPos, change: impl FnOnce(&mut Marks)) {
    tileset.tiles.update(tile.x as u16, tile.y as u16, |tile| {
        let index = tile.terrains.iter().position(|own| own.set == set).unwrap_or_else(|| {
            tile.terrains.push(TerrainMarks { set, ..TerrainMarks::default() });
            tile.terrains.len() - 1
        });
        change(&mut tile.terrains[index].marks);
        tile.terrains.retain(|own| own.marks != Marks::default());
    });
}

/// Deletes a terrain with its marks, and its set too if that is then empty.
pub fn delete(transaction: &mut Transaction, deleted: TerrainRef) -> EditResult {
    transaction.write_tileset(deleted.tileset, |tileset| {
        let set = tileset.terrain_sets.iter_mut().find(|set| set.id == deleted.set);
        let set = set
            .filter(|set| (1..=set.terrains.len()).contains(&deleted.terrain.into()))
            .ok_or(EditError::NotFound("terrain"))?;
        set.terrains.remove(usize::from(deleted.terrain) - 1);
        let renumbers = usize::from(deleted.terrain) <= set.terrains.len();
        tileset.terrain_sets.retain(|set| !set.terrains.is_empty());
        let renumbered =
            |mark: u8| if mark == deleted.terrain { 0 } else { mark - u8::from(mark > deleted.terrain) };
        let tiles: Vec<CellPos> =
            tileset.tiles.iter().map(|tile| CellPos::new(tile.column.into(), tile.row.into())).collect();
        for tile in tiles {
            update_marks(tileset, deleted.set, tile, |marks| *marks = marks.map(renumbered));
        }
        if renumbers {
            // Marks that another branch makes with the old numbers must not come to mean other terrains.
            let id = unused_set_id(&tileset.terrain_sets);
            tileset.terrain_sets.iter_mut().filter(|set| set.id == deleted.set).for_each(|set| set.id = id);
            let marks = tileset.tiles.iter_mut().flat_map(|tile| &mut tile.terrains);
            marks.filter(|marks| marks.set == deleted.set).for_each(|marks| marks.set = id);
        }
        Ok(())
    })
}

/// Marks one of a tile's nine places as a terrain. Terrain 0 clears the mark.
pub fn mark(transaction: &mut Transaction, terrain: TerrainRef, tile: CellPos, place: usize) -> EditResult {
    let set = terrain.set(transaction.project()).ok_or(EditError::NotFound("terrain set"))?;
    // A tile with a marked side and no marked middle would never be chosen.
    let also_marks_middle = set.kind.uses(MIDDLE) && place != MIDDLE;
    transaction.write_tileset(terrain.tileset, |tileset| {
        update_marks(tileset, terrain.set, tile, |marks| {
            marks[place] = terrain.terrain;
            if also_marks_middle {
                marks[MIDDLE] = marks[MIDDLE].max(terrain.terrain);
            }
        });
        Ok(())
    })
}

/// Makes a new terrain from a rectangle of tiles. `places` has each tile's mask, as in `Layout::tiles`.
///
/// With `surrounding`, the tiles' borders show that terrain, and the new terrain joins its set.
pub fn add_from_layout(
    transaction: &mut Transaction,
    id: TilesetId,
    tiles: CellRect,
    (kind, places): (TerrainKind, &[u16]),
    surrounding: Option<TerrainRef>,
) -> EditResult<TerrainRef> {
    let matches_alike = |other: TerrainRef| {
        other.tileset == id && other.set(transaction.project()).is_some_and(|set| set.kind == kind)
    };
    if !surrounding.is_none_or(matches_alike) {
        return Err(EditError::refused(
            "Terrains that meet must both match by corners, by edges, or by both",
        ));
    }
    let new = add(transaction, id, surrounding.map(|other| other.set), kind)?;
    let outside = surrounding.map_or(0, |other| other.terrain);
    transaction.write_tileset(id, |tileset| {
        for (tile, bits) in tiles.cells().zip(places).filter(|(_, bits)| **bits != 0) {
            let mark = |place: usize| if bits >> place & 1 == 1 { new.terrain } else { outside };
            update_marks(tileset, new.set, tile, |marks| {
                *marks = std::array::from_fn(|place| if kind.uses(place) { mark(place) } else { 0 })
            });
        }
        Ok(new)
    })
}

/// The error for painting when there is no terrain, or it has no tiles.
pub fn no_tiles_error() -> EditError {
    EditError::refused("No terrain has tiles yet. Set one up under Terrain in the Tileset panel")
}

/// Gives cells a terrain, and chooses the tiles for them and their neighbours. Terrain 0 clears the cells.
pub fn paint(transaction: &mut Transaction, layer: Id, terrain: TerrainRef, cells: &[CellPos]) -> EditResult {
    tiles::check_tile_layer(transaction, layer)?;
    let tiler = Autotiler::new(transaction.project(), terrain)
        .filter(Autotiler::has_tiles)
        .ok_or_else(no_tiles_error)?;
    let bounds = WorkGrid::for_layer(&transaction.map().settings, layer).bounds;
    let before = transaction.map().cells(layer).clone();
    // A terrain is treated as continuing past the map's edge, so that the edge gets no border.
    let clamped = |at: CellPos| {
        CellPos::new(at.x.clamp(bounds.x, bounds.last().x), at.y.clamp(bounds.y, bounds.last().y))
    };
    let painted: Region = cells.iter().copied().map(clamped).collect();
    let terrain_at = |at: CellPos| {
        if painted.contains(clamped(at)) { terrain.terrain } else { tiler.terrain_at(&before, clamped(at)) }
    };
    let reach = if tiler.kind == TerrainKind::Corner { 2 } else { 3 };
    let affected: BTreeSet<CellPos> = painted
        .cells()
        .flat_map(|at| CellRect::new(at.x - 1, at.y - 1, reach, reach).intersection(bounds).cells())
        .collect();
    let mut candidates = HashMap::new();
    transaction.write_tiles(layer, |draft| {
        for at in affected {
            let wanted = tiler.wanted_marks(at, terrain_at);
            let old = Some(before.get(at))
                .filter(|old| old.tile().is_some_and(|tile| tiler.marks_of(tile).is_some()));
            let candidates = candidates.entry(wanted).or_insert_with(|| tiler.best_tiles(wanted));
            match weighted::pick(candidates, tiler.seed, at) {
                Some(&tile) => {
                    // The cell stores its terrain only if the tile's marks do not imply it.
                    let shown = tiler.marks_of(tile).map(|marks| marks[tiler.kind.own_place()]);
                    let value = Some(terrain_at(at)).filter(|own| Some(*own) != shown).map(i32::from);
                    let cell =
                        old.unwrap_or_default().with_orientation(Default::default()).with_tile(Some(tile));
                    let rare = old.and(before.rare(at)).cloned().unwrap_or_default();
                    draft.put(at, cell, RareCell { value, ..rare });
                }
                None if old.is_some() => draft.put(at, Cell::default(), RareCell::default()),
                None => {}
            }
        }
    });
    Ok(())
}
