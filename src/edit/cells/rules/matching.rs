//! Finds the cells where the rules of an auto-layer apply, and the tiles that they paint there.

use foldhash::{HashMap, HashSet};
use glam::{BVec2, I16Vec2, IVec2, Vec2};

use crate::model::map::Map;
use crate::model::map::cell::{Cell, StackedTile, TileRef};
use crate::model::map::grid::Grid;
use crate::model::map::layer::Layer;
use crate::model::project::Project;
use crate::model::rules::{AutoLayer, Condition, Rule, RuleSet, Stagger};
use crate::model::space::{CellPos, CellRect};

/// One use of a rule at one cell.
pub struct Match<'a> {
    pub rule: &'a Rule,
    pub at: CellPos,
    /// The tiles, each with its top left in pixels.
    pub tiles: Vec<(Vec2, StackedTile)>,
}

/// What the rules see in a cell: a value, where 0 is none, or a tile.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Value(i32),
    Tile(Option<TileRef>),
}

impl Reading {
    pub fn new(set: &RuleSet, cells: &Grid<Cell>, at: CellPos) -> Self {
        if set.values.is_empty() {
            Self::Tile(cells.get(at).tile())
        } else {
            Self::Value(cells.rare(at).and_then(|rare| rare.value).unwrap_or(0))
        }
    }

    fn meets(self, condition: &Condition) -> bool {
        let wants_anything = condition.values.is_empty() && condition.tiles.is_empty();
        let holds = match self {
            Self::Value(0) | Self::Tile(None) => false,
            Self::Value(value) => wants_anything || condition.values.contains(&value),
            Self::Tile(Some(tile)) => wants_anything || condition.tiles.contains(&tile),
        };
        holds != condition.not
    }
}

/// A number below `count` that depends only on a seed and a cell. It is LDtk's hash, with the rounding of its JavaScript,
/// so that an imported rule makes the choices that LDtk made.
fn random(seed: i64, at: IVec2, count: i32) -> i32 {
    let truncated = |number: f64| (number % 4_294_967_296.0) as i64 as i32;
    let first = truncated(seed as f64 + f64::from(at.x) * 374_761_393.0 + f64::from(at.y) * 668_265_263.0);
    let second = truncated(f64::from(first ^ (first >> 13)) * 1_274_126_177.0);
    (second ^ (second >> 16)) % count.max(1)
}

/// Whether a cell is in one of some random patches, which cover half the map.
fn is_in_patch(seed: i64, at: IVec2, size: f32) -> bool {
    let place = at.as_vec2() / (0.7 * size);
    let (corner, share) =
        (place.floor().as_ivec2(), place.fract_gl().map(|own| own * own * (3.0 - 2.0 * own)));
    let row = |y| {
        let [west, east] = [0, 1].map(|x| random(seed, corner + IVec2::new(x, y), 1000) as f32);
        west + (east - west) * share.x
    };
    row(0) + (row(1) - row(0)) * share.y >= 500.0
}

pub struct Matcher<'a> {
    pub project: &'a Project,
    pub map: &'a Map,
    pub layer: &'a Layer,
    pub auto: &'a AutoLayer,
    pub set: &'a RuleSet,
}

impl<'a> Matcher<'a> {
    /// Returns `None` unless rules that exist paint the layer.
    pub fn new(project: &'a Project, map: &'a Map, layer: &'a Layer, sets: &'a [RuleSet]) -> Option<Self> {
        let auto = layer.auto.as_ref()?;
        let set = sets.iter().find(|set| set.id == auto.rule_set)?;
        // Rules that read the tiles that they paint would never settle.
        let has_source = auto.source.map_or(!set.values.is_empty(), |id| map.settings.layer(id).is_some());
        has_source.then_some(Self { project, map, layer, auto, set })
    }

