//! Commands on the layer tree. Each acts on the active layer and is one step.

use super::desk::{Desk, random_id};
use super::swap::Edit;
use crate::model::item::Id;
use crate::model::layer::{self, Layer, LayerKind, siblings_mut};

/// Adds a tile layer above the active one, with the same role.
pub fn add(desk: &mut Desk) {
    let names: Vec<String> =
        desk.map().settings.all_layers().iter().map(|nested| nested.layer.name.clone()).collect();
    let name =
        (1..).map(|number| format!("Layer {number}")).find(|name| !names.contains(name)).unwrap_or_default();
    let mut layer = Layer { id: random_id(), name, kind: LayerKind::Tiles, ..Layer::default() };
    layer.role = desk.active_layer().map_or(layer.role, |active| active.layer.role);
    let (below, id) = (desk.layer, layer.id);
    let added =
        desk.change_settings("Add layer", |settings| match siblings_mut(&mut settings.layers, below) {
            Some((siblings, index)) => siblings.insert(index + 1, layer),
            None => settings.layers.push(layer),
        });
    if added {
        desk.layer = id;
    }
    desk.workspace.finish();
}

/// Deletes the active layer with its cells and objects, and a group with all that is in it.
pub fn delete(desk: &mut Desk) {
    const LABEL: &str = "Delete layer";
    let Some(active) = desk.active_layer() else { return };
    let (map, id) = (desk.map(), active.layer.id);
    let gone: Vec<Id> =
        layer::flatten(std::slice::from_ref(active.layer)).iter().map(|nested| nested.layer.id).collect();
    let cells = gone.iter().flat_map(|layer| {
        map.cells(*layer).chunks().map(|(position, _)| Edit::Tiles(*layer, position, None))
    });
    let objects = map
        .objects
        .values()
        .filter(|object| gone.contains(&object.layer))
        .map(|object| Edit::Object(object.id, None));
    let edits: Vec<Edit> = cells.chain(objects).collect();
    select_next(desk, -1);
    desk.apply(LABEL, edits);
    desk.change_settings(LABEL, |settings| {
        if let Some((siblings, index)) = siblings_mut(&mut settings.layers, id) {
            siblings.remove(index);
        }
    });
    desk.workspace.finish();
    desk.drop_what_is_gone();
}

/// Moves the active layer up or down among its siblings.
pub fn reorder(desk: &mut Desk, upward: isize) {
    let id = desk.layer;
    desk.change_settings("Move layer", |settings| {
        if let Some((siblings, index)) = siblings_mut(&mut settings.layers, id)
            && let Some(other) = index.checked_add_signed(upward).filter(|other| *other < siblings.len())
        {
            siblings.swap(index, other);
        }
    });
    desk.workspace.finish();
}

/// Makes the layer above or below active.
pub fn select_next(desk: &mut Desk, upward: isize) {
    let layers = desk.map().settings.all_layers();
    let index = layers.iter().position(|nested| nested.layer.id == desk.layer);
    if let Some(next) = index.and_then(|index| layers.get(index.checked_add_signed(upward)?)) {
        desk.layer = next.layer.id;
    }
}

/// A switch that each layer has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Visible,
    Locked,
}

impl Switch {
    fn of(self, layer: &mut Layer) -> &mut bool {
        match self {
            Self::Visible => &mut layer.visible,
            Self::Locked => &mut layer.locked,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Visible => "Show or hide layer",
            Self::Locked => "Lock or unlock layer",
        }
    }
}

pub fn toggle(desk: &mut Desk, id: Id, switch: Switch) {
    desk.change_settings(switch.label(), |settings| {
        if let Some(layer) = settings.layer_mut(id) {
            *switch.of(layer) ^= true;
        }
    });
    desk.workspace.finish();
}

/// Hides or locks every layer but the active one. If they all are already, it shows or unlocks them.
pub fn toggle_others(desk: &mut Desk, switch: Switch) {
    let (active, usual) = (desk.layer, *switch.of(&mut Layer::default()));
    let is_other = |layer: &Layer| layer.id != active && layer.kind != LayerKind::Group;
    desk.change_settings(switch.label(), |settings| {
        let mut any_usual = false;
        layer::for_each_mut(&mut settings.layers, &mut |layer| {
            any_usual |= is_other(layer) && *switch.of(layer) == usual
        });
        layer::for_each_mut(&mut settings.layers, &mut |layer| {
            if is_other(layer) {
                *switch.of(layer) = usual ^ any_usual;
            }
        });
    });
    desk.workspace.finish();
}
