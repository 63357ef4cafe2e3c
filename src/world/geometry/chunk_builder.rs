//! Builds the mesh of one chunk of one layer, row by row.

use foldhash::HashMap;
use glam::Vec2;

use super::batch::Batch;
use super::chunk_mesh::{ChunkMesh, MeshVariant, Row, RowMask};
use super::ground::stairs::stepped;
use super::ground::terrace_edges::cut_to;
use super::painted_shape::{LEAST_SHARE, PaintedShape};
use super::pose::Pose;
use super::quad::Quad;
use crate::model::art::outline::Outline;
use crate::model::art::tileset::Material;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::map::cell::{Cell, ElevationRole, Orientation, RareCell, Stance, TileRef};
use crate::model::map::grid::Chunk;
use crate::model::map::layer::{Layer, LayerRole};
use crate::model::space::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};
use crate::world::art::handle::{Art, ArtKey};
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::cache::dependencies::CellDependencies;
use crate::world::lighting::glow_lights::{self, GlowSource};
use crate::world::lighting::occluder::Occluder;
use crate::world::query::map_query::{BodyKey, MapQuery, Standing};
use crate::world::view::depth_sort::{Phase, QueuedTile, RegionSource};

/// A side wall meets a back wall of at most this many rows at a corner, and so depends on cells this far away.
pub const HIGHEST_ROOM_WALL: u32 = 8;

/// A chunk mesh's lists while they are being filled.
#[derive(Default)]
struct MeshLists {
    /// The plain, the upright and the sorted batch.
    batches: [Batch; 3],
    queued: Vec<QueuedTile>,
    lights: Vec<Light>,
    occluders: Vec<Occluder>,
    glows: Vec<Light>,
}

impl MeshLists {
    fn lengths(&self) -> [usize; 4] {
        [self.queued.len(), self.lights.len(), self.occluders.len(), self.glows.len()]
    }

    fn copy_row(&mut self, old: &ChunkMesh, number: usize) {
        for (batch, old) in self.batches.iter_mut().zip([&old.plain, &old.upright, &old.sorted]) {
            let quads = old.row(number).start as usize..old.row(number).end as usize;
            batch.quads.extend_from_slice(&old.quads[quads.clone()]);
            batch.extents.extend_from_slice(&old.extents[quads]);
        }
        let [queued, lights, occluders, glows] = old.rows[number].parts.clone();
        self.queued.extend_from_slice(&old.queued[queued]);
        self.lights.extend_from_slice(&old.lights[lights]);
        self.glows.extend_from_slice(&old.tile_glows[glows]);
        self.occluders.extend_from_slice(&old.occluders[occluders]);
    }
}

/// Builds a [`ChunkMesh`].
pub struct ChunkMeshBuilder<'a, 'map> {
    pub query: &'a MapQuery<'map>,
    pub registry: &'a mut SpriteRegistry,
    pub layer: &'a Layer,
    /// The layer's index in the scene's list of layer styles.
    pub layer_index: u16,
    pub variant: MeshVariant,
    /// The shapes that have been met so far, by their cells and their body or structure.
    pub shapes: HashMap<(CellRect, Option<BodyKey>, Option<Id>), Option<PaintedShape>>,
    /// The glow of each tile that has been met so far. It is `None` if no glow of the project casts light.
    pub glows: Option<HashMap<TileRef, Option<GlowSource>>>,
}

