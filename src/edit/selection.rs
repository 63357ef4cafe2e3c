//! Commands on what is selected: a region with everything in it, or else some items.

use super::clip::Clip;
use super::desk::{Desk, Selection};
use super::motion::Turn;
use super::region::Region;
use super::stamp::Stamp;
use super::{layers, objects};
use crate::model::cell::TileRef;
use crate::model::item::{Id, Item};
use crate::model::layer::LayerKind;
use crate::model::map::Map;
use crate::model::space::CellPos;

/// The region's content: all that is visible and unlocked, or else the active layer's alone.
pub fn region_clip(desk: &Desk) -> Clip {
    let all = !desk.brushes.active_layer_only;
    let open = desk.map().settings.all_layers().into_iter().filter(|nested| nested.visible && !nested.locked);
    let layers: Vec<Id> = open.map(|nested| nested.layer.id).filter(|id| all || *id == desk.layer).collect();
    Clip::take(desk.map(), &desk.region, &layers, all)
}

/// The selected items, or else the region's content, unless that is nothing.
pub fn clip(desk: &mut Desk) -> Option<Clip> {
    desk.drop_what_is_gone();
    let (from, mut map) = (desk.map(), Map::default());
    match &desk.selection {
        Some(Selection::Objects(ids)) => {
            map.objects.extend(ids.iter().map(|id| (*id, from.objects[id].clone())))
        }
        Some(Selection::Lights(ids)) => {
            map.lights.extend(ids.iter().map(|id| (*id, from.lights[id].clone())))
        }
        Some(Selection::Zone(id)) => map.zones.extend([(*id, from.zones[id].clone())]),
        _ => {}
    }
    let points = map
        .objects
        .values()
        .map(|object| object.middle())
        .chain(map.lights.values().map(Item::position))
        .chain(map.zones.values().map(|zone| zone.area().centre()));
    let region: Region = points.map(|point| point.cell(from.settings.tile_size())).collect();
    let clip = if region.is_empty() { region_clip(desk) } else { Clip::complete(from, map, region) };
    desk.refusal = clip
        .is_empty()
        .then(|| "Nothing is selected that can be edited. Drag over the map with Rectangle Select".into());
    Some(clip).filter(|clip| !clip.is_empty())
}

pub fn copy(desk: &mut Desk) {
    desk.clipboard = clip(desk).or(desk.clipboard.take());
}

/// Takes it out of the map, and gives it.
pub fn remove(desk: &mut Desk, label: &str) -> Option<Clip> {
    let mut clip = clip(desk)?;
    desk.change_map(label, |map| clip.remove_from(map));
    desk.drop_what_is_gone();
    Some(clip)
}

pub fn cut(desk: &mut Desk) {
    desk.clipboard = remove(desk, "Cut").or(desk.clipboard.take());
}

/// Puts a clip into the map, unless that cannot be done. It gives the ids of its objects there.
pub fn put(desk: &mut Desk, label: &str, clip: &Clip) -> Option<Vec<Id>> {
    let (settings, own) = (&desk.map().settings, &clip.map.settings);
    let only = (desk.brushes.active_layer_only || clip.map.tiles.is_empty()).then_some(desk.layer);
    let locked = own
        .layers
        .iter()
        .filter_map(|layer| {
            settings
                .layer(only.filter(|_| own.layers.len() == 1).or(super::clip::counterpart(settings, layer))?)
        })
        .find(|to| to.locked);
    desk.refusal = match locked {
        Some(to) => Some(format!("\"{}\" is locked. Unlock it in the Layers panel", to.layer.name)),
        None if own.tile_size() != settings.tile_size() => Some(format!(
            "It is for cells of {}x{} px, and this map's are {}x{}",
            own.tile_width, own.tile_height, settings.tile_width, settings.tile_height
        )),
        None => None,
    };
    let (mut ids, mut inside) = (Vec::new(), clip.region.clone());
    inside.combine(super::region::Combine::Intersect, desk.map_grid().bounds.into());
    let layers: Vec<Id> = own.layers.iter().map(|layer| layer.id).collect();
    let cropped = (inside != clip.region).then(|| Clip::take(&clip.map, &inside, &layers, true));
    desk.news = cropped.as_ref().map(|_| "What was past the map's edge is left out".into());
    let clip = cropped.as_ref().unwrap_or(clip);
    (desk.refusal.is_none() && desk.change_map(label, |map| ids = clip.put_into(map, only))).then_some(ids)
}