    pub fn source(&self) -> &'a Grid<Cell> {
        self.map.cells(self.auto.source.unwrap_or(self.layer.id))
    }

    /// A cell as it was numbered before any resize moved it, so that random choices move with the content.
    pub fn stable(&self, at: CellPos) -> IVec2 {
        let [east, south, _] = self.map.settings.shift;
        IVec2::new(at.x, at.y).wrapping_sub(IVec2::new(east, south))
    }

    fn seed(&self, rule: &Rule) -> i64 {
        i64::from(self.auto.seed) + i64::from(rule.id)
    }

    /// The matches in some cells, in the order of the rules.
    pub fn matches(&self, cells: CellRect) -> Vec<Match<'a>> {
        let bounds = self.map.settings.cells_of(self.layer);
        let (cells, size) = (cells.intersection(bounds), self.map.settings.grid_of(self.layer));
        let read = cells.grown(crate::model::rules::PATTERN_REACH as u32).intersection(bounds);
        let readings = Vec::from_iter(read.cells().map(|at| Reading::new(self.set, self.source(), at)));
        let reading = |at: CellPos| {
            read.contains(at)
                .then(|| readings[((at.y - read.y) as u32 * read.width + (at.x - read.x) as u32) as usize])
        };
        let avoided = self.auto.avoids.into_iter().flat_map(|id| self.map.cells(id).rows_in(cells));
        let mut taken: HashSet<CellPos> =
            avoided.filter(|(_, cell, _)| cell.tile().is_some()).map(|(at, ..)| at).collect();
        let mut opaque = HashMap::default();
        let mut matches = Vec::new();
        for rule in self.set.rules.iter().filter(|rule| !rule.off && !self.auto.skips.contains(&rule.id)) {
            let has_output = !rule.choices.is_empty() || rule.prefab.is_some() || rule.light.is_some();
            let may_hide = rule.opacity >= 1.0 && (rule.offset, rule.jitter) == Default::default();
            for at in cells.cells().take_while(|_| has_output) {
                let holds = |flips: &BVec2| {
                    rule.pattern.iter().all(|condition| {
                        let step = IVec2::from(condition.at.map(i32::from)) * sign(*flips);
                        let found = reading(at.offset(step.x, step.y)).or(rule.outside.map(Reading::Value));
                        found.is_some_and(|found| found.meets(condition))
                    })
                };
                let flips =
                    [BVec2::FALSE, BVec2::new(true, false), BVec2::new(false, true), BVec2::TRUE].into_iter();
                let mut flips = flips
                    .filter(|flips| (rule.flip_x || !flips.x) && (rule.flip_y || !flips.y))
                    .filter(holds)
                    .peekable();
                if flips.peek().is_none() || taken.contains(&at) || !self.is_tried(rule, at) {
                    continue;
                }
                let tiles = Vec::from_iter(
                    flips.take(if rule.stops { 1 } else { 4 }).flat_map(|flips| self.tiles(rule, at, flips)),
                );
                // Nothing would show under an opaque tile.
                for (corner, own) in tiles.iter().filter(|_| may_hide && !rule.stops) {
                    let is_opaque =
                        || self.project.cutout(own.tile).is_some_and(|art| art.opaque_fraction() == 1.0);
                    let cell = (corner / size).as_ivec2();
                    taken.extend(
                        opaque
                            .entry(own.tile)
                            .or_insert_with(is_opaque)
                            .then_some(CellPos::new(cell.x, cell.y)),
                    );
                }
                taken.extend(rule.stops.then_some(at));
                matches.push(Match { rule, at, tiles });
            }
        }
        matches
    }

    /// Whether a rule's spacing, its chance and its patches let it apply at a cell.
    fn is_tried(&self, rule: &Rule, at: CellPos) -> bool {
        let (at, every) = (self.stable(at), IVec2::from(rule.every.map(|cells| i32::from(cells.max(1)))));
        let (mut place, line) =
            (at.wrapping_sub(rule.first.into()), at.div_euclid(every).rem_euclid(IVec2::splat(2)));
        match rule.stagger {
            Stagger::None => {}
            Stagger::Rows => place.x = at.x + line.y,
            Stagger::Columns => place.y = at.y + line.x,
        }
        place % every == IVec2::ZERO
            && (random(self.seed(rule), at, 100) as f32) < (rule.chance * 1e4).round() / 100.0
            && (rule.patches <= 0.0 || is_in_patch(self.seed(rule), at, rule.patches))
    }

    fn tiles(&self, rule: &Rule, at: CellPos, flips: BVec2) -> Vec<(Vec2, StackedTile)> {
        let (seed, stable, bits) = (self.seed(rule), self.stable(at), i64::from(flips.bitmask()));
        let jitter = [(bits, rule.jitter[0]), (1, rule.jitter[1])]
            .map(|(salt, most)| random(seed + salt, stable, most.saturating_add(1)));
        let moved = IVec2::from(rule.offset).saturating_add(jitter.into()).as_vec2();
        let corner = at.corner(self.map.settings.grid_of(self.layer)).to_vec2();
        let chosen = rule.choices.get(random(seed + bits, stable, rule.choices.len() as i32) as usize);
        let place = |own: &crate::model::rules::RuleTile| {
            let tile = StackedTile {
                tile: own.tile,
                flip_x: flips.x,
                flip_y: flips.y,
                opacity: rule.opacity,
                ..StackedTile::default()
            };
            (corner + (moved + I16Vec2::from(own.offset).as_vec2()) * sign(flips).as_vec2(), tile)
        };
        chosen.into_iter().flatten().map(place).collect()
    }
}

fn sign(flips: BVec2) -> IVec2 {
    IVec2::select(flips, IVec2::NEG_ONE, IVec2::ONE)
}
