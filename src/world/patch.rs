//! One chunk of one layer, made ready to draw.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::depth::{Belonging, Phase, QueuedTile};
use super::gallery::{Art, Gallery, Subject};
use super::lighting::caster::Caster;
use super::pose::Pose;
use super::quad::{Outline, Quad};

use super::slope::AXIS_REACH;
use super::survey::{Standing, Survey, WIDEST_SWAP};
use crate::model::atmosphere::Look;
use crate::model::cell::{Cell, ElevationRole, Orientation, RareCell, Stance, TileRef};
use crate::model::grid::Chunk;
use crate::model::layer::{Layer, LayerRole};
use crate::model::light::Light;
use crate::model::space::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};
use crate::model::tileset::Material;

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

/// Quads in drawing order, row by row.
#[derive(Debug, Default)]
pub struct Batch {
    pub quads: Vec<Quad>,
    /// Where each row of cells ends.
    row_ends: Vec<u32>,
    /// Some art sticks out of its cell, so rows must be drawn in turn with those of the chunks beside.
    pub overhangs: bool,
    /// The least and the greatest corner of a box that holds the quads, for picking in 3D.
    pub bounds: [Vec3; 2],
    /// Each quad's [`Quad::extent`], for culling.
    pub extents: Vec<Vec4>,
}

impl Batch {
    /// Quads that are in no rows.
    pub fn of(quads: Vec<Quad>) -> Arc<Self> {
        Self { quads, ..Self::default() }.finish(true)
    }

    fn finish(mut self, in_3d: bool) -> Arc<Self> {
        if in_3d {
            let boxes = self.quads.iter().map(Quad::bounds);
            let [least, most] = boxes.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |all, own| {
                [all[0].min(own[0]), all[1].max(own[1])]
            });
            self.bounds = [least - 1.0, most + 1.0];
        }
        self.extents = self.quads.iter().map(|quad| quad.extent(in_3d)).collect();
        self.quads.shrink_to_fit();
        Arc::new(self)
    }
    /// The quads of a row, counted in drawing order.
    pub fn row(&self, row: usize) -> Range<u32> {
        row.checked_sub(1).map_or(0, |above| self.row_ends[above])..self.row_ends[row]
    }

    pub fn all(&self) -> Range<u32> {
        0..self.quads.len() as u32
    }

    fn end_row(&mut self) {
        self.row_ends.push(self.quads.len() as u32);
    }
}

/// One chunk of one layer, made ready to draw.
#[derive(Debug)]
pub struct Patch {
    /// Tiles drawn with their layer.
    pub plain: Arc<Batch>,
    /// Tiles drawn in a pass after those: in the flat view unsorted structures, in 3D all that stands.
    pub upright: Arc<Batch>,
    /// Tiles sorted with characters.
    pub queued: Vec<QueuedTile>,
    /// The lights that its tiles carry, in world px.
    pub lights: Vec<Light>,
    /// What its tiles cast shadows with, in the lit look.
    pub casters: Vec<Caster>,
    /// Its quads of fire.
    pub flames: Vec<Quad>,
    pub has_plants: bool,
    /// The cells of its own layer that it was worked out from.
    reads: CellRect,
    /// It has cells of a structure, which an edit anywhere on the layer can resize.
    reads_whole_layer: bool,
    /// Its tiles may be painted onto a building on another layer, or may bring that building's walls.
    reads_other_layers: bool,
    /// Where it reads those and the ground: round each thing that stands, and each tile that lies.
    footprints: Vec<CellRect>,
    /// It has a ramp, whose axis depends on ground further off.
    slopes: bool,
}

impl Patch {
    /// Whether a change to some cells can change it. They are of the ground, or else of its own layer or another.
    pub fn is_stale(&self, is_own_layer: Option<bool>, changed: CellRect) -> bool {
        let is_read = |cells: &CellRect| !cells.intersection(changed).is_empty();
        let is_by_a_tile = || is_read(&self.reads) && self.footprints.iter().any(is_read);
        match is_own_layer {
            Some(true) => self.reads_whole_layer || is_read(&self.reads),
            Some(false) => self.reads_other_layers && (self.reads_whole_layer || is_by_a_tile()),
            None => {
                self.reads_whole_layer
                    || is_by_a_tile()
                    || (self.slopes && is_read(&self.reads.grown(AXIS_REACH as u32)))
            }
        }
    }
}

/// Whether two rectangles that overlap make one.
fn is_in_line(a: CellRect, b: CellRect) -> bool {
    (a.y, a.height) == (b.y, b.height) && !a.intersection(b).is_empty()
}

