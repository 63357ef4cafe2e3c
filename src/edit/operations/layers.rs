//! Operations on the layer tree.

use std::collections::HashMap;
use std::path::Path;

use super::items;
use super::multi_edit;
use crate::edit::cells::clip::Clip;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::edit::Edit;
use crate::edit::history::transaction::Transaction;
use crate::format::storage::file::FileContents;
use crate::model::art::tileset::Tile;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::collection::MapItem;
use crate::model::items::collection::for_each_item_type;
use crate::model::items::item::Item;
use crate::model::map::Map;
use crate::model::map::cell::Cell;
use crate::model::map::cell::Orientation;
use crate::model::map::cell::StackedTile;
use crate::model::map::grid::Grid;
use crate::model::map::layer::{self, Layer, LayerImage, LayerKind};
use crate::world::query::map_query::MapQuery;

/// The list that holds a layer, and the layer's index in it.
fn siblings(tree: &mut Vec<Layer>, id: Id) -> EditResult<(&mut Vec<Layer>, usize)> {
    layer::siblings_mut(tree, id).ok_or(EditError::NotFound("layer"))
}

/// Inserts a layer above `below`, or at the top if `below` does not exist, and returns the layer's id.
fn insert_above(transaction: &mut Transaction, below: Id, layer: Layer) -> EditResult<Id> {
    transaction.write_settings(|settings| {
        let id = layer.id;
        match layer::siblings_mut(&mut settings.layers, below) {
            Some((siblings, index)) => siblings.insert(index + 1, layer),
            None => settings.layers.push(layer),
        }
        Ok(id)
    })
}

fn unused_name(map: &Map, stem: &str) -> String {
    let layers = map.settings.all_layers();
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    names.find(|name| layers.iter().all(|nested| nested.layer.name != *name)).unwrap_or_default()
}

/// Adds an empty layer above another, with the same role, and returns its id.
pub fn add(transaction: &mut Transaction, below: Id, kind: LayerKind) -> EditResult<Id> {
    let stem = match kind {
        LayerKind::Tiles => "Layer",
        LayerKind::Image => "Image",
        LayerKind::Objects => "Objects",
        LayerKind::Group => "Group",
    };
    let mut layer =
        Layer { id: Id::random(), name: unused_name(transaction.map(), stem), kind, ..Layer::default() };
    if let Some(below) = transaction.map().settings.layer(below).filter(|_| kind != LayerKind::Objects) {
        layer.role = below.layer.role;
    }
    insert_above(transaction, below, layer)
}