impl ChunkMeshBuilder<'_, '_> {
    /// Builds the mesh. Given an `old` mesh and its stale rows, this builds only those rows and copies the rest.
    pub fn build(
        &mut self,
        position: ChunkPos,
        chunk: &Chunk<Cell>,
        old: Option<(&ChunkMesh, RowMask)>,
    ) -> ChunkMesh {
        let mut out = MeshLists::default();
        let mut rows = Vec::with_capacity(CHUNK_SIDE as usize);
        let in_3d = self.variant.in_3d;
        out.batches[0].quads.reserve(chunk.cells.iter().filter(|cell| cell.tile().is_some()).count());
        if let Some((old, _)) = old {
            out.queued.reserve(old.queued.len());
            out.occluders.reserve(old.occluders.len());
        }
        for number in 0..CHUNK_SIDE as usize {
            let starts = out.lengths();
            let (dependencies, overhangs) = match old.filter(|(_, stale)| stale >> number & 1 == 0) {
                Some((old, _)) => {
                    out.copy_row(old, number);
                    (old.rows[number].dependencies.clone(), old.rows[number].overhangs)
                }
                None => self.row(position, chunk, number as i32, &mut out),
            };
            out.batches
                .iter_mut()
                .zip(overhangs.into_iter().chain([false]))
                .for_each(|(batch, overhangs)| batch.end_row(overhangs, in_3d));
            rows.push(Row {
                dependencies,
                overhangs,
                parts: [0, 1, 2, 3].map(|list| starts[list]..out.lengths()[list]),
            });
        }
        let MeshLists { batches, queued, lights, occluders, glows } = out;
        let [plain, upright, sorted] = batches.map(|batch| batch.finish(in_3d));
        let reads_whole_layer = self.layer.grid.is_some()
            || chunk.rare.values().any(|rare| rare.structure.is_some())
            || rows.iter().any(|row| row.dependencies.whole_layer);
        let all = || {
            let quads = plain.quads.iter().chain(&upright.quads).chain(&sorted.quads);
            quads.filter(|_| self.variant.look == Look::Lit)
        };
        ChunkMesh {
            flames: all().filter(|quad| quad.is(Material::Fire)).map(Into::into).collect(),
            has_plants: all().any(|quad| quad.is(Material::Grass) || quad.is(Material::Foliage)),
            bounds: rows
                .iter()
                .map(|row| row.dependencies.bounds())
                .reduce(CellRect::union)
                .filter(|_| !reads_whole_layer),
            reads_other_layers: !self.variant.is_as_painted()
                && (self.query.may_have_rims(position.cells())
                    || self.layer.role != LayerRole::Ground
                    || reads_whole_layer
                    || !upright.quads.is_empty()
                    || !queued.is_empty()),
            plain,
            upright,
            sorted,
            queued,
            lights,
            glows: glow_lights::merged(&glows, self.query.map.settings.grid_of(self.layer)),
            tile_glows: glows,
            occluders,
            rows,
        }
    }

