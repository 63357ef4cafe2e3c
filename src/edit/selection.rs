//! Commands on what is selected: a region with everything in it, or else some items.

use super::clip::Clip;
use super::region::Region;
use super::session::{EditSession, Selection};
use super::stamp::Stamp;
use super::{layers, objects};
use crate::model::id::Id;
use crate::model::items::item::Item;
use crate::model::items::item::Placed;
use crate::model::map::Map;
use crate::model::map::cell::TileRef;
use crate::model::map::layer::LayerKind;
use crate::model::space::CellPos;
use crate::model::transform::Turn;

/// The region's content: all that is visible and unlocked, or else the active layer's alone.
pub fn region_clip(session: &EditSession) -> Clip {
    let all = !session.brushes.active_layer_only;
    let open =
        session.map().settings.all_layers().into_iter().filter(|nested| nested.visible && !nested.locked);
    let layers: Vec<Id> =
        open.map(|nested| nested.layer.id).filter(|id| all || *id == session.layer).collect();
    Clip::take(session.map(), &session.region, &layers, all)
}

/// The selected items, or else the region's content, unless that is nothing.
pub fn clip(session: &mut EditSession) -> Option<Clip> {
    session.drop_what_is_gone();
    let (from, mut map) = (session.map(), Map::default());
    match &session.selection {
        Some(Selection::Objects(ids)) => {
            map.items.objects.extend(ids.iter().map(|id| (*id, from.items.objects[id].clone())))
        }
        Some(Selection::Lights(ids)) => {
            map.items.lights.extend(ids.iter().map(|id| (*id, from.items.lights[id].clone())))
        }
        Some(Selection::Zone(id)) => map.items.zones.extend([(*id, from.items.zones[id].clone())]),
        _ => {}
    }
    let points = map
        .items
        .objects
        .values()
        .map(|object| object.centre())
        .chain(map.items.lights.values().map(Placed::position))
        .chain(map.items.zones.values().map(|zone| zone.area().centre()));
    let region: Region = points.map(|point| point.cell(from.settings.tile_size())).collect();
    let clip = if region.is_empty() { region_clip(session) } else { Clip::complete(from, map, region) };
    session.refusal = clip
        .is_empty()
        .then(|| "Nothing is selected that can be edited. Drag over the map with Rectangle Select".into());
    Some(clip).filter(|clip| !clip.is_empty())
}

pub fn copy(session: &mut EditSession) {
    session.clipboard = clip(session).or(session.clipboard.take());
}

/// Takes it out of the map, and gives it.
pub fn remove(session: &mut EditSession, label: &str) -> Option<Clip> {
    let mut clip = clip(session)?;
    session.change_map(label, |map| clip.remove_from(map));
    session.drop_what_is_gone();
    Some(clip)
}

pub fn cut(session: &mut EditSession) {
    session.clipboard = remove(session, "Cut").or(session.clipboard.take());
}

/// Puts a clip into the map, unless that cannot be done. It gives the ids of its objects there.
pub fn put(session: &mut EditSession, label: &str, clip: &Clip) -> Option<Vec<Id>> {
    let (settings, own) = (&session.map().settings, &clip.map.settings);
    let only = (session.brushes.active_layer_only || clip.map.tiles.is_empty()).then_some(session.layer);
    let locked = own
        .layers
        .iter()
        .filter_map(|layer| {
            settings
                .layer(only.filter(|_| own.layers.len() == 1).or(super::clip::counterpart(settings, layer))?)
        })
        .find(|to| to.locked);
    session.refusal = match locked {
        Some(to) => Some(format!("\"{}\" is locked. Unlock it in the Layers panel", to.layer.name)),
        None if own.tile_size() != settings.tile_size() => Some(format!(
            "It is for cells of {}x{} px, and this map's are {}x{}",
            own.tile_width, own.tile_height, settings.tile_width, settings.tile_height
        )),
        None => None,
    };
    let (mut ids, mut inside) = (Vec::new(), clip.region.clone());
    inside.combine(super::region::Combine::Intersect, session.map_grid().bounds.into());
    let layers: Vec<Id> = own.layers.iter().map(|layer| layer.id).collect();
    let cropped = (inside != clip.region).then(|| Clip::take(&clip.map, &inside, &layers, true));
    session.news = cropped.as_ref().map(|_| "What was past the map's edge is left out".into());
    let clip = cropped.as_ref().unwrap_or(clip);
    (session.refusal.is_none() && session.change_map(label, |map| ids = clip.put_into(map, only)))
        .then_some(ids)
}

/// A clip, and the map as it is under that.
#[derive(Clone)]
pub struct Floating {
    pub clip: Clip,
    under: Map,
}

impl Floating {
    fn lifted(session: &EditSession, mut clip: Clip) -> Self {
        let mut under = session.map().clone();
        clip.remove_from(&mut under);
        Self { clip, under }
    }

