//! The tiles of a map's visible layers as one list, cell by cell.

use std::ops::Range;

use glam::Vec2;

use super::layer_names;
use super::sprites::Sprites;
use crate::edit::inference::stand_up::art::sprite::SpriteId;
use crate::format::progress::{self, Cancelled};
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::ground::Edge;
use crate::model::map::layer::{Layer, LayerKind, LayerRole, NestedLayer};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::walk_surface;

/// A painted tile's index in [`PaintedMap::tiles`].
pub type TileId = usize;

#[derive(Clone, Copy)]
pub struct PaintedTile {
    pub at: CellPos,
    sprite: u32,
    /// The index of the tile's layer in [`PaintedMap::layers`].
    pub layer: u8,
    /// No other tile is under this one.
    pub is_lowest: bool,
    /// An opaque tile is over this one.
    pub is_hidden: bool,
}

impl PaintedTile {
    pub fn sprite(&self) -> SpriteId {
        self.sprite as SpriteId
    }
}

pub struct PaintedLayer {
    pub id: Id,
    pub is_overhead: bool,
    pub is_trodden: bool,
    pub is_of_walls: bool,
    /// See [`layer_names::uprightness`].
    pub uprightness: f32,
}

/// What the author's collision says about a cell.
#[derive(Clone, Copy, Default)]
struct Passage {
    is_solid: bool,
    /// The cell is in a small area that collision closes in, as an outline round a house does.
    is_enclosed: bool,
    /// The edges that cannot be crossed, as in `Ground::edges`.
    edges: u8,
}

pub struct PaintedMap {
    pub cells: CellRect,
    /// The size of a cell in pixels.
    pub cell: [u32; 2],
    pub layers: Vec<PaintedLayer>,
    /// The tiles, row by row and bottom layer first.
    pub tiles: Vec<PaintedTile>,
    /// The first tile of each cell, and then the number of tiles.
    starts: Vec<u32>,
    passages: Vec<Passage>,
    /// Whether the map has enough collision to say where people walk.
    pub has_collision: bool,
    /// How many painted tiles have no art.
    pub missing: usize,
}

/// Whether a layer's tiles are art that keeps to the map's cells.
pub fn is_art_layer(map: &Map, nested: &NestedLayer) -> bool {
    const LEAST_OPACITY: f32 = 0.7;
    nested.visible
        && nested.layer.kind == LayerKind::Tiles
        && !nested.layer.lit_only
        && nested.color.w >= LEAST_OPACITY
        && nested.parallax == Vec2::ONE
        && map.settings.grid_of(nested.layer) == map.settings.tile_size()
}

impl PaintedMap {
    /// Reads the `cells` of a map. Each row is one part of the current step of progress.
    pub fn new(
        project: &Project,
        map: &Map,
        cells: CellRect,
        sprites: &mut Sprites,
    ) -> Result<Self, Cancelled> {
        let query = MapQuery::new(project, map);
        let layers = Vec::from_iter(
            query.layers().iter().filter(|nested| is_art_layer(map, nested)).map(|nested| nested.layer),
        );
        let grids = Vec::from_iter(layers.iter().map(|layer| map.cells(layer.id).reader()));
        let cell = [map.settings.tile_width, map.settings.tile_height];
        let (mut tiles, mut starts, mut passages, mut missing) =
            (Vec::<PaintedTile>::new(), Vec::new(), Vec::new(), 0);
        for at in cells.cells() {
            progress::advance(usize::from(at.x == cells.x))?;
            let first = tiles.len();
            starts.push(first as u32);
            for (layer, own) in (0..=u8::MAX).zip(&grids).map(|(layer, grid)| (layer, grid.get(at))) {
                let Some(tile) = own.tile() else { continue };
                let found = sprites.id(project, tile, own.orientation(), cell);
                missing += usize::from(found.is_none());
                if let Some(sprite) = found.filter(|sprite| !sprites[*sprite].is_blank) {
                    tiles[first..].iter_mut().for_each(|under| under.is_hidden |= sprites[sprite].is_opaque);
                    let is_lowest = tiles.len() == first;
                    tiles.push(PaintedTile { at, sprite: sprite as u32, layer, is_lowest, is_hidden: false });
                }
            }
            passages.push(Passage {
                is_solid: walk_surface::is_solid(&query, at),
                is_enclosed: false,
                edges: query.ground.get(at).edges,
            });
        }
        starts.push(tiles.len() as u32);
        // Games draw their characters with an object layer.
        let upper = Vec::from_iter(
            query
                .layers()
                .iter()
                .skip_while(|nested| nested.layer.kind != LayerKind::Objects)
                .map(|nested| nested.layer.id),
        );
        let is_over_objects = |layer: &Layer| {
            upper.contains(&layer.id)
                && 2 * upper.len() <= query.layers().len() + 2
                && layer_names::uprightness(&layer.name) >= 0.0
        };
        let layers = layers.iter().enumerate().map(|(index, layer)| PaintedLayer {
            id: layer.id,
            is_overhead: index > 0
                && (layer.role == LayerRole::Foreground
                    || layer_names::is_overhead(&layer.name)
                    || is_over_objects(layer)),
            is_trodden: layer_names::is_trodden(&layer.name),
            is_of_walls: layer_names::has_word(&layer.name, &["wall"]),
            uprightness: layer_names::uprightness(&layer.name),
        });
        let marked = passages.iter().filter(|own| own.is_solid || own.edges != 0).count();
        let has_collision = 50 * marked > tiles.iter().filter(|tile| tile.is_lowest).count();
        let mut painted =
            Self { cells, cell, layers: layers.collect(), tiles, starts, passages, has_collision, missing };
        if has_collision {
            painted.mark_enclosed();
        }
        Ok(painted)
    }

