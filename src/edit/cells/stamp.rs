//! The block of cells that the stamp, the bucket and the shapes paint.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, RareCell, TileRef, TilesetId};
use crate::model::map::grid::Grid;
use crate::model::map::layer::Layer;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};
use crate::model::transform::Turn;

/// One cell of a stamp, with the rare data that was captured with it.
pub type StampCell = (Cell, Option<Box<RareCell>>);

/// A rectangular block of cells to paint with. A stamp has at least one plane, whose cells may all be empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    width: u32,
    height: u32,
    /// The planes, bottom first. Each has its target layer (`None` for the active layer) and its
    /// cells, row by row.
    planes: Vec<(Option<Layer>, Vec<StampCell>)>,
}

impl Default for Stamp {
    fn default() -> Self {
        Self::capture(&Grid::EMPTY, CellRect::single(CellPos::default()))
    }
}

/// Copies a rectangle of cells. The copies do not belong to the structures of the originals.
fn captured(layer: &Grid<Cell>, cells: CellRect) -> Vec<StampCell> {
    cells
        .cells()
        .map(|at| {
            (layer.get(at), layer.rare(at).map(|rare| Box::new(RareCell { structure: None, ..rare.clone() })))
        })
        .collect()
}

impl Stamp {
    /// A stamp of a rectangle of a tileset, given in columns and rows.
    pub fn from_tiles(tileset: u16, tiles: CellRect) -> Self {
        let cells =
            tiles.cells().map(|at| (Cell::new(TileRef::new(tileset, at.x as u16, at.y as u16)), None));
        Self { width: tiles.width, height: tiles.height, planes: vec![(None, cells.collect())] }
    }

    /// A stamp of one row of arbitrary tiles.
    pub fn from_row(tiles: &[TileRef]) -> Self {
        let cells = tiles.iter().map(|tile| (Cell::new(*tile), None));
        if tiles.is_empty() {
            Self::default()
        } else {
            Self { width: tiles.len() as u32, height: 1, planes: vec![(None, cells.collect())] }
        }
    }

    /// Captures a rectangle of one layer.
    pub fn capture(layer: &Grid<Cell>, cells: CellRect) -> Self {
        Self { width: cells.width, height: cells.height, planes: vec![(None, captured(layer, cells))] }
    }

    /// Captures a rectangle of every visible layer that has the same grid as the layer `like`. An unnamed layer
    /// with the id 0 stands for the active layer, as [`Self::to_map`] writes it.
    pub fn capture_all(map: &Map, like: Id, cells: CellRect) -> Self {
        let grid = map.settings.layer(like).and_then(|nested| nested.layer.grid);
        let layers = map
            .settings
            .all_layers()
            .into_iter()
            .filter(|nested| nested.visible && nested.layer.grid == grid);
        let planes = layers.map(|nested| {
            (
                Some(nested.layer.clone()).filter(|layer| layer.id != Id(0) || !layer.name.is_empty()),
                captured(map.cells(nested.layer.id), cells),
            )
        });
        let planes: Vec<_> =
            planes.filter(|(_, cells)| cells.iter().any(|(cell, _)| cell.tile().is_some())).collect();
        if planes.is_empty() {
            Self::capture(&Grid::EMPTY, cells)
        } else {
            Self { width: cells.width, height: cells.height, planes }
        }
    }

    /// Converts the stamp to a small map for saving, with the tile size and the atmosphere of `like`.
    pub fn to_map(&self, like: &Map) -> Map {
        let mut map = Map::default();
        (map.settings.tile_width, map.settings.tile_height) =
            (like.settings.tile_width, like.settings.tile_height);
        (map.settings.bounds, map.settings.atmosphere) =
            (self.area().into(), like.settings.atmosphere.clone());
        for (layer, cells) in &self.planes {
            let id =
                map.settings.layers.push_mut(Layer { grid: None, ..layer.clone().unwrap_or_default() }).id;
            let cells = self.area().cells().zip(cells);
            map.tiles
                .entry(id)
                .or_default()
                .write(|draft| cells.for_each(|(at, (cell, rare))| draft.copy(at, *cell, rare.as_deref())));
        }
        map.tiles.retain(|_, cells| !cells.is_empty());
        map
    }

    pub fn area(&self) -> CellRect {
        CellRect::new(0, 0, self.width, self.height)
    }

    /// Whether the stamp has no tiles. Painting a blank stamp erases.
    pub fn is_blank(&self) -> bool {
        self.tiles().next().is_none()
    }

