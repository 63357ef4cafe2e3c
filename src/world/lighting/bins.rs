//! Grids of bins over the ground, each bin with a list of items, all stored in one buffer of words.

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2};

use crate::model::space::{WorldPoint, WorldRect};

const MAX_BINS_PER_SIDE: f32 = 256.0;

/// The side of a bin of occluders in pixels, unless that would make too many bins.
pub const BIN_SIDE: f32 = 16.0;

/// Gathering snaps to squares of this many pixels, so that its results stay valid while the camera pans.
const SNAP_SIDE: f32 = 256.0;

/// Grows an area to the whole squares of [`SNAP_SIDE`] that it touches.
pub fn snapped(area: WorldRect) -> WorldRect {
    area.cells(Vec2::splat(SNAP_SIDE)).in_world(Vec2::splat(SNAP_SIDE))
}

/// The words of one or more tables. A segment that lasts from frame to frame is uploaded once.
pub type Segment = Arc<Vec<u32>>;

/// All the tables of a frame, as segments, each with the index of its first word.
#[derive(Clone, Debug, Default)]
pub struct ListBuffer(pub Vec<(u32, Segment)>);

/// Lists of items in compressed sparse row form. A header gives the start of each list and the end of the last,
/// counted from the table's own start. The items follow.
#[derive(Clone)]
pub struct BinTable {
    count: usize,
    words: Segment,
}

/// An item, and the range of lists that contain it.
pub type Span = (u32, Range<u32>);

impl BinTable {
    /// A table of `count` lists, each with its items in the order of `spans`.
    pub fn new(count: u32, spans: &[Span]) -> Self {
        let count = count as usize;
        let mut words = vec![0_u32; count + 1 + spans.iter().map(|(_, lists)| lists.len()).sum::<usize>()];
        let (places, items) = words.split_at_mut(count + 1);
        // At first, each header word says how much longer its list is than the one before.
        for (_, lists) in spans {
            places[lists.start as usize] = places[lists.start as usize].wrapping_add(1);
            places[lists.end as usize] = places[lists.end as usize].wrapping_sub(1);
        }
        let mut length = 0_u32;
        let mut end = count as u32 + 1;
        for place in &mut *places {
            length = length.wrapping_add(*place);
            end += length;
            *place = end;
        }
        // Filling each list from its end leaves the list's start in the header.
        for (item, lists) in spans.iter().rev() {
            for place in &mut places[lists.start as usize..lists.end as usize] {
                *place -= 1;
                items[*place as usize - count - 1] = *item;
            }
        }
        Self { count, words: words.into() }
    }

    /// A table whose lists hold the items of `other`, which has as many lists, and then this table's.
    pub fn merged(&self, other: &Self) -> Self {
        let header = self.count + 1;
        if other.words.len() == header {
            return self.clone();
        }
        let mut words = Vec::with_capacity(self.words.len() + other.words.len() - header);
        words.extend(
            self.words[..header]
                .iter()
                .zip(other.words.iter())
                .map(|(first, second)| first + second - header as u32),
        );
        // Few of the other table's lists hold anything, so this table's items are copied in long runs.
        let mut copied = header;
        for (list, ends) in other.words[..header].windows(2).enumerate().filter(|(_, ends)| ends[0] < ends[1])
        {
            let end = self.words[list] as usize;
            words.extend_from_slice(&self.words[copied..end]);
            words.extend_from_slice(&other.words[ends[0] as usize..ends[1] as usize]);
            copied = end;
        }
        words.extend_from_slice(&self.words[copied..]);
        Self { count: self.count, words: words.into() }
    }

    /// Appends to `out` a table of `count` lists, which are this table's with some more items. `more` pairs each with its list, in
    /// the order of the lists. Each goes after the items that are no greater. This table may have no lists at all.
    pub fn write_with(&self, count: usize, more: &[(u32, u32)], out: &mut Vec<u32>) {
        let (base, header) = (out.len(), count + 1);
        let start_of = |list: usize| if self.count == 0 { header } else { self.words[list] as usize };
        let items = |range: Range<usize>| self.words.get(range).unwrap_or_default();
        let mut added = 0;
        out.extend((0..header).map(|list| {
            added += more[added..].iter().take_while(|(own, _)| (*own as usize) < list).count();
            (start_of(list) + added) as u32
        }));
        let mut copied = header;
        for &(list, item) in more {
            let end = start_of(list as usize + 1);
            out.extend_from_slice(items(copied..end));
            copied = end;
            let start = base + out[base + list as usize] as usize;
            out.insert(start + out[start..].partition_point(|own| *own <= item), item);
        }
        out.extend_from_slice(items(copied..start_of(count)));
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    pub fn items_mut(&mut self) -> &mut [u32] {
        &mut Arc::make_mut(&mut self.words)[self.count + 1..]
    }
}

impl ListBuffer {
    /// Segments start at multiples of this many words, or of more after a long one. The slack lets one grow a little without
    /// moving the next, which would then have to be uploaded again.
    const ALIGNMENT: u32 = 4096;

    /// The index at which the next segment would start.
    pub fn end(&self) -> u32 {
        self.0.last().map_or(0, |(start, segment)| {
            let length = segment.len() as u32;
            let step = (length.next_power_of_two() / 4).clamp(Self::ALIGNMENT, 16 * Self::ALIGNMENT);
            start + length.next_multiple_of(step)
        })
    }