    /// Adds one row's tiles. Returns the cells that they read, and whether the plain and the upright art overhang.
    fn row(
        &mut self,
        position: ChunkPos,
        chunk: &Chunk<Cell>,
        number: i32,
        out: &mut MeshLists,
    ) -> (CellDependencies, [bool; 2]) {
        let settings = &self.query.map.settings;
        let grid = settings.grid_of(self.layer);
        let inside = settings.cells_of(self.layer);
        let order = settings.render_order;
        let in_turn = |step: i32, reversed: bool| if reversed { CHUNK_SIDE - 1 - step } else { step };
        let row = in_turn(number, order.starts_south());
        let [plain, upright, sorted] = &mut out.batches;
        let mut dependencies =
            CellDependencies::new(CellRect { y: position.cells().y + row, height: 1, ..position.cells() });
        let mut quads = Vec::new();
        let mut overhangs = [false; 2];
        for column in (0..CHUNK_SIDE).map(|step| in_turn(step, order.starts_east())) {
            let index = (row * CHUNK_SIDE + column) as usize;
            let at = position.cell(index);
            let cell = chunk.cells[index];
            let rare = chunk.rare.get(&index);
            let stacked = || Some(rare?.stack.first()?.tile);
            let Some(tile) = cell.tile().or_else(stacked).filter(|_| inside.contains(at)) else { continue };
            if self.variant.is_as_painted() {
                overhangs[0] |=
                    self.quads(at, tile, cell, rare, &Pose::level(at.corner(grid), 0.0), &mut plain.quads);
                continue;
            }
            let standing = self.query.standing(self.layer, at, cell);
            let look = self.variant.look;
            let occluders_before = out.occluders.len();
            let shape = standing.as_ref().and_then(|standing| self.shape_of(standing));
            let is_round_corner = look == Look::Lit
                && shape.is_none()
                && standing.is_some_and(|standing| {
                    self.query.is_cliff_face(self.layer, cell, at)
                        && self.query.cliff_corner(CellPos::new(at.x, standing.cells.last().y)).is_some()
                });
            let sticks_out = if is_round_corner && self.variant.in_3d {
                // The ground's own sides turn the corner.
                false
            } else if let Some(shape) = &shape {
                self.add_shaped(shape, (at, tile, cell, rare), &mut quads, &mut out.occluders)
            } else {
                let pose =
                    Pose::of_tile(self.query, self.registry, self.layer, (at, cell), standing.as_ref(), look);
                self.quads(at, tile, cell, rare, &pose, &mut quads)
            };
            dependencies.slopes |= self.query.role_of(self.layer, cell, at) == ElevationRole::Ramp;
            dependencies.add_footprint(standing.map_or(CellRect::single(at), |standing| standing.cells));
            out.lights.extend(
                self.query.lights_of(self.layer, at, cell, standing.as_ref()).map(|(_, light)| light),
            );
            out.glows.extend(self.glow_light(at, tile, cell, standing.as_ref()));
            if let Some(standing) = &standing {
                dependencies.add_cells(standing.cells);
                if standing.parts().is_some_and(|parts| parts.list.iter().any(|part| part.cuts_away)) {
                    let near = standing.cells.grown(HIGHEST_ROOM_WALL);
                    dependencies.add_cells(near);
                    dependencies.add_footprint(near);
                }
                dependencies.whole_layer |= standing.structure.is_some();
                if look == Look::Lit && shape.is_none() && !is_round_corner {
                    self.add_occluders(at, cell, standing, &mut quads, &mut out.occluders);
                }
                if self.query.casts_no_shadow(cell, standing) {
                    out.occluders.truncate(occluders_before);
                }
            }
            if let Some(standing) = standing.as_ref().filter(|_| self.variant.in_3d) {
                // Indoors, what stands flat and does not turn is a wall, or hangs on one.
                let is_room_wall = settings.indoors
                    && standing.stance != Stance::Prop
                    && standing.body.is_none_or(|(_, body)| body.depth <= 0.0)
                    && shape.is_none()
                    && self.query.ground.get(at).elevation == 0;
                quads
                    .iter_mut()
                    .filter(|quad| is_room_wall && quad.turn == [0.0; 2] && quad.flat_down != Vec2::ZERO)
                    .for_each(|quad| quad.flags.room_wall[1] = true);
                // A decal on the ground blends as the ground's own art does.
                plain.quads.extend(quads.extract_if(.., |quad| {
                    shape.is_some() && quad.down.y == 0.0 && quad.corner.y < standing.base + 0.5
                }));
                upright.quads.append(&mut quads);
                self.hidden_parts(at, tile, cell, rare, standing, &mut upright.quads);
            } else if self.variant.in_3d {
                let steps = self.query.inherited(cell).tile.map_or(0, |tile| tile.steps)
                    * u8::from(self.variant.is_solid());
                let corner = self
                    .query
                    .cliff_corner(at)
                    .filter(|_| self.variant.is_solid() && self.layer.grid.is_none());
                let cut = |quad: Quad| {
                    corner
                        .filter(|corner| quad.corner.y > corner.low as f32)
                        .map_or(quad, |corner| cut_to(quad, &corner))
                };
                plain.quads.extend(quads.drain(..).map(cut).flat_map(|quad| stepped(quad, steps)));
            } else if let Some(entry) = self.queue_entry(at, cell, standing.as_ref()) {
                dependencies.add_cells(CellRect::single(entry.foot));
                out.queued.extend(std::iter::repeat_n(entry, quads.len()));
                sorted.quads.append(&mut quads);
            } else {
                let is_structure = standing.is_some_and(|standing| standing.stance == Stance::Structure);
                overhangs[usize::from(is_structure)] |= sticks_out;
                if is_structure { &mut *upright } else { &mut *plain }.quads.append(&mut quads);
            }
        }
        (dependencies, overhangs)
    }

    /// The light that a tile's glowing pixels cast.
    fn glow_light(
        &mut self,
        at: CellPos,
        tile: TileRef,
        cell: Cell,
        standing: Option<&Standing>,
    ) -> Option<Light> {
        let project = self.query.project;
        let source =
            self.glows.as_mut()?.entry(tile).or_insert_with(|| GlowSource::new(project, tile)).clone()?;
        let art = self.registry.art(self.query, ArtKey::Tile(tile));
        let row = self.query.map.settings.grid_of(self.layer).y;
        let foot = standing.map(|standing| (standing.cells.last().y + 1) as f32 * row);
        Some(source.placed(self.outline(at, tile, art, cell.orientation(), None), foot))
    }

    /// Adds the parts of a building that its art does not show, as far as this tile is responsible for them.
    fn hidden_parts(
        &mut self,
        at: CellPos,
        tile: TileRef,
        cell: Cell,
        rare: Option<&RareCell>,
        standing: &Standing,
        out: &mut Vec<Quad>,
    ) {
        let Some(building_mesh) =
            self.registry.building_mesh(self.query, self.layer, standing).filter(|_| self.variant.is_solid())
        else {
            return;
        };
        let grid = self.query.map.settings.grid_of(self.layer);
        if let Some(pose) = building_mesh
            .far_roof(&Pose::facade(standing, grid))
            .filter(|_| standing.rows_above_foot(at) >= building_mesh.facade_rows.into())
        {
            self.quads(at, tile, cell, rare, &pose, out);
        }
        if self.emits_walls(at, standing) {
            let owner = standing.foot_cell().corner(grid) + grid / 2.0;
            out.extend(building_mesh.quads(
                &building_mesh.shape(standing, grid, standing.is_mirrored(cell)),
                owner,
                self.layer_index,
            ));
        }
    }

