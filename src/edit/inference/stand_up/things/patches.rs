//! Joins painted tiles into patches of unbroken art.

use super::patch::{MapArt, Patch};
use super::{forests, walls};
use crate::edit::inference::stand_up::sets::DisjointSets;
use crate::edit::inference::stand_up::survey::painted_map::TileId;
use crate::format::progress::{self, Cancelled};
use crate::model::map::ground::Edge;

/// A map's tiles in patches.
pub struct Patches {
    pub all: Vec<Patch>,
    /// The index in `all` of each tile's patch.
    pub owners: Vec<u32>,
    /// The sides on which each tile is joined to another, as bits of [`Edge`].
    pub joined: Vec<u8>,
}

impl Patches {
    /// Each side of a tile is joined to at most one other tile. Its neighbour in the sheet comes first, and then a tile
    /// whose art goes on from it. Of equals, one on the same layer comes first.
    pub fn new(art: MapArt) -> Result<Self, Cancelled> {
        let MapArt { map, sprites } = art;
        let count = map.tiles.len();
        let (mut patches, mut pieces, mut joined) =
            (DisjointSets::new(count), DisjointSets::new(count), vec![0_u8; count]);
        let mut pairs = Vec::new();
        for at in map.cells.cells() {
            progress::advance(usize::from(at.x == map.cells.x))?;
            for (side, opposite) in [(Edge::East, Edge::West), (Edge::South, Edge::North)] {
                let beside = map.stack(at.offset(side.step().x, side.step().y));
                for (a, b) in map.stack(at).flat_map(|a| beside.clone().map(move |b| (a, b))) {
                    let [first, second] = [map.tiles[a], map.tiles[b]];
                    let has_floor = art.sprite(a).is_floor || art.sprite(b).is_floor;
                    let gap = first.layer.abs_diff(second.layer);
                    let is_apart = gap > 0
                        || [a, b]
                            .into_iter()
                            .any(|tile| art.sprite(tile).backdrop.is_some() && art.sprite(tile).earthy < 0.5);
                    if has_floor && (is_apart || first.sprite() == second.sprite()) {
                        pairs.extend((first.sprite() == second.sprite()).then_some((true, gap, a, b)));
                        continue;
                    }
                    let seam = sprites.seam(first.sprite(), second.sprite(), side);
                    let is_as_in_sheet =
                        !has_floor && seam.is_open && art.sprite(a).is_followed_by(art.sprite(b), side);
                    // A counter that runs up to a wall is no part of it.
                    let is_alike = map.layer_of(a).is_of_walls == map.layer_of(b).is_of_walls;
                    pairs.extend((is_as_in_sheet || (seam.is_continuous && is_alike)).then_some((
                        !is_as_in_sheet,
                        gap,
                        a,
                        b,
                    )));
                }
                pairs.sort_unstable();
                for (is_assembled, _, a, b) in pairs.drain(..) {
                    if joined[a] & side as u8 == 0 && joined[b] & opposite as u8 == 0 {
                        joined[a] |= side as u8;
                        joined[b] |= opposite as u8;
                        patches.join(a, b);
                        if !is_assembled {
                            pieces.join(a, b);
                        }
                    }
                }
            }
        }
        let pieces = Vec::from_iter((0..count).map(|tile| pieces.root(tile) as u32));
        let all = patches.groups(0..count).into_iter().map(|tiles| Patch::new(art, tiles));
        let all = Vec::from_iter(all.flat_map(|patch| {
            forests::by_sheet(art, &patch, &pieces)
                .or_else(|| walls::parted_from_fences(art, &patch))
                .unwrap_or_else(|| vec![patch])
        }));
        let mut owners = vec![0; count];
        for (index, patch) in (0..).zip(&all) {
            patch.tiles.iter().for_each(|tile| owners[*tile] = index);
        }
        Ok(Self { all, owners, joined })
    }

    pub fn owner(&self, tile: TileId) -> usize {
        self.owners[tile] as usize
    }

    pub fn is_joined(&self, tile: TileId, side: Edge) -> bool {
        self.joined[tile] & side as u8 != 0
    }
}
