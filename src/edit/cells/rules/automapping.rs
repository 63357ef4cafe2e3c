//! Applies the rules of one of Tiled's automapping rule maps to a map.

use std::collections::BTreeSet;

use foldhash::HashSet;
use glam::IVec2;

use super::rule_map::{self, Input, MapRule, MatchType, NamedLayer, is_on, match_type, plain};
use crate::edit::cells::region::Region;
use crate::model::id::Id;
use crate::model::items::item::{Item, in_order, next_order};
use crate::model::items::object::Object;
use crate::model::map::Map;
use crate::model::map::cell::Cell;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// Applies a rule map wherever a rule touches `region`, and returns how many times a rule matched.
pub fn run(project: &Project, rule_map: &Map, map: &mut Map, region: &Region, seed: u64) -> usize {
    let (rules, outputs) = (rule_map::rules(project, rule_map), rule_map::named_layers(rule_map, "output"));
    let mut mapper = Mapper { project, rule_map, outputs, region, random: fastrand::Rng::with_seed(seed) };
    let options = &rule_map.settings.properties;
    if is_on(options, "DeleteTiles") {
        mapper.clear_outputs(map);
    }
    let is_legacy =
        rule_map.settings.all_layers().iter().any(|own| own.layer.name.to_lowercase().starts_with("regions"));
    let is_in_order =
        rule_map::property(options, "MatchInOrder").map_or(is_legacy, |_| is_on(options, "MatchInOrder"));
    let before = map.clone();
    let enabled = rules.iter().filter(|rule| !rule.is_on("Disabled"));
    enabled.map(|rule| mapper.apply(rule, Some(&before).filter(|_| !is_in_order), map)).sum()
}

struct Mapper<'a> {
    project: &'a Project,
    rule_map: &'a Map,
    outputs: Vec<NamedLayer<'a>>,
    region: &'a Region,
    random: fastrand::Rng,
}

fn find_layer(map: &Map, name: &str, kind: LayerKind) -> Option<Id> {
    let mut layers = map.settings.all_layers().into_iter().map(|nested| nested.layer);
    layers.find(|layer| layer.name == name && layer.kind == kind).map(|layer| layer.id)
}

