//! One chunk of one layer, made ready to draw.

use std::ops::Range;
use std::sync::Arc;

use super::batch::Batch;
use super::pose::Pose;
use super::quad::{Outline, Quad};
use super::sprite_registry::{Art, SpriteRegistry, Subject};
use crate::world::lighting::caster::Caster;
use crate::world::view::depth_sort::{Belonging, Phase, QueuedTile};

use crate::model::art::tileset::Material;
use crate::model::atmosphere::Look;
use crate::model::items::light::Light;
use crate::model::map::cell::{Cell, ElevationRole, Orientation, RareCell, Stance, TileRef};
use crate::model::map::grid::Chunk;
use crate::model::map::layer::{Layer, LayerRole};
use crate::model::space::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};
use crate::world::cache::dependencies::{Changed, Reads};
use crate::world::query::map_query::{MapQuery, Standing};

/// What a patch is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrangement {
    pub look: Look,
    pub in_3d: bool,
}

impl Arrangement {
    /// Layer by layer, as Tiled draws, with no regard to what stands.
    pub fn is_as_painted(self) -> bool {
        self.look == Look::Art && !self.in_3d
    }

    /// Buildings are boxes, and raised ground has sides.
    pub fn is_solid(self) -> bool {
        self.look == Look::Lit && self.in_3d
    }
}

/// One chunk of one layer, made ready to draw.
#[derive(Debug)]
pub struct Patch {
    /// Tiles drawn with their layer.
    pub plain: Arc<Batch>,
    /// Tiles drawn in a pass after those: in the flat view unsorted structures, in 3D all that stands.
    pub upright: Arc<Batch>,
    /// Tiles sorted with characters, and the entry of each in the queue.
    pub sorted: Arc<Batch>,
    pub queued: Vec<QueuedTile>,
    /// The lights that its tiles carry, in world px.
    pub lights: Vec<Light>,
    /// What its tiles cast shadows with, in the lit look.
    pub casters: Vec<Caster>,
    /// Its quads of fire.
    pub flames: Vec<Quad>,
    pub has_plants: bool,
    /// In drawing order.
    rows: Vec<Row>,
    /// Bounds on what they read. With none, an edit anywhere matters.
    bounds: Option<CellRect>,
    /// Its tiles may be painted onto a building on another layer, or may bring that building's walls.
    reads_other_layers: bool,
}

/// A bit for each row of a patch, in drawing order.
pub type Rows = u32;

/// One row of a patch's cells.
#[derive(Clone, Debug)]
struct Row {
    reads: Reads,
    /// Its part of the queued tiles, the lights and the casters.
    parts: [Range<usize>; 3],
    /// Whether its plain art sticks out of its cells, and its upright art.
    overhangs: [bool; 2],
}

/// A patch's lists, as they fill.
#[derive(Default)]
struct Filling {
    /// Plain, upright and sorted.
    batches: [Batch; 3],
    queued: Vec<QueuedTile>,
    lights: Vec<Light>,
    casters: Vec<Caster>,
}

impl Filling {
    fn lengths(&self) -> [usize; 3] {
        [self.queued.len(), self.lights.len(), self.casters.len()]
    }

    fn copy_row(&mut self, old: &Patch, number: usize) {
        for (batch, old) in self.batches.iter_mut().zip([&old.plain, &old.upright, &old.sorted]) {
            let quads = old.row(number).start as usize..old.row(number).end as usize;
            batch.quads.extend_from_slice(&old.quads[quads.clone()]);
            batch.extents.extend_from_slice(&old.extents[quads]);
        }
        let [queued, lights, casters] = old.rows[number].parts.clone();
        self.queued.extend_from_slice(&old.queued[queued]);
        self.lights.extend_from_slice(&old.lights[lights]);
        self.casters.extend_from_slice(&old.casters[casters]);
    }
}

impl Patch {
    /// The rows that a change to some cells can change.
    pub fn stale_rows(&self, what: Changed, cells: CellRect) -> Rows {
        match self.bounds {
            _ if what == Changed::OtherLayer && !self.reads_other_layers => 0,
            None => Rows::MAX,
            Some(bounds) if bounds.intersection(cells).is_empty() => 0,
            Some(_) => (0..)
                .zip(&self.rows)
                .map(|(bit, row)| Rows::from(row.reads.is_stale(what, cells)) << bit)
                .sum(),
        }
    }
}

/// Builds a [`Patch`].
pub struct PatchBuilder<'a, 'map> {
    pub query: &'a MapQuery<'map>,
    pub registry: &'a mut SpriteRegistry,
    pub layer: &'a Layer,
    /// The layer's place in the scene's list of layer looks.
    pub layer_index: u16,
    pub arrangement: Arrangement,
}

