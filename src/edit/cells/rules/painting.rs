//! Repaints the auto-layers of a map where an edit has changed what their rules see.

use std::collections::BTreeSet;

use super::matching::{Match, Matcher, Reading};
use crate::edit::cells::instances;
use crate::format::ldtk::tile_stacker::TileStacker;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::instance::Instance;
use crate::model::items::light::Light;
use crate::model::map::Map;
use crate::model::map::cell::RareCell;
use crate::model::map::grid::Grid;
use crate::model::project::Project;
use crate::model::rules::{PATTERN_REACH, Rule, RuleSet};
use crate::model::space::{CellPos, CellRect};

/// A map with its auto-layers brought up to date, if any needed that. `old` is the map and the rule sets before an edit.
pub fn updated(project: &Project, map: &Map, (old, old_sets): (&Map, &[RuleSet])) -> Option<Map> {
    let mut result = None::<Map>;
    for layer in
        map.settings.all_layers().into_iter().map(|nested| nested.layer).filter(|layer| layer.auto.is_some())
    {
        // An earlier layer's new tiles may be what this one reads.
        let current = result.clone().unwrap_or_else(|| map.clone());
        let Some(now) = Matcher::new(project, &current, layer, &project.settings.rule_sets) else { continue };
        let before = old
            .settings
            .layer(layer.id)
            .and_then(|nested| Matcher::new(project, old, nested.layer, old_sets));
        for cells in stale_areas(&now, before.as_ref()) {
            repaint(result.get_or_insert_with(|| map.clone()), &now, before.as_ref(), cells);
        }
    }
    result
}

/// The areas whose tiles may have to change.
fn stale_areas(now: &Matcher, before: Option<&Matcher>) -> Vec<CellRect> {
    let bounds = now.map.settings.cells_of(now.layer);
    let is_alike = |before: &&Matcher| {
        (before.auto, &before.set.rules, before.set.values.is_empty())
            == (now.auto, &now.set.rules, now.set.values.is_empty())
            && before.map.settings.cells_of(before.layer) == bounds
    };
    let Some(before) = before.filter(is_alike) else { return vec![bounds] };
    let is_read_anew = |at: &CellPos| {
        let avoided = |own: &Matcher| own.auto.avoids.and_then(|id| own.map.cells(id).get(*at).tile());
        Reading::new(now.set, now.source(), *at) != Reading::new(now.set, before.source(), *at)
            || avoided(now) != avoided(before)
    };
    let avoided = now.auto.avoids.map(|id| before.map.cells(id).differences(now.map.cells(id)));
    let chunks = before.source().differences(now.source()).into_iter().chain(avoided.into_iter().flatten());
    let changed = chunks.map(|(chunk, _)| {
        chunk
            .cells()
            .cells()
            .filter(is_read_anew)
            .map(CellRect::single)
            .fold(CellRect::default(), CellRect::union)
    });
    let looks = now
        .set
        .rules
        .iter()
        .flat_map(|rule| &rule.pattern)
        .flat_map(|own| own.at)
        .map(|step| u32::from(step.unsigned_abs()));
    let margin = looks.max().unwrap_or(0).min(PATTERN_REACH as u32) + spread(now);
    changed.filter(|cells| !cells.is_empty()).map(|cells| cells.grown(margin).intersection(bounds)).collect()
}

/// How many cells from its own a rule may paint.
fn spread(matcher: &Matcher) -> u32 {
    let reach = |rule: &Rule| {
        let tiles = rule
            .choices
            .iter()
            .flatten()
            .flat_map(|own| own.offset)
            .map(|px| u32::from(px.unsigned_abs()))
            .max();
        let moved = [rule.offset, rule.jitter]
            .map(|pair| pair[0].unsigned_abs().max(pair[1].unsigned_abs()).min(256));
        tiles.unwrap_or(0) + moved[0] + moved[1]
    };
    let side = matcher.map.settings.grid_of(matcher.layer).min_element() as u32;
    matcher.set.rules.iter().map(reach).max().unwrap_or(0).div_ceil(side.max(1))
}