/// A clip, and the map as it is under that.
#[derive(Clone)]
pub struct Floating {
    pub clip: Clip,
    under: Map,
}

impl Floating {
    fn lifted(desk: &Desk, mut clip: Clip) -> Self {
        let mut under = desk.map().clone();
        clip.remove_from(&mut under);
        Self { clip, under }
    }

    /// The region's content. If that has just been moved, what it covered is still under it.
    pub fn of_region(desk: &Desk) -> Self {
        let current = desk.floating.as_ref().filter(|(own, revision)| {
            *revision == desk.workspace.revision() && own.clip.region == desk.region
        });
        current.map_or_else(|| Self::lifted(desk, region_clip(desk)), |(own, _)| own.clone())
    }

    /// Puts it down changed, and gives where. It is refused if any would be lost over the edge.
    pub fn put_down(self, desk: &mut Desk, label: &str, change: impl FnOnce(Clip) -> Clip) -> Option<Region> {
        let (clip, mut map) = (change(self.clip), self.under.clone());
        if clip.sticks_out_of(&map.settings) {
            desk.refusal = Some("Some of it would be past the map's edge. Resize the map first".into());
            return None;
        }
        clip.put_into(&mut map, None);
        let region = desk.change_map(label, |old| *old = map).then(|| clip.region.clone())?;
        desk.floating = Some((Self { clip, ..self }, desk.workspace.revision()));
        Some(region)
    }
}

pub fn turn(desk: &mut Desk, turn: Turn) {
    let is_region =
        !matches!(desk.selection, Some(Selection::Objects(_) | Selection::Lights(_) | Selection::Zone(_)));
    let label = if turn.swaps_sides() { "Turn selection" } else { "Flip selection" };
    let floating = clip(desk)
        .map(|clip| if is_region { Floating::of_region(desk) } else { Floating::lifted(desk, clip) });
    if let Some(region) =
        floating.and_then(|own| own.put_down(desk, label, |clip| clip.turned(turn))).filter(|_| is_region)
    {
        desk.region = region;
    }
    desk.workspace.finish();
}

/// Copies the selection a cell to the south-east, or a region to just beside itself, and selects the copy.
pub fn duplicate(desk: &mut Desk) {
    let is_objects = matches!(desk.selection, Some(Selection::Objects(_)));
    let (east, south) = if is_objects { (1, 1) } else { (desk.region.bounds().width as i32, 0) };
    let Some(clip) = clip(desk).map(|clip| clip.shifted(east, south)) else { return };
    match put(desk, "Duplicate", &clip) {
        Some(ids) if is_objects => objects::select(desk, ids),
        Some(_) => desk.region = clip.region,
        None => {}
    }
}

/// Copies or moves the active layer's part of the region to a new layer above it.
pub fn to_new_layer(desk: &mut Desk, moves: bool) {
    let mut clip = Clip::take(desk.map(), &desk.region, &[desk.layer], false);
    let Some(layer) = clip.map.settings.layers.first().cloned() else {
        return desk.refusal = Some("The active layer has nothing in the selection".into());
    };
    if moves && desk.active_layer().is_some_and(|active| active.locked) {
        return desk.refusal = Some("The active layer is locked".into());
    }
    let label = if moves { "Move to new layer" } else { "Copy to new layer" };
    if let Some(id) = layers::add_copy_of(desk, label, &layer) {
        desk.change_map(label, |map| {
            if moves {
                clip.remove_from(map);
            }
            clip.put_into(map, Some(id));
        });
    }
    desk.workspace.finish();
}

/// Puts one tile in the place of another, on every unlocked layer and in tile objects, and gives how many.
/// A region limits it.
pub fn replace(desk: &mut Desk, old: TileRef, new: TileRef) -> usize {
    let settings = desk.map().settings.clone();
    let (region, size, mut count) = (desk.region.clone(), settings.tile_size(), 0);
    let allows = |cell: CellPos| region.is_empty() || region.contains(cell);
    desk.change_map("Replace tile", |map| {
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
                .objects
                .values_mut()
                .filter(|object| object.layer == layer.id && allows(object.middle().cell(size)))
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
pub fn capture(desk: &mut Desk, cells: crate::model::space::CellRect, all_layers: bool) {
    let cells = cells.intersection(desk.layer_grid().bounds);
    if !cells.is_empty() {
        desk.brushes.stamp = if all_layers {
            Stamp::capture_all(desk.map(), desk.layer, cells)
        } else {
            Stamp::capture(desk.map().cells(desk.layer), cells)
        };
    }
}
