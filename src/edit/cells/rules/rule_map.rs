//! Reads the rules of one of Tiled's automapping rule maps, from its layers' names and its properties.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;
use glam::IVec2;
use serde_json::Value;

use crate::model::items::item::Item;
use crate::model::map::Map;
use crate::model::map::cell::Cell;
use crate::model::map::layer::Layer;
use crate::model::project::Project;
use crate::model::property::Property;
use crate::model::space::{CellPos, CellRect};

/// What one cell of one layer must hold. An empty [`Cell`] in a list stands for an empty cell.
#[derive(Default)]
pub struct Requirement {
    pub any_of: Vec<Cell>,
    pub none_of: Vec<Cell>,
}

/// The requirements of one input index: for each layer's name, those at some cells of the rule map.
pub type Input<'a> = BTreeMap<&'a str, Vec<(CellPos, Requirement)>>;

pub struct MapRule<'a> {
    /// The cells of the rule map that the rule is painted on.
    pub cells: BTreeSet<CellPos>,
    pub bounds: CellRect,
    /// The rule matches where any of these does.
    pub inputs: Vec<Input<'a>>,
    /// The rule map's own properties, and then those of each options object round the rule.
    properties: Vec<&'a Property>,
}

/// A layer whose name is `input`, `inputnot` or `output`, then an index, then `_` and the name of a map's layer.
pub struct NamedLayer<'a> {
    pub layer: &'a Layer,
    pub index: &'a str,
    pub target: &'a str,
    is_negative: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MatchType {
    Tile,
    Empty,
    Ignore,
    NonEmpty,
    Other,
    Negate,
}

/// The last property that has a name, in any case.
pub fn property<'a>(properties: impl IntoIterator<Item = &'a Property>, name: &str) -> Option<&'a Value> {
    properties.into_iter().filter(|own| own.name.eq_ignore_ascii_case(name)).last().map(|own| &own.value)
}

pub fn is_on<'a>(properties: impl IntoIterator<Item = &'a Property>, name: &str) -> bool {
    property(properties, name).is_some_and(|value| *value == true || *value == "true")
}

pub fn match_type(project: &Project, cell: Cell) -> MatchType {
    let settings =
        cell.tile().and_then(|tile| project.tilesets.get(&tile.tileset)?.tiles.get(tile.column, tile.row));
    match settings.and_then(|own| property(&own.properties, "MatchType")?.as_str()) {
        Some("Empty") => MatchType::Empty,
        Some("Ignore") => MatchType::Ignore,
        Some("NonEmpty") => MatchType::NonEmpty,
        Some("Other") => MatchType::Other,
        Some("Negate") => MatchType::Negate,
        _ => MatchType::Tile,
    }
}

/// A cell's tile and its orientation, without what a designer has marked on it.
pub fn plain(cell: Cell) -> Cell {
    cell.tile().map_or(Cell::default(), |tile| Cell::new(tile).with_orientation(cell.orientation()))
}

/// The layers whose names start with `input` or with `output`.
pub fn named_layers<'a>(map: &'a Map, kind: &str) -> Vec<NamedLayer<'a>> {
    let parse = |layer: &'a Layer| {
        let (head, target) = layer.name.split_once('_')?;
        let rest = head
            .get(..kind.len())
            .filter(|start| start.eq_ignore_ascii_case(kind))
            .map(|_| &head[kind.len()..])?;
        let is_negative =
            kind == "input" && rest.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("not"));
        Some(NamedLayer { layer, index: &rest[3 * usize::from(is_negative)..], target, is_negative })
    };
    map.settings.all_layers().into_iter().filter_map(|nested| parse(nested.layer)).collect()
}

impl MapRule<'_> {
    pub fn is_on(&self, name: &str) -> bool {
        is_on(self.properties.iter().copied(), name)
    }

    pub fn number(&self, name: &str, usual: f64) -> f64 {
        property(self.properties.iter().copied(), name).and_then(Value::as_f64).unwrap_or(usual)
    }

    /// Whether the rule's spacing lets its top left be at a cell.
    pub fn is_tried_at(&self, at: CellPos) -> bool {
        let [every, first] = [("Mod", 1.0), ("Offset", 0.0)].map(|(name, usual)| {
            IVec2::from(["X", "Y"].map(|axis| self.number(&format!("{name}{axis}"), usual) as i32))
        });
        IVec2::new(at.x, at.y).wrapping_add(first) % every.max(IVec2::ONE) == IVec2::ZERO
    }
}

