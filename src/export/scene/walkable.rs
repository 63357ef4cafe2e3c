//! Where a character can walk, as floors and the walls round them. It follows the rules of `world/simulation/walk_surface.rs`.
//!
//! A physics engine cannot step up, so floors that are a step apart meet halfway, as ramps.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::source::SceneSource;
use crate::format::progress::{self, Cancelled};
use crate::model::space::{CellPos, CellRect};
use crate::world::geometry::pose::Pose;
use crate::world::simulation::tile_shapes::TileShapes;
use crate::world::simulation::walk_surface::{self, WalkSurface};

/// A cell's corners, clockwise from the north-west. Side `n` runs from corner `n` to the next, and `STEPS[n]` crosses it.
const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
const STEPS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
/// The height of a wall in metres, and how far below a deck one ends.
const WALL_HEIGHT: f32 = 2.0;
const DECK_CLEARANCE: f32 = 0.3;
/// Nobody fits under a deck that is lower than this many metres.
const HEADROOM: f32 = 0.9;
/// The most cells along one side of a merged polygon.
const LARGEST_POLYGON: i32 = 8;

/// One place to stand. A cell with a deck has two.
struct Floor {
    cell: CellPos,
    surface: WalkSurface,
    /// Whether this is the highest floor of its cell.
    is_top: bool,
    /// The floor that a step across each side leads to.
    neighbours: [Option<u32>; 4],
    /// The index of each corner in `Walkable::corners`.
    corners: [u32; 4],
    /// Whether a tile's collision shape, or a thin wall between two floors, keeps paths off the floor.
    is_obstructed: bool,
}

/// A corner that floors share.
#[derive(Clone, Copy, Default)]
struct Corner {
    /// The place in metres.
    point: Vec3,
    floors: u8,
    /// The sum of the diagonal steps toward those floors.
    inward: IVec2,
}

/// One side of a floor that cannot be crossed. Seen from above, the floor is to the right of the way from one end to the other.
pub struct Wall {
    pub ends: [Vec3; 2],
    pub height: f32,
    /// Whether the wall stops someone who is on top of any deck.
    pub is_on_top: bool,
}

pub struct Walkable {
    floors: Vec<Floor>,
    corners: Vec<Corner>,
    pub walls: Vec<Wall>,
}

fn root_of(parents: &mut [u32], mut index: u32) -> u32 {
    while parents[index as usize] != index {
        parents[index as usize] = parents[parents[index as usize] as usize];
        index = parents[index as usize];
    }
    index
}

impl Walkable {
    pub fn new(source: &SceneSource) -> Result<Self, Cancelled> {
        let mut walkable = Self { floors: Vec::new(), corners: Vec::new(), walls: Vec::new() };
        walkable.find_floors(source)?;
        walkable.join_corners(source);
        walkable.find_walls(source);
        Ok(walkable)
    }

    /// Finds the floors row by row, and joins each to those north and west of it.
    fn find_floors(&mut self, source: &SceneSource) -> Result<(), Cancelled> {
        let (query, cells) = (&source.query, source.query.map.settings.cells());
        let shapes = TileShapes::new(query.project);
        let mut starts = Vec::with_capacity(cells.area() as usize + 1);
        for cell in cells.cells() {
            if cell.x == cells.x {
                progress::advance(0)?;
            }
            starts.push(self.floors.len());
            let (top, lowest) = (WalkSurface::on_top_of(query, cell), WalkSurface::lowest_in(query, cell));
            for surface in [Some(top), Some(lowest).filter(|lowest| *lowest != top)].into_iter().flatten() {
                let is_cramped =
                    surface != top && (top.height() - surface.height()) as f32 * source.unit < HEADROOM;
                if is_cramped || walk_surface::blocks(query, cell, surface, cell) {
                    continue;
                }
                let own = self.floors.len() as u32;
                let is_obstructed = shapes.overlap(
                    query,
                    CellRect::single(cell).in_world(query.map.settings.tile_size()).grown(-1.0),
                    surface,
                );
                self.floors.push(Floor {
                    cell,
                    surface,
                    is_top: surface == top,
                    neighbours: [None; 4],
                    corners: [0; 4],
                    is_obstructed,
                });
                for (side, back) in [(0, cells.width as usize), (3, 1)] {
                    let next = cell.offset(STEPS[side].x, STEPS[side].y);
                    let reached = cells
                        .contains(next)
                        .then(|| walk_surface::step(query, cell, next, surface))
                        .flatten();
                    let Some(reached) = reached.filter(|_| !walk_surface::blocks(query, cell, surface, next))
                    else {
                        continue;
                    };
                    let place = starts.len() - 1 - back;
                    if let Some(other) = (starts[place]..starts[place + 1])
                        .find(|other| self.floors[*other].surface == reached)
                    {
                        self.floors[own as usize].neighbours[side] = Some(other as u32);
                        self.floors[other].neighbours[(side + 2) % 4] = Some(own);
                    }
                }
            }
        }
        Ok(())
    }