impl Mapper<'_> {
    /// Erases the output layers wherever an input layer has a tile.
    fn clear_outputs(&self, map: &mut Map) {
        let inputs = rule_map::named_layers(self.rule_map, "input");
        let read = inputs.iter().filter_map(|own| find_layer(map, own.target, LayerKind::Tiles));
        let cells = read
            .flat_map(|id| map.cells(id).cells())
            .map(|(at, _)| at)
            .filter(|at| self.region.contains(*at));
        let (cells, size) = (HashSet::from_iter(cells), map.settings.tile_size());
        for id in
            Vec::from_iter(self.outputs.iter().filter_map(|own| find_layer(map, own.target, own.layer.kind)))
        {
            map.tiles
                .entry(id)
                .or_default()
                .write(|draft| cells.iter().for_each(|at| draft.copy(*at, Cell::default(), None)));
            map.items
                .objects
                .retain(|_, object| object.layer != id || !cells.contains(&object.centre().cell(size)));
        }
    }

    /// The cell that a rule reads or writes at a place, which may be beyond the map's edge.
    fn within(&self, bounds: CellRect, at: CellPos, is_read: bool) -> Option<CellPos> {
        let ([first, last], options) = ([bounds.first(), bounds.last()], &self.rule_map.settings.properties);
        if bounds.contains(at) {
            Some(at)
        } else if is_on(options, "WrapBorder") {
            Some(first.offset(
                (at.x - first.x).rem_euclid(bounds.width as i32),
                (at.y - first.y).rem_euclid(bounds.height as i32),
            ))
        } else {
            (is_read && is_on(options, "OverflowBorder"))
                .then(|| CellPos::new(at.x.clamp(first.x, last.x), at.y.clamp(first.y, last.y)))
        }
    }

    /// `frozen` is the map that the rule reads, if that is not the one that it writes.
    fn apply(&mut self, rule: &MapRule, frozen: Option<&Map>, map: &mut Map) -> usize {
        let (bounds, options) = (map.settings.cells(), &self.rule_map.settings.properties);
        let sees_outside = bounds_are_open(map, options);
        let area = self.region.bounds();
        let corners = CellRect::spanning(
            area.first().offset(1 - rule.bounds.width as i32, 1 - rule.bounds.height as i32),
            area.last(),
        );
        let (chance, is_exclusive) = (
            rule.number("Probability", 1.0),
            rule.is_on("NoOverlappingOutput") || rule.is_on("NoOverlappingRules"),
        );
        let read = Vec::from_iter(
            rule.inputs
                .iter()
                .flat_map(|input| input.keys())
                .map(|name| (*name, find_layer(map, name, LayerKind::Tiles))),
        );
        let (mut written, mut count) = (HashSet::default(), 0);
        for corner in corners.cells() {
            let step = IVec2::new(corner.x - rule.bounds.x, corner.y - rule.bounds.y);
            let source = frozen.unwrap_or(map);
            let holds = |input: &Input| {
                input.iter().all(|(name, cells)| {
                    let layer = read.iter().find(|(own, _)| own == name).and_then(|(_, id)| *id);
                    cells.iter().all(|(at, wanted)| {
                        let at = self.within(bounds, at.offset(step.x, step.y), true);
                        let cell =
                            layer.zip(at).map_or(Cell::default(), |(id, at)| plain(source.cells(id).get(at)));
                        (at.is_some() || sees_outside)
                            && (wanted.any_of.is_empty() || wanted.any_of.contains(&cell))
                            && !wanted.none_of.contains(&cell)
                    })
                })
            };
            let touches = || rule.cells.iter().any(|at| self.region.contains(at.offset(step.x, step.y)));
            if !rule.inputs.iter().any(holds)
                || !touches()
                || !rule.is_tried_at(corner)
                || self.random.f64() >= chance
            {
                continue;
            }
            let chosen = self.choose_outputs(rule);
            let targets = chosen.iter().flat_map(|index| {
                self.painted(*index, rule)
                    .map(|(at, _)| (self.outputs[*index].target, at.offset(step.x, step.y)))
            });
            let targets = Vec::from_iter(targets.filter(|_| is_exclusive));
            if !targets.iter().any(|target| written.contains(target)) {
                written.extend(targets);
                chosen.into_iter().for_each(|index| self.write(index, rule, step, map));
                count += 1;
            }
        }
        count
    }

    /// The tiles that an output layer has for a rule.
    fn painted(&self, output: usize, rule: &MapRule) -> impl Iterator<Item = (CellPos, Cell)> {
        let cells = self.rule_map.cells(self.outputs[output].layer.id);
        rule.cells.iter().map(|at| (*at, cells.get(*at))).filter(|(_, cell)| cell.tile().is_some())
    }

    fn objects(&self, output: usize, rule: &MapRule) -> Vec<&Object> {
        let (layer, size) = (self.outputs[output].layer.id, self.rule_map.settings.tile_size());
        let mut objects = in_order(&self.rule_map.items.objects);
        objects.retain(|own| own.layer == layer && rule.bounds.contains(own.centre().cell(size)));
        objects
    }

    /// The output layers that have no index, and those of one index that is chosen at random by weight.
    fn choose_outputs(&mut self, rule: &MapRule) -> Vec<usize> {
        let has_content =
            |own: &usize| self.painted(*own, rule).next().is_some() || !self.objects(*own, rule).is_empty();
        let mut chosen = Vec::from_iter((0..self.outputs.len()).filter(has_content));
        let indices = BTreeSet::from_iter(
            chosen.iter().map(|own| self.outputs[*own].index).filter(|index| !index.is_empty()),
        );
        let weight = |index: &str| {
            let properties =
                self.outputs.iter().filter(|own| own.index == index).flat_map(|own| &own.layer.properties);
            rule_map::property(properties, "Probability")
                .and_then(|value| value.as_f64())
                .unwrap_or(1.0)
                .max(0.0)
        };
        let mut left = self.random.f64() * indices.iter().map(|index| weight(index)).sum::<f64>();
        let picked = indices.into_iter().find(|index| {
            left -= weight(index);
            left < 0.0
        });
        chosen.retain(|own| self.outputs[*own].index.is_empty() || Some(self.outputs[*own].index) == picked);
        chosen
    }

    fn write(&self, output: usize, rule: &MapRule, step: IVec2, map: &mut Map) {
        let NamedLayer { layer: from, target, .. } = self.outputs[output];
        let id = find_layer(map, target, from.kind).unwrap_or_else(|| {
            map.settings
                .layers
                .push_mut(Layer {
                    id: Id::random(),
                    name: target.into(),
                    kind: from.kind,
                    ..Layer::default()
                })
                .id
        });
        if map.settings.layer(id).is_some_and(|nested| nested.locked) && !rule.is_on("IgnoreLock") {
            return;
        }
        let (bounds, moved) = (map.settings.cells(), step.as_vec2() * map.settings.tile_size());
        for (at, cell) in self.painted(output, rule) {
            let cell = match match_type(self.project, cell) {
                MatchType::Tile => cell,
                MatchType::Empty => Cell::default(),
                _ => continue,
            };
            let at = self
                .within(bounds, at.offset(step.x, step.y), false)
                .filter(|at| plain(map.cells(id).get(*at)) != cell);
            at.into_iter()
                .for_each(|at| map.tiles.entry(id).or_default().write(|draft| draft.copy(at, cell, None)));
        }
        for object in self.objects(output, rule) {
            let (x, y, objects) = (object.x + moved.x, object.y + moved.y, &mut map.items.objects);
            // The id follows from the rule and the place, so running the rules again adds no second copy.
            let own = Id::from_text(&format!("{} {} {x} {y}", self.rule_map.settings.name, object.id));
            let order = next_order(objects);
            objects.entry(own).or_insert_with(|| Object {
                id: own,
                order,
                layer: id,
                x,
                y,
                ..object.clone()
            });
        }
    }
}

/// Whether rules may match partly beyond the map's edge.
fn bounds_are_open(map: &Map, options: &[crate::model::property::Property]) -> bool {
    map.settings.bounds.infinite || is_on(options, "MatchOutsideMap")
}
