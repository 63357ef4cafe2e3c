//! Puts the patches of one thing together: a roof on its walls, a crown on its trunk, and a door on its house.

use super::contacts::Contacts;
use super::evidence::{self, GROUND};
use super::forests;
use super::patch::{MapArt, Patch};
use super::patches::Patches;
use super::rooms;
use super::thing::{Kind, Thing};
use super::walls;
use crate::edit::inference::stand_up::art::color::share;
use crate::edit::inference::stand_up::sets::DisjointSets;
use crate::edit::inference::stand_up::survey::painted_map::TileId;
use crate::model::space::CellPos;

/// The things of a map, given the score of each of its patches.
pub fn things(art: MapArt, patches: &Patches, scores: &[f32], is_indoors: bool) -> Vec<Thing> {
    let mut assembly = Assembly {
        art,
        patches,
        scores: scores.into(),
        is_indoors,
        is_free: scores.iter().map(|score| *score > GROUND).collect(),
        is_rider: vec![false; scores.len()],
        drops: vec![0; scores.len()],
        sets: DisjointSets::new(scores.len()),
        things: Vec::new(),
    };
    if is_indoors {
        assembly.things = rooms::take_walls(art, patches, &mut assembly.is_free);
    }
    assembly.take_lines_and_forests();
    assembly.join_touching();
    assembly.join_overlapping();
    assembly.join_riders();
    assembly.finish()
}

struct Assembly<'a> {
    art: MapArt<'a>,
    patches: &'a Patches,
    scores: Vec<f32>,
    is_indoors: bool,
    /// Whether each patch can still become part of a thing.
    is_free: Vec<bool>,
    is_rider: Vec<bool>,
    /// See [`Thing::drop`].
    drops: Vec<i32>,
    sets: DisjointSets,
    things: Vec<Thing>,
}

