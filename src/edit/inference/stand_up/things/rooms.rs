//! The walls of rooms: the faces that the art shows, and the tops of the walls whose faces it does not.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::patch::{MapArt, Patch};
use super::patches::Patches;
use super::thing::{Kind, Thing};
use super::walls;
use crate::edit::inference::stand_up::art::color::{Palette, share};
use crate::edit::inference::stand_up::art::sprite::Sprite;
use crate::edit::inference::stand_up::survey::painted_map::TileId;
use crate::model::space::CellPos;

/// The most rows that the face of a room's wall has, and that the top above that face has.
const HIGHEST_FACE: i32 = 5;
const DEEPEST_CAP: i32 = 3;

/// A room's walls. The patches that they are made of stop being free.
pub fn take_walls(art: MapArt, patches: &Patches, is_free: &mut [bool]) -> Vec<Thing> {
    let tiles = wall_tiles(art, patches);
    tiles.iter().for_each(|tile| is_free[patches.owner(*tile)] = false);
    let mut things = faces_and_tops(art, &tiles);
    let on_walls: HashSet<CellPos> = tiles.iter().map(|tile| art.at(*tile)).collect();
    // Beams are the tops of thin walls. Their ends and corners are the other tiles of their patches.
    let is_beam = |patch: &Patch| {
        let is_thin = |tile: &TileId| art.sprite(*tile).cover() < 0.45 && !art.sprite(*tile).is_opaque;
        // A stovepipe is as thin, and runs up the face of a wall.
        let is_pipe =
            patch.cells.width == 1 && share(&patch.tiles, |tile| on_walls.contains(&art.at(*tile))) > 0.6;
        walls::is_line(art, patch)
            && !is_walked_on(art, patch)
            && share(&patch.tiles, is_thin) >= 0.7
            && !is_pipe
    };
    let free = patches.all.iter().zip(&*is_free).filter(|(_, is_free)| **is_free).map(|(patch, _)| patch);
    let beams = sprites_of(art, free.filter(|patch| is_beam(patch)));
    for (patch, is_free) in patches.all.iter().zip(is_free).filter(|(_, is_free)| **is_free) {
        if share(&patch.tiles, |tile| beams[art.map.tiles[*tile].sprite()]) >= 0.5 {
            *is_free = false;
            things.push(Thing::new(Kind::WallTop, patch.clone(), 0.5));
        }
    }
    things
}

/// Whether some patches use each sprite.
fn sprites_of<'a>(art: MapArt, patches: impl Iterator<Item = &'a Patch>) -> Vec<bool> {
    let mut is_used = vec![false; art.sprites.all.len()];
    patches.flat_map(|patch| &patch.tiles).for_each(|tile| is_used[art.map.tiles[*tile].sprite()] = true);
    is_used
}

fn is_walked(art: MapArt, tile: TileId) -> bool {
    art.map.has_collision && !art.map.is_solid(art.at(tile)) && !art.map.layer_of(tile).is_overhead
}

/// Whether the map's collision lets people walk over most of a patch, as over a floor's border.
fn is_walked_on(art: MapArt, patch: &Patch) -> bool {
    share(&patch.tiles, |tile| is_walked(art, *tile) && !art.map.is_obstacle(art.at(*tile))) >= 0.8
}

/// Every copy of the tiles that walls are painted with. The floor under furniture is blocked too, and is none of them.
fn wall_tiles(art: MapArt, patches: &Patches) -> Vec<TileId> {
    let is_wall = sprites_of(art, patches.all.iter().filter(|patch| is_wall(art, patch)));
    let mut walked = vec![(0, 0); is_wall.len()];
    for (id, tile) in
        art.map.tiles.iter().enumerate().filter(|(id, tile)| id + 1 == art.map.stack(tile.at).end)
    {
        let (free, all) = &mut walked[tile.sprite()];
        (*free, *all) = (*free + usize::from(is_walked(art, id)), *all + 1);
    }
    let is_wanted = |tile: &TileId| {
        let sprite = art.map.tiles[*tile].sprite();
        is_wall[sprite] && !art.sprites[sprite].is_void() && 3 * walked[sprite].0 <= walked[sprite].1
    };
    (0..art.map.tiles.len()).filter(is_wanted).collect()
}

