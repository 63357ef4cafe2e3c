//! Positions and rectangles. Cells, chunks and world pixels are different types. x runs east and y runs
//! south.

use std::ops::{Add, Sub};

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The number of cells along one side of a chunk.
pub const CHUNK_SIDE: i32 = 32;

/// The position of a cell in a grid. Positions sort row by row from the north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellPos {
    pub y: i32,
    pub x: i32,
}

impl CellPos {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn offset(self, east: i32, south: i32) -> Self {
        Self::new(self.x + east, self.y + south)
    }

    pub const fn chunk(self) -> ChunkPos {
        ChunkPos::new(self.x.div_euclid(CHUNK_SIDE), self.y.div_euclid(CHUNK_SIDE))
    }

    /// The cell's row-major index in its chunk.
    pub const fn index_in_chunk(self) -> usize {
        (self.y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + self.x.rem_euclid(CHUNK_SIDE)) as usize
    }

    /// The four cells that share a side with this one.
    pub const fn neighbours(self) -> [Self; 4] {
        [self.offset(1, 0), self.offset(-1, 0), self.offset(0, 1), self.offset(0, -1)]
    }

    /// The cell's top left corner, on a grid whose cells measure `size` pixels.
    pub fn corner(self, size: Vec2) -> WorldPoint {
        WorldPoint::new(self.x as f32 * size.x, self.y as f32 * size.y)
    }
}

/// The position of a chunk of 32x32 cells. Positions sort row by row from the north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkPos {
    pub y: i32,
    pub x: i32,
}

impl ChunkPos {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell at a row-major index in this chunk.
    pub const fn cell(self, index: usize) -> CellPos {
        let index = index as i32;
        CellPos::new(self.x * CHUNK_SIDE + index % CHUNK_SIDE, self.y * CHUNK_SIDE + index / CHUNK_SIDE)
    }

    pub const fn cells(self) -> CellRect {
        CellRect::new(self.x * CHUNK_SIDE, self.y * CHUNK_SIDE, CHUNK_SIDE as u32, CHUNK_SIDE as u32)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CellRect {
    /// The rectangle's westmost cells are in this column.
    pub x: i32,
    /// The rectangle's northmost cells are in this row.
    pub y: i32,
    /// The rectangle has this many columns.
    pub width: u32,
    /// The rectangle has this many rows.
    pub height: u32,
}

impl CellRect {
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: CellPos, b: CellPos) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), a.x.abs_diff(b.x) + 1, a.y.abs_diff(b.y) + 1)
    }

    pub const fn single(cell: CellPos) -> Self {
        Self::new(cell.x, cell.y, 1, 1)
    }

    /// The north-west cell.
    pub const fn first(self) -> CellPos {
        CellPos::new(self.x, self.y)
    }

    /// The south-east cell.
    pub const fn last(self) -> CellPos {
        CellPos::new(self.x + self.width as i32 - 1, self.y + self.height as i32 - 1)
    }

    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    pub const fn contains(self, cell: CellPos) -> bool {
        let last = self.last();
        cell.x >= self.x && cell.y >= self.y && cell.x <= last.x && cell.y <= last.y
    }

    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (a, b) = (self.last(), other.last());
        Self::new(x, y, (a.x.min(b.x) - x + 1).max(0) as u32, (a.y.min(b.y) - y + 1).max(0) as u32)
    }

    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (a, b) = (self.last(), other.last());
        let first = CellPos::new(self.x.min(other.x), self.y.min(other.y));
        Self::spanning(first, CellPos::new(a.x.max(b.x), a.y.max(b.y)))
    }

    /// The rectangle with `cells` more on every side.
    pub const fn grown(self, cells: u32) -> Self {
        Self::new(
            self.x - cells as i32,
            self.y - cells as i32,
            self.width + 2 * cells,
            self.height + 2 * cells,
        )
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = CellPos> {
        let last = self.last();
        (self.y..=last.y).flat_map(move |y| (self.x..=last.x).map(move |x| CellPos::new(x, y)))
    }

    /// The rectangle in world pixels, on a grid whose cells measure `size` pixels.
    pub fn in_world(self, size: Vec2) -> WorldRect {
        WorldRect { min: self.first().corner(size), max: self.last().offset(1, 1).corner(size) }
    }
}

/// A point of the map, in world pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct WorldPoint {
    pub x: f32,
    pub y: f32,
}

impl WorldPoint {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The vector from the world's origin to this point.
    pub const fn to_vec2(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// The cell that holds the point, on a grid whose cells measure `size` pixels.
    pub fn cell(self, size: Vec2) -> CellPos {
        // Distant points are clamped well inside the range of `i32`, so that their cells' neighbours do not
        // overflow.
        const FARTHEST: f32 = (4 * super::limits::CELL_COORDINATE) as f32;
        let along = |px: f32, side: f32| (px / side).floor().clamp(-FARTHEST, FARTHEST) as i32;
        CellPos::new(along(self.x, size.x), along(self.y, size.y))
    }
}

impl From<Vec2> for WorldPoint {
    fn from(point: Vec2) -> Self {
        Self::new(point.x, point.y)
    }
}

impl Add<Vec2> for WorldPoint {
    type Output = Self;

    fn add(self, step: Vec2) -> Self {
        Self::new(self.x + step.x, self.y + step.y)
    }
}

impl Sub for WorldPoint {
    type Output = Vec2;

    fn sub(self, other: Self) -> Vec2 {
        Vec2::new(self.x - other.x, self.y - other.y)
    }
}

/// A rectangle in world pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldRect {
    pub min: WorldPoint,
    pub max: WorldPoint,
}

impl WorldRect {
    pub fn new(min: WorldPoint, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    /// The square that reaches `reach` pixels from `centre` on every side.
    pub fn around(centre: WorldPoint, reach: f32) -> Self {
        Self { min: centre, max: centre }.grown(reach)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> WorldPoint {
        self.min + self.size() / 2.0
    }

    pub fn grown(self, px: f32) -> Self {
        Self { min: self.min + Vec2::splat(-px), max: self.max + Vec2::splat(px) }
    }

    pub fn moved(self, step: Vec2) -> Self {
        Self { min: self.min + step, max: self.max + step }
    }

    /// The area that two rectangles share. If they do not meet, the result's `min` is past its `max`.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.to_vec2().max(other.min.to_vec2()).into(),
            max: self.max.to_vec2().min(other.max.to_vec2()).into(),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.to_vec2().min(other.min.to_vec2()).into(),
            max: self.max.to_vec2().max(other.max.to_vec2()).into(),
        }
    }

    /// The distance from the rectangle to a point, which is 0 for a point inside.
    pub fn distance_to(self, point: WorldPoint) -> f32 {
        (self.min - point).max(point - self.max).max(Vec2::ZERO).length()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [WorldPoint; 4] {
        [self.min, WorldPoint::new(self.max.x, self.min.y), self.max, WorldPoint::new(self.min.x, self.max.y)]
    }

    /// The cells that the rectangle touches, on a grid whose cells measure `size` pixels.
    pub fn cells(self, size: Vec2) -> CellRect {
        CellRect::spanning(self.min.cell(size), self.max.cell(size))
    }
}
