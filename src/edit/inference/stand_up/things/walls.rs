//! Fences, garden walls and town walls.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::patch::{MapArt, Patch};
use super::thing::{Kind, Thing};
use crate::edit::inference::stand_up::art::color::{mean, share};
use crate::edit::inference::stand_up::sets::DisjointSets;
use crate::edit::inference::stand_up::survey::painted_map::TileId;
use crate::model::limits;
use crate::model::map::cell::Stance;
use crate::model::space::{CellPos, CellRect};

/// No single thing is more than this many cells a side.
pub const LONGEST_SIDE: u32 = 26;

/// Whether a patch is a line of repeating tiles, one or two cells thick.
pub fn is_line(art: MapArt, patch: &Patch) -> bool {
    let is_winding = patch.tiles.len() >= 8 && (patch.tiles.len() as f32) < 0.65 * patch.cells.area() as f32;
    if patch.cells.width.max(patch.cells.height) < 3 || (!is_winding && patch.repetition(art) < 0.25) {
        return false;
    }
    let places = patch.places(art);
    let starts_block = |at: &CellPos, width, height| {
        CellRect::new(at.x, at.y, width, height).cells().all(|at| places.contains(&at))
    };
    let is_thick = places.iter().any(|at| starts_block(at, 2, 3));
    !is_thick && (patch.cells.width >= 4 || !places.iter().any(|at| starts_block(at, 2, 2)))
}

/// The buildings and the fences of a patch in which a long fence runs up to buildings.
pub fn parted_from_fences(art: MapArt, patch: &Patch) -> Option<Vec<Patch>> {
    let is_loose = (patch.tiles.len() as f32) < 0.5 * patch.cells.area() as f32;
    if patch.cells.width.max(patch.cells.height) <= 12
        || !is_loose
        || share(&patch.tiles, |tile| art.sprite(*tile).earthy > 0.3) > 0.12
    {
        return None;
    }
    let places = patch.places(art);
    let blocks = places
        .iter()
        .map(|at| CellRect::new(at.x, at.y, 3, 3))
        .filter(|block| block.cells().all(|at| places.contains(&at)));
    let thick: HashSet<CellPos> = blocks.flat_map(CellRect::cells).collect();
    let thin = || patch.tiles.iter().filter(|tile| !thick.contains(&art.at(**tile)));
    if thick.is_empty() || thin().count() < 8 || mean(thin().map(|tile| art.sprite(*tile).cover())) >= 0.7 {
        return None;
    }
    let mut sets = DisjointSets::new(patch.tiles.len());
    for (index, at) in patch.tiles.iter().map(|tile| art.at(*tile)).enumerate() {
        let alike = at.neighbours().into_iter().filter(|next| thick.contains(next) == thick.contains(&at));
        let beside = alike
            .flat_map(|next| art.map.stack(next))
            .filter_map(|tile| patch.tiles.binary_search(&tile).ok());
        beside.for_each(|other| sets.join(index, other));
    }
    let groups = sets.groups(0..patch.tiles.len()).into_iter();
    Some(
        groups
            .map(|group| Patch::new(art, group.into_iter().map(|index| patch.tiles[index]).collect()))
            .collect(),
    )
}

/// Whether the ground shows through or beside most of a patch's tiles.
pub fn is_slender(art: MapArt, patch: &Patch) -> bool {
    mean(patch.tiles.iter().map(|tile| art.sprite(*tile).cover())) < 0.8
}

/// The tiles of a line. Where it runs east and west two cells thick, the upper tiles stand on the lower ones.
pub fn fence(art: MapArt, patch: &Patch, certainty: f32) -> Vec<Thing> {
    // A hedge meets the ground. Leaves over people's heads are part of a forest.
    if patch.measures.is_leafy() && patch.tiles.iter().all(|tile| art.map.layer_of(*tile).is_overhead) {
        return vec![Thing::new(Kind::Canopy, patch.clone(), 0.5 * certainty)];
    }
    let places = patch.places(art);
    let runs_across = |at: CellPos| {
        places.contains(&at) && [-1, 1].into_iter().any(|east| places.contains(&at.offset(east, 0)))
    };
    let is_tall = |tile: &TileId| {
        let at = art.at(*tile);
        runs_across(at) && [-1, 1].into_iter().any(|south| runs_across(at.offset(0, south)))
    };
    let is_two_high = share(patch.tiles.iter().filter(|tile| runs_across(art.at(**tile))), is_tall) >= 0.8;
    let (tall, low) = patch.tiles.iter().partition::<Vec<TileId>, _>(|tile| is_two_high && is_tall(tile));
    let kinds =
        [(Stance::Structure, tall), (Stance::Wall, low)].into_iter().filter(|(_, tiles)| !tiles.is_empty());
    kinds.map(|(stance, tiles)| Thing::new(Kind::Tiles(stance), Patch::new(art, tiles), certainty)).collect()
}

/// Whether a patch is too large or too crooked to be one building, as a town's wall with houses against it is.
pub fn is_sprawling(art: MapArt, patch: &Patch) -> bool {
    let longest = patch.cells.width.max(patch.cells.height);
    longest > LONGEST_SIDE
        || (longest > 10 && (patch.places(art).len() as f32) < 0.6 * patch.cells.area() as f32)
}

/// Divides a patch into blocks of columns that end on the same row. A column that is too long to be a building is a wall
/// that runs north and south.
pub fn blocks(art: MapArt, patch: &Patch, certainty: f32) -> Vec<Thing> {
    const MOST_ROWS: i32 = 10;
    let places = patch.places(art);
    let reach = |at: CellPos, south: i32| {
        (1..=LONGEST_SIDE as i32).take_while(|rows| places.contains(&at.offset(0, rows * south))).count()
            as i32
    };
    let (mut feet, mut long) = (BTreeMap::<i32, Vec<TileId>>::new(), Vec::new());
    for &tile in &patch.tiles {
        let [above, below] = [-1, 1].map(|south| reach(art.at(tile), south));
        if above + below < MOST_ROWS { feet.entry(art.at(tile).y + below).or_default() } else { &mut long }
            .push(tile);
    }
    let blocks = feet.into_values().flat_map(|row| lengths(art, row));
    let blocks =
        blocks.map(|block| Thing { may_be_cliff: true, ..Thing::new(Kind::Whole, block, certainty) });
    let long = (!long.is_empty()).then(|| Thing::new(Kind::WallTop, Patch::new(art, long), certainty));
    blocks.chain(long).collect()
}

/// Divides tiles that stand on one row into unbroken lengths, each short enough for a shape.
pub fn lengths(art: MapArt, mut tiles: Vec<TileId>) -> Vec<Patch> {
    let longest = (limits::SHAPE_SIDE / 2 / art.map.cell[0]).max(1) as i32;
    tiles.sort_by_key(|tile| art.at(*tile).x);
    let runs = tiles.chunk_by(|a, b| art.at(*b).x - art.at(*a).x <= 1).flat_map(|run| {
        let length = move |tile: &TileId| (art.at(*tile).x - art.at(run[0]).x) / longest;
        run.chunk_by(move |a, b| length(a) == length(b))
    });
    runs.map(|run| Patch::new(art, run.into())).collect()
}
