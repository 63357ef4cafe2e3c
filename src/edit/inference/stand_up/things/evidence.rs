//! Weighs the evidence that a patch stands, and pools it over every use of each tile.

use super::bridges::{is_bridge, is_sea};
use super::patch::{MapArt, Patch};
use super::patches::Patches;
use super::walls::{self, LONGEST_SIDE};
use crate::edit::inference::stand_up::art::color::{mean, share};
use crate::edit::inference::stand_up::survey::painted_map::TileId;
use crate::model::art::tileset::LIKELY;
use crate::model::map::ground::Edge;

/// The score of what is surely ground. A patch stands if its score is above 0.
pub const GROUND: f32 = -3.0;
/// The score of what looks like ground or water, and may yet be a roof if it rests on a wall.
pub const UNLESS_ROOF: f32 = -1.2;

/// How sure a score is, from 0 to 1.
pub fn certainty(score: f32) -> f32 {
    ((score.abs() * 40.0).round() / 100.0).min(LIKELY)
}

/// The score of each patch of each map.
pub fn scores(maps: &[(MapArt, &Patches)]) -> Vec<Vec<f32>> {
    let sprite_count = maps.first().map_or(0, |(art, _)| art.sprites.all.len());
    let mut pooled = vec![(0.0_f64, 0.0_f64); sprite_count];
    let mut scores = Vec::new();
    for (art, patches) in maps {
        let is_one_layer = share(&art.map.tiles, |tile| {
            tile.is_lowest || art.map.layers[usize::from(tile.layer)].is_overhead
        }) > 0.985;
        let judge = Judge { art: *art, patches, is_one_layer };
        let own = Vec::from_iter(patches.all.iter().map(|patch| judge.score(patch)));
        for (tile, painted) in art.map.tiles.iter().enumerate() {
            let weight = if painted.is_hidden { 0.01 } else { 1.0 };
            let (sum, count) = &mut pooled[painted.sprite()];
            (*sum, *count) = (*sum + weight * f64::from(own[patches.owner(tile)]), *count + weight);
        }
        scores.push(own);
    }
    for ((art, patches), scores) in maps.iter().zip(&mut scores) {
        for (patch, score) in patches.all.iter().zip(scores).filter(|(_, score)| **score > GROUND) {
            let shared = mean(
                patch
                    .tiles
                    .iter()
                    .map(|tile| pooled[art.map.tiles[*tile].sprite()])
                    .map(|(sum, count)| (sum / count) as f32),
            );
            *score = 0.15 * *score + 0.85 * shared;
        }
    }
    scores
}

struct Judge<'a> {
    art: MapArt<'a>,
    patches: &'a Patches,
    /// Whether the map's things are painted on the same layer as its ground.
    is_one_layer: bool,
}

