//! The side faces of raised ground in the lit 3D view. A terrace reaches down to the ground below it, and a deck is
//! a slab.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

pub use super::deck_edges::DECK_THICKNESS;
use super::{deck_edges, terrace_edges};
use crate::model::map::cell::{ElevationRole, Stance, TileRef};
use crate::model::project::Project;
use crate::model::space::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};
use crate::world::art::handle::{ArtKey, SideTiles};
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::geometry::pose::Pose;
use crate::world::geometry::quad::Quad;
use crate::world::query::cliff_faces::CliffCorner;
use crate::world::query::map_query::MapQuery;
use crate::world::query::slope::AXIS_REACH;

/// How many cells away an edit can change a chunk's faces.
pub const REACH: u32 = AXIS_REACH as u32 + 2;

/// One side of one cell: the two ends of its top edge, and how far down it goes.
#[derive(Clone, Copy)]
struct Face {
    cell: CellPos,
    top: [Vec3; 2],
    drop: f32,
}

/// The top of a cell that may have side faces.
struct Top {
    pose: Pose,
    corner: Option<CliffCorner>,
}

impl Top {
    fn new(query: &MapQuery, cell: CellPos) -> Option<Self> {
        (query.elevation(cell) != 0 && !query.ground.get(cell).deck && query.rim(cell).is_none())
            .then(|| Self { pose: Pose::surface(query, cell).0, corner: query.cliff_corner(cell) })
    }
}

/// The side faces of one chunk of ground. Faces that continue each other are merged into one quad.
pub fn quads(query: &MapQuery, registry: &mut SpriteRegistry, chunk: ChunkPos, layer: u16) -> Vec<Quad> {
    let size = query.map.settings.tile_size();
    let cliff = cliff_art(query, chunk.cells());
    let mut quads = terrace_edges::quads(query, registry, chunk.cells(), cliff, layer);
    quads.extend(deck_edges::quads(query, registry, chunk.cells(), layer));
    let tops = Vec::from_iter(chunk.cells().cells().map(|cell| Top::new(query, cell)));
    for (east, south) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
        for line in 0..CHUNK_SIDE {
            let cells = (0..CHUNK_SIDE).map(|along| if east == 0 { (along, line) } else { (line, along) });
            let faces: Vec<Face> = cells
                .filter_map(|(x, y)| face(query, &tops, chunk.cells().first().offset(x, y), (east, south)))
                .collect();
            let is_level = |face: &Face| face.top[0].y == face.top[1].y;
            for run in
                faces.chunk_by(|a, b| a.top[1] == b.top[0] && is_level(a) && is_level(b) && a.drop == b.drop)
            {
                let (first, last) = (run[0], run[run.len() - 1]);
                let art = registry.art(query, ArtKey::Side(cliff));
                let along = last.top[1] - first.top[0];
                let quad = Quad::face(
                    art.first_picture(),
                    [first.top[0], along, Vec3::NEG_Y * first.drop],
                    first.cell.corner(size) + size / 2.0,
                    layer,
                );
                // A click on a face picks the cell behind that part of it.
                let flat_across = Vec2::new(along.x, along.z);
                let flat_corner = quad.flat_corner - flat_across / (2 * run.len()) as f32;
                quads.push(Quad {
                    flat_corner,
                    flat_across,
                    ..quad.repeated(Vec2::new(flat_across.length(), first.drop) / art.size)
                });
            }
        }
    }
    quads
}

/// `tops` has one entry for each cell of the chunk.
fn face(query: &MapQuery, tops: &[Option<Top>], cell: CellPos, (east, south): (i32, i32)) -> Option<Face> {
    let is_deck = |cell| query.ground.get(cell).deck;
    let is_cut = |corner: CliffCorner| south == 1 || corner.turns_to(east);
    let own = tops[cell.index_in_chunk()].as_ref().filter(|top| !top.corner.is_some_and(is_cut))?.pose;
    let corners = CellRect::single(cell).in_world(query.map.settings.tile_size()).corners();
    let edge = match (east, south) {
        (0, -1) => [corners[0], corners[1]],
        (0, _) => [corners[3], corners[2]],
        (-1, _) => [corners[0], corners[3]],
        _ => [corners[1], corners[2]],
    };
    let beside = cell.offset(east, south);
    let known = tops[beside.index_in_chunk()].as_ref().filter(|_| beside.chunk() == cell.chunk());
    let other = known.map_or_else(|| Pose::surface(query, beside).0, |top| top.pose);
    let top = edge.map(|point| own.scene_point(point));
    let next = edge.map(|point| other.scene_point(point));
    let floor = if is_deck(beside) { 0.0 } else { next[0].y.min(next[1].y) };
    let highest = top[0].y.max(top[1].y);
    if highest > floor && (is_deck(beside) || top != next) {
        return Some(Face { cell, top, drop: highest - floor });
    }
    // Level ground has no faces of its own, so a pit draws the wall that rises from it.
    let lowest = top[0].y.min(top[1].y);
    (lowest < 0.0 && (query.elevation(beside) == 0 || is_deck(beside))).then(|| Face {
        cell,
        top: top.map(|point| point.with_y(0.0)),
        drop: -lowest,
    })
}

/// The column of cliff face that is painted most often in `cells`, or else the project's default. One with gaps in its
/// art, as a corner has, comes last.
pub fn cliff_art(query: &MapQuery, cells: CellRect) -> SideTiles {
    let mut counts = BTreeMap::<SideTiles, u32>::new();
    for position in cells.cells().filter(|cell| query.elevation(*cell) != 0 && !query.ground.get(*cell).deck)
    {
        for (nested, cell) in query.stack(position).filter(|(nested, _)| nested.layer.grid.is_none()) {
            let layer = nested.layer;
            let face_at = |south: i32| {
                let at = position.offset(0, south);
                let cell = query.map.cells(layer.id).get(at);
                cell.tile().filter(|_| query.is_cliff_face(layer, cell, at))
            };
            if query.is_cliff_face(layer, cell, position) && face_at(-1).is_none() {
                let mut column = (0..).map_while(face_at).fuse();
                let tiles: SideTiles = std::array::from_fn(|_| column.next());
                // A low face would repeat as stripes down a high side.
                *counts.entry(tiles).or_default() += (tiles.iter().flatten().count() as u32).pow(2);
            }
        }
    }
    let is_opaque =
        |tile: &TileRef| query.project.cutout(*tile).is_some_and(|art| art.opaque_fraction() == 1.0);
    let best =
        counts.into_iter().max_by_key(|(tiles, count)| (tiles.iter().flatten().all(is_opaque), *count));
    best.map_or_else(|| [default_cliff(query.project), None, None, None], |(tiles, _)| tiles)
}

/// The first cliff face that any tileset has.
pub fn default_cliff(project: &Project) -> Option<TileRef> {
    project.tilesets.iter().find_map(|(id, tileset)| {
        let face = tileset
            .tiles
            .iter()
            .find(|tile| tile.elevation_role == Some(ElevationRole::Ground) && tile.stance != Stance::Flat)?;
        Some(TileRef::new(*id, face.column, face.row))
    })
}