    /// Adds the table of a grid that is in world pixels. Returns the grid relative to `origin` with its table's start, or else a grid
    /// that has no bins.
    pub fn add_grid(&mut self, bins: Option<(BinGrid, BinTable)>, origin: WorldPoint) -> BinGrid {
        let added =
            bins.map(|(grid, table)| BinGrid { start: self.add(table.words), ..grid.relative_to(origin) });
        added.unwrap_or_default()
    }

    /// Appends all the segments of another buffer, and returns the index of its first word.
    pub fn append(&mut self, other: Self) -> u32 {
        let first = self.end();
        self.0.extend(other.0.into_iter().map(|(start, segment)| (first + start, segment)));
        first
    }

    /// Appends a segment, and returns the index of its first word.
    pub fn add(&mut self, segment: Segment) -> u32 {
        let start = self.end();
        self.0.push((start, segment));
        start
    }
}

/// Square bins over the ground, numbered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BinGrid {
    pub corner: Vec2,
    pub count: UVec2,
    pub side: f32,
    /// The index of the grid's table in the frame's list buffer.
    pub start: u32,
}

impl BinGrid {
    /// A grid that covers `area` with bins no smaller than `side`.
    pub fn over(area: WorldRect, side: f32) -> Self {
        Self::in_step(area, side.max(area.size().max_element() / MAX_BINS_PER_SIDE), area.min.to_vec2())
    }

    /// Like [`Self::over`], with bins that stay where they are while the area moves.
    pub fn in_world(area: WorldRect, side: f32) -> Self {
        let doublings = (Self::over(area, side).side / side).log2().ceil();
        Self::in_step(area, side * doublings.exp2(), Vec2::ZERO)
    }

    /// A grid that covers `area`, aligned so that its lines would pass through `point`.
    pub fn in_step(area: WorldRect, side: f32, point: Vec2) -> Self {
        let corner = area.min.to_vec2() - (area.min.to_vec2() - point).rem_euclid(Vec2::splat(side));
        Self {
            corner,
            count: ((area.max.to_vec2() - corner) / side).ceil().as_uvec2().max(UVec2::ONE),
            side,
            ..Self::default()
        }
    }

    /// What the grid covers, if it is relative to `origin`.
    pub fn area(&self, origin: WorldPoint) -> WorldRect {
        WorldRect::new(origin + self.corner, self.count.as_vec2() * self.side)
    }

    pub fn relative_to(self, origin: WorldPoint) -> Self {
        Self { corner: self.corner - origin.to_vec2(), ..self }
    }

    /// The columns between two x coordinates, or with an `axis` of 1, the rows between two y coordinates.
    #[inline]
    fn between(&self, axis: usize, [from, to]: [f32; 2]) -> Range<u32> {
        let places = (Vec2::new(from, to) - self.corner[axis]) / self.side + Vec2::Y;
        // The casts round down.
        let [from, end] = places.max(Vec2::ZERO).min(Vec2::splat(self.count[axis] as f32)).as_ivec2().into();
        from.min(end) as u32..end as u32
    }

    /// Puts each item in the bins that its area touches. Given an item and a range of y, `narrowed` returns the
    /// range of x that the item covers there.
    pub fn sort(
        &self,
        items: impl Iterator<Item = (u32, WorldRect)>,
        narrowed: impl Fn(u32, [f32; 2]) -> [f32; 2],
    ) -> BinTable {
        let mut spans = Vec::with_capacity(4 * items.size_hint().1.unwrap_or(0));
        for (item, area) in items {
            spans.extend(self.between(1, [area.min.y, area.max.y]).map(|row| {
                let north = self.corner.y + row as f32 * self.side;
                let [west, east] = narrowed(item, [north, north + self.side]);
                let columns = self.between(0, [west.max(area.min.x), east.min(area.max.x)]);
                (item, row * self.count.x + columns.start..row * self.count.x + columns.end)
            }));
        }
        BinTable::new(self.count.element_product(), &spans)
    }

    /// Like [`Self::sort`], for items that fill their whole areas.
    pub fn sort_areas(&self, items: impl Iterator<Item = (u32, WorldRect)>) -> BinTable {
        let mut spans = Vec::with_capacity(2 * items.size_hint().1.unwrap_or(0));
        for (item, area) in items {
            let columns = self.between(0, [area.min.x, area.max.x]);
            let rows = self.between(1, [area.min.y, area.max.y]).map(|row| row * self.count.x);
            spans.extend(rows.map(|start| (item, start + columns.start..start + columns.end)));
        }
        BinTable::new(self.count.element_product(), &spans)
    }

    /// The items of the bins that an area touches, for each row of those.
    #[inline]
    pub fn rows_in<'a>(&'a self, table: &'a BinTable, area: WorldRect) -> impl Iterator<Item = &'a [u32]> {
        let columns = self.between(0, [area.min.x, area.max.x]);
        self.between(1, [area.min.y, area.max.y]).map(move |row| {
            let [start, end] = [columns.start, columns.end]
                .map(|column| table.words[(row * self.count.x + column) as usize]);
            &table.words[start as usize..end as usize]
        })
    }

    /// The items of the bins that an area touches, each once.
    pub fn items_in(&self, table: &BinTable, area: WorldRect) -> Vec<u32> {
        let mut items = Vec::new();
        self.rows_in(table, area).for_each(|row| items.extend_from_slice(row));
        items.sort_unstable();
        items.dedup();
        items
    }
}
