//! Autotiling. Each cell has one terrain, and its tile follows from the terrains round it and a seed alone.
//!
//! In a corner set, a cell's terrain is that of its top left corner. It is read back from the cell's tile,
//! and stored as the cell's value only where the set has no tile that says it.

use std::collections::{BTreeSet, HashMap};

use super::session::EditSession;
use super::stamp::pick;
use crate::model::art::terrain::{Marks, Terrain, TerrainKind, TerrainSet};
use crate::model::map::cell::{Cell, RareCell, TileRef, TilesetId};
use crate::model::map::grid::Grid;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// One terrain of a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainRef {
    pub tileset: TilesetId,
    pub set: u32,
    /// Its place in the set, from 1.
    pub terrain: u8,
}

impl TerrainRef {
    /// Every terrain of a project.
    pub fn all(project: &Project) -> impl Iterator<Item = (Self, &Terrain)> {
        let sets = project
            .tilesets
            .iter()
            .flat_map(|(id, tileset)| tileset.terrain_sets.iter().map(|set| (*id, set)));
        sets.flat_map(|(tileset, set)| {
            (1..=u8::MAX)
                .zip(&set.terrains)
                .map(move |(terrain, own)| (Self { tileset, set: set.id, terrain }, own))
        })
    }

    pub fn set(self, project: &Project) -> Option<&TerrainSet> {
        project.tilesets.get(&self.tileset)?.terrain_sets.iter().find(|set| set.id == self.set)
    }
}

/// A set with its tiles, ready to choose among.
pub struct Tiler {
    pub kind: TerrainKind,
    seed: u64,
    terrains: usize,
    marks: HashMap<TileRef, Marks>,
    /// Each with its marks and its weight.
    tiles: Vec<(TileRef, Marks, f32)>,
}

impl Tiler {
    pub fn new(project: &Project, of: TerrainRef) -> Option<Self> {
        let set = of.set(project)?;
        let tiles = project.tilesets[&of.tileset].tiles.iter().filter_map(|tile| {
            let own = tile.terrains.iter().find(|own| own.set == set.id)?;
            let marks: Marks =
                std::array::from_fn(|place| if set.kind.uses(place) { own.marks[place] } else { 0 });
            Some((TileRef::new(of.tileset, tile.column, tile.row), marks, tile.weight.max(0.0)))
                .filter(|_| marks != Marks::default())
        });
        let tiles: Vec<_> = tiles.collect();
        Some(Self {
            kind: set.kind,
            seed: set.seed.into(),
            terrains: set.terrains.len(),
            marks: tiles.iter().map(|(tile, marks, _)| (*tile, *marks)).collect(),
            tiles,
        })
    }

    /// How many of the shapes that a terrain's border can take have a tile, and how many there are.
    pub fn coverage(&self, terrain: u8) -> (usize, usize) {
        let shapes = self.tiles.iter().map(|(_, marks, _)| marks.map(|mark| mark == terrain));
        let own: BTreeSet<[bool; 9]> = shapes
            .filter(|shape| shape[4] || (self.kind == TerrainKind::Corner && shape.contains(&true)))
            .collect();
        (
            own.len(),
            match self.kind {
                TerrainKind::Corner => 15,
                TerrainKind::Edge => 16,
                TerrainKind::Mixed => 47,
            },
        )
    }

    /// A cell's terrain; 0 if its tile is none of the set's.
    pub fn terrain_at(&self, layer: &Grid<Cell>, at: CellPos) -> u8 {
        let cell = layer.get(at);
        let Some(marks) = cell.tile().and_then(|tile| self.marks.get(&tile)) else { return 0 };
        // The corner that shows at the top left after the tile is mirrored and turned.
        let turned = cell.orientation();
        let (east, south) =
            [(false, false), (false, true), (true, true), (true, false)][usize::from(turned.turns)];
        let corner = 2 * usize::from(east ^ turned.flip_x) + 6 * usize::from(south ^ turned.flip_y);
        let stored = layer
            .rare(at)
            .and_then(|rare| u8::try_from(rare.value?).ok())
            .filter(|stored| usize::from(*stored) <= self.terrains);
        stored.unwrap_or(marks[if self.kind == TerrainKind::Corner { corner } else { 4 }])
    }