/// Builds a [`Patch`].
pub struct PatchBuilder<'a, 'map> {
    pub survey: &'a Survey<'map>,
    pub gallery: &'a mut Gallery,
    pub layer: &'a Layer,
    /// The layer's place in the scene's list of layer looks.
    pub layer_index: u16,
    pub arrangement: Arrangement,
}

impl PatchBuilder<'_, '_> {
    pub fn build(&mut self, position: ChunkPos, chunk: &Chunk<Cell>) -> Patch {
        let settings = &self.survey.map.settings;
        let (grid, inside, order) =
            (settings.grid_of(self.layer), settings.cells_of(self.layer), settings.render_order);
        let (mut plain, mut upright) = (Batch::default(), Batch::default());
        let (mut queued, mut lights, mut casters, mut quads) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut reads, mut footprints) =
            (position.cells().grown(WIDEST_SWAP as u32), Vec::<CellRect>::new());
        let mut slopes = false;
        plain.quads.reserve(chunk.cells.iter().filter(|cell| cell.tile().is_some()).count());
        let mut has_structures = chunk.rare.values().any(|rare| rare.structure.is_some());
        let in_turn = |step: i32, reversed: bool| if reversed { CHUNK_SIDE - 1 - step } else { step };
        for row in (0..CHUNK_SIDE).map(|step| in_turn(step, order.starts_south())) {
            for column in (0..CHUNK_SIDE).map(|step| in_turn(step, order.starts_east())) {
                let index = (row * CHUNK_SIDE + column) as usize;
                let (at, cell) = (position.cell(index), chunk.cells[index]);
                let stacked = || Some(chunk.rare.get(&index)?.stack.first()?.tile);
                let Some(tile) = cell.tile().or_else(stacked).filter(|_| inside.contains(at)) else {
                    continue;
                };
                if self.arrangement.is_as_painted() {
                    let pose = Pose::level(at.corner(grid), 0.0);
                    plain.overhangs |=
                        self.quads(at, tile, cell, chunk.rare.get(&index), &pose, &mut plain.quads);
                    continue;
                }
                let standing = self.survey.standing(self.layer, at, cell);
                let pose = Pose::of_tile(
                    self.survey,
                    self.gallery,
                    self.layer,
                    (at, cell),
                    standing.as_ref(),
                    self.arrangement.look,
                );
                let overhangs = self.quads(at, tile, cell, chunk.rare.get(&index), &pose, &mut quads);
                slopes |= self.survey.role_of(self.layer, cell, at) == ElevationRole::Ramp;
                let footprint = standing.map_or(CellRect::single(at), |standing| standing.cells).grown(1);
                match footprints.last_mut() {
                    Some(last) if is_in_line(*last, footprint) => *last = last.union(footprint),
                    _ => footprints.push(footprint),
                }
                reads = reads.union(standing.map_or(reads, |standing| standing.cells.grown(1)));
                has_structures |= standing.is_some_and(|standing| standing.structure.is_some());
                lights.extend(self.survey.light_of(self.layer, at, cell, standing.as_ref()));
                if let Some(standing) = standing.as_ref().filter(|_| self.arrangement.look == Look::Lit) {
                    self.cast(at, cell, standing, &mut quads, &mut casters);
                }
                if let Some(standing) = standing.as_ref().filter(|_| self.arrangement.in_3d) {
                    upright.quads.append(&mut quads);
                    self.hidden_parts(at, tile, cell, chunk.rare.get(&index), standing, &mut upright.quads);
                } else if self.arrangement.in_3d {
                    plain.quads.append(&mut quads);
                } else if let Some(entry) = self.queue_entry(at, cell, standing.as_ref()) {
                    reads = reads.union(CellRect::single(entry.foot).grown(1));
                    queued.extend(quads.drain(..).map(|quad| QueuedTile { quad, ..entry }));
                } else {
                    let is_structure = standing.is_some_and(|standing| standing.stance == Stance::Structure);
                    let batch = if is_structure { &mut upright } else { &mut plain };
                    batch.overhangs |= overhangs;
                    batch.quads.append(&mut quads);
                }
            }
            plain.end_row();
            upright.end_row();
        }
        let reads_whole_layer = self.layer.grid.is_some() || has_structures;
        let [plain, upright] = [plain, upright].map(|batch| batch.finish(self.arrangement.in_3d));
        let reads_other_layers = !self.arrangement.is_as_painted()
            && (self.layer.role != LayerRole::Ground
                || reads_whole_layer
                || !upright.quads.is_empty()
                || !queued.is_empty());
        let all = || {
            plain
                .quads
                .iter()
                .chain(&upright.quads)
                .chain(queued.iter().map(|tile| &tile.quad))
                .filter(|_| self.arrangement.look == Look::Lit)
        };
        let flames = all().filter(|quad| quad.is(Material::Fire)).copied().collect();
        let has_plants = all().any(|quad| quad.is(Material::Grass) || quad.is(Material::Foliage));
        Patch {
            flames,
            has_plants,
            plain,
            upright,
            queued,
            lights,
            casters,
            reads,
            reads_whole_layer,
            reads_other_layers,
            footprints,
            slopes,
        }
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
            self.gallery.shell(self.survey, self.layer, standing).filter(|_| self.arrangement.is_solid())
        else {
            return;
        };
        let grid = self.survey.map.settings.grid_of(self.layer);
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
    pub(super) fn brings_walls(&self, at: CellPos, standing: &Standing) -> bool {
        /// A few of a building's tiles used by themselves are no building.
        const LEAST_SHARE: f32 = 0.4;
        let mut painted = self.survey.tiles_of(self.layer, standing);
        painted.next() == Some((self.layer.id, at))
            && (painted.count() + 1) as f32 >= LEAST_SHARE * standing.cells.area() as f32
    }

