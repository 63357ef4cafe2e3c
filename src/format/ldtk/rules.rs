//! Imports LDtk's auto-layer rules as rule sets.

use glam::{UVec2, Vec2};

use super::document::{self, Definitions, LayerDefinition, Level, RuleDefinition, RuleGroup};
use crate::format::import::Import;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::property::Property;
use crate::model::rules::{AutoLayer, Condition, NamedValue, Rule, RuleSet, RuleTile, Stagger};

/// In a pattern, this stands for any value. A number above 999 stands for a group of values.
const ANYTHING: u32 = 1_000_001;
const GROUP_STEP: u32 = 1000;

/// The settings of a layer that rules paint. The rule set is added when the first level needs it.
pub fn auto_layer(
    import: &mut Import,
    defs: &Definitions,
    (level, layer): (&Level, &document::Layer),
    definition: &LayerDefinition,
    tileset: TilesetId,
) -> Option<AutoLayer> {
    let sheet = defs.tilesets.iter().find(|own| Some(own.uid) == layer.tileset)?;
    let source = definition.auto_source_layer_def_uid.filter(|_| layer.kind == "AutoLayer");
    let read = defs.layers.iter().find(|own| own.uid == source.unwrap_or(definition.uid))?;
    if definition.auto_rule_groups.is_empty() || read.int_grid_values.is_empty() {
        return None;
    }
    // A level may paint a layer's rules with a tileset of its own.
    let id = Id::from_text(&format!("{} {} {}", import.project.settings.name, definition.uid, sheet.uid));
    let sets = &mut import.project.settings.rule_sets;
    if sets.iter().all(|set| set.id != id) {
        let grid = Grid { tileset, columns: sheet.columns.max(1), side: layer.grid as f32, definition };
        let groups = definition.auto_rule_groups.iter();
        let rules = groups.flat_map(|group| group.rules.iter().map(|rule| convert(group, rule, read, &grid)));
        let name = definition.identifier.clone();
        sets.push(RuleSet { id, name, values: values(read), rules: rules.collect(), ..RuleSet::default() });
    }
    let skipped =
        definition.auto_rule_groups.iter().filter(|group| !is_on(group, definition, (level, layer)));
    let layer_id = |uid: i64| Id(uid.cast_unsigned());
    Some(AutoLayer {
        rule_set: id,
        source: source.map(layer_id),
        seed: layer.seed,
        skips: skipped.flat_map(|group| &group.rules).map(|rule| rule.uid).collect(),
        avoids: definition.auto_tiles_killed_by_other_layer_uid.map(layer_id),
        ..AutoLayer::default()
    })
}

fn values(definition: &LayerDefinition) -> Vec<NamedValue> {
    let convert = |(value, listed): (i32, &document::GridValue)| {
        let [red, green, blue, _] = Property::parse_color(&listed.color).unwrap_or([255; 4]);
        let name = listed.identifier.clone().unwrap_or_else(|| value.to_string());
        NamedValue { value, name, color: Rgb::from_bytes([red, green, blue]), ..NamedValue::default() }
    };
    definition.values().map(convert).collect()
}

/// Whether a level has chosen an optional group, and has the biomes that a group needs.
fn is_on(
    group: &RuleGroup,
    definition: &LayerDefinition,
    (level, layer): (&Level, &document::Layer),
) -> bool {
    let field = level
        .field_instances
        .iter()
        .find(|field| field.definition.is_some() && field.definition == definition.biome_field_uid);
    let has = |biome: &String| {
        field.is_some_and(|field| {
            field.value == **biome
                || field.value.as_array().is_some_and(|all| all.iter().any(|own| own == biome))
        })
    };
    let mut biomes = group.required_biome_values.iter();
    if !group.required_biome_values.is_empty() && definition.biome_field_uid.is_some() {
        return if group.biome_requirement_mode == 0 { biomes.any(has) } else { biomes.all(has) };
    }
    !group.is_optional || layer.optional_rules.contains(&group.uid)
}

