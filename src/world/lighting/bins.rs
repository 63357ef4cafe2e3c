//! Lists of any length, all in one buffer, and grids of them over the ground.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use crate::model::space::WorldRect;

const MOST_BINS_A_SIDE: f32 = 256.0;

/// Tables of lists. A table says where each of its lists starts, and where the last one ends.
#[derive(Clone, Debug, Default)]
pub struct Lists(pub Vec<u32>);

/// One table, by itself.
pub struct Table {
    count: usize,
    words: Vec<u32>,
}

impl Table {
    /// It has `count` lists, filled from pairs of a list and an item.
    pub fn of(count: u32, entries: &[(u32, u32)]) -> Self {
        let count = count as usize;
        let mut words = vec![0; count + 1 + entries.len()];
        entries.iter().for_each(|(list, _)| words[*list as usize] += 1);
        let mut end = count as u32 + 1;
        for place in &mut words[..=count] {
            end += *place;
            *place = end;
        }
        // Filling each list from its end leaves its start in the table, and its items in their order.
        for (list, item) in entries.iter().rev() {
            words[*list as usize] -= 1;
            let place = words[*list as usize];
            words[place as usize] = *item;
        }
        Self { count, words }
    }

    pub fn size(&self) -> usize {
        self.words.len()
    }

    fn list(&self, place: u32) -> &[u32] {
        &self.words[self.words[place as usize] as usize..self.words[place as usize + 1] as usize]
    }
}

impl Lists {
    /// It gives where the table starts.
    pub fn add(&mut self, table: &Table) -> u32 {
        let (start, (places, items)) = (self.0.len() as u32, table.words.split_at(table.count + 1));
        self.0.extend(places.iter().map(|place| place + start));
        self.0.extend(items);
        start
    }
}

/// Square bins over the ground, row by row. `Grid` in `shaders/common.wgsl`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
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

    fn bins_in(&self, area: WorldRect) -> impl Iterator<Item = UVec2> + use<> {
        let [first, last] = [area.min, area.max]
            .map(|point| ((point.to_vec2() - self.corner) / self.side).floor().as_ivec2());
        let (first, last) = (first.max(glam::IVec2::ZERO), last.min(self.count.as_ivec2() - 1));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| UVec2::new(x as u32, y as u32)))
    }

    /// Puts each item in the bins that its area touches and that it `belongs` in.
    pub fn sort(
        &self,
        items: impl Iterator<Item = (u32, WorldRect)>,
        belongs: impl Fn(u32, WorldRect) -> bool,
    ) -> Table {
        let mut entries = Vec::new();
        for (item, area) in items {
            let bins = self.bins_in(area).filter(|bin| {
                belongs(
                    item,
                    WorldRect::new((self.corner + bin.as_vec2() * self.side).into(), Vec2::splat(self.side)),
                )
            });
            bins.for_each(|bin| entries.push((bin.y * self.count.x + bin.x, item)));
        }
        Table::of(self.count.element_product(), &entries)
    }

    /// The items of the bins that an area touches, each once.
    pub fn items_in(&self, table: &Table, area: WorldRect) -> Vec<u32> {
        let mut items = Vec::new();
        self.bins_in(area).for_each(|bin| items.extend_from_slice(table.list(bin.y * self.count.x + bin.x)));
        items.sort_unstable();
        items.dedup();
        items
    }
}
