//! Autotiling. Each cell has one terrain, and its tile depends only on the terrains around it and on a seed.
//!
//! In a corner set, a cell's terrain is that of its top left corner. The terrain is read back from the cell's
//! tile, and is stored as the cell's value only where the set has no tile that shows it.

use std::collections::{BTreeSet, HashMap};

use crate::model::art::terrain::{Marks, Terrain, TerrainKind, TerrainSet};
use crate::model::map::cell::{Cell, TileRef, TilesetId};
use crate::model::map::grid::Grid;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// A reference to one terrain of a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainRef {
    pub tileset: TilesetId,
    pub set: u32,
    /// The terrain's position in its set, counted from 1.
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

/// Chooses tiles from one terrain set.
pub struct Autotiler {
    pub kind: TerrainKind,
    pub seed: u64,
    terrains: usize,
    marks: HashMap<TileRef, Marks>,
    /// The set's tiles, each with its marks and its weight.
    tiles: Vec<(TileRef, Marks, f32)>,
}

impl Autotiler {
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

    pub fn has_tiles(&self) -> bool {
        !self.tiles.is_empty()
    }

    /// A tile's marks, if it belongs to the set.
    pub fn marks_of(&self, tile: TileRef) -> Option<&Marks> {
        self.marks.get(&tile)
    }

    /// Counts the border shapes for which a terrain has a tile. Returns that count and the number
    /// of possible shapes.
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

    /// A cell's terrain, or 0 if the cell's tile is not in the set.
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
    pub fn wanted_marks(&self, at: CellPos, terrain: impl Fn(CellPos) -> u8) -> Marks {
        std::array::from_fn(|place| {
            let (east, south) = (place as i32 % 3 - 1, place as i32 / 3 - 1);
            match self.kind {
                kind if !kind.uses(place) => 0,
                TerrainKind::Corner => terrain(at.offset(east.max(0), south.max(0))),
                _ => CellRect::spanning(at, at.offset(east, south)).cells().map(&terrain).min().unwrap_or(0),
            }
        })
    }

    /// The tiles whose marks best match `wanted`, with their weights.
    pub fn best_tiles(&self, wanted: Marks) -> Vec<(TileRef, f32)> {
        const PLACE_WEIGHTS: [u32; 9] = [2, 5, 2, 5, 1000, 5, 2, 5, 2];
        let highest = wanted.into_iter().max().unwrap_or(0);
        // When no tile matches exactly, the cost favours tiles that have the topmost terrain in the right places.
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
