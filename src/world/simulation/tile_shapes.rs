//! The collision shapes of painted tiles, for the tiles that stop walkers by their shapes.

use glam::{UVec2, Vec2};

use super::walk_surface::WalkSurface;
use crate::model::art::outline::Outline;
use crate::model::art::tileset::Tile;
use crate::model::items::object::Shape;
use crate::model::map::cell::{ElevationRole, TileRef};
use crate::model::project::Project;
use crate::model::space::{CellPos, WorldPoint, WorldRect};
use crate::world::query::map_query::MapQuery;

/// Finds collision shapes on a project's maps.
#[derive(Clone, Copy, Debug)]
pub struct TileShapes {
    /// The longest side of any tile whose shapes block, in pixels. It is 0 if the project has no such tile.
    longest: f32,
}

/// A shape where it is painted.
pub struct PlacedShape {
    /// The corners in order. A closed shape repeats its first.
    pub points: Vec<WorldPoint>,
    pub cell: CellPos,
    role: ElevationRole,
}

fn blocks(tile: &Tile) -> bool {
    tile.shapes_block && !tile.shapes.is_empty()
}

impl TileShapes {
    pub fn new(project: &Project) -> Self {
        let tiles = project.tilesets.iter().flat_map(|(id, tileset)| {
            tileset
                .tiles
                .iter()
                .filter(|tile| blocks(tile))
                .map(|tile| TileRef::new(*id, tile.column, tile.row))
        });
        let sides = tiles.filter_map(|tile| project.cutout(tile)).flat_map(|art| art.size);
        Self { longest: sides.max().unwrap_or(0) as f32 }
    }

    /// The shapes of the tiles that can reach into an area. A cell that is marked as open has none.
    pub fn near(self, query: &MapQuery, area: WorldRect) -> Vec<PlacedShape> {
        let settings = &query.map.settings;
        let mut found = Vec::new();
        for nested in
            query.layers().iter().filter(|nested| self.longest > 0.0 && nested.parallax == Vec2::ONE)
        {
            let grid = settings.grid_of(nested.layer);
            let cells =
                area.moved(-nested.offset).grown((self.longest - grid.min_element()).max(0.0)).cells(grid);
            for (at, cell, rare) in query.map.cells(nested.layer.id).rows_in(cells) {
                let under = (at.corner(grid) + grid / 2.0 + nested.offset).cell(settings.tile_size());
                for (tile, outline) in Outline::of_cell(query.project, grid, (at, cell, rare)) {
                    let own = query
                        .project
                        .tilesets
                        .get(&tile.tileset)
                        .and_then(|set| set.tiles.get(tile.column, tile.row));
                    let own =
                        own.filter(|own| blocks(own) && query.map.ground.get(under).collision != Some(false));
                    let Some((own, art)) = own.zip(query.project.cutout(tile)) else { continue };
                    let to_map = outline.moved(nested.offset).transform(UVec2::from(art.size).as_vec2());
                    found.extend(own.shapes.iter().map(|shape| {
                        let mut points = shape.outline();
                        points.extend(points.first().copied().filter(|_| shape.shape != Shape::Polyline));
                        let points =
                            points.into_iter().map(|point| to_map.transform_point2(point.to_vec2()).into());
                        PlacedShape {
                            points: points.collect(),
                            cell: under,
                            role: query.role_of(nested.layer, cell, at),
                        }
                    }));
                }
            }
        }
        found
    }

    /// Whether a box of someone who stands on `surface` meets any shape at that level.
    pub fn overlap(self, query: &MapQuery, area: WorldRect, surface: WalkSurface) -> bool {
        let is_at_level = |shape: &&PlacedShape| {
            !query.map.ground.get(shape.cell).deck
                || (shape.role == ElevationRole::Ground) == (surface == WalkSurface::Ground)
        };
        self.near(query, area).iter().filter(is_at_level).any(|shape| shape.meets(area))
    }
}

impl PlacedShape {
    fn meets(&self, area: WorldRect) -> bool {
        let half = area.size() / 2.0;
        let sides = || self.points.windows(2).map(|ends| (ends[0] - area.centre(), ends[1] - area.centre()));
        // A side misses the box if either of the box's axes, or its own normal, separates them.
        let crosses = |(from, to): (Vec2, Vec2)| {
            let normal = (to - from).perp();
            from.min(to).cmple(half).all()
                && from.max(to).cmpge(-half).all()
                && normal.dot(from).abs() <= normal.abs().dot(half)
        };
        let to_the_east = |(from, to): &(Vec2, Vec2)| {
            (from.y > 0.0) != (to.y > 0.0) && from.lerp(*to, from.y / (from.y - to.y)).x > 0.0
        };
        sides().any(crosses)
            || (self.points.first() == self.points.last() && sides().filter(to_the_east).count() % 2 == 1)
    }
}
