//! What the art of a terrace's edge does not show: the cliff along a rim's outline, and the ground behind a cliff's face.

use crate::world::query::slope::AXIS_REACH;
use glam::{IVec2, Vec2, Vec3};

use super::pose::Pose;
use super::quad::{Quad, QuadOutline};
use crate::model::art::outline::Outline;
use crate::model::map::cell::{ElevationRole, Stance, TileRef};
use crate::model::space::{CellPos, CellRect};
use crate::world::art::handle::{ArtKey, SideTiles};
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::query::map_query::MapQuery;
use crate::world::query::rims::Rim;

pub fn quads(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    cells: CellRect,
    cliff: SideTiles,
    layer: u16,
) -> Vec<Quad> {
    let mut quads = Vec::new();
    for cell in cells.cells().filter(|cell| query.elevation(*cell) != 0 && !query.ground.get(*cell).deck) {
        let rim = query.rim(cell);
        let fill = match &rim {
            Some(rim) if ground_tile(query, cell).is_none() => {
                ground_tile(query, rim.low.0).zip(Some(rim.low.1))
            }
            None if is_bare_behind_face(query, cell) => {
                ground_behind(query, cell).zip(Some(query.elevation(cell)))
            }
            _ => None,
        };
        if let Some((tile, height)) = fill {
            let area = CellRect::single(cell).in_world(query.map.settings.tile_size());
            let picture = registry.art(query, ArtKey::Tile(tile)).first_picture();
            quads.push(registry.quad(
                (picture, Outline::from_rect(area)),
                &Pose::level(area.min, height as f32),
                layer,
            ));
        }
        if let Some(rim) = rim {
            add_outline(query, registry, (cell, &rim), cliff, layer, &mut quads);
        }
    }
    quads
}

/// The lowest opaque tile that lies on top of a cell.
fn ground_tile(query: &MapQuery, position: CellPos) -> Option<TileRef> {
    query.stack(position).find_map(|(nested, cell)| {
        let is_on_top = query.elevation(position) == 0
            || query.role_of(nested.layer, cell, position) != ElevationRole::Ground;
        let is_opaque =
            |tile: &TileRef| query.project.cutout(*tile).is_some_and(|art| art.opaque_fraction() == 1.0);
        cell.tile()
            .filter(|_| is_on_top && nested.layer.grid.is_none() && query.stance(cell) == Stance::Flat)
            .filter(is_opaque)
    })
}

/// Whether a cell's art is a cliff's face, with nothing painted for the ground on top.
fn is_bare_behind_face(query: &MapQuery, position: CellPos) -> bool {
    query.stack(position).any(|(_, cell)| cell.tile().is_some() && query.stance(cell) != Stance::Flat)
        && ground_tile(query, position).is_none()
}

/// A tile of the terrace north of a cliff's face. The nearest usually has the rim painted on it, so the next is better.
fn ground_behind(query: &MapQuery, position: CellPos) -> Option<TileRef> {
    let north = (1..AXIS_REACH)
        .map(|step| position.offset(0, -step))
        .take_while(|at| query.elevation(*at) == query.elevation(position));
    north.filter_map(|at| ground_tile(query, at)).take(2).last()
}

/// Adds a face wherever a pixel of a rim's cell is higher or lower than the pixel beside it.
fn add_outline(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    (cell, rim): (CellPos, &Rim),
    cliff: SideTiles,
    layer: u16,
    out: &mut Vec<Quad>,
) {
    let grid = query.map.settings.tile_size();
    let size = grid.as_ivec2();
    let art = registry.art(query, ArtKey::Side(cliff));
    let height_in = |cell, rim: Option<&Rim>, pixel: IVec2| match rim {
        Some(rim) if !rim.covers(pixel.x as u32, pixel.y as u32) => rim.low.1,
        _ if query.ground.get(cell).deck => 0,
        _ => query.elevation(cell),
    };
    for outward in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
        let next = cell.offset(outward.x, outward.y);
        let next_rim = query.rim(next);
        let (out_axis, run_axis) = (outward.abs(), IVec2::ONE - outward.abs());
        let length = size.dot(run_axis);
        for line in 0..size.dot(out_axis) {
            // The top and the bottom of the face beside each pixel of the line.
            let drop = |along: i32| {
                let pixel = out_axis * line + run_axis * along;
                let (own, beside) = (height_in(cell, Some(rim), pixel), pixel + outward);
                if beside.rem_euclid(size) == beside {
                    return [own, height_in(cell, Some(rim), beside).min(own)];
                }
                let other = height_in(next, next_rim.as_ref(), beside.rem_euclid(size));
                // A whole cell draws no side toward a cell of its own height, so the rim draws it.
                if other > own && next_rim.is_none() {
                    [other.min(query.elevation(cell)), own]
                } else {
                    [own, other.min(own)]
                }
            };
            let drops: Vec<(i32, [i32; 2])> = (0..length).map(|along| (along, drop(along))).collect();
            for run in drops.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1[0] > run[0].1[1]) {
                let (start, [top, bottom]) = run[0];
                let corner = cell.corner(grid) + (out_axis * (line + outward.element_sum().max(0))).as_vec2();
                let along = (run_axis * length).as_vec2();
                let frame = [
                    Vec3::new(corner.x, top as f32, corner.y),
                    Vec3::new(along.x, 0.0, along.y),
                    Vec3::Y * (bottom - top) as f32,
                ];
                let [from, to] = [start, start + run.len() as i32].map(|along| along as f32 / length as f32);
                let outline = QuadOutline::from_ring([
                    Vec2::new(from, 0.0),
                    Vec2::new(to, 0.0),
                    Vec2::new(to, 1.0),
                    Vec2::new(from, 1.0),
                ]);
                let face = Quad::face(art.first_picture(), frame, cell.corner(grid) + grid / 2.0, layer);
                out.push(
                    face.repeated(Vec2::new(length as f32, (top - bottom) as f32) / art.size)
                        .clipped(outline),
                );
            }
        }
    }
}
