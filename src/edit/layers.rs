//! Commands on the layer tree. Each acts on the active layer and is one step.

use std::collections::HashMap;
use std::path::Path;

use super::clip::Clip;
use super::region::Region;
use super::session::{EditSession, random_id};
use super::swap::Edit;
use crate::format::diagnostic::FileResult;
use crate::format::storage::file::FileContents;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::cell::{Orientation, StackedTile};
use crate::model::map::layer::{self, Layer, LayerImage, LayerKind, siblings_mut};

/// Puts a layer above the active one, and makes it active. It gives its id, unless the map is full.
fn insert(session: &mut EditSession, label: &str, layer: Layer) -> Option<Id> {
    let (below, id) = (session.layer, layer.id);
    let added = session.change_settings(label, |settings| match siblings_mut(&mut settings.layers, below) {
        Some((siblings, index)) => siblings.insert(index + 1, layer),
        None => settings.layers.push(layer),
    });
    session.layer = if added { id } else { below };
    added.then_some(id)
}

fn fresh_name(session: &EditSession, stem: &str) -> String {
    let layers = session.map().settings.all_layers();
    (1..)
        .map(|number| format!("{stem} {number}"))
        .find(|name| layers.iter().all(|nested| nested.layer.name != *name))
        .unwrap_or_default()
}

/// Adds an empty layer with the active one's role.
pub fn add_kind(session: &mut EditSession, label: &str, kind: LayerKind) -> Option<Id> {
    let name = fresh_name(
        session,
        match kind {
            LayerKind::Tiles => "Layer",
            LayerKind::Image => "Image",
            LayerKind::Objects => "Objects",
            LayerKind::Group => "Group",
        },
    );
    let mut layer = Layer { id: random_id(), name, kind, ..Layer::default() };
    layer.role = session
        .active_layer()
        .filter(|_| kind != LayerKind::Objects)
        .map_or(layer.role, |active| active.layer.role);
    insert(session, label, layer)
}

pub fn add(session: &mut EditSession, kind: LayerKind) {
    add_kind(session, "Add layer", kind);
    session.workspace.finish();
}

/// Adds a layer that shows a copy of an image file.
pub fn add_image(session: &mut EditSession, path: &Path) -> FileResult<()> {
    let image = LayerImage {
        path: session.workspace.add_image(path, FileContents::read(path)?.into_image()?),
        ..LayerImage::default()
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    insert(
        session,
        "Add layer",
        Layer { id: random_id(), name, kind: LayerKind::Image, image: Some(image), ..Layer::default() },
    );
    Ok(())
}

/// Adds an empty layer with another's settings.
pub fn add_copy_of(session: &mut EditSession, label: &str, layer: &Layer) -> Option<Id> {
    insert(
        session,
        label,
        Layer {
            id: random_id(),
            name: fresh_name(session, &layer.name),
            layers: Vec::new(),
            locked: false,
            ..layer.clone()
        },
    )
}

/// Copies the active layer with its cells and objects, and a group with all that is in it.
pub fn duplicate(session: &mut EditSession) {
    const LABEL: &str = "Duplicate layer";
    let Some(mut copy) = session.active_layer().map(|active| active.layer.clone()) else { return };
    let mut ids = Vec::new();
    layer::for_each_mut(std::slice::from_mut(&mut copy), &mut |layer| {
        ids.push((std::mem::replace(&mut layer.id, random_id()), layer.id))
    });
    copy.name = format!("{} copy", copy.name);
    if insert(session, LABEL, copy).is_some() {
        session.change_map(LABEL, |map| {
            for (old, new) in ids {
                map.tiles.insert(new, map.cells(old).clone());
                let objects = map
                    .items
                    .objects
                    .iter()
                    .filter(|(_, object)| object.layer == old)
                    .map(|(id, object)| (*id, object.clone()));
                let objects = Map {
                    items: crate::model::items::collection::MapItems {
                        objects: objects.collect(),
                        ..Default::default()
                    },
                    ..Map::default()
                };
                Clip::complete(map, objects, Region::default()).put_into(map, Some(new));
            }
        });
    }
    session.workspace.finish();
}

/// Puts the active layer's tiles or objects onto the layer below it. A tile that lets the one under it show is
/// stacked on that.
pub fn merge_down(session: &mut EditSession) {
    let (id, mut tree, project) = (session.layer, session.map().settings.layers.clone(), session.project());
    let pair = siblings_mut(&mut tree, id).and_then(|(siblings, index)| {
        Some((siblings.get(index.checked_sub(1)?)?.clone(), siblings.remove(index)))
    });
    let fits = |(lower, upper): &(Layer, Layer)| {
        matches!(upper.kind, LayerKind::Tiles | LayerKind::Objects)
            && !upper.locked
            && (lower.kind, lower.grid, lower.offset, lower.locked)
                == (upper.kind, upper.grid, upper.offset, false)
    };
    let Some((lower, _)) = pair.filter(fits) else {
        return session.refusal =
            Some("It and the layer below must be unlocked, and of the same kind, grid and offset".into());
    };
    let (mut map, query, mut covered) = (session.map().clone(), session.query(), 0);
    let upper = map.tiles.remove(&id).unwrap_or_default();
    let mut is_opaque = HashMap::new();
    map.tiles.entry(lower.id).or_default().write(|draft| {
        for (at, cell, rare) in upper.contents() {
            let (under, Some(tile)) = (draft.get(at), cell.tile()) else { continue };
            let hides = *is_opaque
                .entry(tile)
                .or_insert_with(|| project.cutout(tile).is_some_and(|art| art.solid_share() == 1.0));
            // A stacked tile has no stance, turn or animation of its own.
            let Orientation { flip_x, flip_y, turns } = cell.orientation();
            let can_stack = turns == 0
                && rare.is_none()
                && query.stance(cell) == query.stance(under)
                && query.inherited(cell).tile.is_none_or(|own| {
                    own.light.is_none() && !own.collision && own.material == Default::default()
                });
            if under.tile().is_some() && !hides && can_stack {
                draft.update_rare(at, |own| {
                    own.stack.push(StackedTile { tile, flip_x, flip_y, ..StackedTile::default() })
                });
            } else {
                covered += usize::from(under.tile().is_some() && !hides);
                draft.put(at, cell, rare.cloned().unwrap_or_default());
            }
        }
    });
    map.items
        .objects
        .values_mut()
        .filter(|object| object.layer == id)
        .for_each(|object| object.layer = lower.id);
    map.settings.layers = tree;
    session.change_map("Merge layer", |old| *old = map);
    session.refusal = (covered > 0)
        .then(|| format!("{covered} tiles that showed through were replaced. Undo brings them back"));
    session.layer = lower.id;
    session.workspace.finish();
}

/// Puts the active layer in a new group, or puts the active group's layers in its place.
pub fn group(session: &mut EditSession, groups: bool) {
    let (id, name) = (session.layer, fresh_name(session, "Group"));
    session.change_settings(if groups { "Group layer" } else { "Ungroup layers" }, |settings| {
        let Some((siblings, index)) = siblings_mut(&mut settings.layers, id) else { return };
        let own = siblings[index].clone();
        let new = match groups {
            true => vec![Layer {
                id: random_id(),
                name,
                kind: LayerKind::Group,
                layers: vec![own],
                ..Layer::default()
            }],
            false if own.kind == LayerKind::Group => own.layers,
            false => vec![own],
        };
        siblings.splice(index..=index, new);
    });
    session.workspace.finish();
    session.drop_what_is_gone();
}

/// Where a dragged layer goes, against the one that it is dropped on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    Above,
    Below,
    Inside,
}