/// The rules of a rule map, from the top left. Each is a group of painted cells that touch.
pub fn rules<'a>(project: &Project, map: &'a Map) -> Vec<MapRule<'a>> {
    let layers = Vec::from_iter(map.settings.all_layers().into_iter().map(|nested| nested.layer));
    let painted = |layer: &Layer| Vec::from_iter(map.cells(layer.id).cells().map(|(at, _)| at));
    let region = |names: &[&str]| {
        BTreeSet::from_iter(
            layers
                .iter()
                .filter(|own| names.contains(&own.name.to_lowercase().as_str()))
                .flat_map(|own| painted(own)),
        )
    };
    // Before Tiled 1.9, layers of their own said where the rules are.
    let drawn = region(&["regions", "regions_input", "regions_output"]);
    let drawn_inputs = Some(region(&["regions", "regions_input"])).filter(|_| !drawn.is_empty());
    let (inputs, outputs) = (named_layers(map, "input"), named_layers(map, "output"));
    let mut left = if drawn.is_empty() {
        inputs.iter().chain(&outputs).flat_map(|own| painted(own.layer)).collect()
    } else {
        drawn
    };
    let options = layers.iter().filter(|own| own.name.eq_ignore_ascii_case("rule_options"));
    let options = Vec::from_iter(
        options.flat_map(|layer| map.items.objects.values().filter(|own| own.layer == layer.id)),
    );
    let mut rules = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut cells, mut pending) = (BTreeSet::from([first]), vec![first]);
        while let Some(at) = pending.pop() {
            let touching = CellRect::single(at).grown(1).cells().filter(|next| left.remove(next));
            pending.extend(touching.inspect(|next| _ = cells.insert(*next)));
        }
        let bounds = cells.iter().copied().map(CellRect::single).fold(CellRect::default(), CellRect::union);
        let covers = |object: &&&crate::model::items::object::Object| {
            object.extent().unwrap_or(object.bounds()).cells(map.settings.tile_size()).intersection(bounds)
                == bounds
        };
        let properties = map
            .settings
            .properties
            .iter()
            .chain(options.iter().filter(covers).flat_map(|own| &own.properties));
        let read = Vec::from_iter(
            cells.iter().copied().filter(|at| drawn_inputs.as_ref().is_none_or(|drawn| drawn.contains(at))),
        );
        let indices = BTreeSet::from_iter(inputs.iter().map(|own| own.index));
        let of_index = |index| {
            input(
                project,
                map,
                &Vec::from_iter(inputs.iter().filter(|own| own.index == index)),
                &read,
                drawn_inputs.is_some(),
            )
        };
        let inputs = indices.into_iter().map(of_index).filter(|input| !input.is_empty()).collect();
        rules.push(MapRule { cells, bounds, inputs, properties: properties.collect() });
    }
    rules
}

/// The requirements that the layers of one index make of some cells. In a `legacy` rule, a blank cell means any other tile.
fn input<'a>(
    project: &Project,
    map: &Map,
    layers: &[&NamedLayer<'a>],
    cells: &[CellPos],
    is_legacy: bool,
) -> Input<'a> {
    let mut input = Input::new();
    for target in BTreeSet::from_iter(layers.iter().map(|own| own.target)) {
        let layers = || layers.iter().filter(|own| own.target == target);
        let read = |layer: &NamedLayer, at: CellPos| plain(map.cells(layer.layer.id).get(at));
        let used =
            layers().filter(|own| !own.is_negative).flat_map(|own| cells.iter().map(|at| read(own, *at)));
        let used: HashSet<Cell> = used
            .filter(|cell| cell.tile().is_some() && match_type(project, *cell) == MatchType::Tile)
            .collect();
        for &at in cells {
            let (mut own, mut is_negated) = (Requirement::default(), false);
            for layer in layers() {
                let cell = read(layer, at);
                let Requirement { any_of, none_of } = &mut own;
                let (listed, opposite) =
                    if layer.is_negative { (none_of, any_of) } else { (any_of, none_of) };
                let is_strict =
                    ["AutoEmpty", "StrictEmpty"].iter().any(|name| is_on(&layer.layer.properties, name));
                match match_type(project, cell) {
                    MatchType::Tile => listed.extend((cell.tile().is_some() || is_strict).then_some(cell)),
                    MatchType::Empty => listed.push(Cell::default()),
                    MatchType::NonEmpty => opposite.push(Cell::default()),
                    MatchType::Other => opposite.extend(&used),
                    MatchType::Negate => is_negated = true,
                    MatchType::Ignore => {}
                }
            }
            if is_legacy && own.any_of.is_empty() && layers().all(|own| !own.is_negative) {
                own.none_of.extend(used.iter().copied().chain([Cell::default()]));
            }
            if is_negated {
                std::mem::swap(&mut own.any_of, &mut own.none_of);
            }
            if !(own.any_of.is_empty() && own.none_of.is_empty()) {
                input.entry(target).or_default().push((at, own));
            }
        }
    }
    input
}