    fn mark_enclosed(&mut self) {
        let regions = self.regions(|at| !self.is_solid(at));
        let most = (regions.iter().map(Vec::len).max().unwrap_or(0) / 10).min(300);
        for at in regions.into_iter().filter(|region| region.len() < most).flatten() {
            self.index(at).into_iter().for_each(|index| self.passages[index].is_enclosed = true);
        }
    }

    /// The groups of the cells that `is_open` accepts, within which no fenced edge need be crossed.
    pub fn regions(&self, is_open: impl Fn(CellPos) -> bool) -> Vec<Vec<CellPos>> {
        let mut is_left = Vec::from_iter(self.cells.cells().map(is_open));
        let mut regions = Vec::new();
        let mut pending = Vec::new();
        for start in self.cells.cells() {
            let mut region = Vec::new();
            pending.push(start);
            while let Some(at) = pending.pop() {
                if self.index(at).is_some_and(|index| std::mem::take(&mut is_left[index])) {
                    region.push(at);
                    pending.extend(
                        sides(at).filter(|(side, _)| !self.is_fenced(at, *side)).map(|(_, next)| next),
                    );
                }
            }
            regions.extend(Some(region).filter(|region| !region.is_empty()));
        }
        regions
    }

    /// A cell's place in a list of all the cells, row by row.
    pub fn index(&self, at: CellPos) -> Option<usize> {
        let CellRect { x, y, width, .. } = self.cells;
        self.cells.contains(at).then(|| (at.y - y) as usize * width as usize + (at.x - x) as usize)
    }

    /// The tiles of a cell, bottom first.
    pub fn stack(&self, at: CellPos) -> Range<TileId> {
        self.index(at).map_or(0..0, |index| self.starts[index] as usize..self.starts[index + 1] as usize)
    }

    /// How many layers are under the topmost ones that are all overhead.
    pub fn layers_under_foreground(&self) -> usize {
        self.layers.iter().rposition(|layer| !layer.is_overhead).map_or(0, |last| last + 1)
    }

    pub fn layer_of(&self, tile: TileId) -> &PaintedLayer {
        &self.layers[usize::from(self.tiles[tile].layer)]
    }

    /// Whether a cell beside a tile has the same sprite.
    pub fn repeats(&self, tile: TileId, east: i32, south: i32) -> bool {
        let own = self.tiles[tile];
        self.stack(own.at.offset(east, south)).any(|other| self.tiles[other].sprite == own.sprite)
    }

    fn passage(&self, at: CellPos) -> Passage {
        self.index(at).map_or_else(Passage::default, |index| self.passages[index])
    }

    pub fn is_solid(&self, at: CellPos) -> bool {
        self.passage(at).is_solid
    }

    /// Whether nobody can stand in a cell, or reach it.
    pub fn is_closed(&self, at: CellPos) -> bool {
        self.is_solid(at) || self.passage(at).is_enclosed
    }

    /// Whether a cell or any edge round it stops walkers.
    pub fn is_obstacle(&self, at: CellPos) -> bool {
        self.is_closed(at) || Edge::ALL.into_iter().any(|side| self.is_fenced(at, side))
    }

    /// Whether the edge on one side of a cell stops walkers.
    pub fn is_fenced(&self, at: CellPos, side: Edge) -> bool {
        let step = side.step();
        let facing = Edge::toward(-step).map_or(0, |edge| edge as u8);
        self.passage(at).edges & side as u8 != 0
            || self.passage(at.offset(step.x, step.y)).edges & facing != 0
    }

    /// The top left of a tile's art, in world pixels. Large art rises from its cell's bottom left.
    pub fn corner_of(&self, tile: TileId, sprites: &Sprites) -> CellPos {
        let PaintedTile { at, .. } = self.tiles[tile];
        let height = sprites[self.tiles[tile].sprite()].art.height();
        CellPos::new(at.x * self.cell[0] as i32, (at.y + 1) * self.cell[1] as i32 - height as i32)
    }
}

/// Each side of a cell, in the order of [`Edge::ALL`], with the cell beyond it.
pub fn sides(at: CellPos) -> impl Iterator<Item = (Edge, CellPos)> {
    Edge::ALL.into_iter().map(move |side| (side, at.offset(side.step().x, side.step().y)))
}
