//! Lists of any length, all in one buffer, and grids of them over the ground.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use crate::model::space::WorldRect;

const MOST_BINS_A_SIDE: f32 = 256.0;

/// Tables of lists. A table says where each of its lists starts, and where the last one ends.
#[derive(Clone, Debug, Default)]
pub struct Lists(pub Vec<u32>);

impl Lists {
    /// Adds a table of `count` lists, from pairs of a list and an item. It gives where the table starts.
    pub fn add(&mut self, count: u32, entries: &[(u32, u32)]) -> u32 {
        let (start, count) = (self.0.len(), count as usize);
        self.0.resize(start + count + 1 + entries.len(), 0);
        entries.iter().for_each(|(list, _)| self.0[start + *list as usize] += 1);
        let mut end = (start + count + 1) as u32;
        for place in &mut self.0[start..=start + count] {
            end += *place;
            *place = end;
        }
        // Filling each list from its end leaves its start in the table, and its items in their order.
        for (list, item) in entries.iter().rev() {
            self.0[start + *list as usize] -= 1;
            let place = self.0[start + *list as usize];
            self.0[place as usize] = *item;
        }
        start as u32
    }

    fn list(&self, place: u32) -> &[u32] {
        &self.0[self.0[place as usize] as usize..self.0[place as usize + 1] as usize]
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
    start: u32,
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
    pub fn fill(
        &mut self,
        lists: &mut Lists,
        items: impl Iterator<Item = (u32, WorldRect)>,
        belongs: impl Fn(u32, WorldRect) -> bool,
    ) {
        let mut entries = Vec::new();
        for (item, area) in items {
            let bins = self.bins_in(area).filter(|bin| {
                belongs(
                    item,
                    WorldRect::new((self.corner + bin.as_vec2() * self.side).into(), Vec2::splat(self.side)),
                )
            });
            entries.extend(bins.map(|bin| (bin.y * self.count.x + bin.x, item)));
        }
        self.start = lists.add(self.count.element_product(), &entries);
    }

    /// The items of the bins that an area touches, each once.
    pub fn items_in(&self, lists: &Lists, area: WorldRect) -> Vec<u32> {
        let mut items: Vec<u32> = self
            .bins_in(area)
            .flat_map(|bin| lists.list(self.start + bin.y * self.count.x + bin.x))
            .copied()
            .collect();
        items.sort_unstable();
        items.dedup();
        items
    }
}