/// Adds a layer that shows a copy of an image file, and returns its id.
pub fn add_image(transaction: &mut Transaction, below: Id, path: &Path) -> EditResult<Id> {
    let image = LayerImage {
        path: transaction.add_image(path, FileContents::read(path)?.into_image()?),
        ..LayerImage::default()
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    insert_above(
        transaction,
        below,
        Layer { id: Id::random(), name, kind: LayerKind::Image, image: Some(image), ..Layer::default() },
    )
}

/// Adds an empty, unlocked layer above another, with the same settings, and returns its id.
pub fn add_empty_copy(transaction: &mut Transaction, original: Id) -> EditResult<Id> {
    let layer = transaction.layer(original)?.layer;
    let name = unused_name(transaction.map(), &layer.name);
    let copy = Layer { id: Id::random(), name, layers: Vec::new(), locked: false, ..layer.clone() };
    insert_above(transaction, original, copy)
}

/// Changes a layer's settings. The change must not alter the layer's id.
pub fn update(transaction: &mut Transaction, id: Id, change: impl FnOnce(&mut Layer)) -> EditResult {
    transaction
        .write_settings(|settings| settings.layer_mut(id).map(change).ok_or(EditError::NotFound("layer")))
}

/// Copies a layer with its cells and items, or a group with all that is in it, and returns the copy's id.
pub fn duplicate(transaction: &mut Transaction, original: Id) -> EditResult<Id> {
    let mut copy = transaction.layer(original)?.layer.clone();
    copy.name = format!("{} copy", copy.name);
    let mut old_and_new_ids = Vec::new();
    layer::for_each_mut(std::slice::from_mut(&mut copy), &mut |layer| {
        old_and_new_ids.push((std::mem::replace(&mut layer.id, Id::random()), layer.id))
    });
    let id = insert_above(transaction, original, copy)?;
    transaction.write_map(|map| {
        for (old, new) in old_and_new_ids {
            map.tiles.insert(new, map.cells(old).clone());
            for &kind in ItemKind::ALL {
                Clip::from_items(map, kind, &items::on_layers(map, kind, &[old])).paste_into(map, Some(new));
            }
        }
        id
    })
}

/// What [`merge_down`] did.
pub struct Merged {
    /// The lower layer, which holds the merged content.
    pub layer: Id,
    /// How many tiles of the lower layer were lost although they showed through the tile above.
    pub replaced_tiles: usize,
}

/// Moves a layer's tiles or items onto the layer below it, and deletes it.
pub fn merge_down(transaction: &mut Transaction, id: Id) -> EditResult<Merged> {
    let mut map = transaction.map().clone();
    let (siblings, index) = siblings(&mut map.settings.layers, id)?;
    let upper = siblings.remove(index);
    let can_merge = |lower: &&Layer| {
        matches!(upper.kind, LayerKind::Tiles | LayerKind::Objects)
            && !(upper.locked || lower.locked)
            && (lower.kind, lower.grid, lower.offset) == (upper.kind, upper.grid, upper.offset)
    };
    let Some(lower) = siblings[..index].last().filter(can_merge).map(|lower| lower.id) else {
        return Err(EditError::refused(
            "It and the layer below must be unlocked, and of the same kind, grid and offset",
        ));
    };
    map.settings.forbid_line_merge();
    let upper_cells = map.tiles.remove(&id).unwrap_or_default();
    let replaced_tiles = merge_cells(&transaction.query(), &upper_cells, map.tiles.entry(lower).or_default());
    for_each_item_type!(T => {
        T::all_mut(&mut map.items).values_mut().filter(|item| item.layer() == Some(id)).for_each(|item| item.set_layer(lower))
    });
    transaction.write_map(|old| *old = map)?;
    Ok(Merged { layer: lower, replaced_tiles })
}

/// Paints one grid over another. A tile with transparency is stacked on the tile below where possible. Returns how
/// many such tiles could not be stacked, and so replaced the tile below.
fn merge_cells(query: &MapQuery, upper: &Grid<Cell>, lower: &mut Grid<Cell>) -> usize {
    let mut opaque_tiles = HashMap::new();
    let mut replaced = 0;
    lower.write(|draft| {
        for (at, cell, rare) in upper.contents() {
            let Some(tile) = cell.tile() else { continue };
            let below = draft.get(at);
            let is_opaque = *opaque_tiles.entry(tile).or_insert_with(|| {
                query.project.cutout(tile).is_some_and(|art| art.opaque_fraction() == 1.0)
            });
            let shows_through = below.tile().is_some() && !is_opaque;
            // A stacked tile has no stance, turn, animation, light, collision or material of its own.
            let Orientation { flip_x, flip_y, turns } = cell.orientation();
            let is_plain =
                |own: &Tile| own.light.is_none() && !own.collision && own.material == Default::default();
            let can_stack = turns == 0
                && rare.is_none()
                && query.stance(cell) == query.stance(below)
                && query.inherited(cell).tile.is_none_or(is_plain);
            if shows_through && can_stack {
                draft.update_rare(at, |own| {
                    own.stack.push(StackedTile { tile, flip_x, flip_y, ..StackedTile::default() })
                });
            } else {
                replaced += usize::from(shows_through);
                draft.put(at, cell, rare.cloned().unwrap_or_default());
            }
        }
    });
    replaced
}

/// Puts layers, which are listed bottom first, into a new group at the place of the topmost.
pub fn group(transaction: &mut Transaction, ids: &[Id]) -> EditResult {
    let top = *ids.last().ok_or(EditError::NotFound("layer"))?;
    let name = unused_name(transaction.map(), "Group");
    let group = insert_above(
        transaction,
        top,
        Layer { id: Id::random(), name, kind: LayerKind::Group, ..Layer::default() },
    )?;
    ids.iter().try_for_each(|id| move_to(transaction, *id, group, DropPosition::Inside))
}

/// Repeats the change from `before` to `after` on each of some layers. Only that layer itself is renamed.
pub fn apply_difference(
    transaction: &mut Transaction,
    ids: &[Id],
    before: &Layer,
    after: &Layer,
) -> EditResult {
    ids.iter().try_for_each(|id| {
        update(transaction, *id, |layer| {
            let properties = multi_edit::properties(&before.properties, &after.properties, &layer.properties);
            let (name, image) = (layer.name.clone(), layer.image.clone());
            let alike =
                || Layer { name, image, properties, ..multi_edit::changed_keys(before, after, layer) };
            *layer = if *id == before.id { after.clone() } else { alike() };
        })
    })
}

/// Replaces a group by its layers. Any other kind of layer stays as it is.
pub fn ungroup(transaction: &mut Transaction, id: Id) -> EditResult {
    transaction.write_settings(|settings| {
        let (siblings, index) = siblings(&mut settings.layers, id)?;
        if siblings[index].kind == LayerKind::Group {
            let members = std::mem::take(&mut siblings[index].layers);
            siblings.splice(index..=index, members);
        }
        Ok(())
    })
}

/// Where a dragged layer goes, relative to the layer that it is dropped on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DropPosition {
    Above,
    Below,
    Inside,
}

