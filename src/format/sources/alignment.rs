//! Works out what another tool's file does not say: how far a resize moved a map's content, and which layer is which.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;

use foldhash::HashMap;
use glam::{IVec2, Vec2};

use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::layer::{self, Layer};
use crate::model::space::CellPos;

/// An importer gives ids from this one up to layers that have none, by their place in the file.
const FIRST_PLACE_ID: u64 = 1 << 32;

/// How many cells east and south the content of `old` has moved in `new`. Only a map that has changed its size has moved.
pub fn content_shift(old: &Map, new: &Map) -> IVec2 {
    const CANDIDATES: usize = 4;
    let [before, after] = [old, new].map(|map| map.settings.cells());
    let growth =
        IVec2::new(after.width as i32 - before.width as i32, after.height as i32 - before.height as i32);
    if growth == IVec2::ZERO || new.settings.bounds.infinite {
        return IVec2::ZERO;
    }
    let mut votes = BTreeMap::<[i32; 2], usize>::new();
    let moved = landmarks(new);
    for (pattern, from) in landmarks(old) {
        if let Some((from, to)) = from.zip(moved.get(&pattern).copied().flatten()) {
            *votes.entry([to.x - from.x, to.y - from.y]).or_default() += 1;
        }
    }
    object_steps(old, new).for_each(|step| *votes.entry(step.round().as_ivec2().into()).or_default() += 1);
    let mut voted = Vec::from_iter(votes);
    voted.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let anchors = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|anchor| anchor * growth);
    let candidates =
        anchors.into_iter().chain(voted.into_iter().take(CANDIDATES).map(|(step, _)| step.into()));
    let agreement = |step: IVec2| {
        let cells = old.tiles.iter().map(|(id, cells)| {
            let after = new.cells(*id).reader();
            cells.cells().filter(|(at, cell)| after.get(at.offset(step.x, step.y)) == *cell).count()
        });
        cells.sum::<usize>()
            + object_steps(old, new).filter(|own| own.abs_diff_eq(step.as_vec2(), 0.01)).count()
    };
    candidates.max_by_key(|step| (agreement(*step), -step.abs().element_sum())).unwrap_or_default()
}

/// Each pattern of 2x2 cells of a layer, with its place if it is painted only once.
fn landmarks(map: &Map) -> HashMap<u64, Option<CellPos>> {
    let mut places = HashMap::default();
    for (id, cells) in &map.tiles {
        let reader = cells.reader();
        for (at, _) in cells.cells() {
            let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| reader.get(at.offset(x, y)).tile());
            let pattern = foldhash::quality::FixedState::default().hash_one((id, block));
            places.entry(pattern).and_modify(|place| *place = None).or_insert(Some(at));
        }
    }
    places
}

/// How many cells each object of both maps has moved.
fn object_steps<'a>(old: &'a Map, new: &'a Map) -> impl Iterator<Item = Vec2> {
    old.items.objects.iter().filter_map(|(id, before)| {
        let after = new.items.objects.get(id)?;
        Some(Vec2::new(after.x - before.x, after.y - before.y) / new.settings.tile_size())
    })
}

/// Gives each layer of `new` the id that it has in `old`. Old files of Tiled have no ids, and get some when they are saved.
pub fn match_layers(old: &Map, new: &mut Map) {
    let [before, after] =
        [old, &*new].map(|map| Vec::from_iter(map.settings.all_layers().iter().map(|nested| nested.layer)));
    let is_placed = |layer: &Layer| layer.id.0 >= FIRST_PLACE_ID;
    type IsSame<'a> = &'a dyn Fn(&Layer, &Layer) -> bool;
    let tests: [IsSame; 4] = [
        &|was, is| was.id == is.id && !is_placed(is),
        &|was, is| is_placed(was) && was.name == is.name,
        &|was, is| is_placed(was) && !old.cells(was.id).is_empty() && old.cells(was.id) == new.cells(is.id),
        &|was, is| was.id == is.id,
    ];
    let (mut ids, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for is_same in tests {
        for layer in &after {
            let is_free =
                |was: &&&Layer| !taken.contains(&was.id) && was.kind == layer.kind && is_same(was, layer);
            if let Some(was) = before.iter().find(is_free).filter(|_| !ids.contains_key(&layer.id)) {
                ids.insert(layer.id, was.id);
                taken.insert(was.id);
            }
        }
    }
    taken.extend(before.iter().map(|layer| layer.id));
    for layer in &after {
        let unused = || (layer.id.0..).map(Id).find(|id| taken.insert(*id)).unwrap_or(layer.id);
        ids.entry(layer.id).or_insert_with(unused);
    }
    let new_id = |id: Id| ids.get(&id).copied().unwrap_or(id);
    layer::for_each_mut(&mut new.settings.layers, &mut |layer| layer.id = new_id(layer.id));
    new.tiles = std::mem::take(&mut new.tiles).into_iter().map(|(id, cells)| (new_id(id), cells)).collect();
    new.items.objects.values_mut().for_each(|object| object.layer = new_id(object.layer));
}
