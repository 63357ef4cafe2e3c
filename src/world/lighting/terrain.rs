//! The casters of raised ground: terraces, pits, ramps and decks.

use glam::{Vec2, Vec3};

use super::caster::{Caster, DECK, GROUND};
use crate::model::map::cell::ElevationRole;
use crate::model::space::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};
use crate::world::geometry::ground_sides::{DECK_THICKNESS, cliff_art};
use crate::world::geometry::pose::Pose;
use crate::world::geometry::sprite_registry::{SpriteRegistry, Subject};
use crate::world::query::map_query::MapQuery;
use crate::world::query::slope::AXIS_REACH;

/// The casters of one chunk.
pub struct Terrain {
    pub casters: Vec<Caster>,
    /// Bounds on the cells of each row that are not at height 0. Only there does it read tiles.
    raised: Vec<CellRect>,
    /// It has a ramp, which looks at the cells beside it, and further off for its axis.
    slopes: bool,
}

impl Terrain {
    pub fn of(query: &MapQuery, registry: &mut SpriteRegistry, chunk: ChunkPos) -> Self {
        let raised = (0..CHUNK_SIDE).map(|y| {
            let row = (0..CHUNK_SIDE).map(|x| chunk.cells().first().offset(x, y));
            row.filter(|cell| query.elevation(*cell) != 0)
                .map(CellRect::single)
                .fold(CellRect::default(), CellRect::union)
        });
        let raised = raised.filter(|row| !row.is_empty()).collect();
        let (casters, slopes) = casters(query, registry, chunk);
        Self { casters, raised, slopes }
    }

    /// Whether a change to some cells can change it. They are of a layer, or else of the ground.
    pub fn is_stale(&self, chunk: ChunkPos, is_of_tiles: bool, changed: CellRect) -> bool {
        let is_read = |cells: CellRect| !cells.intersection(changed).is_empty();
        let reach = u32::from(self.slopes) * if is_of_tiles { 1 } else { AXIS_REACH as u32 + 1 };
        (!is_of_tiles && is_read(chunk.cells().grown(1)))
            || self.raised.iter().any(|row| is_read(row.grown(reach)))
    }
}

/// Level cells that continue each other are one box. It also says whether any cell is a ramp.
fn casters(query: &MapQuery, registry: &mut SpriteRegistry, chunk: ChunkPos) -> (Vec<Caster>, bool) {
    let size = query.map.settings.tile_size();
    let lowest =
        chunk.cells().grown(1).cells().map(|cell| query.elevation(cell)).fold(0, i32::min) as f32 - 1.0;
    let cliff = cliff_art(query, chunk.cells());
    let (mut colors, mut slopes) = (foldhash::HashMap::default(), false);
    let mut caster_of = |cell: CellPos| {
        let is_by_pit = || CellRect::single(cell).grown(1).cells().any(|other| query.elevation(other) < 0);
        if query.elevation(cell) == 0 && !(lowest < -1.0 && is_by_pit()) {
            return None;
        }
        let on_top = Pose::top_tile(query, cell);
        slopes |= query.ground.get(cell).ramp
            || on_top.is_some_and(|(layer, own)| query.role_of(layer, own, cell) == ElevationRole::Ramp);
        let ((pose, tile), area) =
            (Pose::surface_of(query, cell, on_top), CellRect::single(cell).in_world(size));
        let is_deck = query.ground.get(cell).deck && query.elevation(cell) > 0;
        let (top, slope) = (pose.scene_point(area.centre()).y, Vec2::new(pose.right.y, pose.down.y));
        let (bottom, traits, side) = if is_deck {
            (top - DECK_THICKNESS, DECK, Some(tile?))
        } else {
            (lowest - slope.abs().dot(size), GROUND, cliff)
        };
        let color = *colors.entry(side).or_insert_with(|| {
            let picture = registry.art(query, Subject::Side(side)).first_picture();
            registry.silhouette(picture).map_or(Vec3::ZERO, |silhouette| silhouette.color)
        });
        Some(Caster {
            slope,
            ..Caster::solid(
                [Vec3::new(area.min.x, bottom, area.min.y), Vec3::new(area.max.x, top, area.max.y)],
                traits,
                color,
            )
        })
    };
    let is_alike = |a: &Caster, b: &Caster| {
        a.slope == Vec2::ZERO && (a.slope, a.traits, a.high.y) == (b.slope, b.traits, b.high.y)
    };
    let mut casters: Vec<Caster> = Vec::new();
    for y in 0..CHUNK_SIDE {
        let row: Vec<Caster> =
            (0..CHUNK_SIDE).filter_map(|x| caster_of(chunk.cells().first().offset(x, y))).collect();
        for cells in row.chunk_by(|a, b| is_alike(a, b) && a.high.x == b.low.x) {
            let mut run = cells[0];
            run.high = cells[cells.len() - 1].high;
            match casters.iter_mut().rfind(|above| {
                is_alike(above, &run)
                    && (above.low.x, above.high.x, above.high.z) == (run.low.x, run.high.x, run.low.z)
            }) {
                Some(above) => above.high = run.high,
                None => casters.push(run),
            }
        }
    }
    (casters, slopes)
}