    /// The marks that a cell's tile should have.
    fn wanted(&self, at: CellPos, terrain: impl Fn(CellPos) -> u8) -> Marks {
        std::array::from_fn(|place| {
            let (east, south) = (place as i32 % 3 - 1, place as i32 / 3 - 1);
            match self.kind {
                kind if !kind.uses(place) => 0,
                TerrainKind::Corner => terrain(at.offset(east.max(0), south.max(0))),
                _ => CellRect::spanning(at, at.offset(east, south)).cells().map(&terrain).min().unwrap_or(0),
            }
        })
    }

    /// The tiles that are nearest to some marks, with their weights.
    fn best(&self, wanted: Marks) -> Vec<(TileRef, f32)> {
        const PLACE_WEIGHTS: [u32; 9] = [2, 5, 2, 5, 1000, 5, 2, 5, 2];
        let highest = wanted.into_iter().max().unwrap_or(0);
        // Where a tile cannot be exact, it matters most that the top terrain is where it should be.
        let cost = |marks: &Marks| {
            (0..9)
                .map(|place| {
                    PLACE_WEIGHTS[place]
                        * (u32::from(marks[place] != wanted[place])
                            + 4 * u32::from((marks[place] >= highest) != (wanted[place] == highest)))
                })
                .sum::<u32>()
        };
        let least = self.tiles.iter().map(|(_, marks, _)| cost(marks)).min().filter(|_| highest > 0);
        self.tiles
            .iter()
            .filter(|(_, marks, _)| Some(cost(marks)) == least)
            .map(|(tile, _, weight)| (*tile, *weight))
            .collect()
    }
}

/// Gives cells of the active layer the terrain in hand, or none, and fits the tiles round them.
pub fn paint(session: &mut EditSession, label: &str, cells: &[CellPos], clears: bool) {
    let Some((chosen, tiler)) = session
        .brushes
        .terrain
        .and_then(|chosen| Some((chosen, Tiler::new(session.project(), chosen)?)))
        .filter(|(_, tiler)| !tiler.tiles.is_empty())
    else {
        return session.refusal =
            Some("No terrain has tiles yet. Set one up under Terrain in the Tileset panel".into());
    };
    let (bounds, layer) = (session.layer_grid().bounds, session.map().cells(session.layer).clone());
    // A terrain runs on past the map's edge, so that the edge has no border.
    let inside = |at: CellPos| {
        CellPos::new(at.x.clamp(bounds.x, bounds.last().x), at.y.clamp(bounds.y, bounds.last().y))
    };
    let painted: super::region::Region = cells.iter().copied().map(inside).collect();
    let terrain = |at: CellPos| {
        if painted.contains(inside(at)) {
            chosen.terrain * u8::from(!clears)
        } else {
            tiler.terrain_at(&layer, inside(at))
        }
    };
    let reach = if tiler.kind == TerrainKind::Corner { 2 } else { 3 };
    let touched: BTreeSet<CellPos> = painted
        .cells()
        .flat_map(|at| CellRect::new(at.x - 1, at.y - 1, reach, reach).intersection(bounds).cells())
        .collect();
    let mut choices = HashMap::new();
    session.change_tiles(label, session.layer, |draft| {
        for at in touched {
            let (wanted, old) = (tiler.wanted(at, terrain), layer.get(at));
            let was_terrain = old.tile().is_some_and(|tile| tiler.marks.contains_key(&tile));
            match pick(choices.entry(wanted).or_insert_with(|| tiler.best(wanted)), tiler.seed, at) {
                Some(tile) => {
                    let value = Some(terrain(at))
                        .filter(|own| *own != tiler.marks[tile][tiler.kind.own_place()])
                        .map(i32::from);
                    let cell =
                        if was_terrain { old.with_orientation(Default::default()) } else { Cell::default() };
                    draft.put(
                        at,
                        cell.with_tile(Some(*tile)),
                        RareCell {
                            value,
                            ..layer.rare(at).filter(|_| was_terrain).cloned().unwrap_or_default()
                        },
                    );
                }
                None if was_terrain => draft.put(at, Cell::default(), RareCell::default()),
                None => {}
            }
        }
    });
}

/// Takes the terrain of the active layer's tile at a cell.
pub fn pick_up(session: &mut EditSession, at: CellPos) {
    let tile = session
        .query()
        .inherited(session.map().cells(session.layer).get(at))
        .tile
        .and_then(|tile| tile.terrains.first());
    let tileset = session.map().cells(session.layer).get(at).tile().map(|tile| tile.tileset);
    let found = tile.zip(tileset).map(|(own, tileset)| TerrainRef {
        tileset,
        set: own.set,
        terrain: own.marks.into_iter().max().unwrap_or(1),
    });
    session.brushes.terrain = found.or(session.brushes.terrain);
}
