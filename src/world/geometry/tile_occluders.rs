//! The occluders of standing tiles.

use crate::world::query::map_query::MapQuery;
use glam::{Vec2, Vec3};

use super::chunk_builder::ChunkMeshBuilder;
use super::pose::Pose;
use super::quad::Quad;
use crate::model::art::tileset::Material;
use crate::model::atmosphere::Look;
use crate::model::map::cell::{Cell, Stance, TileRef};
use crate::model::space::CellPos;
use crate::world::art::handle::ArtKey;
use crate::world::lighting::occluder::{FENCE_WIDTH, GroundContact, Occluder};
use crate::world::query::map_query::Standing;

impl<'map> ChunkMeshBuilder<'_, 'map> {
    /// Adds the occluders of a standing tile whose quads are `quads`. A wall tile is linked to the wall north
    /// of it, straight or diagonally, and in 3D the links' faces are added to `quads`.
    pub fn add_occluders(
        &mut self,
        at: CellPos,
        cell: Cell,
        standing: &Standing,
        quads: &mut Vec<Quad>,
        out: &mut Vec<Occluder>,
    ) {
        let grid = self.query.map.settings.grid_of(self.layer);
        if let Some(building_mesh) = self.registry.building_mesh(self.query, self.layer, standing) {
            out.extend(self.panes(quads));
            return out.extend(self.emits_walls(at, standing).then(|| {
                building_mesh.occluder(&building_mesh.shape(standing, grid, standing.is_mirrored(cell)))
            }));
        }
        let own = self.billboard_occluders(cell, standing, quads);
        let mut wall =
            |east: i32, south: i32| is_lone_wall(standing).then(|| self.wall_at(at.offset(east, south)))?;
        let link = own.first().zip(wall(0, -1)).and_then(|(own, north)| Occluder::link(own, &north));
        let goes_south =
            own.first().zip(wall(0, 1)).is_some_and(|(own, south)| Occluder::link(&south, own).is_some());
        let is_seen_from_above = goes_south && wall(-1, 0).is_none() && wall(1, 0).is_none();
        let mut links = Vec::from_iter(link.map(|link| (link, faces_of(&link))));
        if let Some(first) = own.first().filter(|_| is_wall_foot(standing, at) && link.is_none()) {
            let diagonal = [-1, 1].into_iter().filter_map(|east| self.diagonal_link(at, first, east));
            links.extend(diagonal.map(|link| (link, box_faces(&link))));
        }
        match own.first().filter(|_| is_seen_from_above) {
            Some(first) => quads.iter_mut().for_each(|quad| self.lay_on_top(quad, first.mount.y)),
            None => out.extend(own),
        }
        for (link, faces) in links {
            if self.variant.in_3d {
                let art = self.registry.art(self.query, ArtKey::side(cell.tile()));
                let face = |[corner, across, down]: [Vec3; 3]| {
                    Quad::face(
                        art.first_picture(),
                        [corner, across, down],
                        at.corner(grid) + grid / 2.0,
                        self.layer_index,
                    )
                    .repeated(Vec2::new(across.length(), down.length()) / art.size)
                };
                quads.extend(faces.into_iter().map(face));
            }
            out.push(link);
        }
    }

    /// Marks a quad as art of a wall's top. In the flat view it is laid level at that `height`, so that each of its
    /// rows is lit at its own place along the wall.
    fn lay_on_top(&self, quad: &mut Quad, height: f32) {
        quad.flags.is_seen_from_above = true;
        if !self.variant.in_3d {
            let top = Pose::level(quad.flat_corner.into(), height);
            (quad.corner, quad.across, quad.down) =
                (top.scene_anchor, top.scene_step(quad.flat_across), top.scene_step(quad.flat_down));
        }
    }

    /// The link to a wall that touches the cell's north-east or north-west corner, unless a third wall joins them.
    fn diagonal_link(&mut self, at: CellPos, own: &Occluder, east: i32) -> Option<Occluder> {
        let (standing, north) = self.wall_foot_at(at.offset(east, -1))?;
        let is_joined = is_lone_wall(&standing) && self.wall_at(at.offset(east, 0)).is_some();
        Occluder::diagonal_link(own, &north).filter(|_| !is_joined)
    }

    /// The occluders of the glass among a tile's upright quads. Indoors, they let the sun through a solid wall.
    pub fn panes(&mut self, quads: &[Quad]) -> Vec<Occluder> {
        let row = self.query.map.settings.grid_of(self.layer).y;
        let glass = quads
            .iter()
            .filter(|quad| quad.is(Material::Glass) && quad.down.z == 0.0 && self.query.map.settings.indoors);
        glass
            .filter_map(|quad| {
                Occluder::upright(
                    quad,
                    &self.registry.silhouette(quad.picture)?,
                    GroundContact::default(),
                    row,
                )
            })
            .collect()
    }

    fn billboard_occluders(&mut self, cell: Cell, standing: &Standing, quads: &[Quad]) -> Vec<Occluder> {
        let grid = self.query.map.settings.grid_of(self.layer);
        let ground_contact = self.ground_contact(cell, standing, grid);
        quads
            .iter()
            .filter_map(|quad| {
                Occluder::upright(quad, &self.registry.silhouette(quad.picture)?, ground_contact, grid.y)
            })
            .collect()
    }

    /// The occluder of the tile at `at`, if that is a wall tile that stands by itself.
    fn wall_at(&mut self, at: CellPos) -> Option<Occluder> {
        self.wall_foot_at(at).filter(|(standing, _)| is_lone_wall(standing)).map(|(_, occluder)| occluder)
    }

    /// The occluder of the tile at `at`, if that is in the lowest row of a wall with no depth.
    fn wall_foot_at(&mut self, at: CellPos) -> Option<(Standing<'map>, Occluder)> {
        let cell = self.query.map.cells(self.layer.id).get(at);
        let tile = cell.tile()?;
        let standing =
            self.query.standing(self.layer, at, cell).filter(|standing| is_wall_foot(standing, at))?;
        let pose =
            Pose::of_tile(self.query, self.registry, self.layer, (at, cell), Some(&standing), Look::Lit);
        let mut quads = Vec::new();
        self.quads(at, tile, cell, None, &pose, &mut quads);
        self.billboard_occluders(cell, &standing, &quads).first().map(|occluder| (standing, *occluder))
    }

    /// How a standing tile's art meets the ground. It is measured on a body's lowest row, or on a tile that stands
    /// alone.
    fn ground_contact(&mut self, cell: Cell, standing: &Standing, grid: Vec2) -> GroundContact {
        let height = standing.cells.height as f32 * grid.y;
        let orientation = cell.orientation();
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
        let contacts = lowest.into_iter().filter_map(|tile| {
            let art = self.registry.art(self.query, ArtKey::Tile(tile));
            Some(GroundContact::new(
                &self.registry.silhouette(art.first_picture())?,
                art.size,
                height.max(art.size.y),
            ))
        });
        contacts
            .reduce(|a, b| GroundContact { gap: a.gap.min(b.gap), depth: a.depth.max(b.depth), ..a })
            .unwrap_or(GroundContact { height, ..GroundContact::default() })
    }
}