/// Moves a layer beside or into another. A group that is dropped into itself stays where it is.
pub fn move_to(transaction: &mut Transaction, id: Id, target: Id, position: DropPosition) -> EditResult {
    transaction.write_settings(|settings| {
        let mut tree = settings.layers.clone();
        let layer = siblings(&mut tree, id).map(|(siblings, index)| siblings.remove(index))?;
        if let Some((siblings, index)) = layer::siblings_mut(&mut tree, target) {
            match position {
                DropPosition::Above => siblings.insert(index + 1, layer),
                DropPosition::Below => siblings.insert(index, layer),
                DropPosition::Inside => siblings[index].layers.push(layer),
            }
            settings.layers = tree;
        }
        Ok(())
    })
}

/// Moves layers, which are listed bottom first, one place up or down among their siblings. None passes another of them.
pub fn reorder(transaction: &mut Transaction, ids: &[Id], upward: isize) -> EditResult {
    transaction.write_settings(|settings| {
        for step in 0..ids.len() {
            let (siblings, index) =
                siblings(&mut settings.layers, ids[if upward > 0 { ids.len() - 1 - step } else { step }])?;
            let is_free = |other: &usize| siblings.get(*other).is_some_and(|other| !ids.contains(&other.id));
            if let Some(other) = index.checked_add_signed(upward).filter(is_free) {
                siblings.swap(index, other);
            }
        }
        Ok(())
    })
}

/// Deletes a layer with its cells and items, or a group with all that is in it.
pub fn delete(transaction: &mut Transaction, id: Id) -> EditResult {
    let subtree = layer::flatten(std::slice::from_ref(transaction.layer(id)?.layer));
    let deleted: Vec<Id> = subtree.iter().map(|nested| nested.layer.id).collect();
    for &layer in &deleted {
        let chunks: Vec<Edit> = transaction
            .map()
            .cells(layer)
            .chunks()
            .map(|(position, _)| Edit::Tiles(layer, position, None))
            .collect();
        transaction.apply_to_map(chunks);
    }
    for &kind in ItemKind::ALL {
        items::delete(transaction, kind, &items::on_layers(transaction.map(), kind, &deleted))?;
    }
    transaction.write_settings(|settings| {
        settings.forbid_line_merge();
        siblings(&mut settings.layers, id).map(|(siblings, index)| drop(siblings.remove(index)))
    })
}

/// An on-or-off setting that every layer has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerFlag {
    Visible,
    Locked,
}

impl LayerFlag {
    fn value_mut(self, layer: &mut Layer) -> &mut bool {
        match self {
            Self::Visible => &mut layer.visible,
            Self::Locked => &mut layer.locked,
        }
    }
}

/// Flips a flag of one layer, and gives the `others` the same value.
pub fn toggle(transaction: &mut Transaction, id: Id, others: &[Id], flag: LayerFlag) -> EditResult {
    let mut value = false;
    update(transaction, id, |layer| value = !*flag.value_mut(layer))?;
    [id].iter()
        .chain(others)
        .try_for_each(|id| update(transaction, *id, |layer| *flag.value_mut(layer) = value))
}

/// Hides or locks every layer but one. If the others are all hidden or locked already, shows or unlocks them.
pub fn toggle_others(transaction: &mut Transaction, except: Id, flag: LayerFlag) -> EditResult {
    let default = *flag.value_mut(&mut Layer::default());
    let is_other = |layer: &Layer| layer.id != except && layer.kind != LayerKind::Group;
    transaction.write_settings(|settings| {
        let mut any_at_default = false;
        layer::for_each_mut(&mut settings.layers, &mut |layer| {
            any_at_default |= is_other(layer) && *flag.value_mut(layer) == default
        });
        layer::for_each_mut(&mut settings.layers, &mut |layer| {
            if is_other(layer) {
                *flag.value_mut(layer) = default ^ any_at_default;
            }
        });
        Ok(())
    })
}
