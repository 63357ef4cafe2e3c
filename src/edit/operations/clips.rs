//! Operations on clips: cutting, pasting and moving a piece of a map with everything in it.

use super::layers;
use crate::edit::cells::clip::Clip;
use crate::edit::cells::clip::ItemCopies;
use crate::edit::cells::region::Combine;
use crate::edit::cells::region::Region;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::matching_layer;

/// Removes a clip's content from the map that it came from.
pub fn remove(transaction: &mut Transaction, clip: &mut Clip) -> EditResult {
    transaction.write_map(|map| clip.remove_from(map))
}

/// What [`paste`] did.
pub struct Pasted {
    pub copies: ItemCopies,
    /// Whether part of the clip lay outside the map, and was left out.
    pub was_cropped: bool,
}

/// Pastes a clip at its own position. A clip with just one layer is pasted onto `preferred_layer`.
pub fn paste(transaction: &mut Transaction, clip: &Clip, preferred_layer: Option<Id>) -> EditResult<Pasted> {
    let settings = &transaction.map().settings;
    let own = &clip.map.settings;
    let target = |layer| {
        settings.layer(preferred_layer.filter(|_| own.layers.len() == 1).or(matching_layer(settings, layer))?)
    };
    if let Some(locked) = own.layers.iter().filter_map(target).find(|target| target.locked) {
        return Err(EditError::LayerLocked(locked.layer.name.clone()));
    }
    if own.tile_size() != settings.tile_size() {
        return Err(EditError::refused(format!(
            "It is for cells of {}x{} px, and this map's are {}x{}",
            own.tile_width, own.tile_height, settings.tile_width, settings.tile_height
        )));
    }
    let mut inside = clip.region.clone();
    inside.combine(Combine::Intersect, settings.cells().into());
    let layers: Vec<Id> = own.layers.iter().map(|layer| layer.id).collect();
    let cropped = (inside != clip.region).then(|| Clip::take(&clip.map, &inside, &layers, true));
    let copies =
        transaction.write_map(|map| cropped.as_ref().unwrap_or(clip).paste_into(map, preferred_layer))?;
    Ok(Pasted { copies, was_cropped: cropped.is_some() })
}

/// A clip that has been lifted off its map, together with the map without the clip. Moving the clip a second time
/// therefore uncovers what the first move covered.
#[derive(Clone)]
pub struct FloatingClip {
    pub clip: Clip,
    underneath: Map,
}

impl FloatingClip {
    pub fn lift(map: &Map, mut clip: Clip) -> Self {
        let mut underneath = map.clone();
        clip.remove_from(&mut underneath);
        Self { clip, underneath }
    }

    /// The same clip, shifted, flipped or turned.
    pub fn transformed(self, transform: impl FnOnce(Clip) -> Clip) -> Self {
        Self { clip: transform(self.clip), ..self }
    }
}

/// Writes a floating clip into the map. Fails if any of the clip would lie outside the map.
pub fn commit_floating(transaction: &mut Transaction, floating: &FloatingClip) -> EditResult {
    if floating.clip.exceeds_bounds(&floating.underneath.settings) {
        return Err(EditError::refused("Some of it would be past the map's edge. Resize the map first"));
    }
    transaction.write_map(|map| {
        map.clone_from(&floating.underneath);
        floating.clip.paste_into(map, None);
    })
}

/// Copies or moves a layer's part of a region to a new layer above it, and returns the new layer's id.
pub fn to_new_layer(
    transaction: &mut Transaction,
    layer: Id,
    region: &Region,
    moves: bool,
) -> EditResult<Id> {
    let mut clip = Clip::take(transaction.map(), region, &[layer], false);
    if clip.map.settings.layers.is_empty() {
        return Err(EditError::refused("The active layer has nothing in the selection"));
    }
    if moves {
        if transaction.layer(layer)?.locked {
            return Err(EditError::refused("The active layer is locked"));
        }
        remove(transaction, &mut clip)?;
    }
    let new = layers::add_empty_copy(transaction, layer)?;
    transaction.write_map(|map| clip.paste_into(map, Some(new)))?;
    Ok(new)
}
