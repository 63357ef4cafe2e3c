//! The occluders of raised ground: terraces, pits, ramps and decks.

use glam::{Vec2, Vec3};

use super::occluder::{DECK, GROUND, Occluder};
use crate::model::map::cell::ElevationRole;
use crate::model::space::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};
use crate::world::art::handle::ArtKey;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::geometry::ground::sides::{DECK_THICKNESS, cliff_art};
use crate::world::geometry::pose::Pose;
use crate::world::query::map_query::MapQuery;
use crate::world::query::slope::AXIS_REACH;

/// The occluders of one chunk of ground.
pub struct TerrainOccluders {
    pub occluders: Vec<Occluder>,
    /// For each row, bounds on the cells that are not at height 0. Tiles were read only there.
    raised: Vec<CellRect>,
    /// Whether the chunk has a ramp. A ramp reads the cells beside it, and cells further away for its axis.
    slopes: bool,
}

impl TerrainOccluders {
    pub fn new(query: &MapQuery, registry: &mut SpriteRegistry, chunk: ChunkPos) -> Self {
        let raised = (0..CHUNK_SIDE).map(|y| {
            let row = (0..CHUNK_SIDE).map(|x| chunk.cells().first().offset(x, y));
            row.filter(|cell| query.elevation(*cell) != 0)
                .map(CellRect::single)
                .fold(CellRect::default(), CellRect::union)
        });
        let raised = raised.filter(|row| !row.is_empty()).collect();
        let (occluders, slopes) = occluders(query, registry, chunk);
        Self { occluders, raised, slopes }
    }

    /// Whether an edit to the `changed` cells invalidates the occluders. The edit is to a layer if `is_of_tiles`,
    /// and otherwise to the ground.
    pub fn is_stale(&self, chunk: ChunkPos, is_of_tiles: bool, changed: CellRect) -> bool {
        let is_read = |cells: CellRect| !cells.intersection(changed).is_empty();
        let reach = u32::from(self.slopes) * if is_of_tiles { 1 } else { AXIS_REACH as u32 + 1 };
        (!is_of_tiles && is_read(chunk.cells().grown(1)))
            || self.raised.iter().any(|row| is_read(row.grown(reach)))
    }
}

/// The chunk's occluders, and whether any cell is a ramp. Level cells that continue each other are merged into one
/// box, and a cliff's corner is a row of strips that follow its outline.
fn occluders(query: &MapQuery, registry: &mut SpriteRegistry, chunk: ChunkPos) -> (Vec<Occluder>, bool) {
    let size = query.map.settings.tile_size();
    let lowest =
        chunk.cells().grown(1).cells().map(|cell| query.elevation(cell)).fold(0, i32::min) as f32 - 1.0;
    let cliff = cliff_art(query, chunk.cells());
    let mut colors = foldhash::HashMap::default();
    let mut slopes = false;
    let mut occluder_of = |cell: CellPos| {
        let is_by_pit = || CellRect::single(cell).grown(1).cells().any(|other| query.elevation(other) < 0);
        if query.elevation(cell) == 0 && !(lowest < -1.0 && is_by_pit()) {
            return None;
        }
        let on_top = Pose::top_tile(query, cell);
        slopes |= query.ground.get(cell).ramp
            || on_top.is_some_and(|(layer, own)| query.role_of(layer, own, cell) == ElevationRole::Ramp);
        let (pose, tile) = Pose::surface_of(query, cell, on_top);
        let area = CellRect::single(cell).in_world(size);
        let is_deck = query.ground.get(cell).deck && query.elevation(cell) > 0;
        let top = pose.scene_point(area.centre()).y;
        let slope = Vec2::new(pose.right.y, pose.down.y);
        let (bottom, flags, side) = if is_deck {
            (top - DECK_THICKNESS, DECK, [Some(tile?), None, None, None])
        } else {
            (lowest - slope.abs().dot(size), GROUND, cliff)
        };
        let color = *colors.entry(side).or_insert_with(|| {
            let picture = registry.art(query, ArtKey::Side(side)).first_picture();
            registry.silhouette(picture).map_or(Vec3::ZERO, |silhouette| silhouette.color)
        });
        Some(Occluder {
            slope,
            ..Occluder::solid(
                [Vec3::new(area.min.x, bottom, area.min.y), Vec3::new(area.max.x, top, area.max.y)],
                flags,
                color,
            )
        })
    };
    let is_alike = |a: &Occluder, b: &Occluder| {
        a.slope == Vec2::ZERO && (a.slope, a.flags, a.high.y) == (b.slope, b.flags, b.high.y)
    };
    let mut occluders: Vec<Occluder> = Vec::new();
    let mut corners = Vec::new();
    for y in 0..CHUNK_SIDE {
        let mut row = Vec::new();
        for cell in (0..CHUNK_SIDE).map(|x| chunk.cells().first().offset(x, y)) {
            let Some(whole) = occluder_of(cell) else { continue };
            match query.cliff_corner(cell) {
                Some(corner) => corners.extend(corner.strips().map(|strip| Occluder {
                    low: Vec3::new(strip.min.x, whole.low.y, strip.min.y),
                    high: Vec3::new(strip.max.x, whole.high.y, strip.max.y),
                    ..whole
                })),
                None => row.push(whole),
            }
        }
        for cells in row.chunk_by(|a, b| is_alike(a, b) && a.high.x == b.low.x) {
            let mut run = cells[0];
            run.high = cells[cells.len() - 1].high;
            match occluders.iter_mut().rfind(|above| {
                is_alike(above, &run)
                    && (above.low.x, above.high.x, above.high.z) == (run.low.x, run.high.x, run.low.z)
            }) {
                Some(above) => above.high = run.high,
                None => occluders.push(run),
            }
        }
    }
    occluders.append(&mut corners);
    (occluders, slopes)
}