impl Judge<'_> {
    fn score(&self, patch: &Patch) -> f32 {
        let is_line = patch.tiles.len() < 4096 && walls::is_line(self.art, patch);
        if let Some(score) = self.as_ground(patch, is_line) {
            tracing::trace!(cells = ?patch.cells, score, "took a patch for ground");
            return score;
        }
        let (art, walking, layers) =
            (self.of_art(patch, is_line), self.of_walking(patch), self.of_layers(patch));
        // Authors often leave trees and fences without collision, and seldom paint their like on the ground.
        let is_in_blossom = art > 1.0 && patch.cells.height >= 3 && patch.measures.fill() < 0.8;
        let is_tree = (patch.measures.is_leafy() || is_in_blossom)
            && patch.cells.height > 1
            && patch.repetition(self.art) == 0.0;
        let is_excused = art > 0.4 && (is_tree || (is_line && walls::is_slender(self.art, patch)));
        let walking = if is_excused { walking.max(-0.3) } else { walking };
        tracing::trace!(cells = ?patch.cells, art, walking, layers, is_line, "weighed a patch");
        (art + walking + layers).clamp(GROUND + 0.1, -GROUND)
    }

    fn share_of(&self, patch: &Patch, test: impl Fn(TileId) -> bool) -> f32 {
        share(patch.tiles.iter().copied(), test)
    }

    /// The score of a patch that is water, a bridge or plain ground.
    fn as_ground(&self, patch: &Patch, is_line: bool) -> Option<f32> {
        let MapArt { map, .. } = self.art;
        let measures = &patch.measures;
        let is_plain_earth = |tile| {
            let sprite = self.art.sprite(tile);
            sprite.is_floor
                || (sprite.backdrop.is_some() && sprite.earthy >= 0.8)
                || (sprite.is_opaque
                    && sprite.earthy >= 0.9
                    && (map.repeats(tile, 1, 0) || map.repeats(tile, 0, 1)))
        };
        let is_plain_water = |tile| {
            let sprite = self.art.sprite(tile);
            sprite.is_open_water()
                && (sprite.is_animated
                    || (map.repeats(tile, 1, 0) && map.repeats(tile, 0, 1))
                    || map.tiles[tile].is_lowest && !self.is_one_layer)
        };
        let is_water = measures.share(measures.water) >= 0.4 && self.share_of(patch, is_plain_water) >= 0.08;
        let is_vast = patch.cells.width.max(patch.cells.height) > LONGEST_SIDE && !is_line;
        let is_forest = || {
            patch.measures.is_leafy()
                && mean(patch.tiles.iter().map(|tile| self.art.sprite(*tile).earthy)) < 0.3
        };
        let is_field =
            |tile| self.art.sprite(tile).is_opaque && map.repeats(tile, 1, 0) && map.repeats(tile, 0, 1);
        let is_block = patch.tiles.len() as f32 >= 0.7 * patch.cells.area() as f32;
        let is_floor =
            |tile| self.art.sprite(tile).is_floor || (self.art.sprite(tile).is_animated && is_water);
        let is_surely_ground = measures.solid == 0.0
            || self.share_of(patch, |tile| self.art.sprite(tile).is_void()) >= 0.9
            || self.share_of(patch, is_floor) >= 0.12
            || self
                .share_of(patch, |tile| map.layer_of(tile).is_trodden && !map.is_obstacle(self.art.at(tile)))
                >= 0.8
            || (is_vast && !is_forest())
            || (!is_block
                && !patch.measures.is_leafy()
                && self.share_of(patch, |tile| map.layer_of(tile).uprightness > 0.0) < 0.5
                && patch.touches_map_edge(self.art)
                && self.share_of(patch, is_field) >= 0.12)
            || is_bridge(self.art, patch);
        // Paving is one texture that goes on in every direction.
        let is_texture = |tile: TileId| {
            let own = map.tiles[tile].sprite();
            self.art.sprite(tile).is_opaque
                && [Edge::East, Edge::South]
                    .into_iter()
                    .all(|side| self.art.sprites.seam(own, own, side).is_continuous)
        };
        let is_paving = patch.tiles.len() >= 9
            && !patch.measures.is_leafy()
            && share(
                patch.tiles.iter().filter(|tile| !self.patches.is_joined(**tile, Edge::South)),
                |tile| map.is_obstacle(self.art.at(*tile)),
            ) < 0.4
            && self.share_of(patch, |tile| map.layer_of(tile).uprightness > 0.0) < 0.5
            && patch.repetition(self.art) >= 0.4
            && self.share_of(patch, is_texture) >= 0.35;
        let is_plain = is_water || is_paving || self.share_of(patch, is_plain_earth) >= 0.12;
        let is_overhead = self.share_of(patch, |tile| map.layer_of(tile).is_overhead) >= 0.5;
        let may_be_roof = (is_block || is_overhead)
            && (self.is_one_layer || self.share_of(patch, |tile| map.tiles[tile].is_lowest) < 0.5);
        (is_surely_ground || is_plain).then_some(if may_be_roof && !is_surely_ground {
            UNLESS_ROOF
        } else {
            GROUND
        })
    }

    /// Things are tall and outlined. Ground is faint, has the ground's colours, or is cut off at the sides of its tiles.
    fn of_art(&self, patch: &Patch, is_line: bool) -> f32 {
        let (unit, measures) = (self.art.unit(), &patch.measures);
        let bounds = measures.bounds;
        let height = if is_line {
            measures.solid / (bounds.width + bounds.height) as f32 * 1.6
        } else {
            bounds.height as f32
        };
        let tall = ((height / unit - 0.7) / 1.2)
            .clamp(-0.6, 1.0)
            .max(if is_line && walls::is_slender(self.art, patch) { 0.3 } else { -1.0 });
        let (mut contour, mut outlined) = (measures.contour, measures.outlined);
        for (tile, side) in patch.tiles.iter().flat_map(|tile| Edge::ALL.map(|side| (*tile, side))) {
            let is_at_end =
                !self.art.map.cells.contains(self.art.at(tile).offset(side.step().x, side.step().y));
            if !self.patches.is_joined(tile, side) && !is_at_end {
                let border = self.art.sprite(tile).border(side);
                contour += border.solid() as f32;
                outlined += border.solid() as f32 * border.outlined();
            }
        }
        let outline = outlined / contour.max(1.0) - 0.55;
        let faint = (1.0 - measures.solid / (0.16 * unit * unit)).max(0.0);
        let scattered = !is_line && measures.contour > 0.6 * measures.solid && bounds.height as f32 <= unit;
        let earthy = mean(patch.tiles.iter().map(|tile| self.art.sprite(*tile)).map(|sprite| sprite.earthy));
        // Tufts and flowers are loose, and a bush fills its cell.
        let is_small = !is_line && bounds.width.max(bounds.height) as f32 <= unit;
        let tuft = f32::from(is_small && measures.share(measures.leaf) >= 0.25)
            * (4.0 * (0.7 - measures.solid / (unit * unit))).clamp(0.0, 1.0);
        let is_field = |tile| self.art.map.repeats(tile, 1, 0) && self.art.map.repeats(tile, 0, 1);
        // The posts of a fence and the bushes of a hedge are copies in one row, whose art need not meet.
        let is_in_row = |tile| {
            let goes_on = |(east, south)| {
                [-1, 1].into_iter().any(|way| self.art.map.repeats(tile, way * east, way * south))
            };
            goes_on((1, 0)) != goes_on((0, 1))
        };
        let post =
            f32::from(is_small && outline > -0.2 && !self.art.map.has_collision && is_in_row(patch.tiles[0]));
        0.9 * tall + 0.5 * post
            - 2.2 * tuft
            - 4.0 * measures.share(measures.water) * f32::from(is_line && outline < 0.0)
            + 1.8 * outline
            - 2.5 * faint
            - 0.8 * f32::from(scattered)
            - 2.0 * (earthy - 0.3).max(0.0)
            - 1.0 * self.share_of(patch, is_field)
    }

    /// Things stop walkers where they meet the ground. What people walk over lies flat.
    fn of_walking(&self, patch: &Patch) -> f32 {
        let map = self.art.map;
        let is_overhead = |tile: TileId| map.layer_of(tile).is_overhead;
        if !map.has_collision {
            return 0.8 * self.share_of(patch, is_overhead).min(0.5) - 0.15;
        }
        let shown = || patch.tiles.iter().copied().filter(|tile| self.art.sprite(*tile).cover() >= 0.1);
        let foot = shown().map(|tile| self.art.at(tile).y).max().unwrap_or(patch.cells.last().y);
        let is_foot =
            |tile: &TileId| self.art.at(*tile).y == foot || !self.patches.is_joined(*tile, Edge::South);
        let weight = |tile| {
            let at = self.art.at(tile);
            if map.is_solid(at) { 1.0 } else { 0.6 * f32::from(map.is_obstacle(at)) }
        };
        let near_foot = |rows| mean(shown().filter(|tile| self.art.at(*tile).y == foot - rows).map(weight));
        let blocked = mean(shown().filter(is_foot).map(weight)).max(near_foot(0)).max(0.8 * near_foot(1));
        if patch.cells.last().y == map.cells.last().y && shown().all(is_overhead) {
            // The foot is beyond the map's edge.
            return 0.5;
        }
        let is_walked = |tile| !is_overhead(tile) && !map.is_obstacle(self.art.at(tile));
        let walked = share(shown(), is_walked);
        let overhead = share(shown(), is_overhead);
        (3.6 * blocked).min(1.5) - 0.3 - 1.6 * walked * (1.0 - 2.0 * blocked).max(0.0)
            + 0.5 * overhead * f32::from(patch.cells.height > 1)
    }

    /// Things are painted over the ground, and often on layers that are named after them.
    fn of_layers(&self, patch: &Patch) -> f32 {
        let map = self.art.map;
        let named = mean(patch.tiles.iter().map(|tile| map.layer_of(*tile).uprightness));
        let lowest = self.share_of(patch, |tile| map.tiles[tile].is_lowest);
        let hidden = self.share_of(patch, |tile| {
            map.tiles[tile].is_hidden
                || (tile + 1..map.stack(self.art.at(tile)).end)
                    .any(|over| self.art.sprite(over).water_cover() >= 0.3)
        });
        let is_over_water =
            |tile: TileId| !map.tiles[tile].is_lowest && is_sea(self.art, self.art.at(tile), tile);
        let is_low = patch.measures.bounds.height as f32
            <= self.art.unit().max(0.6 * patch.measures.bounds.width as f32);
        // The planks of a jetty are copies side by side.
        let is_plank = |tile| [-1, 1].into_iter().any(|east| map.repeats(tile, east, 0));
        let afloat =
            self.share_of(patch, is_over_water) * f32::from(is_low || self.share_of(patch, is_plank) >= 0.5);
        // A tile that has the ground painted in behind its subject is that subject, whichever layer it is on.
        let is_cut_out = self.share_of(patch, |tile| self.art.sprite(tile).backdrop.is_some()) >= 0.9;
        let of_ground = if self.is_one_layer { 0.2 * f32::from(!is_cut_out) } else { 2.6 };
        0.6 * named * f32::from(!self.is_one_layer)
            - of_ground * lowest.powi(2)
            - 2.5 * hidden.powi(2)
            - 1.5 * afloat
    }
}