    /// Adds a cell's quads, and says whether any may stick out of the cell.
    pub(super) fn quads(
        &mut self,
        at: CellPos,
        tile: TileRef,
        cell: Cell,
        rare: Option<&RareCell>,
        pose: &Pose,
        out: &mut Vec<Quad>,
    ) -> bool {
        let settings = &self.survey.map.settings;
        let is_defined = |id: &_| settings.animations.iter().any(|animation| animation.id == *id);
        let animation = rare.and_then(|rare| rare.animation).filter(is_defined);
        let art = self.gallery.art(self.survey, animation.map_or(Subject::Tile(tile), Subject::Animation));
        let outline = self.outline(at, tile, art, cell.orientation(), rare.and_then(|rare| rare.angle));
        out.extend(
            art.pieces(outline)
                .filter(|_| cell.tile().is_some())
                .map(|piece| self.gallery.quad(piece, pose, self.layer_index)),
        );
        for stacked in rare.into_iter().flat_map(|rare| &rare.stack) {
            let art = self.gallery.art(self.survey, Subject::Tile(stacked.tile));
            let orientation = Orientation { flip_x: stacked.flip_x, flip_y: stacked.flip_y, turns: 0 };
            let mut outline = self.outline(at, stacked.tile, art, orientation, None);
            outline.corner = outline.corner + stacked.offset.into();
            out.extend(
                art.pieces(outline)
                    .map(|piece| self.gallery.quad(piece, pose, self.layer_index).faded(stacked.opacity)),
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
        let grid = self.survey.map.settings.grid_of(self.layer);
        Outline::of_tile(
            self.survey.project.tilesets.get(&tile.tileset),
            at,
            grid,
            art.size,
            orientation,
            angle,
        )
    }

    /// Where a tile goes in the depth queue, if it does.
    fn queue_entry(&self, at: CellPos, cell: Cell, standing: Option<&Standing>) -> Option<QueuedTile> {
        let (survey, layer) = (self.survey, self.layer);
        let row_height = survey.map.settings.grid_of(layer).y;
        let entry = |phase, foot: CellPos, covers, belonging| QueuedTile {
            quad: Quad::default(),
            phase,
            key: (foot.y + 1) as f32 * row_height,
            covers,
            layer: layer.id,
            cell: at,
            foot,
            belonging,
        };
        if cell.y_sort_plus() == Some(true) {
            let end = survey.sorted_run_end(layer.id, at);
            let covers = survey.map.cells(layer.id).get(end).y_sort_minus();
            return Some(entry(Phase::Sorted, end, covers, Belonging::Run));
        }
        if let Some(standing) = standing.filter(|_| cell.y_sort_plus().is_none()) {
            let ground = survey.ground.get(survey.ground_cell(layer, standing.foot_cell()));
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
        let promoted =
            layer.role != LayerRole::Ground && survey.elevation(survey.ground_cell(layer, at)) != 0;
        let phase = if layer.role == LayerRole::Foreground { Phase::Over } else { Phase::Under };
        promoted.then(|| entry(phase, at, false, Belonging::Cell))
    }
}
