//! The casters of raised ground: terraces, pits, ramps and decks.

use glam::{Vec2, Vec3};

use super::caster::{Caster, DECK, GROUND};
use crate::model::space::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};
use crate::world::gallery::{Gallery, Subject};
use crate::world::pose::Pose;
use crate::world::sides::{DECK_THICKNESS, cliff_art};
use crate::world::survey::Survey;

/// Those of one chunk. Level cells that continue each other are one box.
pub fn casters(survey: &Survey, gallery: &mut Gallery, chunk: ChunkPos) -> Vec<Caster> {
    let size = survey.map.settings.tile_size();
    let lowest =
        chunk.cells().grown(1).cells().map(|cell| survey.elevation(cell)).fold(0, i32::min) as f32 - 1.0;
    let cliff = cliff_art(survey, chunk.cells());
    let mut caster_of = |cell: CellPos| {
        let is_by_pit = || CellRect::single(cell).grown(1).cells().any(|other| survey.elevation(other) < 0);
        if survey.elevation(cell) == 0 && !(lowest < -1.0 && is_by_pit()) {
            return None;
        }
        let ((pose, tile), area) = (Pose::surface(survey, cell), CellRect::single(cell).in_world(size));
        let is_deck = survey.ground.get(cell).deck && survey.elevation(cell) > 0;
        let (top, slope) = (pose.scene_point(area.centre()).y, Vec2::new(pose.right.y, pose.down.y));
        let (bottom, traits, side) = if is_deck {
            (top - DECK_THICKNESS, DECK, Some(tile?))
        } else {
            (lowest - slope.abs().dot(size), GROUND, cliff)
        };
        let picture = gallery.art(survey, Subject::Side(side)).first_picture();
        let color = gallery.silhouette(picture).map_or(Vec3::ZERO, |silhouette| silhouette.color);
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
    casters
}