/// The faces of a link: a wall's two sides and its top, or a fence's two rails. Each is a corner and two edges.
fn faces_of(link: &Occluder) -> Vec<[Vec3; 3]> {
    let size = link.high - link.low;
    let top = link.low.with_y(link.high.y);
    let along = size * Vec3::Z;
    if size.x < FENCE_WIDTH {
        return [0.0, 0.5]
            .map(|share| [top + size * Vec3::new(0.5, -share, 0.0), along, Vec3::NEG_Y * 2.0])
            .into();
    }
    box_faces(link)
}

/// The two sides and the top of a link.
fn box_faces(link: &Occluder) -> Vec<[Vec3; 3]> {
    let size = link.high - link.low;
    let top = link.low.with_y(link.high.y);
    let [across, down, along] = [Vec3::X, Vec3::NEG_Y, Vec3::Z].map(|axis| size * axis);
    vec![[top, along, down], [top + across, along, down], [top, across, along]]
}

fn is_wall_foot(standing: &Standing, at: CellPos) -> bool {
    standing.stance == Stance::Wall
        && standing.rows_above_foot(at) == 0
        && standing.body.is_none_or(|(_, body)| body.depth <= 0.0)
}

fn is_lone_wall(standing: &Standing) -> bool {
    standing.cells.area() == 1 && is_wall_foot(standing, standing.cells.first())
}

impl MapQuery<'_> {
    /// Whether a standing tile, its body or its structure has been told to cast no shadow.
    pub fn casts_no_shadow(&self, cell: Cell, standing: &Standing) -> bool {
        standing.body.is_some_and(|(_, body)| body.casts_no_shadow)
            || standing.structure.is_some_and(|structure| structure.casts_no_shadow)
            || self.inherited(cell).tile.is_some_and(|tile| tile.casts_no_shadow)
    }
}