    /// The stamp's cells that have a tile, each with its position in the stamp.
    fn filled(&self) -> impl Iterator<Item = (CellPos, TileRef, &StampCell)> {
        self.planes
            .iter()
            .flat_map(|(_, cells)| self.area().cells().zip(cells))
            .filter_map(|(at, own)| Some((at, own.0.tile()?, own)))
    }

    pub fn tiles(&self) -> impl Iterator<Item = TileRef> {
        self.filled().map(|(_, tile, _)| tile)
    }

    /// The tileset rectangle that most of the stamp's tiles come from, in the same arrangement. The
    /// flag is true if all of them do.
    pub fn source_block(&self) -> Option<(TilesetId, CellRect, bool)> {
        let mut votes = BTreeMap::<_, u32>::new();
        for (at, tile, _) in self.filled() {
            *votes
                .entry((tile.tileset, i32::from(tile.column) - at.x, i32::from(tile.row) - at.y))
                .or_default() += 1;
        }
        let all: u32 = votes.values().sum();
        let ((tileset, x, y), most) =
            votes.into_iter().find(|((_, x, y), count)| 2 * count > all && *x >= 0 && *y >= 0)?;
        Some((tileset, CellRect::new(x, y, self.width, self.height), most == all))
    }

    /// The cells that the stamp covers when the cursor is on `centre`.
    pub fn around(&self, centre: CellPos) -> CellRect {
        CellRect::new(
            centre.x - (self.width / 2) as i32,
            centre.y - (self.height / 2) as i32,
            self.width,
            self.height,
        )
    }

    /// Each plane's cell at `place`, when the stamp repeats as a pattern from `origin`.
    pub fn at(&self, origin: CellPos, place: CellPos) -> impl Iterator<Item = &StampCell> {
        let (x, y) = (
            (place.x - origin.x).rem_euclid(self.width as i32),
            (place.y - origin.y).rem_euclid(self.height as i32),
        );
        self.planes.iter().map(move |(_, cells)| &cells[y as usize * self.width as usize + x as usize])
    }

    /// Splits the stamp into weighted pieces for random painting: single tiles, and whole bodies if
    /// `bodies` is set.
    pub fn pieces(&self, project: &Project, bodies: bool) -> Vec<(Self, f32)> {
        let (mut pieces, mut seen) = (Vec::new(), Vec::new());
        for (_, tile, own) in self.filled() {
            let body = project
                .tilesets
                .get(&tile.tileset)
                .and_then(|tileset| tileset.body_at(tile.column, tile.row))
                .filter(|_| bodies);
            match body {
                Some((index, _)) if seen.contains(&(tile.tileset, index)) => {}
                Some((index, body)) => {
                    seen.push((tile.tileset, index));
                    pieces.push((
                        Self::from_tiles(tile.tileset, body.tiles()),
                        project.weight_of(TileRef::new(tile.tileset, body.column, body.row)),
                    ));
                }
                None if project
                    .cutout(tile)
                    .is_some_and(|cutout| bodies && cutout.opaque_fraction() == 0.0) => {}
                None => pieces.push((
                    Self { width: 1, height: 1, planes: vec![(None, vec![own.clone()])] },
                    project.weight_of(tile),
                )),
            }
        }
        pieces
    }

    /// The layer that each plane was captured from, bottom first. `None` stands for the active layer.
    pub fn plane_layers(&self) -> impl Iterator<Item = Option<&Layer>> {
        self.planes.iter().map(|(layer, _)| layer.as_ref())
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let (width, height) =
            if turn.swaps_sides() { (self.height, self.width) } else { (self.width, self.height) };
        let loaded = |at: CellPos| {
            let middle = turn.matrix().transpose() * (Vec2::new(at.x as f32, at.y as f32) + 0.5);
            CellPos::new(middle.x.floor() as i32, middle.y.floor() as i32)
        };
        let planes = self.planes.iter().enumerate().map(|(plane, (layer, _))| {
            let cells = CellRect::new(0, 0, width, height)
                .cells()
                .filter_map(|at| self.at(CellPos::default(), loaded(at)).nth(plane).cloned());
            (
                layer.clone(),
                cells.map(|(cell, mut rare)| (turn.cell(cell, rare.as_deref_mut()), rare)).collect(),
            )
        });
        Self { width, height, planes: planes.collect() }
    }
}
