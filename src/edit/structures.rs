//! Making, changing and deleting a map's structures.

use super::desk::{Desk, Selection, random_id};
use super::swap::Edit;
use crate::model::cell::{Cell, Stance};
use crate::model::item::{Id, next_order};
use crate::model::space::{CellPos, CellRect};
use crate::model::structure::Structure;

/// Makes a structure of the tiles in a rectangle, on the active layer and those above it, and selects it.
pub fn create(desk: &mut Desk, cells: CellRect) {
    const LABEL: &str = "Make structure";
    let on_active = painted(desk, desk.layer, cells);
    if on_active.is_empty() {
        desk.refusal =
            Some("The active layer has no tiles there. Choose the layer that the building is on".into());
        return;
    }
    let structures = &desk.map().structures;
    let rows = on_active[on_active.len() - 1].y - cells.y.max(desk.layer_grid().bounds.y) + 1;
    let (roof_rows, depth) = super::bodies::usual_roof(rows as u32, desk.layer_grid().size.y);
    let structure = Structure {
        roof_rows,
        depth,
        id: random_id(),
        order: next_order(structures),
        name: format!("Structure {}", structures.len() + 1),
        ..Structure::default()
    };
    let id = structure.id;
    desk.apply(LABEL, [Edit::Structure(id, Some(structure.into()))]);
    set_members(desk, LABEL, id, cells, true);
    desk.selection = Some(Selection::Structure(id));
}

/// Adds the tiles in a rectangle to a structure, or takes them out of it.
pub fn set_members(desk: &mut Desk, label: &str, id: Id, cells: CellRect, join: bool) {
    let is_deep = desk.map().structures.get(&id).is_some_and(|structure| structure.depth > 0.0);
    let grid = desk.active_layer().and_then(|active| active.layer.grid);
    let upward =
        desk.map().settings.all_layers().into_iter().skip_while(|nested| nested.layer.id != desk.layer);
    let open = upward
        .filter(|nested| nested.visible && !nested.locked && nested.layer.grid == grid)
        .map(|nested| nested.layer.id);
    for layer in open.take(if is_deep { usize::MAX } else { 1 }).collect::<Vec<_>>() {
        let members = painted(desk, layer, cells);
        change_members(desk, label, layer, id, &members, join);
    }
    let (Some(bounds), Some(structure)) =
        (desk.survey().structure_bounds(desk.layer, id), desk.map().structures.get(&id))
    else {
        return;
    };
    let area = bounds.in_world(desk.layer_grid().size);
    let structure = Structure {
        left_anchor: [area.min.x, area.max.y],
        right_anchor: [area.max.x, area.max.y],
        ..structure.clone()
    };
    desk.apply(label, [Edit::Structure(id, Some(structure.into()))]);
}

/// Deletes a structure. Its tiles stay, and go back to the stance that they inherit.
pub fn delete(desk: &mut Desk, id: Id) {
    const LABEL: &str = "Delete structure";
    for layer in desk.map().tiles.keys().copied().collect::<Vec<_>>() {
        let cells: Vec<CellPos> = desk.map().cells(layer).rare_cells().map(|(cell, _)| cell).collect();
        change_members(desk, LABEL, layer, id, &cells, false);
    }
    desk.apply(LABEL, [Edit::Structure(id, None)]);
}

/// A layer's tiles in a rectangle. A tree in front of the building is no part of it.
fn painted(desk: &Desk, layer: Id, cells: CellRect) -> Vec<CellPos> {
    let (survey, tiles) = (desk.survey(), desk.map().cells(layer));
    let belongs =
        |cell: Cell| cell.tile().is_some() && (layer == desk.layer || survey.stance(cell) != Stance::Prop);
    cells.intersection(desk.layer_grid().bounds).cells().filter(|cell| belongs(tiles.get(*cell))).collect()
}

fn change_members(desk: &mut Desk, label: &str, layer: Id, id: Id, cells: &[CellPos], join: bool) {
    desk.change_tiles(label, layer, |draft| {
        for position in cells.iter().copied() {
            if join || draft.rare(position).structure == Some(id) {
                draft.update_rare(position, |rare| rare.structure = join.then_some(id));
                draft.update(position, |cell| *cell = cell.with_stance(join.then_some(Stance::Structure)));
            }
        }
    });
}