impl Assembly<'_> {
    fn free(&self) -> Vec<usize> {
        (0..self.scores.len()).filter(|patch| self.is_free[*patch]).collect()
    }

    fn stands(&self, patch: usize) -> bool {
        self.scores[patch] > 0.0
    }

    fn take_lines_and_forests(&mut self) {
        let art = self.art;
        for index in Vec::from_iter(self.free().into_iter().filter(|index| self.stands(*index))) {
            let (patch, certainty) = (&self.patches.all[index], evidence::certainty(self.scores[index]));
            if patch.tiles.len() < 3 {
                continue;
            } else if !self.is_indoors
                && walls::is_line(art, patch)
                && (walls::is_slender(art, patch) || patch.measures.is_leafy())
            {
                self.things.extend(walls::fence(art, patch, certainty));
            } else if patch.measures.is_leafy() && patch.repetition(art) >= 0.6 {
                self.things.extend(
                    forests::by_period(art, patch)
                        .into_iter()
                        .map(|tree| Thing::new(Kind::Whole, tree, 0.5 * certainty)),
                );
            } else {
                continue;
            }
            self.is_free[index] = false;
        }
    }

    fn join_touching(&mut self) {
        let contacts = Contacts {
            art: self.art,
            patches: self.patches,
            is_free: &self.is_free,
            is_indoors: self.is_indoors,
        };
        contacts
            .joins(&mut self.scores)
            .into_iter()
            .for_each(|(first, second)| self.sets.join(first, second));
    }

    /// The free patches in their sets so far, each set as one patch with its best score.
    fn groups(&mut self) -> Vec<(Vec<usize>, Patch, f32)> {
        let groups = self.sets.groups(self.free());
        let whole = |members: Vec<usize>| {
            let tiles = members.iter().flat_map(|index| self.patches.all[*index].tiles.iter().copied());
            let score = members.iter().map(|index| self.scores[*index]).fold(GROUND, f32::max);
            let patch = Patch::new(self.art, tiles.collect());
            (members, patch, score)
        };
        groups.into_iter().map(whole).collect()
    }

    /// For each patch, the index of the group that has it.
    fn group_indices(&self, groups: &[(Vec<usize>, Patch, f32)]) -> Vec<Option<usize>> {
        let mut indices = vec![None; self.scores.len()];
        for (index, (members, ..)) in groups.iter().enumerate() {
            members.iter().for_each(|patch| indices[*patch] = Some(index));
        }
        indices
    }

    /// The tiles that are solid at a world pixel, from the top down.
    fn tiles_at(&self, pixel: CellPos) -> impl Iterator<Item = TileId> {
        self.art.map.stack(self.art.cell_of(pixel)).rev().filter(move |tile| self.art.covers(*tile, pixel))
    }

    /// Joins a crown to the trunk, or a roof to the walls, whose top it is painted over.
    fn join_overlapping(&mut self) {
        let groups = self.groups();
        let indices = self.group_indices(&groups);
        let unit = self.art.unit() as i32;
        let mut is_topped = vec![false; groups.len()];
        for (index, (members, upper, score)) in
            groups.iter().enumerate().filter(|(_, (_, patch, _))| patch.tiles.len() > 1)
        {
            let bounds = upper.measures.bounds;
            let middle = bounds.x + bounds.width as i32 / 2;
            let probes = [-unit / 4, -1, 2].map(|south| CellPos::new(middle, bounds.last().y + south));
            let under = probes
                .into_iter()
                .flat_map(|pixel| self.tiles_at(pixel))
                .filter_map(|tile| Some((tile, indices[self.patches.owner(tile)]?)));
            let top_layer = upper.tiles.iter().map(|tile| self.art.map.tiles[*tile].layer).max().unwrap_or(0);
            let is_base = |(tile, other): &(TileId, usize)| {
                let (_, lower, lower_score) = &groups[*other];
                let base = lower.measures.bounds;
                let is_centred = (base.x + base.width as i32 / 2 - middle).abs() <= unit / 3;
                *other != index
                    && !is_topped[*other]
                    && (*lower_score > 0.0 || *score > 0.0 && *lower_score > -1.5)
                    && self.art.map.tiles[*tile].layer < top_layer
                    && is_centred
                    && base.y > bounds.y + bounds.height as i32 / 3
                    && base.y < bounds.last().y - 2
                    && base.last().y > bounds.last().y
                    && base.height <= bounds.height + unit as u32
                    && base.width <= bounds.width + unit as u32 / 2
                    && !lower.measures.is_leafy()
                    && (!self.is_indoors || lower.cells.width == upper.cells.width)
            };
            let base = under.into_iter().find(is_base).filter(|_| *score > -1.5);
            if let Some((_, other)) = base {
                is_topped[other] = true;
                // A crown in the foreground stays a body of its own, so that its sheet can complete it in a forest.
                let is_in_foreground = upper.tiles.iter().all(|tile| {
                    usize::from(self.art.map.tiles[*tile].layer) >= self.art.map.layers_under_foreground()
                });
                if upper.measures.is_leafy()
                    && is_in_foreground
                    && members.len() == 1
                    && *score > 0.0
                    && groups[other].2 > 0.0
                {
                    self.drops[members[0]] = groups[other].1.measures.bounds.last().y - bounds.last().y;
                } else {
                    self.sets.join(members[0], groups[other].0[0]);
                }
            }
        }
    }

    /// Joins what is painted onto a building to that building.
    fn join_riders(&mut self) {
        let groups = self.groups();
        let indices = self.group_indices(&groups);
        let unit = self.art.unit();
        let is_host = |(_, patch, score): &(Vec<usize>, Patch, f32)| {
            let least = if self.is_indoors { 1.0 } else { 2.5 };
            *score > 0.0 && !patch.measures.is_leafy() && patch.measures.solid >= least * unit * unit
        };
        for (index, (members, rider, score)) in groups.iter().enumerate() {
            let bounds = rider.measures.bounds;
            let is_host_at = |pixel: CellPos| {
                let mut found = self.tiles_at(pixel).filter_map(|tile| indices[self.patches.owner(tile)]);
                found.find(|other| {
                    *other != index
                        && is_host(&groups[*other])
                        && groups[*other].1.measures.solid >= rider.measures.solid
                })
            };
            let middle =
                CellPos::new(bounds.x + bounds.width as i32 / 2, bounds.y + bounds.height as i32 / 2);
            let Some(host) =
                [CellPos::new(middle.x, bounds.last().y - 1), middle].into_iter().find_map(is_host_at)
            else {
                continue;
            };
            let (host_members, building, _) = &groups[host];
            let rise = (building.measures.bounds.last().y - bounds.last().y) as f32;
            let is_on_top = |tile: &TileId| {
                self.art
                    .map
                    .stack(self.art.at(*tile))
                    .all(|over| over <= *tile || indices[self.patches.owner(over)] != Some(host))
            };
            let is_behind = share(&rider.tiles, is_on_top) < 0.5
                && (building.measures.bounds.intersection(bounds) != bounds
                    || rider.measures.share(rider.measures.water) >= 0.7);
            // What has a foot of its own at the building's foot stands in front of it.
            let is_in_front = *score > 0.0
                && if self.is_indoors {
                    rise < 0.6 * unit
                } else {
                    rise < 0.2 * unit && (rider.measures.is_leafy() || rise < -0.1 * unit)
                };
            let shared = building.measures.bounds.grown(unit as u32 / 4).intersection(bounds).area() as f32
                / bounds.area() as f32;
            let is_on_it =
                shared >= if self.is_indoors { 1.0 } else { 0.4 } && (*score > -1.5 || shared >= 0.9);
            if is_on_it && !is_behind && !is_in_front && rise > -0.5 * unit {
                members.iter().for_each(|patch| self.is_rider[*patch] = true);
                self.sets.join(members[0], host_members[0]);
            }
        }
    }

    fn finish(mut self) -> Vec<Thing> {
        let art = self.art;
        for (members, patch, score) in self.groups().into_iter().filter(|(.., score)| *score > 0.0) {
            let certainty = evidence::certainty(score);
            if !self.is_indoors
                && walls::is_line(art, &patch)
                && patch.cells.width.max(patch.cells.height) >= 5
            {
                self.things.extend(walls::fence(art, &patch, certainty));
            } else if forests::is_canopy(art, &patch) {
                self.things.push(Thing::new(Kind::Canopy, patch, 0.5 * certainty));
            } else if walls::is_sprawling(art, &patch) {
                self.things.extend(walls::blocks(art, &patch, evidence::certainty(0.3 * score)));
            } else {
                let riders = members.iter().filter(|index| self.is_rider[**index]);
                let riders =
                    riders.flat_map(|index| self.patches.all[*index].tiles.iter().copied()).collect();
                // A thing of several patches is a less certain guess than one that is painted as it is in its sheet.
                let doubt = if members.iter().filter(|index| !self.is_rider[**index]).count() > 1 {
                    0.8
                } else {
                    1.0
                };
                let largest =
                    members.iter().map(|index| self.patches.all[*index].tiles.len()).max().unwrap_or(0);
                let may_be_stairs = patch.cells.width <= 4
                    && members.len() == 1
                    && patch.tiles.iter().all(|tile| art.sprite(*tile).is_opaque);
                let may_be_cliff = !patch.measures.is_leafy()
                    && (may_be_stairs
                        || (4 * largest >= 3 * patch.tiles.len() && patch.repetition(art) >= 0.25));
                self.things.push(Thing {
                    riders,
                    may_be_cliff,
                    drop: if members.len() == 1 { self.drops[members[0]] } else { 0 },
                    ..Thing::new(Kind::Whole, patch, evidence::certainty(score * doubt))
                });
            }
        }
        for thing in &self.things {
            tracing::trace!(cells = ?thing.patch.cells, kind = ?thing.kind, thing.may_be_cliff, "made a thing");
        }
        self.things
    }
}
