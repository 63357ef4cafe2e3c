//! Answers questions about cells, including what they inherit from tiles, bodies and the ground.

use std::cell::{OnceCell, RefCell};

use foldhash::HashMap;

use super::prop_cells::PropCells;
use super::tile_reads::TileReads;
use crate::model::art::part::Parts;
use crate::model::art::tileset::{Body, Tile};
use crate::model::id::Id;
use crate::model::items::structure::Structure;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, ElevationRole, Stance, TileRef, TilesetId};
use crate::model::map::edge::EdgeKind;
use crate::model::map::grid::Reader;
use crate::model::map::ground::Ground;
use crate::model::map::layer::{Layer, LayerRole, NestedLayer};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// The most tiles in one row of a building that can be replaced by other tiles and still stand with it.
pub const WIDEST_SWAP: i32 = 3;

/// A body's tileset, and its index in that tileset's list.
pub type BodyKey = (TilesetId, usize);

/// The definitions that a tile passes on to the cells where it is painted.
#[derive(Clone, Copy, Default)]
pub struct Inherited<'a> {
    pub tile: Option<&'a Tile>,
    pub body: Option<(BodyKey, &'a Body)>,
}

/// The thing that an upright tile is part of.
#[derive(Clone, Copy, Debug)]
pub struct Standing<'a> {
    pub stance: Stance,
    /// The columns of the whole thing, and its rows down to the row that it stands on.
    pub cells: CellRect,
    /// The height of the ground that the thing stands on.
    pub base: f32,
    /// The tileset body that the tile is part of, or is painted onto.
    pub body: Option<(BodyKey, &'a Body)>,
    /// The map's structure that the tile is part of or is painted onto, if that structure has a depth.
    pub structure: Option<&'a Structure>,
}

impl<'a> Standing<'a> {
    /// The parts of the body or the structure, if it has any.
    pub fn parts(&self) -> Option<&'a Parts> {
        let parts =
            self.body.map(|(_, body)| &body.parts).or(self.structure.map(|structure| &structure.parts));
        parts.filter(|parts| !parts.is_empty())
    }

    /// How many rows `cell` is above the row that the thing stands on.
    pub fn rows_above_foot(&self, cell: CellPos) -> i32 {
        self.cells.last().y - cell.y
    }

    /// Whether `cell` is part of a body that was painted mirrored. A structure is never mirrored as a whole.
    pub fn is_mirrored(&self, cell: Cell) -> bool {
        self.body.is_some() && cell.orientation().flip_x
    }

    /// The middle cell of the row that the thing stands on.
    pub fn foot_cell(&self) -> CellPos {
        foot_cell(self.cells)
    }
}

/// Whether any tileset has a body that other tiles can be painted onto.
pub fn has_building_bodies(project: &Project) -> bool {
    project.tilesets.values().flat_map(|tileset| &tileset.bodies).any(is_building)
}

fn is_building(body: &Body) -> bool {
    matches!(body.stance, Stance::Structure | Stance::Wall)
}

fn foot_cell(cells: CellRect) -> CellPos {
    let last = cells.last();
    CellPos::new((cells.x + last.x).div_euclid(2), last.y)
}

/// A kind of unbroken line of cells that act together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Run {
    SortedSouth,
    StructureSouth,
    StructureAcross,
}

/// A read-only view of one map. It memoizes answers, and so borrows the map for as long as it lives.
pub struct MapQuery<'a> {
    pub project: &'a Project,
    pub map: &'a Map,
    layers: Vec<NestedLayer<'a>>,
    pub ground: Reader<'a, Ground>,
    /// The cells of each of `layers`.
    tiles: Vec<Reader<'a, Cell>>,
    /// The tiles whose definitions have been read, while a cache entry is being built.
    pub reads: TileReads,
    has_buildings: OnceCell<bool>,
    inherited: RefCell<HashMap<TileRef, Inherited<'a>>>,
    /// The last tile that was looked up. A cell's tile is usually asked about several times in a row.
    last_inherited: std::cell::Cell<(Option<TileRef>, Inherited<'a>)>,
    /// The last run found in each column or row, so that a long run is walked only once.
    runs: RefCell<HashMap<(Id, Run, i32), CellRect>>,
    structures: RefCell<HashMap<Id, HashMap<Id, CellRect>>>,
    props: PropCells,
    /// Whether cells are solid. A caller that makes many queries of one map hands this from one to the next.
    pub solid_cells: RefCell<HashMap<CellPos, bool>>,
}

