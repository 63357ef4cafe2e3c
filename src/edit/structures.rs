//! Making, changing and deleting a map's structures.

use super::session::{EditSession, Selection, random_id};
use super::swap::Edit;
use crate::model::id::Id;
use crate::model::items::item::next_order;
use crate::model::items::structure::Structure;
use crate::model::map::cell::{Cell, Stance};
use crate::model::space::{CellPos, CellRect};

/// Makes a structure of the tiles in a rectangle, on the active layer and those above it, and selects it.
pub fn create(session: &mut EditSession, cells: CellRect) {
    const LABEL: &str = "Make structure";
    let on_active = painted(session, session.layer, cells);
    if on_active.is_empty() {
        session.refusal =
            Some("The active layer has no tiles there. Choose the layer that the building is on".into());
        return;
    }
    let structures = &session.map().items.structures;
    let rows = on_active[on_active.len() - 1].y - cells.y.max(session.layer_grid().bounds.y) + 1;
    let (roof_rows, depth) = super::bodies::usual_roof(rows as u32, session.layer_grid().size.y);
    let structure = Structure {
        roof_rows,
        depth,
        id: random_id(),
        order: next_order(structures),
        name: format!("Structure {}", structures.len() + 1),
        ..Structure::default()
    };
    let id = structure.id;
    session.apply(LABEL, [Edit::Structure(id, Some(structure.into()))]);
    set_members(session, LABEL, id, cells, true);
    session.selection = Some(Selection::Structure(id));
}

/// Adds the tiles in a rectangle to a structure, or takes them out of it.
pub fn set_members(session: &mut EditSession, label: &str, id: Id, cells: CellRect, join: bool) {
    let is_deep = session.map().items.structures.get(&id).is_some_and(|structure| structure.depth > 0.0);
    let grid = session.active_layer().and_then(|active| active.layer.grid);
    let upward =
        session.map().settings.all_layers().into_iter().skip_while(|nested| nested.layer.id != session.layer);
    let open = upward
        .filter(|nested| nested.visible && !nested.locked && nested.layer.grid == grid)
        .map(|nested| nested.layer.id);
    for layer in open.take(if is_deep { usize::MAX } else { 1 }).collect::<Vec<_>>() {
        let members = painted(session, layer, cells);
        change_members(session, label, layer, id, &members, join);
    }
    let (Some(bounds), Some(structure)) =
        (session.query().structure_bounds(session.layer, id), session.map().items.structures.get(&id))
    else {
        return;
    };
    let area = bounds.in_world(session.layer_grid().size);
    let structure = Structure {
        left_anchor: [area.min.x, area.max.y],
        right_anchor: [area.max.x, area.max.y],
        ..structure.clone()
    };
    session.apply(label, [Edit::Structure(id, Some(structure.into()))]);
}

/// Deletes a structure. Its tiles stay, and go back to the stance that they inherit.
pub fn delete(session: &mut EditSession, id: Id) {
    const LABEL: &str = "Delete structure";
    for layer in session.map().tiles.keys().copied().collect::<Vec<_>>() {
        let cells: Vec<CellPos> = session.map().cells(layer).rare_cells().map(|(cell, _)| cell).collect();
        change_members(session, LABEL, layer, id, &cells, false);
    }
    session.apply(LABEL, [Edit::Structure(id, None)]);
}

/// A layer's tiles in a rectangle. A tree in front of the building is no part of it.
fn painted(session: &EditSession, layer: Id, cells: CellRect) -> Vec<CellPos> {
    let (query, tiles) = (session.query(), session.map().cells(layer));
    let belongs =
        |cell: Cell| cell.tile().is_some() && (layer == session.layer || query.stance(cell) != Stance::Prop);
    cells.intersection(session.layer_grid().bounds).cells().filter(|cell| belongs(tiles.get(*cell))).collect()
}

fn change_members(session: &mut EditSession, label: &str, layer: Id, id: Id, cells: &[CellPos], join: bool) {
    session.change_tiles(label, layer, |draft| {
        for position in cells.iter().copied() {
            if join || draft.rare(position).structure == Some(id) {
                draft.update_rare(position, |rare| rare.structure = join.then_some(id));
                draft.update(position, |cell| *cell = cell.with_stance(join.then_some(Stance::Structure)));
            }
        }
    });
}