    /// Makes neighbouring floors share their corners, each at the mean of their heights there.
    fn join_corners(&mut self, source: &SceneSource) {
        let mut parents = Vec::from_iter(0..4 * self.floors.len() as u32);
        for (own, floor) in (0..).zip(&self.floors) {
            for (side, other) in (0..).zip(floor.neighbours).filter_map(|(side, other)| Some((side, other?)))
            {
                for (corner, theirs) in [(side, side + 3), (side + 1, side + 2)] {
                    let [first, second] = [4 * own + corner % 4, 4 * other + theirs % 4]
                        .map(|index| root_of(&mut parents, index));
                    parents[first.max(second) as usize] = first.min(second);
                }
            }
        }
        let size = source.query.map.settings.tile_size();
        let mut places = vec![0; parents.len()];
        for (own, floor) in (0..).zip(&mut self.floors) {
            let is_raised = floor.surface != WalkSurface::Ground;
            let ramp = (is_raised && source.query.map.ground.get(floor.cell).ramp)
                .then(|| Pose::surface(&source.query, floor.cell).0);
            for (number, step) in (0..).zip(CORNERS) {
                let root = root_of(&mut parents, 4 * own + number);
                if root == 4 * own + number {
                    places[root as usize] = self.corners.len() as u32;
                    self.corners.push(Corner::default());
                }
                floor.corners[number as usize] = places[root as usize];
                let at = floor.cell.offset(step.x, step.y).corner(size);
                let point = source
                    .point(at, ramp.map_or(floor.surface.height() as f32, |ramp| ramp.scene_point(at).y));
                let corner = &mut self.corners[places[root as usize] as usize];
                corner.floors += 1;
                corner.point += (point - corner.point) / f32::from(corner.floors);
                corner.inward += 1 - 2 * step;
            }
        }
    }

    fn find_walls(&mut self, source: &SceneSource) {
        let (query, unit) = (&source.query, source.unit);
        for floor in &mut self.floors {
            for side in (0..4).filter(|side| floor.neighbours[*side].is_none()) {
                let corners =
                    [side, (side + 1) % 4].map(|corner| self.corners[floor.corners[corner] as usize]);
                floor.is_obstructed |= corners.iter().all(|corner| corner.floors >= 4);
                let room = (query.elevation(floor.cell) - floor.surface.height()) as f32 * unit;
                let height = if floor.is_top { WALL_HEIGHT } else { WALL_HEIGHT.min(room - DECK_CLEARANCE) };
                self.walls.push(Wall {
                    ends: corners.map(|corner| corner.point),
                    height,
                    is_on_top: floor.is_top,
                });
            }
        }

        for shape in TileShapes::new(query.project).near(query, query.map.settings.area()) {
            let ground = query.elevation(shape.cell) as f32;
            for &[from, to] in shape.points.array_windows() {
                let [from, to] = [from, to].map(|point| source.point(point, ground));
                self.walls.extend([[from, to], [to, from]].map(|ends| Wall {
                    ends,
                    height: WALL_HEIGHT,
                    is_on_top: true,
                }));
            }
        }
    }

    /// The corners of the floors, each kept `margin` metres from the walls.
    pub fn points(&self, margin: f32) -> Vec<Vec3> {
        let inset = |corner: &Corner| -> Vec2 { corner.inward.signum().as_vec2() * margin };
        self.corners.iter().map(|corner| corner.point + inset(corner).extend(0.0).xzy()).collect()
    }

    /// The floors as convex polygons, clockwise as seen from above. Each lists every one of the [points](Self::points) on its
    /// outline, so neighbours share whole edges. Level floors away from walls are merged.
    pub fn polygons(&self, with_obstructed: bool) -> Vec<Vec<u32>> {
        let mut is_taken =
            Vec::from_iter(self.floors.iter().map(|floor| floor.is_obstructed && !with_obstructed));
        let mut polygons = Vec::new();
        for first in 0..self.floors.len() {
            if is_taken[first] {
                continue;
            }
            let rows = self.largest_rectangle(first, &is_taken);
            rows.iter().flatten().for_each(|floor| is_taken[*floor] = true);
            let corner = |floor: &usize, corner: usize| self.floors[*floor].corners[corner];
            let north = rows[0].iter().map(|floor| corner(floor, 0));
            let east = rows.iter().filter_map(|row| Some(corner(row.last()?, 1)));
            let south = rows[rows.len() - 1].iter().rev().map(|floor| corner(floor, 2));
            let west = rows.iter().rev().map(|row| corner(&row[0], 3));
            let mut outline = Vec::from_iter(north.chain(east).chain(south).chain(west));
            // The first three points turn a corner, because engines take a polygon's plane from them.
            outline.rotate_right(1);
            polygons.push(outline);
        }
        polygons
    }

    /// The floors of a level rectangle that starts at `first`, row by row.
    fn largest_rectangle(&self, first: usize, is_taken: &[bool]) -> Vec<Vec<usize>> {
        let height = self.corners[self.floors[first].corners[0] as usize].point.y;
        let is_open = |floor: &usize| {
            let mut corners =
                self.floors[*floor].corners.iter().map(|corner| &self.corners[*corner as usize]);
            !is_taken[*floor] && corners.all(|corner| corner.floors == 4 && corner.point.y == height)
        };
        if !is_open(&first) {
            return vec![vec![first]];
        }
        let next = |floor: &usize, side: usize| {
            self.floors[*floor].neighbours[side].map(|next| next as usize).filter(is_open)
        };
        let top = std::iter::successors(Some(first), |floor| next(floor, 1)).take(LARGEST_POLYGON as usize);
        let below = |row: &Vec<usize>| row.iter().map(|floor| next(floor, 2)).collect();
        std::iter::successors(Some(top.collect()), below).take(LARGEST_POLYGON as usize).collect()
    }
}