/// Whether a patch is wide, repeating art that nobody walks on, with no floor under it.
fn is_wall(art: MapArt, patch: &Patch) -> bool {
    let map = art.map;
    let tiles = || patch.tiles.iter().copied();
    let has_floor_under =
        |tile: TileId| (map.stack(art.at(tile)).start..tile).any(|under| !art.sprite(under).is_void());
    let is_bare = if map.has_collision {
        share(tiles(), |tile| is_walked(art, tile)) < 0.3
    } else {
        share(tiles(), |tile| art.sprite(tile).is_floor) < 0.1
    };
    is_bare
        && !walls::is_slender(art, patch)
        && patch.repetition(art) >= 0.3
        && share(tiles(), |tile| art.sprite(tile).is_void()) < 0.5
        && (share(tiles(), has_floor_under) < 0.7
            || share(tiles(), |tile| map.layer_of(tile).is_of_walls) > 0.5)
}

/// Divides wall tiles into faces, which stand on the floor south of them, and the tops of the other walls.
fn faces_and_tops(art: MapArt, tiles: &[TileId]) -> Vec<Thing> {
    const CERTAINTY: f32 = 0.6;
    let highest: HashMap<CellPos, TileId> = tiles.iter().map(|tile| (art.at(*tile), *tile)).collect();
    let is_floor = |at: CellPos| {
        let is_ground = |tile| art.sprite(tile).is_opaque && !art.sprite(tile).is_void();
        !highest.contains_key(&at) && art.map.stack(at).any(is_ground)
    };
    // A wall on a lower layer than the one south of it stands behind that one.
    let layer = |at: CellPos| highest.get(&at).map(|tile| art.map.tiles[*tile].layer);
    let is_foot = |at: &CellPos| is_floor(at.offset(0, 1)) || layer(*at) < layer(at.offset(0, 1));
    // What has no floor near enough to its south is surely a top, and so is whatever has its colours.
    let is_far = |at: &CellPos| {
        let end = (1..=HIGHEST_FACE + DEEPEST_CAP)
            .map(|rows| at.offset(0, rows))
            .find(|at| !highest.contains_key(at));
        !end.is_some_and(is_floor)
    };
    let far = Vec::from_iter(highest.iter().filter(|(at, _)| is_far(at)).map(|(_, tile)| *tile));
    let sure: HashSet<_> = far.iter().map(|tile| art.map.tiles[*tile].sprite()).collect();
    let palette: Palette = sure.iter().flat_map(|sprite| art.sprites[*sprite].texels()).collect();
    let is_like_top = |sprite: &Sprite| sprite.share_in(&palette) >= 0.9;
    let is_like_top = Vec::from_iter(art.sprites.all.iter().map(is_like_top));
    let is_dark = Vec::from_iter(art.sprites.all.iter().map(Sprite::is_dim));
    let sprite_at = |at: &CellPos| highest.get(at).map(|tile| art.map.tiles[*tile].sprite());
    // Where faces run off the map's edge, their colours are among those of the tops too.
    let has_faces = highest.keys().filter_map(sprite_at).any(|sprite| !is_like_top[sprite]);
    let is_cap =
        |at: &CellPos| sprite_at(at).is_some_and(|own| is_dark[own] || (has_faces && is_like_top[own]));
    // The foot, the first row of the face, and the rows of the cap, for each cell of a face or a cap.
    let mut faces = HashMap::<CellPos, (i32, i32, i32)>::default();
    for &foot in highest.keys().filter(|at| is_foot(at)) {
        let above = |rows: i32| foot.offset(0, -rows);
        let goes_up = |rows: &i32| *rows == 0 || layer(above(*rows)) >= layer(above(rows - 1));
        let rows =
            (0..=HIGHEST_FACE).take_while(|rows| goes_up(rows) && !is_cap(&above(*rows))).count() as i32;
        let cap = (rows..=rows + DEEPEST_CAP).take_while(|rows| is_cap(&above(*rows))).count() as i32;
        // The top of a wall that runs on to the north is no cap.
        let cap = if cap > DEEPEST_CAP { 0 } else { cap };
        if (1..=HIGHEST_FACE).contains(&rows) && rows + cap >= 2 {
            faces
                .extend((0..rows + cap).map(|up| (above(up), (foot.y, if cap > 0 { rows } else { 0 }, cap))));
        }
    }
    let (mut rows, mut tops) = (BTreeMap::<_, Vec<TileId>>::new(), Vec::new());
    for &tile in tiles {
        faces.get(&art.at(tile)).map_or(&mut tops, |key| rows.entry(*key).or_default()).push(tile);
    }
    let lengths = rows.into_iter().flat_map(|((.., cap), row)| {
        let wall = move |patch| Thing::new(Kind::RoomWall { cap: cap as u32 }, patch, CERTAINTY);
        walls::lengths(art, row).into_iter().map(wall)
    });
    lengths
        .chain((!tops.is_empty()).then(|| Thing::new(Kind::WallTop, Patch::new(art, tops), CERTAINTY)))
        .collect()
}
