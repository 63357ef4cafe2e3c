//! Operations on rule sets and on the layers that they paint. `history::derived` does the painting.

use crate::edit::cells::region::Region;
use crate::edit::cells::rules::automapping;
use crate::edit::error::{EditError, EditResult};
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::{layers, tiles};
use crate::model::id::Id;
use crate::model::map::cell::RareCell;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::rules::{AutoLayer, Rule, RuleSet};
use crate::model::space::CellPos;

/// Adds a layer above `source` that follows it by a rule set, or else by a new one. Returns the layer's id.
pub fn add_layer(transaction: &mut Transaction, source: Id, rule_set: Option<Id>) -> EditResult<Id> {
    tiles::check_tile_layer(transaction, source)?;
    let read = transaction.layer(source)?.layer.clone();
    let name = format!("{} rules", read.name);
    let new = RuleSet { id: Id::random(), name: name.clone(), ..RuleSet::default() };
    let auto =
        AutoLayer { rule_set: rule_set.unwrap_or(new.id), source: Some(source), ..AutoLayer::default() };
    super::update_project(transaction, |project| {
        project.rule_sets.extend(rule_set.is_none().then_some(new))
    })?;
    let id = layers::add(transaction, source, LayerKind::Tiles)?;
    layers::update(transaction, id, |layer| {
        *layer = Layer { name, auto: Some(auto), grid: read.grid, offset: read.offset, ..layer.clone() }
    })?;
    Ok(id)
}

pub fn update_set(transaction: &mut Transaction, id: Id, change: impl FnOnce(&mut RuleSet)) -> EditResult {
    transaction.write_project(|project| {
        project
            .rule_sets
            .iter_mut()
            .find(|set| set.id == id)
            .map(change)
            .ok_or(EditError::NotFound("rule set"))
    })
}

/// Puts a copy of a rule into a set at an index, under a new id.
pub fn insert_rule(transaction: &mut Transaction, id: Id, index: usize, rule: Rule) -> EditResult {
    update_set(transaction, id, |set| {
        set.rules.insert(index.min(set.rules.len()), Rule { id: fastrand::u32(1 << 16..1 << 30), ..rule })
    })
}

/// Gives cells a value, or none. A layer that shows its values as tiles gets the tile that it has for that value.
pub fn paint_value(
    transaction: &mut Transaction,
    layer: Id,
    cells: &[CellPos],
    value: Option<i32>,
) -> EditResult {
    tiles::check_tile_layer(transaction, layer)?;
    let (grid, is_auto) = (transaction.map().cells(layer), transaction.layer(layer)?.layer.auto.is_some());
    let example = grid
        .rare_cells()
        .find(|(_, rare)| value.is_some() && rare.value == value)
        .map(|(at, _)| grid.get(at));
    transaction.write_tiles(layer, |draft| {
        for at in cells {
            let has_value = draft.rare(*at).value.is_some();
            let cell = if is_auto || (example.is_none() && !has_value) {
                draft.get(*at)
            } else {
                example.unwrap_or_default()
            };
            draft.put(*at, cell, RareCell { value, ..draft.rare(*at) });
        }
    });
    Ok(())
}

/// Runs the project's automapping rule maps on a region of the target map, or on all of it if the region is empty. Returns
/// how many times a rule matched.
pub fn automap(transaction: &mut Transaction, region: &Region) -> EditResult<usize> {
    let (project, mut map) = (transaction.project(), transaction.map().clone());
    if project.settings.automapping.is_empty() {
        return Err(EditError::refused(
            "The project has no rule maps. Import Tiled's rules.txt, or one of its rule maps",
        ));
    }
    let region = if region.is_empty() { map.settings.cells().into() } else { region.clone() };
    let source =
        map.settings.source.as_ref().and_then(|source| source.file.rsplit('/').next()).unwrap_or_default();
    let names = [source.to_owned(), map.settings.name.clone()];
    let is_for_map = |pattern: &str| {
        let pattern = format!("^{}$", regex::escape(pattern).replace(r"\*", ".*").replace(r"\?", "."));
        regex::Regex::new(&pattern).is_ok_and(|pattern| names.iter().any(|name| pattern.is_match(name)))
    };
    let mut count = 0;
    for listed in
        project.settings.automapping.iter().filter(|own| own.only_for.is_empty() || is_for_map(&own.only_for))
    {
        let rule_map =
            project.maps.get(&listed.file).ok_or_else(|| EditError::Unreadable(listed.file.clone()))?;
        count += automapping::run(project, rule_map, &mut map, &region, Id::from_text(&listed.file).0);
    }
    transaction.write_map(|own| *own = map).map(|()| count)
}
