//! Finds the items of a map that can reach into an area. The cost is in proportion to the area, not to the map.

use std::collections::BTreeSet;

use foldhash::HashMap;
use glam::Vec2;

use crate::model::id::Id;
use crate::model::items::item::{Item, Items};
use crate::model::space::{CellPos, WorldRect};

/// The lowest and the highest level. A level's squares are 2 to its power pixels wide, so the highest holds items
/// that reach everywhere.
const LEVELS: [u32; 2] = [8, 31];

/// A level, and one square of that level.
type Square = (u32, CellPos);

/// A hierarchical grid of one kind of item. Each item is in the lowest level whose squares are as wide as its reach.
#[derive(Default)]
pub struct SpatialIndex {
    /// The items to index again. `None` means all of them.
    stale: Option<BTreeSet<Id>>,
    squares: HashMap<Id, Square>,
    sorted: BTreeSet<(Square, Id)>,
}

impl SpatialIndex {
    pub fn invalidate(&mut self, id: Id) {
        self.stale.as_mut().map(|stale| stale.insert(id));
    }

    /// The items that may reach `area`, in order of id. An item whose `reach` is `None` is never found.
    pub fn around<'a, T: Item>(
        &mut self,
        items: &'a Items<T>,
        area: WorldRect,
        mut reach: impl FnMut(&T) -> Option<f32>,
    ) -> Vec<&'a T> {
        for id in self.stale.replace(BTreeSet::new()).unwrap_or_else(|| items.keys().copied().collect()) {
            if let Some(square) = self.squares.remove(&id) {
                self.sorted.remove(&(square, id));
            }
            if let Some((item, reach)) = items.get(&id).and_then(|item| Some((item, reach(item)?))) {
                let level = (reach.log2().ceil() as u32).clamp(LEVELS[0], LEVELS[1]);
                let square = (level, item.position().cell(Vec2::splat(side_of(level))));
                self.squares.insert(id, square);
                self.sorted.insert((square, id));
            }
        }
        let mut found = Vec::new();
        let mut from = (0, CellPos::default());
        // Each step takes the wanted part of one row of squares, and skips the rows that are empty.
        while let Some(&((level, at), _)) = self.sorted.range((from, Id(0))..).next() {
            let wanted = area.grown(side_of(level)).cells(Vec2::splat(side_of(level)));
            let first = wanted.first();
            let last = wanted.last();
            let row = at.y.max(wanted.y);
            if row > last.y {
                from = (level + 1, CellPos::new(i32::MIN, i32::MIN));
                continue;
            }
            let [west, east] = [first.x, last.x].map(|column| (level, CellPos::new(column, row)));
            found.extend(self.sorted.range((west, Id(0))..=(east, Id(u64::MAX))).map(|(_, id)| *id));
            from = (level, CellPos::new(i32::MIN, row + 1));
        }
        found.sort_unstable();
        found.iter().filter_map(|id| items.get(id)).collect()
    }
}

fn side_of(level: u32) -> f32 {
    (1_u32 << level) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::items::item::Placed;
    use crate::model::items::light::Light;
    use crate::model::space::WorldPoint;

    #[test]
    fn it_finds_every_light_that_reaches_an_area_and_few_others_as_they_come_move_and_go() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut index = SpatialIndex::default();
        let mut lights = Items::new();
        let mut roll = move |most: f32| (2.0 * random.f32() - 1.0) * most;
        for step in 0..3000 {
            let id = Id(step % 2000);
            let radius = if step % 100 == 0 { roll(9000.0) } else { roll(300.0) };
            lights.insert(
                id,
                Light { id, x: roll(20_000.0), y: roll(20_000.0), radius: radius.abs(), ..Light::default() },
            );
            lights.remove(&Id(step / 7));
            [id, Id(step / 7)].into_iter().for_each(|id| index.invalidate(id));
            if step % 20 == 0 {
                let area = WorldRect::around(WorldPoint::new(roll(20_000.0), roll(20_000.0)), 1500.0);
                let found = index.around(&lights, area, |light| Some(light.radius));
                let reaches = |light: &&Light| area.distance_to(light.position()) < light.radius;
                assert!(
                    found.iter().copied().filter(reaches).eq(lights.values().filter(reaches)),
                    "step {step}"
                );
                assert!(found.len() < 60, "{} of {}", found.len(), lights.len());
            }
        }
    }
}