impl PatchBuilder<'_, '_> {
    /// Of an `old` patch, it builds only the stale rows again.
    pub fn build(&mut self, position: ChunkPos, chunk: &Chunk<Cell>, old: Option<(&Patch, Rows)>) -> Patch {
        let (mut out, mut rows, in_3d) = (Filling::default(), Vec::new(), self.arrangement.in_3d);
        out.batches[0].quads.reserve(chunk.cells.iter().filter(|cell| cell.tile().is_some()).count());
        for number in 0..CHUNK_SIDE as usize {
            let starts = out.lengths();
            let (reads, overhangs) = match old.filter(|(_, stale)| stale >> number & 1 == 0) {
                Some((old, _)) => {
                    out.copy_row(old, number);
                    (old.rows[number].reads.clone(), old.rows[number].overhangs)
                }
                None => self.row(position, chunk, number as i32, &mut out),
            };
            out.batches
                .iter_mut()
                .zip(overhangs.into_iter().chain([false]))
                .for_each(|(batch, overhangs)| batch.end_row(overhangs, in_3d));
            rows.push(Row {
                reads,
                overhangs,
                parts: [0, 1, 2].map(|list| starts[list]..out.lengths()[list]),
            });
        }
        let Filling { batches, queued, lights, casters } = out;
        let [plain, upright, sorted] = batches.map(|batch| batch.finish(in_3d));
        let reads_whole_layer = self.layer.grid.is_some()
            || chunk.rare.values().any(|rare| rare.structure.is_some())
            || rows.iter().any(|row| row.reads.whole_layer);
        let all = || {
            let quads = plain.quads.iter().chain(&upright.quads).chain(&sorted.quads);
            quads.filter(|_| self.arrangement.look == Look::Lit)
        };
        Patch {
            flames: all().filter(|quad| quad.is(Material::Fire)).copied().collect(),
            has_plants: all().any(|quad| quad.is(Material::Grass) || quad.is(Material::Foliage)),
            bounds: rows
                .iter()
                .map(|row| row.reads.bounds())
                .reduce(CellRect::union)
                .filter(|_| !reads_whole_layer),
            reads_other_layers: !self.arrangement.is_as_painted()
                && (self.layer.role != LayerRole::Ground
                    || reads_whole_layer
                    || !upright.quads.is_empty()
                    || !queued.is_empty()),
            plain,
            upright,
            sorted,
            queued,
            lights,
            casters,
            rows,
        }
    }

    /// Adds a row's tiles. It gives what they read, and whether the art of each batch overhangs.
    fn row(
        &mut self,
        position: ChunkPos,
        chunk: &Chunk<Cell>,
        number: i32,
        out: &mut Filling,
    ) -> (Reads, [bool; 2]) {
        let settings = &self.query.map.settings;
        let (grid, inside, order) =
            (settings.grid_of(self.layer), settings.cells_of(self.layer), settings.render_order);
        let in_turn = |step: i32, reversed: bool| if reversed { CHUNK_SIDE - 1 - step } else { step };
        let (row, [plain, upright, sorted]) = (in_turn(number, order.starts_south()), &mut out.batches);
        let mut reads = Reads::of(CellRect { y: position.cells().y + row, height: 1, ..position.cells() });
        let (mut quads, mut overhangs) = (Vec::new(), [false; 2]);
        for column in (0..CHUNK_SIDE).map(|step| in_turn(step, order.starts_east())) {
            let index = (row * CHUNK_SIDE + column) as usize;
            let (at, cell, rare) = (position.cell(index), chunk.cells[index], chunk.rare.get(&index));
            let stacked = || Some(rare?.stack.first()?.tile);
            let Some(tile) = cell.tile().or_else(stacked).filter(|_| inside.contains(at)) else { continue };
            if self.arrangement.is_as_painted() {
                overhangs[0] |=
                    self.quads(at, tile, cell, rare, &Pose::level(at.corner(grid), 0.0), &mut plain.quads);
                continue;
            }
            let (standing, look) = (self.query.standing(self.layer, at, cell), self.arrangement.look);
            let pose =
                Pose::of_tile(self.query, self.registry, self.layer, (at, cell), standing.as_ref(), look);
            let sticks_out = self.quads(at, tile, cell, rare, &pose, &mut quads);
            reads.slopes |= self.query.role_of(self.layer, cell, at) == ElevationRole::Ramp;
            reads.add_footprint(standing.map_or(CellRect::single(at), |standing| standing.cells));
            out.lights.extend(self.query.light_of(self.layer, at, cell, standing.as_ref()));
            if let Some(standing) = &standing {
                reads.add_cells(standing.cells);
                reads.whole_layer |= standing.structure.is_some();
                if look == Look::Lit {
                    self.cast(at, cell, standing, &mut quads, &mut out.casters);
                }
            }
            if let Some(standing) = standing.as_ref().filter(|_| self.arrangement.in_3d) {
                upright.quads.append(&mut quads);
                self.hidden_parts(at, tile, cell, rare, standing, &mut upright.quads);
            } else if self.arrangement.in_3d {
                plain.quads.append(&mut quads);
            } else if let Some(entry) = self.queue_entry(at, cell, standing.as_ref()) {
                reads.add_cells(CellRect::single(entry.foot));
                out.queued.extend(std::iter::repeat_n(entry, quads.len()));
                sorted.quads.append(&mut quads);
            } else {
                let is_structure = standing.is_some_and(|standing| standing.stance == Stance::Structure);
                overhangs[usize::from(is_structure)] |= sticks_out;
                if is_structure { &mut *upright } else { &mut *plain }.quads.append(&mut quads);
            }
        }
        (reads, overhangs)
    }

