//! Finds the rectangle of a tileset that some painted tiles are a copy of.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::edit::inference::stand_up::art::mask::bounds_of;
use crate::edit::inference::stand_up::art::seam::Seam;
use crate::edit::inference::stand_up::art::sprite::Sprite;
use crate::edit::inference::stand_up::survey::painted_map::TileId;
use crate::edit::inference::stand_up::things::patch::MapArt;
use crate::model::map::cell::{Orientation, TileRef, TilesetId};
use crate::model::map::ground::Edge;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

pub fn tile_at(tileset: TilesetId, place: CellPos) -> Option<TileRef> {
    Some(TileRef::new(tileset, place.x.try_into().ok()?, place.y.try_into().ok()?))
}

/// Whether some tiles are painted upright, and arranged as they are in one sheet or as its mirror image.
pub fn is_as_in_sheet(art: MapArt, tiles: &[TileId]) -> bool {
    let key = |tile: &TileId| {
        (art.sprite(*tile).tile.tileset, art.sprite(*tile).orientation, art.sheet_corner(*tile))
    };
    let first = key(&tiles[0]);
    !first.1.flip_y && first.1.turns == 0 && tiles.iter().all(|tile| key(tile) == first)
}

/// Groups the things that are copies of one body, given the tiles of each. The commonest whole copy decides the body's
/// rectangle. A thing that shares tiles with it, and reaches outside that rectangle, is in no group.
pub fn group_copies(things: &[Vec<TileRef>]) -> Vec<Vec<usize>> {
    let mut alike = BTreeMap::<&[TileRef], Vec<usize>>::new();
    things.iter().enumerate().for_each(|(index, tiles)| alike.entry(tiles).or_default().push(index));
    let mut alike = Vec::from_iter(alike);
    alike.sort_by_key(|(tiles, copies)| std::cmp::Reverse(tiles.len().pow(2) * copies.len().min(4)));
    let (mut groups, mut owners) =
        (Vec::<(CellRect, Vec<usize>)>::new(), HashMap::<TileRef, usize>::default());
    for (tiles, copies) in alike {
        let own = bounds_of(tiles.iter().copied().map(TileRef::place));
        let group = tiles.iter().find_map(|tile| owners.get(tile).copied()).unwrap_or(groups.len());
        groups.extend((group == groups.len()).then(|| (own, Vec::new())));
        let (rectangle, members) = &mut groups[group];
        // A copy that one edge of the map cuts off has tiles that a copy at another edge lacks.
        let fits = rectangle.union(own) == *rectangle
            || (members.len() < 4 && 2 * rectangle.union(own).area() <= 3 * rectangle.area());
        if fits && tiles.iter().all(|tile| owners.get(tile).is_none_or(|owner| *owner == group)) {
            *rectangle = rectangle.union(own);
            members.extend(copies);
            owners.extend(tiles.iter().map(|tile| (*tile, group)));
        }
    }
    groups.into_iter().map(|(_, members)| members).collect()
}

/// Some tiles of a sheet, with the tiles round them that their art goes on into. If that would be more than one thing
/// can be, the result is the tiles alone.
pub fn completed(project: &Project, tiles: &HashSet<TileRef>, cell: [u32; 2]) -> HashSet<TileRef> {
    const LONGEST_SIDE: u32 = 10;
    let sprite =
        |tile| Sprite::new(project, tile, Orientation::default(), cell).filter(|sprite| sprite.fits_cell);
    let (mut all, mut pending) = (tiles.clone(), Vec::from_iter(tiles.iter().copied()));
    while let Some(own) = pending.pop().and_then(sprite) {
        for (side, opposite) in Edge::ALL.into_iter().zip(Edge::ALL.into_iter().cycle().skip(2)) {
            let next = tile_at(own.tile.tileset, own.tile.place().offset(side.step().x, side.step().y));
            let goes_on = |next: &Sprite| Seam::new(own.border(side), next.border(opposite)).is_continuous;
            if let Some(next) = next.filter(|next| !all.contains(next)).and_then(sprite).filter(goes_on) {
                all.insert(next.tile);
                pending.push(next.tile);
            }
        }
        let bounds = bounds_of(all.iter().copied().map(TileRef::place));
        if bounds.width.max(bounds.height) > LONGEST_SIDE {
            return tiles.clone();
        }
    }
    all
}