impl<'a> MapQuery<'a> {
    pub fn new(project: &'a Project, map: &'a Map) -> Self {
        let layers = map.settings.all_layers();
        Self {
            project,
            map,
            ground: map.ground.reader(),
            tiles: layers.iter().map(|nested| map.cells(nested.layer.id).reader()).collect(),
            layers,
            has_buildings: OnceCell::new(),
            reads: TileReads::default(),
            inherited: RefCell::default(),
            last_inherited: Default::default(),
            runs: RefCell::default(),
            structures: RefCell::default(),
            props: PropCells::default(),
            solid_cells: RefCell::default(),
        }
    }

    /// The heights of the ground under the solid prop on a cell, and of that prop's top.
    pub fn prop_on(&self, cell: CellPos) -> Option<[f32; 2]> {
        self.props.at(self.project, self.map, cell)
    }

    /// Every layer, bottom first.
    pub fn layers(&self) -> &[NestedLayer<'a>] {
        &self.layers
    }

    /// Every layer with its cell at `position`, bottom first.
    pub fn stack(&self, position: CellPos) -> impl DoubleEndedIterator<Item = (&NestedLayer<'a>, Cell)> {
        self.layers.iter().zip(&self.tiles).map(move |(nested, tiles)| (nested, tiles.get(position)))
    }