fn repaint(map: &mut Map, now: &Matcher, before: Option<&Matcher>, cells: CellRect) {
    // A tile that is off the grid is kept in the last cell that it covers, so the cells just beyond have a part too.
    let spread = spread(now);
    let matches = now.matches(cells.grown(2 * spread + u32::from(spread > 0)));
    write_tiles(map, now, &matches, cells);
    write_items(map, now, before, &matches, cells);
}

fn write_tiles(map: &mut Map, now: &Matcher, matches: &[Match], cells: CellRect) {
    let (side, bounds) = (map.settings.grid_of(now.layer).x, map.settings.cells_of(now.layer));
    let first = now.set.rules.iter().flat_map(|rule| rule.choices.iter().flatten()).next();
    let tile_side = first.and_then(|own| now.project.cutout(own.tile)).map_or(side, |art| art.size[0] as f32);
    let mut painted = Grid::default();
    painted.write(|draft| {
        let mut stacker = TileStacker::new(draft, bounds, side, tile_side);
        let by_rule = matches.chunk_by(|a, b| std::ptr::eq(a.rule, b.rule)).rev();
        by_rule
            .flatten()
            .flat_map(|found| &found.tiles)
            .for_each(|(corner, tile)| stacker.add(*corner, tile.clone()));
    });
    map.tiles.entry(now.layer.id).or_default().write(|draft| {
        for at in cells.cells() {
            let (old, new) = (draft.get(at), painted.get(at));
            // A cell whose tile stays keeps what the designer has marked on it.
            let cell = if old.tile() == new.tile() { old.with_orientation(new.orientation()) } else { new };
            let rare = draft.rare(at);
            let stack = painted.rare(at).map(|rare| rare.stack.clone()).unwrap_or_default();
            let structure = rare.structure.filter(|_| old.tile() == new.tile());
            if (cell, &stack) != (old, &rare.stack) {
                draft.put(at, cell, RareCell { stack, structure, ..rare });
            }
        }
    });
}

/// The id of the light or the instance that a rule places at a cell.
fn item_id(matcher: &Matcher, rule: &Rule, at: CellPos) -> Id {
    Id::from_text(&format!("{} {} {}", matcher.layer.id, rule.id, matcher.stable(at)))
}

fn write_items(map: &mut Map, now: &Matcher, before: Option<&Matcher>, matches: &[Match], cells: CellRect) {
    let wanted = Vec::from_iter(matches.iter().filter(|found| cells.contains(found.at)));
    let kept = BTreeSet::from_iter(wanted.iter().map(|found| (found.rule.id, found.at)));
    for rule in before
        .iter()
        .flat_map(|own| &own.set.rules)
        .filter(|rule| rule.light.is_some() || rule.prefab.is_some())
    {
        let new = now.set.rules.iter().find(|new| new.id == rule.id);
        for at in cells.cells() {
            let (id, stays) = (item_id(now, rule, at), kept.contains(&(rule.id, at)));
            if !stays || new.is_none_or(|new| new.light != rule.light) {
                map.items.lights.remove(&id);
            }
            let prefab = rule.prefab.as_ref().and_then(|name| now.project.maps.get(name));
            if let Some(prefab) = prefab.filter(|_| !stays || new.is_none_or(|new| new.prefab != rule.prefab))
            {
                instances::erase(map, id, prefab);
            }
        }
    }
    let size = map.settings.grid_of(now.layer);
    for Match { rule, at, .. } in wanted {
        let (id, middle) = (item_id(now, rule, *at), CellRect::single(*at).in_world(size).centre());
        if let Some(light) = &rule.light {
            let placed = || Light { id, x: middle.x + light.x, y: middle.y + light.y, ..light.clone() };
            map.items.lights.entry(id).or_insert_with(placed);
        }
        let prefab = rule.prefab.as_ref().and_then(|name| now.project.maps.get_key_value(name));
        if let Some((name, prefab)) = prefab.filter(|_| !map.items.instances.contains_key(&id)) {
            let clip = instances::clip_at(prefab, name, middle.cell(map.settings.tile_size()));
            if !clip.exceeds_bounds(&map.settings) {
                let copies = clip.paste_into(map, None);
                let pasted =
                    copies[&ItemKind::Instance].values().find_map(|copy| map.items.instances.remove(copy));
                map.items.instances.extend(pasted.map(|instance| (id, Instance { id, ..instance })));
            }
        }
    }
}
