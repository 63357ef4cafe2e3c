//! The casters of standing tiles.

use glam::{Vec2, Vec3};

use super::chunk_mesh::PatchBuilder;
use super::pose::Pose;
use super::quad::{Quad, SEEN_FROM_ABOVE};
use super::sprite_registry::Subject;
use crate::model::atmosphere::Look;
use crate::model::map::cell::{Cell, Stance, TileRef};
use crate::model::space::CellPos;
use crate::world::lighting::caster::{Caster, FENCE_WIDTH, GroundContact};
use crate::world::query::map_query::Standing;

impl PatchBuilder<'_, '_> {
    /// Adds the casters of a standing tile that has these quads. A tile of a wall that runs north and south is
    /// joined to the one north of it, and in 3D gets the faces of that stretch too.
    pub fn cast(
        &mut self,
        at: CellPos,
        cell: Cell,
        standing: &Standing,
        quads: &mut Vec<Quad>,
        out: &mut Vec<Caster>,
    ) {
        let grid = self.query.map.settings.grid_of(self.layer);
        if let Some(shell) = self.registry.shell(self.query, self.layer, standing) {
            return out.extend(self.brings_walls(at, standing).then(|| {
                shell.caster(standing, grid, standing.body.is_some() && cell.orientation().flip_x)
            }));
        }
        let own = self.cards(cell, standing, quads);
        let mut wall =
            |east: i32, south: i32| is_lone_wall(standing).then(|| self.wall_at(at.offset(east, south)))?;
        let link = own.first().zip(wall(0, -1)).and_then(|(own, north)| Caster::link(own, &north));
        let goes_south =
            own.first().zip(wall(0, 1)).is_some_and(|(own, south)| Caster::link(&south, own).is_some());
        if goes_south && wall(-1, 0).is_none() && wall(1, 0).is_none() {
            quads.iter_mut().for_each(|quad| quad.traits |= SEEN_FROM_ABOVE);
        } else {
            out.extend(own);
        }
        if let Some(link) = link.filter(|_| self.arrangement.in_3d) {
            let art = self.registry.art(self.query, Subject::Side(cell.tile()));
            let face = |[corner, across, down]: [Vec3; 3]| {
                Quad::face(
                    art.first_picture(),
                    [corner, across, down],
                    at.corner(grid) + grid / 2.0,
                    self.layer_index,
                )
                .repeated(Vec2::new(across.length(), down.length()) / art.size)
            };
            quads.extend(faces_of(&link).into_iter().map(face));
        }
        out.extend(link);
    }

    fn cards(&mut self, cell: Cell, standing: &Standing, quads: &[Quad]) -> Vec<Caster> {
        let grid = self.query.map.settings.grid_of(self.layer);
        let ground_contact = self.ground_contact(cell, standing, grid);
        quads
            .iter()
            .filter_map(|quad| {
                Caster::upright(quad, &self.registry.silhouette(quad.picture)?, ground_contact, grid.y)
            })
            .collect()
    }

    /// The caster of a tile of wall that stands by itself.
    fn wall_at(&mut self, at: CellPos) -> Option<Caster> {
        let cell = self.query.map.cells(self.layer.id).get(at);
        let (tile, standing) =
            (cell.tile()?, self.query.standing(self.layer, at, cell).filter(is_lone_wall)?);
        let (pose, mut quads) = (
            Pose::of_tile(self.query, self.registry, self.layer, (at, cell), Some(&standing), Look::Lit),
            Vec::new(),
        );
        self.quads(at, tile, cell, None, &pose, &mut quads);
        self.cards(cell, &standing, &quads).first().copied()
    }

    /// It is measured on a body's lowest row, or on a tile that stands alone.
    fn ground_contact(&mut self, cell: Cell, standing: &Standing, grid: Vec2) -> GroundContact {
        let (height, orientation) = (standing.cells.height as f32 * grid.y, cell.orientation());
        let lowest: Vec<TileRef> = match standing.body {
            _ if orientation.flip_y || orientation.turns != 0 => Vec::new(),
            Some(((tileset, _), body)) => (0..body.width)
                .map(|column| {
                    TileRef::new(
                        tileset,
                        body.column.saturating_add(column),
                        body.row.saturating_add(body.height.saturating_sub(1)),
                    )
                })
                .collect(),
            None => cell.tile().filter(|_| standing.cells.area() == 1).into_iter().collect(),
        };
        let footings = lowest.into_iter().filter_map(|tile| {
            let art = self.registry.art(self.query, Subject::Tile(tile));
            Some(GroundContact::of(
                &self.registry.silhouette(art.first_picture())?,
                art.size,
                height.max(art.size.y),
            ))
        });
        footings
            .reduce(|a, b| GroundContact { gap: a.gap.min(b.gap), depth: a.depth.max(b.depth), ..a })
            .unwrap_or(GroundContact { height, ..GroundContact::default() })
    }
}

/// A wall's two sides and its top, or a fence's two rails. Each is a corner and two edges.
fn faces_of(link: &Caster) -> Vec<[Vec3; 3]> {
    let (size, top) = (link.high - link.low, link.low.with_y(link.high.y));
    let along = size * Vec3::Z;
    if size.x < FENCE_WIDTH {
        return [0.0, 0.5]
            .map(|share| [top + size * Vec3::new(0.5, -share, 0.0), along, Vec3::NEG_Y * 2.0])
            .into();
    }
    let (across, down) = (size * Vec3::X, size * Vec3::NEG_Y);
    vec![[top, along, down], [top + across, along, down], [top, across, along]]
}

fn is_lone_wall(standing: &Standing) -> bool {
    standing.stance == Stance::Wall
        && standing.cells.area() == 1
        && standing.body.is_none_or(|(_, body)| body.depth <= 0.0)
}
