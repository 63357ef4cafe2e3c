//! Chooses ground for the cells that would show sky in 3D: those that are empty, or whose only tile stands up.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::surface::Surface;
use crate::edit::inference::stand_up::art::color::share;
use crate::edit::inference::stand_up::survey::painted_map::TileId;
use crate::model::map::cell::TileRef;
use crate::model::space::{CellPos, CellRect};
use crate::world::art::cladding::difference;

/// The tile for each bare cell. `decks` are the tiles that are lifted off the water.
pub fn find(surface: &Surface, decks: &[TileId], is_indoors: bool) -> Vec<(CellPos, TileRef)> {
    let art = surface.art;
    let is_covered = |at| surface.lying(at).next().is_some_and(|tile| art.sprite(tile).is_opaque);
    let water = commonest_water(surface);
    let has_ground_under =
        |tile: TileId| (art.map.stack(art.at(tile)).start..tile).any(|under| art.sprite(under).is_opaque);
    let mut underlay = Vec::from_iter(
        decks
            .iter()
            .filter(|tile| !has_ground_under(**tile))
            .filter_map(|tile| Some((art.at(*tile), water?))),
    );
    if art.map.cells.cells().all(is_covered) {
        return underlay;
    }
    let floors = nearest_floors(surface);
    let mut is_seen = vec![false; floors.len()];
    for start in art.map.cells.cells().filter(|at| !is_covered(*at)) {
        let (mut hole, mut shore, mut pending) = (Vec::new(), Vec::new(), vec![start]);
        while let Some(at) = pending.pop() {
            match art.map.index(at) {
                Some(_) if is_covered(at) => shore.push(at),
                Some(index) if !std::mem::replace(&mut is_seen[index], true) => {
                    hole.push((at, index));
                    pending.extend(at.neighbours());
                }
                _ => {}
            }
        }
        let sea = water.filter(|_| {
            share(shore, |at| surface.picture(at).is_some_and(|picture| picture.water >= 0.2)) >= 0.3
        });
        for (at, index) in hole {
            let standing =
                art.map.stack(at).find(|tile| surface.stands[*tile] && art.sprite(*tile).is_opaque);
            let has_floor_north = || {
                (1..=8).any(|rows| {
                    surface
                        .lying(at.offset(0, -rows))
                        .any(|tile| art.sprite(tile).is_opaque && !art.sprite(tile).is_void())
                })
            };
            let tile = match standing {
                Some(_) if is_indoors && !has_floor_north() => None,
                Some(tile) => art.sprite(tile).backdrop.or(floors[index]),
                None if is_indoors => None,
                None => sea.or(floors[index]),
            };
            underlay.extend(tile.map(|tile| (at, tile)));
        }
    }
    underlay
}

/// The tile for the ground on top of each of the `faces` of cliffs: that of the terrace north of it.
pub fn behind_faces(surface: &Surface, faces: &[CellPos]) -> Vec<(CellPos, TileRef)> {
    let art = surface.art;
    let is_face: foldhash::HashSet<CellPos> = faces.iter().copied().collect();
    let top_at = |at: CellPos| {
        surface
            .lying(at)
            .next_back()
            .map(|tile| art.sprite(tile))
            .filter(|sprite| sprite.is_opaque && !is_face.contains(&at))
    };
    let tile_for = |at: &CellPos| {
        let first = (1..=8).map(|north| at.offset(0, -north)).find(|at| !is_face.contains(at))?;
        let usual = surface.picture(first)?.usual;
        let is_alike =
            |at: &CellPos| surface.picture(*at).is_some_and(|picture| difference(picture.usual, usual) < 40);
        let near = CellRect::new(first.x - 3, first.y - 3, 7, 4).cells().filter(is_alike).filter_map(top_at);
        let plainest = near.max_by_key(|sprite| (sprite.is_floor, sprite.is_smooth)).or(top_at(first))?;
        Some((*at, plainest.backdrop.filter(|_| plainest.earthy < 0.5).unwrap_or(plainest.tile)))
    };
    faces.iter().filter_map(tile_for).collect()
}

/// The plainest tile of open water among those that are painted most.
fn commonest_water(surface: &Surface) -> Option<TileRef> {
    let art = surface.art;
    let mut counts = HashMap::<usize, f32>::default();
    let water = art.map.tiles.iter().filter(|tile| art.sprites[tile.sprite()].is_open_water());
    water.for_each(|tile| *counts.entry(tile.sprite()).or_default() += 1.0);
    let merit = |sprite: usize, count: f32| {
        let measures = &art.sprites[sprite].measures;
        ((count * measures.share(measures.water).powi(40) * 1e3) as u64, sprite)
    };
    counts
        .into_iter()
        .map(|(sprite, count)| merit(sprite, count))
        .max()
        .map(|(_, sprite)| art.sprites[sprite].tile)
}

/// For each cell, the tile of the nearest dry floor.
fn nearest_floors(surface: &Surface) -> Vec<Option<TileRef>> {
    let art = surface.art;
    let floor_at = |at| {
        let mut sprites = surface.lying(at).map(|tile| art.sprite(tile));
        sprites
            .find(|sprite| sprite.is_floor && !sprite.is_open_water() && !sprite.is_void())
            .map(|sprite| sprite.tile)
    };
    let mut floors = Vec::from_iter(art.map.cells.cells().map(floor_at));
    let mut pending = VecDeque::from_iter(
        art.map.cells.cells().zip(floors.iter().copied()).filter(|(_, floor)| floor.is_some()),
    );
    while let Some((at, floor)) = pending.pop_front() {
        for next in at.neighbours() {
            if let Some(index) = art.map.index(next).filter(|index| floors[*index].is_none()) {
                floors[index] = floor;
                pending.push_back((next, floor));
            }
        }
    }
    floors
}