pub fn move_to(session: &mut EditSession, id: Id, target: Id, landing: Landing) {
    session.change_settings("Move layer", |settings| {
        let mut tree = settings.layers.clone();
        let Some(layer) = siblings_mut(&mut tree, id).map(|(siblings, index)| siblings.remove(index)) else {
            return;
        };
        // A group that is dropped into itself has taken its target with it.
        let Some((siblings, index)) = siblings_mut(&mut tree, target) else { return };
        match landing {
            Landing::Inside => siblings[index].layers.push(layer),
            _ => siblings.insert(index + usize::from(landing == Landing::Above), layer),
        }
        settings.layers = tree;
    });
    session.workspace.finish();
}

/// Deletes the active layer with its cells and objects, and a group with all that is in it.
pub fn delete(session: &mut EditSession) {
    const LABEL: &str = "Delete layer";
    let Some(active) = session.active_layer() else { return };
    let (map, id) = (session.map(), active.layer.id);
    let gone: Vec<Id> =
        layer::flatten(std::slice::from_ref(active.layer)).iter().map(|nested| nested.layer.id).collect();
    let cells = gone.iter().flat_map(|layer| {
        map.cells(*layer).chunks().map(|(position, _)| Edit::Tiles(*layer, position, None))
    });
    let objects = map
        .items
        .objects
        .values()
        .filter(|object| gone.contains(&object.layer))
        .map(|object| Edit::Object(object.id, None));
    let edits: Vec<Edit> = cells.chain(objects).collect();
    select_next(session, -1);
    session.apply(LABEL, edits);
    session.change_settings(LABEL, |settings| {
        if let Some((siblings, index)) = siblings_mut(&mut settings.layers, id) {
            siblings.remove(index);
        }
    });
    session.workspace.finish();
    session.drop_what_is_gone();
}

/// Moves the active layer up or down among its siblings.
pub fn reorder(session: &mut EditSession, upward: isize) {
    let id = session.layer;
    session.change_settings("Move layer", |settings| {
        if let Some((siblings, index)) = siblings_mut(&mut settings.layers, id)
            && let Some(other) = index.checked_add_signed(upward).filter(|other| *other < siblings.len())
        {
            siblings.swap(index, other);
        }
    });
    session.workspace.finish();
}

/// Makes the layer above or below active.
pub fn select_next(session: &mut EditSession, upward: isize) {
    let layers = session.map().settings.all_layers();
    let index = layers.iter().position(|nested| nested.layer.id == session.layer);
    if let Some(next) = index.and_then(|index| layers.get(index.checked_add_signed(upward)?)) {
        session.layer = next.layer.id;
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

pub fn toggle(session: &mut EditSession, id: Id, switch: Switch) {
    session.change_settings(switch.label(), |settings| {
        if let Some(layer) = settings.layer_mut(id) {
            *switch.of(layer) ^= true;
        }
    });
    session.workspace.finish();
}

/// Hides or locks every layer but the active one. If they all are already, it shows or unlocks them.
pub fn toggle_others(session: &mut EditSession, switch: Switch) {
    let (active, usual) = (session.layer, *switch.of(&mut Layer::default()));
    let is_other = |layer: &Layer| layer.id != active && layer.kind != LayerKind::Group;
    session.change_settings(switch.label(), |settings| {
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
    session.workspace.finish();
}