    /// The region's content. If that has just been moved, what it covered is still under it.
    pub fn of_region(session: &EditSession) -> Self {
        let current = session.floating.as_ref().filter(|(own, revision)| {
            *revision == session.workspace.revision() && own.clip.region == session.region
        });
        current.map_or_else(|| Self::lifted(session, region_clip(session)), |(own, _)| own.clone())
    }

    /// Puts it down changed, and gives where. It is refused if any would be lost over the edge.
    pub fn put_down(
        self,
        session: &mut EditSession,
        label: &str,
        change: impl FnOnce(Clip) -> Clip,
    ) -> Option<Region> {
        let (clip, mut map) = (change(self.clip), self.under.clone());
        if clip.sticks_out_of(&map.settings) {
            session.refusal = Some("Some of it would be past the map's edge. Resize the map first".into());
            return None;
        }
        clip.put_into(&mut map, None);
        let region = session.change_map(label, |old| *old = map).then(|| clip.region.clone())?;
        session.floating = Some((Self { clip, ..self }, session.workspace.revision()));
        Some(region)
    }
}

pub fn turn(session: &mut EditSession, turn: Turn) {
    let is_region =
        !matches!(session.selection, Some(Selection::Objects(_) | Selection::Lights(_) | Selection::Zone(_)));
    let label = if turn.swaps_sides() { "Turn selection" } else { "Flip selection" };
    let floating = clip(session)
        .map(|clip| if is_region { Floating::of_region(session) } else { Floating::lifted(session, clip) });
    if let Some(region) =
        floating.and_then(|own| own.put_down(session, label, |clip| clip.turned(turn))).filter(|_| is_region)
    {
        session.region = region;
    }
    session.workspace.finish();
}

/// Copies the selection a cell to the south-east, or a region to just beside itself, and selects the copy.
pub fn duplicate(session: &mut EditSession) {
    let is_objects = matches!(session.selection, Some(Selection::Objects(_)));
    let (east, south) = if is_objects { (1, 1) } else { (session.region.bounds().width as i32, 0) };
    let Some(clip) = clip(session).map(|clip| clip.shifted(east, south)) else { return };
    match put(session, "Duplicate", &clip) {
        Some(ids) if is_objects => objects::select(session, ids),
        Some(_) => session.region = clip.region,
        None => {}
    }
}

/// Copies or moves the active layer's part of the region to a new layer above it.
pub fn to_new_layer(session: &mut EditSession, moves: bool) {
    let mut clip = Clip::take(session.map(), &session.region, &[session.layer], false);
    let Some(layer) = clip.map.settings.layers.first().cloned() else {
        return session.refusal = Some("The active layer has nothing in the selection".into());
    };
    if moves && session.active_layer().is_some_and(|active| active.locked) {
        return session.refusal = Some("The active layer is locked".into());
    }
    let label = if moves { "Move to new layer" } else { "Copy to new layer" };
    if let Some(id) = layers::add_copy_of(session, label, &layer) {
        session.change_map(label, |map| {
            if moves {
                clip.remove_from(map);
            }
            clip.put_into(map, Some(id));
        });
    }
    session.workspace.finish();
}

/// Puts one tile in the place of another, on every unlocked layer and in tile objects, and gives how many.
/// A region limits it.
pub fn replace(session: &mut EditSession, old: TileRef, new: TileRef) -> usize {
    let settings = session.map().settings.clone();
    let (region, size, mut count) = (session.region.clone(), settings.tile_size(), 0);
    let allows = |cell: CellPos| region.is_empty() || region.contains(cell);
    session.change_map("Replace tile", |map| {
        for layer in
            settings.all_layers().into_iter().filter(|nested| !nested.locked).map(|nested| nested.layer)
        {
            let grid = settings.grid_of(layer);
            let found = map.cells(layer.id).cells().filter(|(at, cell)| {
                cell.tile() == Some(old) && allows((at.corner(grid) + grid / 2.0).cell(size))
            });
            let found: Vec<_> = found.collect();
            count += found.len();
            if layer.kind == LayerKind::Tiles {
                map.tiles.entry(layer.id).or_default().write(|draft| {
                    found.into_iter().for_each(|(at, cell)| draft.set(at, cell.with_tile(Some(new))))
                });
            }
            for object in map
                .items
                .objects
                .values_mut()
                .filter(|object| object.layer == layer.id && allows(object.centre().cell(size)))
            {
                if let Some(sprite) = object.sprite.as_mut().filter(|sprite| sprite.tile == old) {
                    (sprite.tile, count) = (new, count + 1);
                }
            }
        }
    });
    count
}

/// Takes a rectangle as the stamp: of the active layer, or of every visible one on its grid.
pub fn capture(session: &mut EditSession, cells: crate::model::space::CellRect, all_layers: bool) {
    let cells = cells.intersection(session.layer_grid().bounds);
    if !cells.is_empty() {
        session.brushes.stamp = if all_layers {
            Stamp::capture_all(session.map(), session.layer, cells)
        } else {
            Stamp::capture(session.map().cells(session.layer), cells)
        };
    }
}