/// What turns LDtk's tile numbers into tiles and their places.
struct Grid<'a> {
    tileset: TilesetId,
    columns: u32,
    side: f32,
    definition: &'a LayerDefinition,
}

impl Grid<'_> {
    fn tiles(&self, rule: &RuleDefinition, numbers: &[u32]) -> Vec<RuleTile> {
        let places = || numbers.iter().map(|number| UVec2::new(number % self.columns, number / self.columns));
        let [least, most] = [UVec2::min, UVec2::max].map(|pick| places().reduce(pick).unwrap_or_default());
        let pivot = Vec2::new(rule.pivot_x, rule.pivot_y) * (most - least).as_vec2()
            - Vec2::new(self.definition.tile_pivot_x, self.definition.tile_pivot_y);
        let convert = |place: UVec2| RuleTile {
            tile: TileRef::new(self.tileset, place.x as u16, place.y as u16),
            offset: (((place - least).as_vec2() - pivot) * self.side * f32::from(rule.tile_mode == "Stamp"))
                .as_i16vec2()
                .into(),
            ..RuleTile::default()
        };
        places().map(convert).collect()
    }
}

fn convert(group: &RuleGroup, rule: &RuleDefinition, read: &LayerDefinition, grid: &Grid) -> Rule {
    let size = rule.size.max(1);
    let condition = |(index, wanted): (usize, &i32)| {
        let values = match wanted.unsigned_abs() {
            0 => return None,
            ANYTHING => Vec::new(),
            number @ GROUP_STEP.. => {
                let members = read.values().filter(|(_, own)| own.group == (number / GROUP_STEP - 1) as i32);
                // No cell has the value 0, so an empty group matches nothing.
                members.map(|(value, _)| value).chain([0]).collect()
            }
            value => vec![value as i32],
        };
        let at = [index % size, index / size].map(|place| (place as i8).wrapping_sub((size / 2) as i8));
        Some(Condition { at, not: *wanted < 0, values, ..Condition::default() })
    };
    let choices = match rule.tile_ids.as_ref().filter(|_| rule.tile_rects_ids.is_empty()) {
        Some(numbers) if rule.tile_mode == "Stamp" => vec![numbers.clone()],
        Some(numbers) => numbers.iter().map(|number| vec![*number]).collect(),
        None => rule.tile_rects_ids.clone(),
    };
    Rule {
        id: rule.uid,
        name: group.name.clone(),
        off: rule.active == Some(false) || (group.active == Some(false) && !group.is_optional),
        chance: rule.chance.unwrap_or(1.0),
        flip_x: rule.flip_x,
        flip_y: rule.flip_y,
        stops: rule.break_on_match,
        every: [rule.x_modulo, rule.y_modulo].map(|cells| cells.max(1)),
        first: [rule.x_offset, rule.y_offset],
        stagger: match rule.checker.as_str() {
            "Horizontal" => Stagger::Rows,
            "Vertical" => Stagger::Columns,
            _ => Stagger::None,
        },
        patches: if rule.perlin_active { rule.perlin_scale.recip().clamp(0.5, 256.0) } else { 0.0 },
        offset: [
            rule.tile_x_offset.saturating_add(rule.tile_random_x_min),
            rule.tile_y_offset.saturating_add(rule.tile_random_y_min),
        ],
        jitter: [
            rule.tile_random_x_max.saturating_sub(rule.tile_random_x_min),
            rule.tile_random_y_max.saturating_sub(rule.tile_random_y_min),
        ],
        opacity: rule.alpha.unwrap_or(1.0),
        outside: rule.out_of_bounds_value,
        pattern: rule.pattern.iter().enumerate().filter_map(condition).collect(),
        choices: choices
            .iter()
            .filter(|numbers| !numbers.is_empty())
            .map(|numbers| grid.tiles(rule, numbers))
            .collect(),
        ..Rule::default()
    }
}
