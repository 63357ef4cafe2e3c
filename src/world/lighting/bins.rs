//! Lists of any length, all in one buffer, and grids of them over the ground.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use crate::model::space::{WorldPoint, WorldRect};

const MOST_BINS_A_SIDE: f32 = 256.0;

/// The side of a bin of casters, unless that would make too many.
pub const BIN_SIDE: f32 = 16.0;

/// The words of one or more tables. One that lasts from frame to frame is sent to the GPU once.
pub type Piece = Arc<Vec<u32>>;

/// Pieces, each with the word where it starts.
#[derive(Clone, Debug, Default)]
pub struct Lists(pub Vec<(u32, Piece)>);

/// It says where each of its lists starts, and where the last one ends, counting from its own start. The lists follow.
pub struct Table {
    count: usize,
    words: Vec<u32>,
}

/// An item, and the lists that it is in.
pub type Span = (u32, Range<u32>);

impl Table {
    /// It has `count` lists, each with its items in the order of the spans.
    pub fn of(count: u32, spans: &[Span]) -> Self {
        let count = count as usize;
        let mut words = vec![0_u32; count + 1 + spans.iter().map(|(_, lists)| lists.len()).sum::<usize>()];
        let (places, items) = words.split_at_mut(count + 1);
        // At first each place says how much longer its list is than the one before.
        for (_, lists) in spans {
            places[lists.start as usize] = places[lists.start as usize].wrapping_add(1);
            places[lists.end as usize] = places[lists.end as usize].wrapping_sub(1);
        }
        let (mut length, mut end) = (0_u32, count as u32 + 1);
        for place in &mut *places {
            length = length.wrapping_add(*place);
            end += length;
            *place = end;
        }
        // Filling each list from its end leaves its start in the table.
        for (item, lists) in spans.iter().rev() {
            for place in &mut places[lists.start as usize..lists.end as usize] {
                *place -= 1;
                items[*place as usize - count - 1] = *item;
            }
        }
        Self { count, words }
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    pub fn items_mut(&mut self) -> &mut [u32] {
        &mut self.words[self.count + 1..]
    }
}

impl Lists {
    /// Each piece starts a row of the GPU's texture.
    pub const ROW: u32 = 4096;

    /// Where the next piece would start.
    pub fn end(&self) -> u32 {
        self.0.last().map_or(0, |(start, piece)| start + (piece.len() as u32).next_multiple_of(Self::ROW))
    }

    /// It gives where the piece starts.
    pub fn add(&mut self, piece: Piece) -> u32 {
        let start = self.end();
        self.0.push((start, piece));
        start
    }
}

/// A grid in world px, and its table.
pub struct Binned {
    pub grid: Grid,
    piece: Piece,
}

impl Binned {
    pub fn of(grid: Grid, table: Table) -> Self {
        Self { grid, piece: table.words.into() }
    }

    /// Adds the table to a frame's, and gives the grid as the GPU has it.
    pub fn add_to(&self, lists: &mut Lists, origin: WorldPoint) -> Grid {
        Grid { start: lists.add(self.piece.clone()), ..self.grid.relative_to(origin) }
    }
}

/// Square bins over the ground, row by row. `Grid` in `shaders/common.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Grid {
    pub corner: Vec2,
    pub count: UVec2,
    pub side: f32,
    /// Where its table starts.
    pub start: u32,
    padding: [u32; 2],
}

impl Grid {
    /// Its bins are no smaller than `side`.
    pub fn over(area: WorldRect, side: f32) -> Self {
        Self::in_step(area, side.max(area.size().max_element() / MOST_BINS_A_SIDE), area.min.to_vec2())
    }

    /// A grid whose lines would pass through `point`.
    pub fn in_step(area: WorldRect, side: f32, point: Vec2) -> Self {
        let corner = area.min.to_vec2() - (area.min.to_vec2() - point).rem_euclid(Vec2::splat(side));
        Self {
            corner,
            count: ((area.max.to_vec2() - corner) / side).ceil().as_uvec2().max(UVec2::ONE),
            side,
            ..Self::default()
        }
    }

    pub fn relative_to(self, origin: WorldPoint) -> Self {
        Self { corner: self.corner - origin.to_vec2(), ..self }
    }

    /// The columns that are between two places east, or with an `axis` of 1, the rows between two places south.
    #[inline]
    fn between(&self, axis: usize, [from, to]: [f32; 2]) -> Range<u32> {
        let [from, to] = [from, to].map(|place| (place - self.corner[axis]) / self.side);
        // The casts round down, and take what is below 0 to 0.
        let end = ((to + 1.0) as u32).min(self.count[axis]);
        (from as u32).min(end)..end
    }

    /// Puts each item in the bins that its area touches. `narrowed` says from where to where it reaches east, between
    /// two places south.
    pub fn sort(
        &self,
        items: impl Iterator<Item = (u32, WorldRect)>,
        narrowed: impl Fn(u32, [f32; 2]) -> [f32; 2],
    ) -> Table {
        let mut spans = Vec::new();
        for (item, area) in items {
            for row in self.between(1, [area.min.y, area.max.y]) {
                let north = self.corner.y + row as f32 * self.side;
                let [west, east] = narrowed(item, [north, north + self.side]);
                let columns = self.between(0, [west.max(area.min.x), east.min(area.max.x)]);
                spans.push((item, row * self.count.x + columns.start..row * self.count.x + columns.end));
            }
        }
        Table::of(self.count.element_product(), &spans)
    }

    /// The same for items that fill their areas.
    pub fn sort_areas(&self, items: impl Iterator<Item = (u32, WorldRect)>) -> Table {
        self.sort(items, |_, _| [f32::MIN, f32::MAX])
    }

    /// The items of the bins that an area touches, each once.
    pub fn items_in(&self, table: &Table, area: WorldRect) -> Vec<u32> {
        let (mut items, columns) = (Vec::new(), self.between(0, [area.min.x, area.max.x]));
        for row in self.between(1, [area.min.y, area.max.y]) {
            let [start, end] = [columns.start, columns.end]
                .map(|column| table.words[(row * self.count.x + column) as usize]);
            items.extend_from_slice(&table.words[start as usize..end as usize]);
        }
        items.sort_unstable();
        items.dedup();
        items
    }
}