    #[inline]
    pub fn inherited(&self, cell: Cell) -> Inherited<'a> {
        let Some(tile) = cell.tile() else { return Inherited::default() };
        if self.last_inherited.get().0 != Some(tile) {
            self.last_inherited.set((Some(tile), self.inherited_from(tile)));
        }
        self.last_inherited.get().1
    }

    /// Runs `compute`, and returns its result with the tiles that it read and those in `earlier`.
    pub fn record_reads<T>(&self, earlier: &[TileRef], compute: impl FnOnce() -> T) -> (T, Vec<TileRef>) {
        // A tile is recorded only when it differs from the last one, which may have been read before this call.
        self.last_inherited.take();
        self.reads.record(earlier, compute)
    }

    fn inherited_from(&self, tile: TileRef) -> Inherited<'a> {
        self.reads.add(tile);
        *self.inherited.borrow_mut().entry(tile).or_insert_with(|| {
            self.project.tilesets.get(&tile.tileset).map_or_else(Inherited::default, |tileset| Inherited {
                tile: tileset.tiles.get(tile.column, tile.row),
                body: tileset
                    .body_at(tile.column, tile.row)
                    .map(|(index, body)| ((tile.tileset, index), body)),
            })
        })
    }

    pub fn stance(&self, cell: Cell) -> Stance {
        cell.stance().unwrap_or_else(|| {
            let Inherited { tile, body } = self.inherited(cell);
            body.map(|(_, body)| body.stance).or(tile.map(|tile| tile.stance)).unwrap_or_default()
        })
    }

    pub fn elevation(&self, position: CellPos) -> i32 {
        if self.map.settings.cells().contains(position) { self.ground.get(position).elevation } else { 0 }
    }

    /// The map's cell under the centre of a layer's cell. The two differ if the layer has its own grid.
    pub fn ground_cell(&self, layer: &Layer, position: CellPos) -> CellPos {
        if layer.grid.is_none() {
            return position;
        }
        let grid = self.map.settings.grid_of(layer);
        (position.corner(grid) + grid / 2.0).cell(self.map.settings.tile_size())
    }

    /// How the ground's elevation affects a layer's cell.
    pub fn role(&self, layer: &Layer, position: CellPos) -> ElevationRole {
        self.role_of(layer, self.map.cells(layer.id).get(position), position)
    }

    /// How the elevation at `position` affects `cell`. Solid ground lifts every layer, while a deck leaves ground
    /// layers beneath it.
    pub fn role_of(&self, layer: &Layer, cell: Cell, position: CellPos) -> ElevationRole {
        cell.role().or_else(|| self.inherited(cell).tile?.elevation_role).unwrap_or_else(|| {
            let ground = self.ground.get(self.ground_cell(layer, position));
            if ground.elevation == 0 || (ground.deck && layer.role == LayerRole::Ground) {
                ElevationRole::Ground
            } else if ground.ramp {
                ElevationRole::Ramp
            } else {
                ElevationRole::Raised
            }
        })
    }

    /// The thing that a layer's tile stands with. Returns `None` if the tile lies flat.
    pub fn standing(&self, layer: &Layer, position: CellPos, cell: Cell) -> Option<Standing<'a>> {
        let stance = self.stance(cell);
        if stance == Stance::Flat {
            return self.host(layer, position, cell);
        }
        let structure = self.deep_structure(layer.id, position).filter(|_| stance == Stance::Structure);
        let body = self.body_cells(position, cell).filter(|_| structure.is_none());
        let cells = match (body, stance) {
            // A tree that the map's south edge cuts off stands on that edge, unless there is land beyond it.
            (Some((_, cells)), Stance::Prop) if self.map.settings.edge.kind != EdgeKind::Landscape => {
                let beyond = cells.last().y - self.map.settings.cells_of(layer).last().y.max(position.y);
                CellRect { height: cells.height - beyond.max(0) as u32, ..cells }
            }
            (Some((_, cells)), _) => cells,
            (None, Stance::Structure) => self.structure_cells(layer, position),
            (None, _) => CellRect::single(position),
        };
        let foot = foot_cell(cells);
        // A body's foot may be on another layer, so each of its tiles uses its own role.
        let role = if body.is_some() || structure.is_some() {
            self.role_of(layer, cell, foot)
        } else {
            self.role(layer, foot)
        };
        let under = self.ground_cell(layer, foot);
        let base = if role == ElevationRole::Ground {
            self.foot_of_cliff(self.ground_cell(layer, CellPos::new(position.x, foot.y)))
        } else {
            self.elevation(under)
        };
        Some(Standing { stance, cells, base: base as f32, body: body.map(|(body, _)| body), structure })
    }

    /// The height that a tile with the role Ground stands on: that of a lower terrace south of it, or else 0.
    fn foot_of_cliff(&self, position: CellPos) -> i32 {
        let [own, south] = [position, position.offset(0, 1)].map(|at| self.ground.get(at));
        let is_stacked =
            !own.deck && !south.deck && !south.ramp && (0..own.elevation).contains(&south.elevation);
        if is_stacked { south.elevation } else { 0 }
    }

    /// The building that a flat tile is part of anyway: a door that is painted onto its wall, or a tile that
    /// replaces one of the building's own.
    fn host(&self, layer: &Layer, position: CellPos, cell: Cell) -> Option<Standing<'a>> {
        let has_buildings = || !self.map.items.structures.is_empty() || has_building_bodies(self.project);
        if layer.role == LayerRole::Ground
            || cell.stance().is_some()
            || !self.has_buildings.get_or_init(has_buildings)
        {
            return None;
        }
        let building = |layer: &Layer, at: CellPos, cell: Cell| {
            let is_body = self.inherited(cell).body.is_some_and(|(_, body)| is_building(body));
            let standing = (self.stance(cell) != Stance::Flat
                && (is_body || self.deep_structure(layer.id, at).is_some()))
            .then(|| self.standing(layer, at, cell))??;
            Some(standing).filter(|standing| {
                standing.cells.contains(position) && (standing.body.is_some() || standing.structure.is_some())
            })
        };
        let below = self.stack(position).take_while(|(other, _)| other.layer.id != layer.id);
        let under = below
            .filter(|(other, _)| other.layer.grid == layer.grid)
            .filter_map(|(other, cell)| building(other.layer, position, cell))
            .last();
        let own = self.map.cells(layer.id).reader();
        let nearest = |east: i32| {
            (1..=WIDEST_SWAP)
                .map(|steps| position.offset(east * steps, 0))
                .find_map(|at| building(layer, at, own.get(at)))
        };
        under.or_else(|| nearest(-1).zip(nearest(1)).map(|(west, _)| west))
    }

    /// The structure that a layer's cell names, if that structure has a depth.
    pub fn deep_structure(&self, layer: Id, position: CellPos) -> Option<&'a Structure> {
        self.map
            .items
            .structures
            .get(&self.map.cells(layer).rare(position)?.structure?)
            .filter(|structure| structure.is_deep())
    }

    /// The last cell of the run of explicitly sorted tiles that goes south from a cell.
    pub fn sorted_run_end(&self, layer: Id, position: CellPos) -> CellPos {
        self.run(layer, position, Run::SortedSouth).last()
    }

    /// The bounds of the cells that name a structure: on one layer, or on all layers if the structure has a depth.
    pub fn structure_bounds(&self, layer: Id, structure: Id) -> Option<CellRect> {
        let own = self.bounds_on_layer(layer, structure)?;
        let is_deep = self.map.items.structures.get(&structure).is_some_and(|structure| structure.is_deep());
        let others = self
            .layers
            .iter()
            .filter(|_| is_deep)
            .filter_map(|nested| self.bounds_on_layer(nested.layer.id, structure));
        Some(others.fold(own, CellRect::union))
    }

    /// A structure as one thing on the ground, with the lowest layer that has any of its cells.
    pub fn structure_standing(&self, structure: &'a Structure) -> Option<(&'a Layer, Standing<'a>)> {
        let mut bounds = self
            .layers
            .iter()
            .filter_map(|nested| Some((nested.layer, self.bounds_on_layer(nested.layer.id, structure.id)?)));
        let (layer, own) = bounds.next()?;
        let cells = bounds.fold(own, |all, (_, cells)| all.union(cells));
        Some((
            layer,
            Standing { stance: Stance::Structure, cells, base: 0.0, body: None, structure: Some(structure) },
        ))
    }

    fn bounds_on_layer(&self, layer: Id, structure: Id) -> Option<CellRect> {
        let mut layers = self.structures.borrow_mut();
        let bounds = layers.entry(layer).or_insert_with(|| {
            let mut bounds = HashMap::<Id, CellRect>::default();
            for (position, id) in self
                .map
                .cells(layer)
                .rare_cells()
                .filter_map(|(position, rare)| Some((position, rare.structure?)))
            {
                let cells = bounds.entry(id).or_default();
                *cells = cells.union(CellRect::single(position));
            }
            bounds
        });
        bounds.get(&structure).copied()
    }

    /// The painted tiles of a structure or of one copy of a body, row by row and bottom layer first.
    pub fn tiles_of(&self, layer: &Layer, standing: &Standing) -> impl Iterator<Item = (Id, CellPos)> {
        let layers = self
            .layers
            .iter()
            .filter(move |nested| nested.layer.grid == layer.grid)
            .map(|nested| nested.layer.id);
        let places = standing.cells.cells().flat_map(move |at| layers.clone().map(move |layer| (layer, at)));
        places.filter(move |(layer, at)| {
            if let Some(own) = standing.structure {
                return self.map.cells(*layer).rare(*at).is_some_and(|rare| rare.structure == Some(own.id));
            }
            let found = self.body_cells(*at, self.map.cells(*layer).get(*at));
            found
                .zip(standing.body)
                .is_some_and(|(((key, _), cells), (own, _))| key == own && cells == standing.cells)
        })
    }

    /// The body of a painted tile, and the cells where the rest of it would be.
    fn body_cells(&self, position: CellPos, cell: Cell) -> Option<((BodyKey, &'a Body), CellRect)> {
        let tile = cell.tile()?;
        let (index, body) = self.inherited(cell).body?;
        let mut orientation = cell.orientation();
        if orientation.turns == 2 {
            orientation.flip_x = !orientation.flip_x;
            orientation.flip_y = !orientation.flip_y;
        }
        // A tile that is turned on its side, or given another stance, is no longer part of its body.
        if orientation.turns % 2 == 1 || cell.stance().is_some_and(|stance| stance != body.stance) {
            return None;
        }
        let place = |index: u16, length: u16, flipped: bool| {
            i32::from(if flipped { length - 1 - index } else { index })
        };
        let column = place(tile.column - body.column, body.width, orientation.flip_x);
        let row = place(tile.row - body.row, body.height, orientation.flip_y);
        Some((
            (index, body),
            CellRect::new(position.x - column, position.y - row, body.width.into(), body.height.into()),
        ))
    }

    fn structure_cells(&self, layer: &Layer, position: CellPos) -> CellRect {
        let named = self.map.cells(layer.id).rare(position).and_then(|rare| rare.structure);
        named.and_then(|structure| self.structure_bounds(layer.id, structure)).unwrap_or_else(|| {
            let across = self.run(layer.id, position, Run::StructureAcross);
            let south = self.run(layer.id, position, Run::StructureSouth).last();
            across.union(CellRect::single(south))
        })
    }

    fn run(&self, layer: Id, from: CellPos, run: Run) -> CellRect {
        let key = (layer, run, if run == Run::StructureAcross { from.y } else { from.x });
        if let Some(known) = self.runs.borrow().get(&key).filter(|known| known.contains(from)) {
            return *known;
        }
        let cells = self.map.cells(layer);
        let belongs = |position: &CellPos| {
            let cell = cells.get(*position);
            cell.tile().is_some()
                && match run {
                    Run::SortedSouth => cell.y_sort_plus() == Some(true),
                    _ => self.stance(cell) == Stance::Structure && self.body_cells(*position, cell).is_none(),
                }
        };
        let end = |east: i32, south: i32| {
            (1..)
                .map(|step| from.offset(east * step, south * step))
                .take_while(belongs)
                .last()
                .unwrap_or(from)
        };
        let found = match run {
            Run::StructureAcross => CellRect::spanning(end(-1, 0), end(1, 0)),
            Run::SortedSouth | Run::StructureSouth => CellRect::spanning(from, end(0, 1)),
        };
        self.runs.borrow_mut().insert(key, found);
        found
    }
}