    /// Adds what a tile gives to the parts of a building that its art does not show.
    fn hidden_parts(
        &mut self,
        at: CellPos,
        tile: TileRef,
        cell: Cell,
        rare: Option<&RareCell>,
        standing: &Standing,
        out: &mut Vec<Quad>,
    ) {
        let Some(shell) =
            self.registry.shell(self.query, self.layer, standing).filter(|_| self.arrangement.is_solid())
        else {
            return;
        };
        let grid = self.query.map.settings.grid_of(self.layer);
        if let Some(pose) = shell
            .far_roof(&Pose::facade(standing, grid))
            .filter(|_| standing.rows_above_foot(at) >= shell.facade_rows.into())
        {
            self.quads(at, tile, cell, rare, &pose, out);
        }
        if self.brings_walls(at, standing) {
            out.extend(shell.quads(
                standing,
                grid,
                standing.body.is_some() && cell.orientation().flip_x,
                self.layer_index,
            ));
        }
    }

    /// The first of a building's tiles that is painted brings its walls, whichever others are missing.
    pub fn brings_walls(&self, at: CellPos, standing: &Standing) -> bool {
        /// A few of a building's tiles used by themselves are no building.
        const LEAST_SHARE: f32 = 0.4;
        let mut painted = self.query.tiles_of(self.layer, standing);
        painted.next() == Some((self.layer.id, at))
            && (painted.count() + 1) as f32 >= LEAST_SHARE * standing.cells.area() as f32
    }

    /// Adds a cell's quads, and says whether any may stick out of the cell.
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
        let art = self.registry.art(self.query, animation.map_or(Subject::Tile(tile), Subject::Animation));
        let outline = self.outline(at, tile, art, cell.orientation(), rare.and_then(|rare| rare.angle));
        out.extend(
            art.pieces(outline)
                .filter(|_| cell.tile().is_some())
                .map(|piece| self.registry.quad(piece, pose, self.layer_index)),
        );
        for stacked in rare.into_iter().flat_map(|rare| &rare.stack) {
            let art = self.registry.art(self.query, Subject::Tile(stacked.tile));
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

    /// Where a tile goes in the depth queue, if it does.
    fn queue_entry(&self, at: CellPos, cell: Cell, standing: Option<&Standing>) -> Option<QueuedTile> {
        let (query, layer) = (self.query, self.layer);
        let row_height = query.map.settings.grid_of(layer).y;
        let entry = |phase, foot: CellPos, covers, belonging| QueuedTile {
            rank: self.layer_index,
            phase,
            key: (foot.y + 1) as f32 * row_height,
            covers,
            layer: layer.id,
            cell: at,
            foot,
            belonging,
        };
        if cell.y_sort_plus() == Some(true) {
            let end = query.sorted_run_end(layer.id, at);
            let covers = query.map.cells(layer.id).get(end).y_sort_minus();
            return Some(entry(Phase::Sorted, end, covers, Belonging::Run));
        }
        if let Some(standing) = standing.filter(|_| cell.y_sort_plus().is_none()) {
            let ground = query.ground.get(query.ground_cell(layer, standing.foot_cell()));
            // What stands beneath a deck stays with its layer, and so under the deck.
            if !(ground.deck && standing.base < ground.elevation as f32) {
                return Some(entry(
                    Phase::Sorted,
                    standing.foot_cell(),
                    cell.y_sort_minus(),
                    Belonging::Foot,
                ));
            }
        }
        let promoted = layer.role != LayerRole::Ground && query.elevation(query.ground_cell(layer, at)) != 0;
        let phase = if layer.role == LayerRole::Foreground { Phase::Over } else { Phase::Under };
        promoted.then(|| entry(phase, at, false, Belonging::Cell))
    }
}