    /// Whether this tile adds its building's walls. The first painted tile does, whichever others are missing.
    pub fn emits_walls(&self, at: CellPos, standing: &Standing) -> bool {
        let mut painted = self.query.tiles_of(self.layer, standing);
        painted.next() == Some((self.layer.id, at))
            && (painted.count() + 1) as f32 >= LEAST_SHARE * standing.cells.area() as f32
    }

    /// Adds a cell's quads, and returns whether any may stick out of the cell.
    pub fn quads(
        &mut self,
        at: CellPos,
        tile: TileRef,
        cell: Cell,
        rare: Option<&RareCell>,
        pose: &Pose,
        out: &mut Vec<Quad>,
    ) -> bool {
        let settings = &self.query.map.settings;
        let is_defined = |id: &_| settings.animations.iter().any(|animation| animation.id == *id);
        let animation = rare.and_then(|rare| rare.animation).filter(is_defined);
        let art = self.registry.art(self.query, animation.map_or(ArtKey::Tile(tile), ArtKey::Animation));
        let outline = self.outline(at, tile, art, cell.orientation(), rare.and_then(|rare| rare.angle));
        out.extend(
            art.pieces(outline)
                .filter(|_| cell.tile().is_some())
                .map(|piece| self.registry.quad(piece, pose, self.layer_index)),
        );
        for stacked in rare.into_iter().flat_map(|rare| &rare.stack) {
            let art = self.registry.art(self.query, ArtKey::Tile(stacked.tile));
            let orientation = Orientation { flip_x: stacked.flip_x, flip_y: stacked.flip_y, turns: 0 };
            let mut outline = self.outline(at, stacked.tile, art, orientation, None);
            outline.corner = outline.corner + stacked.offset.into();
            out.extend(
                art.pieces(outline)
                    .map(|piece| self.registry.quad(piece, pose, self.layer_index).faded(stacked.opacity)),
            );
        }
        let own = CellRect::single(at).in_world(settings.grid_of(self.layer));
        let fills_cell = outline.corner + (outline.across + outline.down) / 2.0 == own.centre()
            && (outline.across + outline.down).abs() == own.size();
        !fills_cell || rare.is_some_and(|rare| !rare.stack.is_empty())
    }

    fn outline(
        &self,
        at: CellPos,
        tile: TileRef,
        art: Art,
        orientation: Orientation,
        angle: Option<f32>,
    ) -> Outline {
        let grid = self.query.map.settings.grid_of(self.layer);
        Outline::of_tile(
            self.query.project.tilesets.get(&tile.tileset),
            at,
            grid,
            art.size,
            orientation,
            angle,
        )
    }

    /// A tile's entry in the depth queue, if the tile is sorted with characters.
    fn queue_entry(&self, at: CellPos, cell: Cell, standing: Option<&Standing>) -> Option<QueuedTile> {
        let query = self.query;
        let layer = self.layer;
        let row_height = query.map.settings.grid_of(layer).y;
        let entry = |phase, foot: CellPos, covers, region_source| QueuedTile {
            rank: self.layer_index,
            phase,
            key: (foot.y + 1) as f32 * row_height,
            covers,
            layer: layer.id,
            cell: at,
            foot,
            region_source,
        };
        if cell.y_sort_plus() == Some(true) {
            let end = query.sorted_run_end(layer.id, at);
            let covers = query.map.cells(layer.id).get(end).y_sort_minus();
            return Some(entry(Phase::Sorted, end, covers, RegionSource::Run));
        }
        if let Some(standing) = standing.filter(|_| cell.y_sort_plus().is_none()) {
            let ground = query.ground.get(query.ground_cell(layer, standing.foot_cell()));
            // What stands beneath a deck stays with its layer, and so under the deck.
            if !(ground.deck && standing.base < ground.elevation as f32) {
                return Some(entry(
                    Phase::Sorted,
                    standing.foot_cell(),
                    cell.y_sort_minus(),
                    RegionSource::Foot,
                ));
            }
        }
        let promoted = layer.role != LayerRole::Ground && query.elevation(query.ground_cell(layer, at)) != 0;
        let phase = if layer.role == LayerRole::Foreground { Phase::Over } else { Phase::Under };
        promoted.then(|| entry(phase, at, false, RegionSource::Cell))
    }
}
